// The keys of a curve, a gradient or a pick, with the names of parameters bound to slots.
#pragma once

#include "base/limits.hpp"
#include "effect/params.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

/// A constant, plus a multiple of a parameter if it has a slot.
struct Term {
    double constant = 0;
    std::optional<ParamSlot> slot = {};
    double factor = 1;

    double get(const double* params) const {
        return slot ? std::clamp(constant + factor * params[*slot], -limits::number, limits::number) : constant;
    }
    bool operator==(const Term&) const = default;
};

/// The least and the most that a number can be.
struct Interval {
    double low = 0;
    double high = 0;

    /// Without `params`, a parameter can be anything.
    static Interval of(const Term& term, const double* params);
    Interval joined(Interval other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
};

/// One number for each key of a KeyTable.
class Track {
public:
    explicit Track(std::span<const Term> terms);

    Term operator[](std::size_t key) const;
    bool reads_params() const { return !params_.empty(); }
    bool is_flat() const { return params_.empty() && constants_.low == constants_.high; }
    Interval range(const double* params) const;

private:
    std::vector<double> values_;
    std::vector<std::pair<std::size_t, Term>> params_; // The keys that are parameters, in order.
    Interval constants_;                               // Of the others.
};

/// Numbers that change along an axis from 0 to 1.
struct KeyTable {
    std::vector<double> times; ///< They rise from 0. Unless it is stepped, the last is 1.
    bool stepped = false;
    bool is_by_chance = false; ///< Its axis is a random number.
    std::vector<Track> tracks = {};
    /// If the keys lie on a cubic that passes through the origin: its coefficients, from that of t up.
    std::optional<std::array<float, 3>> cubic = {};

    /// Steps of equal length.
    static KeyTable for_pick(std::size_t options);

    std::size_t segments() const { return times.size() - (stepped ? 0 : 1); }
    /// The exact value of a track.
    double at(double position, const Track& track, const double* params) const;
};

} // namespace motes::detail
