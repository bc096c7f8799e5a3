#include "compile/particle_ranges.hpp"

namespace motes::detail {
namespace {

constexpr Interval no_range = {HUGE_VAL, -HUGE_VAL};

Interval whole_counts(Interval count) {
    return {std::max(std::floor(count.low + 0.5), 1.0), std::max(std::floor(count.high + 0.5), 1.0)};
}

void find_burst_ranges(const Emitter& emitter, const double* params, Known<Interval>& known) {
    Interval counts = emitter.siblings;
    for (const Burst& burst : emitter.bursts) {
        counts = counts.joined(whole_counts(range_of(burst.count, params)));
    }
    if (emitter.rate.is(0) && !emitter.emits_by_distance && counts.low <= counts.high) {
        known[FormulaInput::count] = counts;
        known[FormulaInput::index] = {0, counts.high - 1};
    }
}

// Each assignment widens its target's range. One that is still widening after two passes may do so for ever.
void follow_update(const Emitter& emitter, const double* params, Known<Interval>& known) {
    bool has_grown = true;
    for (int pass = 0; std::exchange(has_grown, false); ++pass) {
        for (const Assignment& assignment : emitter.update) {
            const bool is_variable = assignment.target.kind == Formula::Kind::variable;
            if (!is_variable && assignment.target.which != static_cast<std::uint8_t>(FormulaInput::life)) {
                continue;
            }
            Interval& range = is_variable ? known.variables[assignment.target.which] : known[FormulaInput::life];
            const Interval limit = {is_variable ? -limits::formula_result : 0, limits::formula_result};
            const Interval now = range_of(assignment.value, params, &known);
            const Interval wider = {
                now.low >= range.low ? range.low : std::max(pass < 2 ? now.low : limit.low, limit.low),
                now.high <= range.high ? range.high : std::min(pass < 2 ? now.high : limit.high, limit.high)};
            has_grown = has_grown || wider.low != range.low || wider.high != range.high;
            range = wider;
            known[FormulaInput::age].high = known[FormulaInput::life].high;
        }
    }
    known[FormulaInput::life].high = std::min(known[FormulaInput::life].high, limits::number);
}

Known<Interval> ranges_for_children(const Emitter& parent) {
    Known<Interval> known = particle_ranges(parent, nullptr);
    const double size = greatest(parent.size, nullptr, &known);
    const double height = parent.def->height ? greatest(parent.height, nullptr, &known) : size * parent.proportion;
    known[FormulaInput::size] = {0, size * std::max(greatest(parent.size_scale.x, nullptr, &known), 1.0)};
    known[FormulaInput::height] = {0, height * std::max(greatest(parent.size_scale.y, nullptr, &known), 1.0)};
    return known;
}

void narrow_from_parents(std::vector<Emitter>& emitters, std::size_t index) {
    Emitter& child = emitters[index];
    Interval siblings = no_range;
    std::vector<Interval> ranges(child.variables.size()); // A birth that has no parent reads 0.
    for (const Emitter& parent : emitters) {
        std::optional<Known<Interval>> known;
        for (const SubEmitter& it : parent.sub_emitters) {
            if (it.child != index) {
                continue;
            }
            known = known ? known : ranges_for_children(parent);
            siblings =
                siblings.joined(it.def->on == Trigger::path ? Interval{1, limits::formula_result}
                                                            : whole_counts(range_of(it.count, nullptr, &*known)));
            for (const SubEmitter::Gift& gift : it.gifts) {
                ranges[gift.variable] =
                    ranges[gift.variable].joined(range_of(parent.exports[gift.from], nullptr, &*known));
            }
        }
    }
    child.siblings = siblings;
    for (std::size_t k = 0; k < ranges.size(); ++k) {
        child.variables[k].range_in_parents = ranges[k];
    }
}

} // namespace

Known<Interval> particle_ranges(const Emitter& emitter, const double* params) {
    Known<Interval> known = widest_ranges();
    find_burst_ranges(emitter, params, known);
    for (std::size_t k = 0; k < emitter.variables.size(); ++k) {
        if (emitter.variables[k].is_from_parent) {
            known.set_variable(k, emitter.variables[k].range_in_parents);
        }
    }
    // A hit or a zone can cut a life short.
    known[FormulaInput::life] = range_of(emitter.life, params, &known);
    if (emitter.def->collision || !emitter.def->zones.empty() || !emitter.def->forces.empty() || emitter.motion) {
        known[FormulaInput::life].low = 0;
    }
    known[FormulaInput::age] = {0, known[FormulaInput::life].high};
    for (std::size_t k = 0; k < emitter.variables.size(); ++k) {
        if (emitter.variables[k].is_assigned) {
            known.set_variable(k, range_of(emitter.variables[k].definition, params, &known));
        }
    }
    follow_update(emitter, params, known);
    return known;
}

// Each pass is sound, and reaches at least one generation further.
void find_ranges_in_parents(std::vector<Emitter>& emitters) {
    constexpr int passes = 3;
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t index = 0; index < emitters.size(); ++index) {
            if (emitters[index].has_formulas) {
                narrow_from_parents(emitters, index);
            }
        }
    }
}

} // namespace motes::detail
