#include "work.hpp"

#include <sstream>

namespace motes::bench {

Settings::Settings(const std::string& text) {
    std::istringstream words(text);
    words >> kind_;
    for (std::string word; words >> word;) {
        const std::size_t equals = word.find('=');
        values_[word.substr(0, equals)] = word.substr(equals + 1);
    }
}

std::string Settings::text(const std::string& name, const std::string& fallback) const {
    const auto found = values_.find(name);
    return found != values_.end() ? found->second : fallback;
}

Effect load(const std::string& name, const Resources& resources) {
    const Result<Effect> effect = load_effect(MOTES_BENCH_DIR "/" + name + ".toml", {.resources = resources});
    require(static_cast<bool>(effect), to_string(effect.diagnostics()));
    return effect.value();
}

// The launches cancel out, which leaves the fall under gravity and drag. Lives are from 1 to 2 s.
double fountain_depth() {
    constexpr double gravity = 200;
    constexpr double drag = 0.5;
    double depth = 0;
    double weight = 0;
    for (int millisecond = 0; millisecond < 2000; ++millisecond) {
        const double age = (millisecond + 0.5) / 1000;
        const double survivors = std::min(1.0, 2 - age);
        depth += survivors * gravity / drag * (age - (1 - std::exp(-drag * age)) / drag);
        weight += survivors;
    }
    return depth / weight;
}

} // namespace motes::bench
