#include "draw/bounds.hpp"

#include "draw/look.hpp"
#include "sim/axes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/bounds.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// Where the particles are along one axis, and have lately been.
class Sweep {
public:
    Sweep(const float* position, const float* previous, const float* velocity, const float* flow)
        : position_(position), previous_(previous != nullptr ? previous : position), velocity_(velocity), flow_(flow),
          low_(splat(HUGE_VALF)), high_(splat(-HUGE_VALF)) {}

    HWY_INLINE void add(std::size_t i, Mask shown, V seconds) {
        const V now = load(position_ + i);
        const V before = load(previous_ + i);
        const V travelled = (flow_ != nullptr ? load(velocity_ + i) + load(flow_ + i) : load(velocity_ + i)) * seconds;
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
    Sweep x(columns[Column::x], columns[Column::previous_x], columns[Column::vx], columns[Column::flow_x]);
    Sweep y(columns[Column::y], columns[Column::previous_y], columns[Column::vy], columns[Column::flow_y]);
    const float* const ages = columns[Column::age];
    const float* const lives = columns[Column::life];
    for (std::size_t i = 0; i < slots; i += lane_count) {
        const Mask shown = load(ages + i) + splat(age_offset) < load(lives + i);
        x.add(i, shown, splat(seconds));
        y.add(i, shown, splat(seconds));
    }
    return {{x.low(), y.low()}, {x.high(), y.high()}};
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes {
namespace detail {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();
constexpr Bounds nothing = {{endless, endless}, {-endless, -endless}};

// Snapping moves a mark by less than a pixel, and a pixel or a rounded size adds less than half of one more.
constexpr double snap_margin = 1.5;

bool is_empty(const Bounds& box) {
    return box.min.x > box.max.x;
}

Bounds around(const Bounds& a, const Bounds& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

Bounds in_world(const Bounds& local, const LookFrame& frame) {
    Bounds box = nothing;
    for (const Vec2 corner : {local.min, local.max, Vec2{local.min.x, local.max.y}, Vec2{local.max.x, local.min.y}}) {
        const Vec2 turned = frame.to_world * corner;
        const Vec2 point = {turned.x + frame.origin.x, turned.y + frame.origin.y};
        box = around(box, {point, point});
    }
    return box;
}

// From a particle's centre to its furthest corner, at a scale of 1.
double largest_radius(const Emitter& emitter, const double* params, const Columns& columns, std::size_t slots,
                      float age_offset) {
    if (emitter.def->draw == Draw::pixel) {
        return 0;
    }
    double size = greatest(emitter.size, params);
    const float* const own_sizes = columns[Column::own_size];
    for (std::size_t i = 0; own_sizes != nullptr && i < slots; ++i) {
        if (columns[Column::age][i] + age_offset < columns[Column::life][i]) {
            size = std::max(size, double{own_sizes[i]});
        }
    }
    const double shape = emitter.shape();
    return emitter.def->draw == Draw::circle ? size / 2 : size / 2 * std::sqrt(1 + shape * shape);
}

} // namespace

Bounds run_bounds(const WorldState& world, const EffectState& effect, std::size_t emitter, std::size_t instance,
                  float between_ticks) {
    const Emitter& source = effect.program->emitters[emitter];
    const double* const params = effect.params_of(instance);
    const Run& run = effect.pools[emitter].runs[instance];
    if (run.used == 0) {
        return nothing;
    }
    const Columns columns = effect.pools[emitter].columns_at(run.first);
    const LookFrame frame = look_frame(effect, emitter, instance, between_ticks);
    const float age_offset = frame.fraction - frame.back;
    const double seconds =
        frame.back / world.sim.tick_rate + (source.def->draw == Draw::streak ? greatest(source.streak, params) : 0);

    Bounds box =
        MOTES_FOR_TARGET(travelled_box, world.target)(columns, run.used, age_offset, static_cast<float>(seconds));
    if (is_empty(box)) {
        return nothing;
    }
    box = source.follows_instance ? in_world(box, frame) : box;

    const double radius = largest_radius(source, params, columns, run.used, age_offset);
    const auto margin = [&](const Quantity& drift, bool wraps) {
        const double speed = source.has(Column::flow_x) ? 0 : greatest(drift, params);
        return wraps || !source.parallax.is(1)
                   ? endless
                   : static_cast<float>((radius + speed * seconds) * frame.scale + snap_margin);
    };
    const Vec2 by = {margin(source.drift.x, source.def->wrap.width.has_value()),
                     margin(source.drift.y, source.def->wrap.height.has_value())};
    return {{box.min.x - by.x, box.min.y - by.y}, {box.max.x + by.x, box.max.y + by.y}};
}

} // namespace detail

std::optional<Bounds> World::bounds(Instance instance) const {
    const detail::Address* const address = state_->sim.find(instance);
    if (address == nullptr) {
        return std::nullopt;
    }
    const detail::EffectState& effect = state_->sim.effects[address->effect];
    Bounds box = detail::nothing;
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        box = detail::around(box, run_bounds(*state_, effect, emitter, address->index, 0));
    }
    return detail::is_empty(box) ? std::nullopt : std::optional(detail::from_pixels(state_->def.axes, box));
}

} // namespace motes
#endif
