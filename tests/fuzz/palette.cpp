// A libFuzzer target for palette files.
#include <motes/io.hpp>

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto colors = motes::parse_palette({reinterpret_cast<const char*>(data), size});
    if (colors ? colors.value().empty() || colors.value().size() > 256 : colors.diagnostics().empty()) {
        std::abort();
    }
    return 0;
}
