// A compiled effect. Each emitter is a set of columns and short lists of stages; it pays only for those it has.
#pragma once

#include "base/hash.hpp"
#include "compile/columns.hpp"
#include "compile/compiled_value.hpp"
#include "compile/shape_table.hpp"
#include "compile/static_bounds.hpp"
#include "effect/sprites/sprite_library.hpp"
#include "motes/effect.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace motes::detail {

// Each list of stages runs in the order of its enum.
enum class BirthStage : std::uint8_t { life, chance, offset, shape, launch, place, inherit, orbit, floor };
enum class ForceStage : std::uint8_t {
    enter,
    remember,
    begin_record,
    custom,
    mid_life,
    gravity,
    drag,
    drift,
    wind,
    halfway,
    radial,
    orbit,
    orbit_at_radius,
    forces,
    turbulence,
    keep_flow
};
enum class IntegrateStage : std::uint8_t {
    aim,
    clamp_speed,
    steer,
    brake,
    travel,
    jitter,
    wobble,
    spin,
    collide,
    home,
    absorb,
    wrap
};
enum class LookStage : std::uint8_t { position, size, frame, angle, align, fit, stretch, color, tail, parallax };

struct Burst {
    CompiledValue time, count, every, times;
};

struct Shape {
    CompiledValue radius, inner_radius, width, height, direction, spread, rotation;
    CompiledVector from, to;
    std::shared_ptr<const ShapeTable> table; ///< For a polyline, a list of points or a mask.
    bool per_cycle = false;
    std::uint32_t angle_salt = salt_of("shape.angle");
    std::uint32_t x_salt = salt_of("shape.x");
    std::uint32_t y_salt = salt_of("shape.y");
};

/// The point that a force or homing leads to.
struct ForceTarget {
    std::optional<CompiledVector> position;
    CompiledVector offset;
};

struct Force {
    const ForceDef* def = nullptr;
    ForceTarget target;
    CompiledValue strength, angular_speed, radius, absorb;
};

struct SubEmitter {
    const SpawnDef* def = nullptr;
    std::uint32_t child = 0; ///< The place of the children's emitter.
    CompiledValue count, rate, chance;
    std::uint32_t salt = 0;
    bool is_cyclic = false; ///< The children can lead back to the parent's emitter.

    /// What stands for one parent's children, or for those of one of its hits.
    std::uint32_t seed_for(std::uint32_t parent_seed, std::uint32_t hit = 0) const {
        return mix(mix(parent_seed ^ salt) + hit);
    }
};

struct Emitter {
    const EmitterDef* def = nullptr;
    std::string name;
    std::string original; ///< The name from which its random numbers follow.

    CompiledValue rate, distance_rate, delay, duration, pause, prewarm, chance;
    std::vector<Burst> bursts;
    Shape shape;
    CompiledValue life, head_start, speed, direction, spread, inherit_velocity, rotation;
    CompiledVector offset, launch_scale;
    CompiledValue drag, deceleration, max_speed, linear_acceleration, radial_acceleration, tangential_acceleration;
    CompiledValue orbit_speed, orbit_radius, orbit_phase, wind, turbulence_speed, turbulence_size;
    CompiledValue jitter, wobble_frequency, wobble_phase, spin;
    CompiledVector gravity, drift, orbit_scale, wobble_amplitude;
    std::vector<Force> forces;
    ForceTarget home;
    CompiledValue homing_start;
    CompiledValue bounce, friction, scatter, min_hit_speed, collision_radius, floor, shelter;
    std::vector<SubEmitter> sub_emitters;
    CompiledValue size, height, stretch, streak, first_frame, frame_rate, frame_cycles, alpha, parallax;
    CompiledVector size_scale, pivot;
    CompiledColor color;
    Motion motion;
    std::shared_ptr<const Flipbook> flipbook;
    Filter filter = Filter::nearest;
    float proportion = 1; ///< The most that a particle's height is of its width, unless it is given one.

    /// Salts for the random numbers that belong to no value.
    std::uint32_t cone_salt = salt_of("spread.place");
    std::uint32_t chance_salt = salt_of("chance.draw");
    std::uint32_t outward_salt = salt_of("outward");
    std::uint32_t walk_salt = salt_of("jitter.step");
    std::uint32_t swerve_salt = salt_of("collision.scatter.turn");
    std::uint32_t motion_salt = salt_of("motion");
    std::uint32_t clip_salt = salt_of("sprite");

    bool cone_per_cycle = false;
    bool wraps = false;
    /// Positions are stored relative to the instance's.
    bool follows_instance = false;
    /// They are also stored along its axes and at its scale. Not so with `wrap`, whose tile must stay upright.
    bool rotates_with_instance = false;
    /// If not, spin needs no work in a tick: the angle follows from the age.
    bool spin_changes = false;
    /// Some value runs over the emitter's duration.
    bool reads_progress = false;
    /// Some value of its motion runs over life, and is read at the middle of each step.
    bool reads_mid_life = false;
    /// A step reads where its instance is, or what time it has, so no two instances can share a block.
    bool steps_alone = false;
    /// No two instances can share a block when they are drawn.
    bool draws_alone = false;
    /// It has events or sub-emitters, so each step is recorded.
    bool records_events = false;
    /// Its sub-emitter graph: the first of the emitters that `spawn` ties to this one, which all keep one time.
    std::uint32_t graph = 0;
    /// The first of the emitters that this one leads to and that lead back to it; or its own place.
    std::uint32_t spawn_cycle = 0;

    std::optional<StaticBounds> static_bounds; ///< Unset too for one that is spawned.

    ColumnSet columns = 0;
    std::vector<BirthStage> birth_stages;
    std::vector<ForceStage> force_stages;
    std::vector<IntegrateStage> integrate_stages;
    std::vector<LookStage> look_stages;

    /// The parameters read at birth, and through life. Instances that agree on them can share a block.
    std::vector<ParamSlot> birth_params, life_params;

    bool has(Column column) const { return (columns & set_of(column)) != 0; }

    bool is_quad() const { return def->draw == Draw::square || def->draw == Draw::sprite; }
    bool is_aligned() const { return is_quad() && (def->align == Align::velocity || !stretch.is(0)); }
    bool has_frames() const { return def->draw == Draw::sprite && flipbook->sprite->frames.size() > 1; }
};

struct Program {
    EffectDef def;
    std::vector<Emitter> emitters;
    CompiledValue scale;
    std::vector<double> default_params;
};

struct EffectAccess {
    static const std::shared_ptr<const Program>& program(const Effect& effect) { return effect.program_; }
    static Effect make(std::shared_ptr<const Program> program) {
        Effect effect;
        effect.program_ = std::move(program);
        return effect;
    }
};

} // namespace motes::detail
