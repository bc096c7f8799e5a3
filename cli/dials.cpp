#include "dials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::cli {
namespace {

constexpr std::array channels = {&Color::r, &Color::g, &Color::b, &Color::a};

double component_of(const ParamValue& value, std::size_t component) {
    if (const auto* vector = std::get_if<Vec2>(&value)) {
        return component == 0 ? vector->x : vector->y;
    }
    const auto* color = std::get_if<Color>(&value);
    return color != nullptr ? color->*channels.at(component) : std::get<double>(value);
}

void set_component(ParamValue& value, std::size_t component, double number) {
    if (auto* vector = std::get_if<Vec2>(&value)) {
        (component == 0 ? vector->x : vector->y) = static_cast<float>(number);
    } else if (auto* color = std::get_if<Color>(&value)) {
        color->*channels.at(component) = static_cast<std::uint8_t>(std::clamp(number, 0.0, 255.0));
    } else {
        value = number;
    }
}

// A round number, about a tenth of the default.
double notch_for(const ParamValue& usual) {
    if (std::holds_alternative<Color>(usual)) {
        return 15;
    }
    const double size = std::max(std::abs(component_of(usual, 0)), std::abs(component_of(usual, 1)));
    if (size == 0) {
        return 1;
    }
    const double power = std::pow(10, std::floor(std::log10(size)) - 1);
    return power * (size >= 50 * power ? 5 : size >= 20 * power ? 2 : 1);
}

} // namespace

void Dials::load(const EffectDef& effect) {
    const std::vector<Param> kept = changed();
    entries_.clear();
    dials_.clear();
    for (const Param& param : effect.params) {
        const std::string_view letters = std::holds_alternative<Vec2>(param.value)    ? "xy"
                                         : std::holds_alternative<Color>(param.value) ? "rgba"
                                                                                      : "";
        for (std::size_t i = 0; i < std::max<std::size_t>(letters.size(), 1); ++i) {
            dials_.push_back({entries_.size(), i, letters.empty() ? param.name : param.name + '.' + letters[i]});
        }
        entries_.push_back({param, param.value});
    }
    for (const Param& param : kept) {
        set(param);
    }
    selected_ = selected_ < dials_.size() ? selected_ : 0;
}

void Dials::set(const Param& param) {
    for (const Dial& dial : dials_) {
        Entry& entry = entries_[dial.entry];
        if (param.name == entry.param.name && param.value.index() == entry.usual.index()) {
            entry.param.value = param.value;
            entry.is_set = true;
        } else if (param.name == dial.label && std::holds_alternative<double>(param.value)) {
            set_component(entry.param.value, dial.component, std::get<double>(param.value));
            entry.is_set = true;
        }
    }
}

void Dials::select_next(int direction) {
    if (!dials_.empty()) {
        selected_ = (selected_ + (direction < 0 ? dials_.size() - 1 : 1)) % dials_.size();
    }
}

const Param* Dials::turn(int notches) {
    if (dials_.empty()) {
        return nullptr;
    }
    const Dial& dial = dials_[selected_];
    Entry& entry = entries_[dial.entry];
    const double notch = notch_for(entry.usual);
    const double turned = component_of(entry.param.value, dial.component) + notches * notch;
    set_component(entry.param.value, dial.component,
                  std::abs(turned) < notch * 1e-4 ? 0 : std::clamp(turned, -1e9, 1e9));
    entry.is_set = true;
    return &entry.param;
}

std::vector<Param> Dials::changed() const {
    std::vector<Param> params;
    for (const Entry& entry : entries_) {
        if (entry.is_set) {
            params.push_back(entry.param);
        }
    }
    return params;
}

std::vector<TextLine> Dials::lines() const {
    constexpr std::size_t most_shown = 8;
    const std::size_t first = selected_ / most_shown * most_shown;
    std::vector<TextLine> lines;
    for (std::size_t i = first; i < std::min(dials_.size(), first + most_shown); ++i) {
        const double value = component_of(entries_[dials_[i].entry].param.value, dials_[i].component);
        lines.push_back({fmt::format("{} = {:.6g}", dials_[i].label, value),
                         i == selected_ ? Color{255, 220, 90} : Color{170, 170, 170}});
    }
    return lines;
}

} // namespace motes::cli
