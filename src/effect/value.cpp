// The public functions that build values and ramps in C++.
#include "motes/value.hpp"

#include <algorithm>

namespace motes {
namespace {

template <class KeyType, class T>
std::vector<KeyType> space_evenly(const std::vector<T>& values, std::size_t intervals) {
    std::vector<KeyType> keys;
    keys.reserve(values.size());
    for (const T& value : values) {
        keys.push_back({keys.empty() ? 0 : static_cast<double>(keys.size()) / static_cast<double>(intervals), value});
    }
    return keys;
}

} // namespace

bool Choice::operator==(const Choice& other) const {
    const bool is_range = distribution == Distribution::between && numbers.size() == 2;
    return distribution == other.distribution && shares == other.shares &&
           (numbers == other.numbers ||
            (is_range && std::equal(numbers.rbegin(), numbers.rend(), other.numbers.begin(), other.numbers.end())));
}

ParamRef param(std::string name) {
    return {std::move(name)};
}

Number operator*(ParamRef ref, double factor) {
    Number number = std::move(ref);
    number.value = factor;
    return number;
}

Number formula(std::string text) {
    Number number = 1;
    number.formula = std::move(text);
    return number;
}

Swatch shade(std::string param, double amount) {
    Swatch swatch = ParamRef{std::move(param)};
    swatch.shade = amount;
    return swatch;
}

Choice range(Number low, Number high) {
    return {Distribution::between, {std::move(low), std::move(high)}};
}

Choice pick(std::vector<Number> numbers) {
    return {Distribution::pick, std::move(numbers)};
}

Choice between(std::vector<Number> numbers) {
    return {Distribution::between, std::move(numbers)};
}

Curve from_by(Choice from, Choice by, Easing easing) {
    return {.easing = easing, .from = std::move(from), .to = std::move(by), .relative = true};
}

Curve from_to(Choice from, Choice to, Easing easing) {
    return {.easing = easing, .from = std::move(from), .to = std::move(to)};
}

Curve curve(const std::vector<double>& values) {
    return {.keys = space_evenly<CurveKey>(values, values.size() - 1)};
}

Ramp gradient(const std::vector<Swatch>& colors) {
    return {.keys = space_evenly<ColorKey>(colors, colors.size() - 1)};
}

Ramp steps(const std::vector<Swatch>& colors) {
    return {.keys = space_evenly<ColorKey>(colors, colors.size()), .stepped = true};
}

} // namespace motes
