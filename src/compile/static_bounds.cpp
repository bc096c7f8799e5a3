#include "compile/static_bounds.hpp"

#include "compile/program.hpp"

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

// Any stage that is not listed here, a new one included, leaves the bounds unknown.
bool is_limited(const Emitter& emitter) {
    const auto are_among = [](const auto& stages, const auto&... known) {
        return std::all_of(stages.begin(), stages.end(), [&](auto stage) { return ((stage == known) || ...); });
    };
    using B = BirthStage;
    using F = ForceStage;
    using I = IntegrateStage;
    using L = LookStage;
    const auto is_attractor = [](const Force& force) { return force.def->type == ForceType::attractor; };
    // The wind does not scale, but how far it has carried a local particle does.
    const bool has_local_wind = emitter.follows_instance && !emitter.wind.is(0);
    return !has_local_wind && emitter.def->draw != Draw::ribbon &&
           std::all_of(emitter.forces.begin(), emitter.forces.end(), is_attractor) &&
           are_among(emitter.birth_stages, B::life, B::chance, B::offset, B::shape, B::launch, B::place, B::inherit) &&
           are_among(emitter.force_stages, F::remember, F::begin_record, F::mid_life, F::gravity, F::drag, F::drift,
                     F::wind, F::halfway, F::radial, F::forces, F::turbulence, F::keep_flow) &&
           are_among(emitter.integrate_stages, I::aim, I::clamp_speed, I::brake, I::travel, I::jitter, I::wobble,
                     I::spin, I::absorb) &&
           are_among(emitter.look_stages, L::position, L::size, L::frame, L::angle, L::align, L::fit, L::stretch,
                     L::color, L::tail);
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

std::optional<StaticBounds> static_bounds_of(const Emitter& emitter, const double* params) {
    if (!is_limited(emitter)) {
        return std::nullopt;
    }
    StaticBounds bounds;
    const auto most = [&](const CompiledValue& compiled) {
        bounds.reads_params = bounds.reads_params || compiled.reads_params;
        return greatest(compiled, params);
    };
    const auto longest = [&](const CompiledVector& vector) { return length_of(most(vector.x), most(vector.y)); };
    const Shape& shape = emitter.shape;
    bounds.start = longest(emitter.offset) + most(shape.radius) + most(shape.inner_radius) +
                   length_of(most(shape.width), most(shape.height)) / 2 +
                   std::max(longest(shape.from), longest(shape.to)) + (shape.table ? extent_of(*shape.table) : 0) +
                   largest_radius(emitter, params, 0);
    for (const CompiledValue* const size : {&emitter.size, &emitter.height, &emitter.size_scale.x,
                                            &emitter.size_scale.y, &emitter.pivot.x, &emitter.pivot.y}) {
        most(*size);
    }
    bounds.start += 2 * longest(emitter.wobble_amplitude);
    bounds.life = most(emitter.life);
    bounds.speed = most(emitter.speed) * std::max(most(emitter.launch_scale.x), most(emitter.launch_scale.y)) +
                   longest(emitter.drift) + strongest_gust * most(emitter.turbulence_speed);
    bounds.acceleration = longest(emitter.gravity) + most(emitter.linear_acceleration) +
                          length_of(most(emitter.radial_acceleration), most(emitter.tangential_acceleration));
    for (const Force& force : emitter.forces) {
        bounds.acceleration += most(force.strength);
    }
    bounds.wind = most(emitter.wind);
    bounds.jitter = most(emitter.jitter);
    return bounds;
}

double largest_radius(const Emitter& emitter, const double* params, double own_size) {
    const double size = std::max(greatest(emitter.size, params), own_size);
    if (!emitter.is_quad()) {
        const Draw draw = emitter.def->draw;
        const double share = draw == Draw::circle ? 0.5 : draw == Draw::streak ? 0.71 : draw == Draw::ribbon ? 1 : 0;
        return size * greatest(emitter.size_scale.x, params) * share;
    }
    const auto extent = [&](double side, const CompiledValue& scale, const CompiledValue& pivot) {
        const double share = pivot.constant ? 0.5 + std::abs(*pivot.constant - 0.5) : 1 + greatest(pivot, params);
        return side * greatest(scale, params) * share;
    };
    const double height = emitter.def->height ? greatest(emitter.height, params) : size * emitter.proportion;
    return length_of(extent(size, emitter.size_scale.x, emitter.pivot.x),
                     extent(height, emitter.size_scale.y, emitter.pivot.y));
}

} // namespace motes::detail
