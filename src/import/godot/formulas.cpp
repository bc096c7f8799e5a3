#include "import/godot/formulas.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {

std::string number_text(double number) {
    number = rounded(std::clamp(number, -1e9, 1e9), 4);
    return number < 0 ? fmt::format("({})", number) : fmt::format("{}", number);
}

std::string sum_of(std::initializer_list<std::pair<double, std::string>> terms) {
    std::string sum;
    for (const auto& [factor, term] : terms) {
        const std::string size = number_text(std::abs(factor));
        if (size != "0" && term != "0") {
            sum += sum.empty() ? (factor < 0 ? "-" : "") : factor < 0 ? " - " : " + ";
            sum += term.empty() ? size : size == "1" ? term : fmt::format("{} * {}", size, term);
        }
    }
    return sum.empty() ? "0" : sum;
}

std::string formula_of(const Signal& signal) {
    constexpr int most_lines = 12;
    std::vector<CurveKey> keys = fit_curve(signal);
    if (keys.size() == 1) {
        return number_text(keys[0].value);
    }
    if (keys.size() > most_lines + 1) {
        keys.clear();
        for (int i = 0; i <= most_lines; ++i) {
            keys.push_back({1.0 * i / most_lines, signal.at(1.0 * i / most_lines)});
        }
    }
    std::string text = "(";
    for (std::size_t i = 1; i < keys.size(); ++i) {
        text += i + 1 < keys.size() ? fmt::format("t < {} ? ", keys[i].time) : "";
        const auto [from, to] = std::pair(rounded(keys[i - 1].value, 4), rounded(keys[i].value, 4));
        text += from == to ? number_text(to)
                           : fmt::format("remap(t, {:.4g}, {:.4g}, {}, {})", keys[i - 1].time, keys[i].time, from, to);
        text += i + 1 < keys.size() ? " : " : ")";
    }
    return text;
}

std::string let(EmitterDef& def, const std::string& name, const std::string& text) {
    def.let.push_back({name, formula(text)});
    return name;
}

std::string drawn(EmitterDef& def, const std::string& name, Span span) {
    if (span.width() == 0) {
        return number_text(span.low);
    }
    def.let.push_back({name, Span(rounded(span.low, 4), rounded(span.high, 4)).choice()});
    return name;
}

std::string formula_of(EmitterDef& def, const std::string& name, const GodotParameter& parameter, double factor) {
    const std::vector<CurveKey> keys = fit_curve(parameter.curve);
    return keys.size() == 1 || parameter.span.is(0)
               ? drawn(def, name, parameter.span * (factor * keys[0].value))
               : drawn(def, name, parameter.span * factor) + " * " + formula_of(parameter.curve);
}

std::array<std::string, 2> transformed(const Transform& transform, const std::string& x, const std::string& y,
                                       Point offset) {
    return {sum_of({{transform.x_axis.real(), x}, {transform.y_axis.real(), y}, {offset.real(), ""}}),
            sum_of({{transform.x_axis.imag(), x}, {transform.y_axis.imag(), y}, {offset.imag(), ""}})};
}

} // namespace motes::importing
