#include "draw/bounds.hpp"

#include "draw/measured_ranges.hpp"
#include "draw/ribbon_heads.hpp"
#include "sim/world/emitter_space.hpp"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/bounds.cpp"
#include <hwy/foreach_target.h>

#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// Where the particles are along one axis, and have lately been.
class AxisRange {
public:
    AxisRange(const float* position, const float* previous, const float* velocity, const float* flow)
        : position_(position), previous_(previous != nullptr ? previous : position), velocity_(velocity), flow_(flow),
          low_(splat(HUGE_VALF)), high_(splat(-HUGE_VALF)) {}

    HWY_INLINE void add(std::size_t i, Mask shown, V seconds) {
        const V now = load(position_ + i);
        const V before = load(previous_ + i);
        const auto or_zero = [i](const float* column) { return column != nullptr ? load(column + i) : splat(0); };
        const V travelled = (or_zero(velocity_) + or_zero(flow_)) * seconds;
        low_ = select(shown, min(min(now, before) - max(travelled, splat(0)), low_), low_);
        high_ = select(shown, max(max(now, before) - min(travelled, splat(0)), high_), high_);
    }

    // Neither holds a NaN, and the sign of a zero is lost in the padding, so Highway's own reductions are safe.
    HWY_INLINE float low() const { return hn::GetLane(hn::MinOfLanes(floats, low_)); }
    HWY_INLINE float high() const { return hn::GetLane(hn::MaxOfLanes(floats, high_)); }

private:
    const float* position_;
    const float* previous_;
    const float* velocity_;
    const float* flow_;
    V low_;
    V high_;
};

} // namespace

// The box, in the emitter's space, around the last `seconds` of travel of those particles that are shown.
Bounds travelled_box(const Columns& columns, std::size_t slots, float age_offset, float seconds) {
    AxisRange x(columns[Column::x], columns[Column::previous_x], columns[Column::vx], columns[Column::flow_x]);
    AxisRange y(columns[Column::y], columns[Column::previous_y], columns[Column::vy], columns[Column::flow_y]);
    const float* const ages = columns[Column::age];
    const float* const lives = columns[Column::life];
    for (std::size_t i = 0; i < slots; i += lane_count) {
        const Mask shown = hn::And(load(ages + i) + splat(age_offset) < load(lives + i), hn::FirstN(floats, slots - i));
        x.add(i, shown, splat(seconds));
        y.add(i, shown, splat(seconds));
    }
    return {{x.low(), y.low()}, {x.high(), y.high()}};
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();
constexpr Bounds nothing = {{endless, endless}, {-endless, -endless}};

bool is_empty(const Bounds& box) {
    return box.min.x > box.max.x;
}

Bounds in_world(const Bounds& local, const EmitterSpace& space) {
    Bounds box = nothing;
    for (const Vec2 corner : {local.min, local.max, Vec2{local.min.x, local.max.y}, Vec2{local.max.x, local.min.y}}) {
        const Vec2 point = space.point_to_world(corner);
        box = joined(box, {point, point});
    }
    return box;
}

// The largest `measure(slot)` of the particles that are shown.
template <class Measure>
double largest(const Columns& columns, std::size_t slots, float age_offset, const Measure& measure) {
    double most = 0;
    for (std::size_t i = 0; i < slots; ++i) {
        if (columns[Column::age][i] + age_offset < columns[Column::life][i]) {
            most = std::max(most, double{measure(i)});
        }
    }
    return most;
}

// How far a point of the instance, so far out from it, can be from where it is now at any moment of the latest tick.
double latest_sweep(const InstanceState& instance, double arm) {
    const auto from = [&](const Pose& pose) { return (Point(instance.latest.position) - pose.position).length(); };
    const double degrees = std::abs(instance.turn()) + std::abs(turn_between(instance.tick_end, instance.latest));
    return std::max(from(instance.tick_start), from(instance.tick_end)) +
           arm * std::min(degrees * std::numbers::pi / 180, 2.0);
}

// The box around the particles themselves and their tails, and how far beyond it their outlines reach.
struct RunExtent {
    Bounds box = nothing;
    double radius = 0;
    Vec2 drift = {};
    double sweep = 0; // How far drawing may move them to keep up with an instance that is moving.
};

RunExtent extent_of_run(const WorldState& world, const EffectState& effect, std::size_t emitter, std::size_t instance,
                        float between_ticks) {
    const Emitter& source = effect.program->emitters[emitter];
    const double* const params = effect.params_of(instance);
    const Run& run = effect.pools[emitter].runs[instance];
    if (run.used == 0) {
        return {};
    }
    const Columns columns = effect.pools[emitter].columns_at(run.first);
    const Scene scene = {world, effect, emitter, between_ticks};
    const InstanceState& state = effect.instances[instance];
    const float age_offset = scene.age_offset(run);
    const std::optional<Known<Interval>> ranges =
        source.has_formulas || source.beam ? std::optional(measured_ranges(scene, instance)) : std::nullopt;
    const Known<Interval>* const known = ranges ? &*ranges : nullptr;
    const double scale = state.scale * evaluate_once(source.scale, params);
    const double seconds = scene.back(run) / world.sim.tick_rate +
                           (source.draw == Draw::streak ? greatest(source.streak, params, known) : 0);

    Bounds box =
        MOTES_FOR_TARGET(travelled_box, world.target)(columns, run.used, age_offset, static_cast<float>(seconds));
    if (is_empty(box)) {
        return {};
    }
    if (source.beam) { // Its ends may have moved since the tick.
        box = beam_box(scene, instance, *known);
    }
    const auto cell = [&](Column column, std::size_t slot) {
        return columns[column] != nullptr ? columns[column][slot] : 0;
    };
    const auto own_size = [&](std::size_t slot) { return cell(Column::own_size, slot); };
    const auto own_speed = [&](std::size_t i) {
        return Point(cell(Column::vx, i) + cell(Column::flow_x, i), cell(Column::vy, i) + cell(Column::flow_y, i))
            .length();
    };
    const Point drift = source.has(Column::flow_x)
                            ? Point()
                            : Point(greatest(source.drift.x, params), greatest(source.drift.y, params)) * scale;
    const bool has_own_sizes = columns[Column::own_size] != nullptr;
    double radius =
        largest_radius(source, params, has_own_sizes ? largest(columns, run.used, age_offset, own_size) : 0, known) *
        scale;
    if (source.has_blade) {
        const auto length = [&](std::size_t i) {
            return Point(cell(Column::blade_x, i), cell(Column::blade_y, i)).length();
        };
        const double longest =
            std::max(largest(columns, run.used, age_offset, length),
                     streams_from_a_point(source) ? Point(instance_blade(scene, instance)).length() : 0);
        radius =
            longest * greatest(source.size_scale.x, params, known) * (source.rotates_with_instance ? state.scale : 1);
    }
    if (source.is_quad() && !source.stretch.is(0)) {
        const double speed =
            largest(columns, run.used, age_offset, own_speed) * (source.rotates_with_instance ? state.scale : 1);
        radius += (speed + drift.length()) * greatest(source.stretch, params, known);
    }
    const EmitterSpace space =
        source.rotates_with_instance ? space_of(state, state.latest) : EmitterSpace{.origin = state.latest.position};
    const Bounds placed = source.follows_instance ? in_world(box, space) : box;
    double sweep = 0;
    if (state.is_moving() && (source.follows_instance || source.catches_up || source.draw == Draw::ribbon)) {
        const Point offset = Point(greatest(source.offset.x, params), greatest(source.offset.y, params)) * state.scale;
        const Point far = {std::max(placed.max.x - space.origin.x, space.origin.x - placed.min.x),
                           std::max(placed.max.y - space.origin.y, space.origin.y - placed.min.y)};
        sweep = latest_sweep(state, (source.follows_instance ? far : offset).length());
    }
    return {placed, radius, {static_cast<float>(drift.x * seconds), static_cast<float>(drift.y * seconds)}, sweep};
}

// A ribbon reaches to its instance, or to its parent.
void add_heads(const Scene& scene, std::size_t instance, RunExtent& extent) {
    if (const std::optional<Vec2> head = instance_head(scene, instance)) {
        extent.box = joined(extent.box, {*head, *head});
    }
    for (const std::uint32_t parent : scene.emitter().ribbon_parents) {
        const RunExtent of_parent = extent_of_run(scene.world, scene.effect, parent, instance, scene.between_ticks);
        extent.box = joined(extent.box, of_parent.box);
        extent.sweep = std::max(extent.sweep, of_parent.sweep);
    }
}

} // namespace

Bounds run_bounds(const WorldState& world, const EffectState& effect, std::size_t emitter, std::size_t instance,
                  float between_ticks) {
    const Emitter& source = effect.program->emitters[emitter];
    RunExtent extent =
        source.draw == Draw::none ? RunExtent() : extent_of_run(world, effect, emitter, instance, between_ticks);
    if (is_empty(extent.box)) {
        return nothing;
    }
    if (source.draw == Draw::ribbon) {
        add_heads({world, effect, emitter, between_ticks}, instance, extent);
    }
    const auto margin = [&](float drift, bool wraps) {
        const double snaps = source.is_quad() && !(source.pivot.is(0.5F) && source.stretch.is(0)) ? 2 : 1;
        return wraps || !source.parallax.is(1)
                   ? endless
                   : static_cast<float>(extent.radius + extent.sweep + drift + snaps * snap_margin);
    };
    const Vec2 by = {margin(extent.drift.x, source.def->wrap.width.has_value()),
                     margin(extent.drift.y, source.def->wrap.height.has_value())};
    const Bounds& box = extent.box;
    return {{box.min.x - by.x, box.min.y - by.y}, {box.max.x + by.x, box.max.y + by.y}};
}

std::optional<Bounds> instance_bounds(const WorldState& world, const EffectState& effect, std::size_t instance) {
    Bounds box = nothing;
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        box = joined(box, run_bounds(world, effect, emitter, instance, 0));
    }
    return is_empty(box) ? std::nullopt : std::optional(box);
}

} // namespace motes::detail
#endif
