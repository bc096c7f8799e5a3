// A libFuzzer target for our walk over a PNG's chunks.
#include <motes/io.hpp>

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const motes::Result<motes::Image> image = motes::parse_png({reinterpret_cast<const char*>(data), size});
    if (image ? std::ssize(image.value().pixels) != std::ptrdiff_t{image.value().width} * image.value().height
              : image.diagnostics().empty()) {
        std::abort();
    }
    return 0;
}
