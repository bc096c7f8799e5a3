#include "compile/sampler.hpp"

#include "base/exact.hpp"
#include "simd/target.hpp"

namespace motes::detail {

Sampler::Sampler(const KeyTable& table, std::span<const Track* const> chosen, const double* default_params)
    : keys(table.times.size()), segments(table.segments()), tracks(chosen.size()), stepped(table.stepped),
      rows(values_of(tracks) + 2 * max_lanes) {
    // Steps must change at exactly their times, which a product can miss. A curve is continuous, so it can afford to.
    even = segments > 8 && (!stepped || table.is_by_chance);
    for (std::size_t key = 0; key < segments; ++key) {
        const double width = (key + 1 < keys ? table.times[key + 1] : 1) - table.times[key];
        rows[key] = to_float(table.times[key]);
        rows[keys + key] = static_cast<float>(1 / std::max(width, 1e-9));
        even = even && table.times[key] == static_cast<double>(key) / static_cast<double>(segments);
    }
    for (std::size_t track = 0; track < tracks; ++track) {
        for (std::size_t key = 0; key < keys; ++key) {
            const Term term = (*chosen[track])[key];
            rows[values_of(track) + key] = to_float(term.constant);
            if (term.slot) {
                params.push_back({track, key, term});
            }
        }
    }
    bind(rows.data(), default_params);
}

void Sampler::bind(float* copy, const double* values) const {
    for (const ParamKey& param : params) {
        copy[values_of(param.track) + param.key] = to_float(param.term.get(values));
    }
    for (std::size_t track = 0; track < tracks && !stepped; ++track) {
        const float* const row = copy + values_of(track);
        for (std::size_t key = 0; key < segments; ++key) {
            copy[slopes_of(track) + key] = (row[key + 1] - row[key]) * copy[keys + key];
        }
    }
}

bool Sampler::agree(const double* one, const double* other) const {
    return std::all_of(params.begin(), params.end(),
                       [&](const ParamKey& param) { return one[*param.term.slot] == other[*param.term.slot]; });
}

} // namespace motes::detail
