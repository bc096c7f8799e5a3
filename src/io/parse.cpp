#include "io/parse.hpp"

#include "base/limits.hpp"
#include "io/syntax_hints.hpp"

#include <fmt/format.h>

namespace motes::detail {
namespace {

constexpr std::size_t most_key_parts = 32;
constexpr int most_syntax_errors = 20;

// toml++ recurses once for each part of a dotted key, without limit.
std::optional<int> line_with_deep_key(std::string_view structure) {
    int line = 1;
    std::size_t dots = 0;
    for (const char c : structure) {
        line += c == '\n' ? 1 : 0;
        dots = c == '.' ? dots + 1 : c == ',' || c == '=' || c == '\n' ? 0 : dots;
        if (dots >= most_key_parts) {
            return line;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<toml::table> parse_toml(std::string_view text, Report& report) {
    if (text.size() > limits::effect_text_bytes) {
        report.add({.problem = Problem::too_large,
                    .message = fmt::format("an effect file can be at most {} MiB", limits::effect_text_bytes >> 20U),
                    .line = 1,
                    .column = 1});
        return std::nullopt;
    }
    std::string remaining(without_byte_order_mark(text));
    if (const std::string_view start = trimmed(remaining);
        start.starts_with('<') || start.starts_with('{') || start.starts_with("[gd_")) {
        report.add({.problem = Problem::unsupported,
                    .message = "this is not a motes effect; if it is another engine's, convert it with `motes import`",
                    .line = 1,
                    .column = 1});
        return std::nullopt;
    }
    for (int errors = 0; errors < most_syntax_errors; ++errors) {
        const std::string structure = structure_of(remaining);
        if (const std::optional<int> line = line_with_deep_key(structure)) {
            report.add({.problem = Problem::too_large,
                        .message = fmt::format("a key can have at most {} dotted parts", most_key_parts),
                        .line = *line,
                        .column = 1});
            break;
        }
        toml::parse_result result = toml::parse(remaining);
        if (result) {
            return std::move(result).table();
        }
        const Diagnostic diagnostic = describe(remaining, structure, result.error());
        report.add(diagnostic);
        const std::string_view line = line_of(remaining, static_cast<std::size_t>(diagnostic.line));
        if (!stands_alone(line) || diagnostic.message.starts_with("this is not UTF-8")) {
            break;
        }
        remaining.erase(static_cast<std::size_t>(line.data() - remaining.data()), line.size());
    }
    return std::nullopt;
}

} // namespace motes::detail
