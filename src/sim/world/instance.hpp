// One playing effect: where it is, and how it has been set.
#pragma once

#include "base/point.hpp"
#include "motes/world.hpp"
#include "sim/emission/schedule.hpp"
#include "sim/world/pixel_steps.hpp"

namespace motes::detail {

struct Pose {
    Vec2 position = {};
    float rotation = 0;

    bool operator==(const Pose&) const = default;
};

/// The short way round.
inline double turn_between(const Pose& from, const Pose& to) {
    const double turn = double{to.rotation} - from.rotation;
    return std::abs(turn) < 180 ? turn : turn - 360 * std::floor(turn / 360 + 0.5);
}

inline Pose between(const Pose& from, const Pose& to, double fraction) {
    if (fraction >= 1 || from == to) {
        return to;
    }
    const auto part_of = [&](double start, double change) { return static_cast<float>(start + change * fraction); };
    return {{part_of(from.position.x, double{to.position.x} - from.position.x),
             part_of(from.position.y, double{to.position.y} - from.position.y)},
            part_of(from.rotation, turn_between(from, to))};
}

/// What every frame reads comes first, so that it lies together.
struct InstanceState {
    Instance handle = {}; ///< Null once it has finished. Its particles stay for one tick, to be drawn between ticks.
    Pose latest = {};     ///< As the game last set it.
    float scale = 1;      ///< `given_scale`, times the effect's own.
    Color tint = {};
    int layer = 0;
    Group group = {};
    bool flip_x = false;
    bool flip_y = false;
    bool paused = false;
    bool emitting = true;
    bool resumed = false; ///< Since the latest tick. The next one then lays no births along the way it has come.
    bool stopped = false;
    bool keep_alive = false;
    bool own_floor = true;
    bool is_new = true;         ///< No tick has yet moved its clock on.
    bool has_waited = false;    ///< A frame has ended since it was played.
    bool owes_prewarm = false;  ///< It was placed after that, so its prewarm is to be made again before its first tick.
    bool is_under_way = false;  ///< It was played with a velocity.
    bool has_had_speed = false; ///< Its births may have inherited some.
    bool was_replaced = false;  ///< Its particles may have been born under other settings.
    bool was_blasted = false;
    bool outlasts_edits = false; ///< It was played endless, and has been replaced. It lasts until it is stopped.
    bool missed_changes = false; ///< Colliders changed while its time stood still, so its particles must wake.
    PixelSteps pixel_steps = {};
    Pose frame_start = {}; ///< `latest`, when the previous `advance` or `step` ended.
    Pose tick_start = {};  ///< Where the latest tick began and ended.
    Pose tick_end = {};
    Clock step = one_tick;
    Clock age = 0;             ///< Without any prewarm.
    std::uint32_t waiting = 0; ///< Particles that the game has emitted, and that are not yet born.
    std::uint32_t strand = 0;  ///< For Column::strand: how often its way has been broken.
    int period = 0;            ///< Ticks.
    float given_scale = 1;     ///< By the game.
    Point anchor = {};         ///< Where it was played. The copies of a tile, and turbulence, are laid out from here.
    Vec2 shifted = {};         ///< As Input::shifted_x.

    Clock age_at_emission = 0; ///< When the game last emitted a particle.
    std::uint64_t seed = 0;
    std::uint64_t params_set = 0; ///< One bit for each parameter that the game has set.
    /// All the places that it has ever had, and the most that `scale` has been.
    Bounds visited = {};
    float largest_scale = 0;

    void go_to(Vec2 place) {
        latest.position = place;
        visited = joined(visited, {place, place});
    }

    /// Forgets the way from where it was to where it now is.
    void settle() {
        frame_start = tick_start = tick_end = latest;
        strand += 1;
    }

    /// Whether it is anywhere but where the latest tick began.
    bool is_moving() const { return tick_start != latest || tick_end != latest; }

    /// How far it moved in the latest tick.
    Vec2 travel() const {
        return {tick_end.position.x - tick_start.position.x, tick_end.position.y - tick_start.position.y};
    }

    /// How far it turned in the latest tick, the short way round.
    float turn() const { return to_float(turn_between(tick_start, tick_end)); }

    // Any two flips come to a mirroring in x, followed by a rotation.
    bool mirrored() const { return flip_x != flip_y; }
    float angle(const Pose& pose) const { return flip_y ? pose.rotation + 180 : pose.rotation; }

    /// From the instance's axes to the world's, times `factor`.
    Matrix to_world(const Pose& pose, float factor) const {
        const SinCos by = sin_cos(angle(pose));
        const double mirror = mirrored() ? -1 : 1;
        return {to_float(by.cos * mirror * factor), to_float(-by.sin * factor), to_float(by.sin * mirror * factor),
                to_float(by.cos * factor)};
    }

    /// The other way.
    Matrix from_world(const Pose& pose, float factor) const {
        const Matrix m = to_world(pose, factor);
        return {m.xx, m.yx, m.xy, m.yy};
    }
};

} // namespace motes::detail
