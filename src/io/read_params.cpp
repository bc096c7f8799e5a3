#include "io/read_params.hpp"

#include "base/exact.hpp"
#include "base/text.hpp"
#include "effect/formula_parser.hpp"
#include "effect/params.hpp"

#include <cmath>

namespace motes::detail {
namespace {

std::optional<double> number_in(std::string_view text) {
    text = trimmed(text);
    const std::optional<double> number = take_number(text);
    return number && text.empty() && std::isfinite(*number) ? std::optional(*number + 0.0) : std::nullopt;
}

std::optional<ParamRef> name_in(std::string_view text) {
    text = trimmed(text, " ");
    const bool is_name = text.size() > 1 && text[0] == '$' && text.find_first_of("$*/+%() ", 1) == std::string::npos;
    return is_name ? std::optional(param(std::string(text.substr(1)))) : std::nullopt;
}

} // namespace

bool mentions_param(std::string_view text) {
    return text.find('$') != std::string_view::npos;
}

std::optional<Number> read_number(std::string_view text, std::span<const Param> params) {
    if (!mentions_param(text)) {
        const std::optional<double> number = number_in(text);
        return number && is_sane(*number) ? number : std::nullopt;
    }
    const std::size_t star = text.find('*');
    std::string_view name = text.substr(0, star);
    std::string_view factor = star == std::string_view::npos ? "1" : text.substr(star + 1);
    if (mentions_param(factor)) {
        std::swap(name, factor);
    }
    const std::optional<ParamRef> ref = name_in(name);
    const std::optional<double> times = number_in(std::string(factor));
    const auto is_one_name = [&](const std::string& it) {
        const bool is_component = it.ends_with(".x") || it.ends_with(".y");
        return find_param(params, it) || is_formula_name(it.substr(0, it.size() - (is_component ? 2 : 0)));
    };
    return ref && times && is_one_name(ref->name) ? std::optional(*ref * *times) : std::nullopt;
}

std::optional<Swatch> read_color_param(std::string_view text) {
    text = trimmed(text, " ");
    if (!text.ends_with('%')) {
        return name_in(text);
    }
    const std::size_t sign = text.find_last_of("+-");
    if (sign == std::string_view::npos) {
        return std::nullopt;
    }
    const std::optional<ParamRef> ref = name_in(text.substr(0, sign));
    const std::optional<double> percent = number_in(std::string(text.substr(sign + 1, text.size() - sign - 2)));
    return ref && percent ? std::optional(shade(ref->name, *percent / (text[sign] == '+' ? 100 : -100))) : std::nullopt;
}

} // namespace motes::detail
