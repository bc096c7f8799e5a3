// A libFuzzer target for the short texts that we parse: the command's flags, and the example game's script.
#include "cli/flags.hpp"
#include "examples/game/script.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace motes::cli;
    const std::string text(reinterpret_cast<const char*>(data), size);
    const auto try_each = [&](const auto&... parsers) {
        const auto try_one = [&](const auto& parse) {
            try {
                parse(text);
            } catch (const BadUsage&) {
                return;
            }
        };
        (try_one(parsers), ...);
    };
    try_each(parse_seed, parse_point, parse_size, parse_color_flag, parse_param, parse_simd, parse_paths,
             game::read_script);
    return 0;
}
