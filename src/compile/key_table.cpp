#include "compile/key_table.hpp"

#include <cassert>
#include <cmath>

namespace motes::detail {

Interval Interval::of(const Term& term, const double* params) {
    return term.slot && params == nullptr ? Interval{-limits::number, limits::number}
                                          : Interval{term.get(params), term.get(params)};
}

Track::Track(std::span<const Term> terms) : constants_{HUGE_VAL, -HUGE_VAL} {
    assert(!terms.empty() && "validation refuses an empty list");
    values_.reserve(terms.size());
    for (const Term& term : terms) {
        if (term.slot) {
            params_.emplace_back(values_.size(), term);
        } else {
            constants_ = constants_.joined({term.constant, term.constant});
        }
        values_.push_back(term.constant);
    }
}

Term Track::operator[](std::size_t key) const {
    const auto found =
        std::partition_point(params_.begin(), params_.end(), [&](const auto& param) { return param.first < key; });
    return found != params_.end() && found->first == key ? found->second : Term{values_[key]};
}

Interval Track::range(const double* params) const {
    Interval all = constants_;
    for (const auto& [key, term] : params_) {
        all = all.joined(Interval::of(term, params));
    }
    return all;
}

KeyTable KeyTable::for_pick(std::size_t options) {
    KeyTable table = {.times = {}, .stepped = true, .is_by_chance = true};
    for (std::size_t i = 0; i < options; ++i) {
        table.times.push_back(static_cast<double>(i) / static_cast<double>(options));
    }
    return table;
}

double KeyTable::at(double position, const Track& track, const double* params) const {
    const double* const later = times.data() + 1;
    const auto key = static_cast<std::size_t>(std::upper_bound(later, later + segments() - 1, position) - later);
    const double value = track[key].get(params);
    if (stepped) {
        return value;
    }
    return value + (track[key + 1].get(params) - value) * ((position - times[key]) / (times[key + 1] - times[key]));
}

} // namespace motes::detail
