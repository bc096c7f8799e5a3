// A compiled effect. Each emitter is a set of columns and a few routines, which hold only the work that it needs.
#pragma once

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/memory.hpp"
#include "base/passes.hpp"
#include "compile/formula_range.hpp"
#include "compile/param_row.hpp"
#include "compile/routine.hpp"
#include "compile/static_bounds.hpp"
#include "compile/variables.hpp"
#include "effect/params.hpp"
#include "effect/sprites/sprite_library.hpp"
#include "motes/effect.hpp"

#include <algorithm>
#include <bitset>
#include <cstdint>

namespace motes::detail {

/// Some of an effect's emitters, by their places.
using EmitterSet = std::bitset<limits::list_entries>;

/// A sub-emitter can read each input and each `let` of its parent.
inline constexpr std::size_t most_exports = formula_input_count + variable_count;

struct Burst {
    Formula time, count, every, times;
};

struct SubEmitter {
    /// One of the parent's values that its children read.
    struct Gift {
        std::size_t from;     ///< Among the parent's `exports`.
        std::size_t variable; ///< Among the child's.
    };

    const SpawnDef* def = nullptr;
    std::uint32_t child = 0; ///< The place of the children's emitter.
    Formula count, rate, chance;
    std::uint32_t salt = 0;
    bool is_cyclic = false; ///< The children can lead back to the parent's emitter.
    std::vector<Gift> gifts = {};

    /// What stands for one parent's children, or for those of one of its hits.
    std::uint32_t seed_for(std::uint32_t parent_seed, std::uint32_t hit = 0) const {
        return mix(mix(parent_seed ^ salt) + hit);
    }
};

/// The places are in the emitter's space.
struct Beam {
    std::optional<FormulaXY> from;
    FormulaXY to;
    Formula along, across;
};

/// These two have the members of their definitions. Each is worked out once for an instance.
struct Matter {
    Formula spacing, viscosity, friction, cohesion, weight, stiffness;
    FormulaXY gravity;
    Formula min_hit_speed;
};

struct Flock {
    Formula sight, spacing, speed, range, separation, alignment, cohesion, avoidance;
};

struct alignas(cache_line) Emitter {
    // What every frame reads comes first, and some is copied from the definition so that one cache line holds it all.
    const EmitterDef* def = nullptr;
    ColumnSet columns;
    std::optional<int> max_particles;
    float irregularity = 0;
    int layer = 0;
    Draw draw = Draw::none;
    Blend blend = {};
    Newest newest = {};
    Filter filter = Filter::nearest;
    bool has_frames = false; ///< Its marks say which of the sprite's frames they show.
    bool has_parallax = false;
    bool emits_by_distance = false;
    /// Only bursts at fixed times are on its schedule, and its cycle has no end.
    bool only_bursts = false;
    bool reads_progress = false;
    bool wraps = false;
    /// Positions are stored relative to the instance's.
    bool follows_instance = false;
    /// They are also stored along its axes and at its scale. Not so with `wrap`, whose tile must stay upright.
    bool rotates_with_instance = false;
    /// It has events or sub-emitters, so each step is recorded.
    bool records_events = false;
    bool has_head_start = false;
    bool inherits_velocity = false;
    /// Its youngest particles are drawn towards the instance, which is ahead of the moment shown: see draw/looks.hpp.
    bool catches_up = false;
    bool has_formulas = false;
    bool has_blade = false;
    bool replaces_oldest = false;
    /// It would not read as what it is with some particles left out, so a lower quality leaves none out.
    bool keeps_all = false;
    bool adds_light = false;
    bool has_material = false;       ///< The game's own.
    bool reshapes_ribbons = false;   ///< It rounds their turns or tiles their sprite.
    std::uint8_t staged_columns = 0; ///< The most that a block of it has outside its pool.

    Motion motion;
    std::shared_ptr<const Flipbook> flipbook;
    std::shared_ptr<const Passes> passes;          ///< Null if its marks are drawn as they are.
    std::shared_ptr<const ShapeTable> shape_table; ///< For a polyline, a list of points or a mask.
    float proportion = 1; ///< The most that a particle's height is of its width, unless it is given one.

    std::string name;
    EmitterId id;
    std::optional<std::size_t> part; ///< Among the program's, if it is included.
    std::span<const Color> palette;
    std::string original; ///< The name from which its random numbers follow.

    // The settings that are read outside the routines: by the schedule, and to bound lives and outlines.
    Formula rate, distance_rate, delay, duration, pause, prewarm;
    Formula part_delay; ///< It is a part of `delay`. Until it has passed, there is no prewarm.
    std::vector<Burst> bursts;
    std::vector<SubEmitter> sub_emitters;
    Formula life, size, height, stretch, streak, parallax, floor;
    FormulaXY drift, size_scale, pivot;
    Formula scale;   ///< Of its part, on top of the instance's.
    FormulaXY place; ///< Of its part, from the instance.
    FormulaXY
        offset;      ///< From the instance to its shape, or to its blade's tip. Its part's place and scale are in this,
    FormulaXY blade; ///< and its scale is in the way from the tip to the hilt,
    Vec2 tile = {};  ///< the size of its wrap, with 0 for an axis that has none,
    FormulaXY breadth; ///< and what its shape spans, if that is an upright box or line.
    std::optional<Beam> beam;
    std::shared_ptr<const Matter> matter;
    std::shared_ptr<const Flock> flock;
    std::uint64_t interaction_group = 0; ///< A hash of its name; or 0 for a flock that keeps to itself.

    std::vector<Variable> variables;
    std::vector<Assignment> update;
    /// What its sub-emitters read of a particle. Each follows the colour among the results of `event`.
    std::vector<Formula> exports;
    Interval siblings = {1, limits::formula_result}; ///< The `count` of a child. It is empty if there are none.
    /// Where an instance keeps how far this emitter's clock is ahead of its own, if any formula reads the time.
    std::optional<ParamSlot> prewarm_slot;
    bool time_repeats = false; ///< With each period, if the instance has one.

    /// A bit for each parameter that, if the game sets it, keeps a fallback floor in use.
    std::uint64_t floor_params = 0;

    /// The emitters whose particles are the heads of its ribbons.
    std::vector<std::uint32_t> ribbon_parents;
    /// Its sub-emitter graph: the first of the emitters that `spawn` or a group ties to this one. All keep one time.
    std::uint32_t graph = 0;
    /// The first of the emitters that this one leads to and that lead back to it; or its own place.
    std::uint32_t spawn_cycle = 0;
    std::optional<StaticBounds> static_bounds; ///< Unset too for one that is spawned.

    Routine birth;    ///< Fills in newborns.
    Routine step;     ///< Moves particles on, but leaves their ages. Its results are the Inputs that those need.
    Routine look;     ///< The Looks that make marks.
    Routine describe; ///< The Looks that make a Particle.
    // These are empty where nothing needs them.
    /// For matter, whose `step` only finds forces: the step of newborns, which go by themselves to the end of the tick.
    Routine first_step;
    Routine locate; ///< The age and position, for a particle that is the head of a ribbon.
    Routine event;  ///< The bits of the straight Color without the instance's tint, at the age in Column::age.
    Routine depth;  ///< The parallax.

    bool has(Column column) const { return columns.has(column); }
    bool interacts() const { return matter || flock; }
    const Routine& step_for(bool newborns) const { return newborns && matter ? first_step : step; }
    bool is_quad() const { return draw == Draw::square || draw == Draw::sprite; }
    /// Each particle makes a second mark, for the edge along which it dissolves.
    bool has_edges() const { return has_frames && flipbook->stages.to_edge > 0; }
    /// Its own births never end.
    bool is_endless() const;
    /// Its rate is not a straight line between the keys of a curve, so the schedule must read it often.
    bool has_free_rate() const { return rate.depends(on_time) || (rate.depends(on_emitter) && rate.depends(on_text)); }
};

/// One axis of some `position`s in the world. An instance's row of parameters has a slot for each, with what shifts of
/// the origin have added to that place since it was set.
struct TargetAxis {
    std::optional<ParamSlot> source; ///< The parameter that gives the place, if any does.
    bool is_y = false;
    ParamSlot shift = 0;
};

/// The speedometers of an instance whose births inherit its velocity. Those of its gauges follow.
enum Meter : std::uint8_t { position_meter, rotation_meter, scale_meter, first_gauge_meter };

/// Measures how fast parameters change a setting that places births. The reading is kept in a slot of the row.
struct Gauge {
    Formula setting;
    ParamSlot slot;
};

/// An effect that is included.
struct Part {
    IncludeDef def;
    std::string path; ///< What the names of its emitters start with.
    // These three are the effect's.
    std::vector<Param> params;
    std::vector<Color> palette;
    Value scale;
    std::optional<std::size_t> outer = {}; ///< The part that includes it, which comes before it.
    std::size_t depth = 1;

    bool operator==(const Part&) const = default;
};

struct Program {
    EffectDef def;                            ///< Its emitters are followed by those of the parts.
    std::shared_ptr<const EffectDef> written; ///< Null if that is `def`.
    std::vector<Emitter> emitters;
    std::vector<Part> parts;
    std::size_t formula_terms = 0;
    Formula scale;
    ParamRow row;
    std::vector<std::pair<ParamId, FoundParam>> params_by_id;
    std::vector<TargetAxis> target_axes;
    std::vector<Gauge> gauges;
    std::size_t meters = 0;         ///< For each instance.
    bool has_late_prewarms = false; ///< A part has both a delay and a prewarm.
    bool has_interaction = false;

    /// Null if there is none.
    const TargetAxis* find_target_axis(std::optional<ParamSlot> source, bool is_y) const {
        const auto found = std::find_if(target_axes.begin(), target_axes.end(),
                                        [&](const TargetAxis& it) { return it.source == source && it.is_y == is_y; });
        return found != target_axes.end() ? &*found : nullptr;
    }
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
