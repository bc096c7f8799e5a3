#include "compile/static_bounds.hpp"

#include "compile/emitter_formulas.hpp"
#include "compile/particle_ranges.hpp"

#include <cmath>

namespace motes::detail {
namespace {

// The noise's slope is never more than this many times its root mean square.
constexpr double strongest_gust = 24;
// In standard deviations. A walk gets further with a chance of less than 1e-20.
constexpr double longest_walk = 10;

double length_of(double x, double y) {
    return std::sqrt(x * x + y * y);
}

bool is_limited(const Emitter& emitter, const EmitterFormulas& of) {
    const std::vector<Instruction>& step = emitter.step.instructions;
    // The wind does not scale, but how far it has carried a local particle does.
    const bool has_local_wind = emitter.follows_instance && !of(emitter.def->wind).is(0);
    // A sway that follows the particle's motion need not come back.
    const bool may_stray = emitter.has_formulas && !of(emitter.def->wobble.amplitude).is(0);
    const bool is_drawn_for_instance =
        ((of.dependencies | emitter.scale.dependencies) & on_instance) != 0 || emitter.place.depends(on_instance);
    return !has_local_wind && !may_stray && !is_drawn_for_instance && !emitter.beam &&
           emitter.def->draw != Draw::ribbon && emitter.parallax.is(1) &&
           std::all_of(step.begin(), step.end(), [](const Instruction& it) { return has_static_bounds(it.op); });
}

double extent_of(const ShapeTable& table) {
    double extent = 0;
    for (std::size_t i = 0; i < table.x.size(); ++i) {
        extent = std::max(extent, length_of(table.x[i], table.y[i]));
        if (!table.along_x.empty()) {
            extent = std::max(extent, length_of(table.x[i] + table.along_x[i], table.y[i] + table.along_y[i]));
        }
    }
    return extent;
}

} // namespace

// The particle goes no faster than it does at the end. A tail, or the step back between ticks, reaches as far again.
double StaticBounds::distance(double scale, double wind_speed, double step) const {
    const double time = life + 2 * step;
    const double fastest = (speed + acceleration * time) * scale + wind * wind_speed;
    return (start + longest_walk * jitter * std::sqrt(time)) * scale + 2 * fastest * time;
}

std::optional<StaticBounds> static_bounds_of(const Emitter& emitter, const EmitterFormulas& of, const double* params) {
    if (!is_limited(emitter, of)) {
        return std::nullopt;
    }
    Known<Interval> known = particle_ranges(emitter, params);
    StaticBounds bounds = {.reads_params = (emitter.has_formulas && (of.dependencies & on_params) != 0)};
    const auto most_of = [&](const Formula& formula) {
        bounds.reads_params = bounds.reads_params || formula.depends(on_params);
        return greatest(formula, params, &known);
    };
    const auto most = [&](const Value& member) { return most_of(of(member)); };
    const auto longest = [&](const VectorValue& vector) { return length_of(most(vector.x), most(vector.y)); };
    const EmitterDef& def = *emitter.def;
    const ShapeDef& shape = def.shape;
    bounds.start =
        longest(def.offset) + most(shape.radius) + most(shape.inner_radius) +
        length_of(most(shape.width), most(shape.height)) / 2 + std::max(longest(shape.from), longest(shape.to)) +
        (emitter.shape_table ? extent_of(*emitter.shape_table) : 0) + largest_radius(emitter, params, 0, &known);
    for (const Formula* const size : {&emitter.size, &emitter.height, &emitter.size_scale.x, &emitter.size_scale.y,
                                      &emitter.pivot.x, &emitter.pivot.y}) {
        most_of(*size);
    }
    bounds.start += 2 * longest(def.wobble.amplitude);
    bounds.life = std::max(most(def.life), known[FormulaInput::life].high);
    bounds.speed = most(def.speed) * std::max(most(def.launch_scale.x), most(def.launch_scale.y)) + longest(def.drift) +
                   strongest_gust * most(def.turbulence.speed);
    bounds.acceleration = longest(def.gravity) + most(def.linear_acceleration) +
                          length_of(most(def.radial_acceleration), most(def.tangential_acceleration));
    for (const ForceDef& force : def.forces) {
        bounds.acceleration += most(force.strength);
    }
    bounds.wind = most(def.wind);
    bounds.jitter = most(def.jitter);
    for (double* const length : {&bounds.start, &bounds.speed, &bounds.acceleration, &bounds.jitter}) {
        *length *= most_of(emitter.scale);
    }
    bounds.start += length_of(most_of(emitter.place.x), most_of(emitter.place.y));
    return bounds;
}

double largest_radius(const Emitter& emitter, const double* params, double own_size, const Known<Interval>* known) {
    const double size = std::max(greatest(emitter.size, params, known), own_size);
    if (!emitter.is_quad()) {
        const Draw draw = emitter.def->draw;
        const double share = draw == Draw::circle ? 0.5 : draw == Draw::streak ? 0.71 : draw == Draw::ribbon ? 1 : 0;
        return size * greatest(emitter.size_scale.x, params, known) * share;
    }
    const auto extent = [&](double side, const Formula& scale, const Formula& pivot) {
        const Interval place = range_of(pivot, params, known);
        return side * greatest(scale, params, known) * std::max(place.high, 1 - place.low);
    };
    const double height = emitter.def->height ? greatest(emitter.height, params, known) : size * emitter.proportion;
    return length_of(extent(size, emitter.size_scale.x, emitter.pivot.x),
                     extent(height, emitter.size_scale.y, emitter.pivot.y));
}

} // namespace motes::detail
