// A compiled effect. Each emitter is a set of columns and a few routines, which hold only the work that it needs.
#pragma once

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/memory.hpp"
#include "compile/formula.hpp"
#include "compile/routine.hpp"
#include "compile/static_bounds.hpp"
#include "effect/params.hpp"
#include "effect/sprites/sprite_library.hpp"
#include "motes/effect.hpp"

#include <algorithm>
#include <bitset>
#include <cstdint>

namespace motes::detail {

/// Some of an effect's emitters, by their places.
using EmitterSet = std::bitset<limits::list_entries>;

struct Burst {
    Formula time, count, every, times;
};

struct SubEmitter {
    const SpawnDef* def = nullptr;
    std::uint32_t child = 0; ///< The place of the children's emitter.
    Formula count, rate, chance;
    std::uint32_t salt = 0;
    bool is_cyclic = false; ///< The children can lead back to the parent's emitter.

    /// What stands for one parent's children, or for those of one of its hits.
    std::uint32_t seed_for(std::uint32_t parent_seed, std::uint32_t hit = 0) const {
        return mix(mix(parent_seed ^ salt) + hit);
    }
};

struct alignas(cache_line) Emitter {
    // What every frame reads comes first, and some is copied from the definition so that one cache line holds it all.
    const EmitterDef* def = nullptr;
    ColumnSet columns = 0;
    std::optional<int> max_particles;
    float irregularity = 0;
    int layer = 0;
    Draw draw = Draw::none;
    Blend blend = {};
    Newest newest = {};
    Filter filter = Filter::nearest;
    bool has_frames = false;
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

    Motion motion;
    std::shared_ptr<const Flipbook> flipbook;
    std::shared_ptr<const ShapeTable> shape_table; ///< For a polyline, a list of points or a mask.
    float proportion = 1; ///< The most that a particle's height is of its width, unless it is given one.

    std::string name;
    EmitterId id;
    std::string original; ///< The name from which its random numbers follow.

    // The settings that are read outside the routines: by the schedule, and to bound lives and outlines.
    Formula rate, distance_rate, delay, duration, pause, prewarm;
    std::vector<Burst> bursts;
    std::vector<SubEmitter> sub_emitters;
    Formula life, size, height, stretch, streak, parallax, floor;
    FormulaXY offset, drift, size_scale, pivot;

    /// A bit for each parameter that, if the game sets it, keeps a fallback floor in use.
    std::uint64_t floor_params = 0;
    /// Which of an instance's speedometers follows its offset, or 0 if none does.
    std::size_t offset_meter = 0;

    /// The emitters whose particles are the heads of its ribbons.
    std::vector<std::uint32_t> ribbon_parents;
    /// Its sub-emitter graph: the first of the emitters that `spawn` ties to this one, which all keep one time.
    std::uint32_t graph = 0;
    /// The first of the emitters that this one leads to and that lead back to it; or its own place.
    std::uint32_t spawn_cycle = 0;
    std::optional<StaticBounds> static_bounds; ///< Unset too for one that is spawned.

    Routine birth;    ///< Fills in newborns.
    Routine step;     ///< Moves particles on, but leaves their ages. Its results are the Inputs that those need.
    Routine look;     ///< The Looks that make marks.
    Routine describe; ///< The Looks that make a Particle.
    // These are empty where nothing needs them.
    Routine locate;      ///< The age and position, for a particle that is the head of a ribbon.
    Routine event_color; ///< The bits of the straight Color without the instance's tint, at the age in Column::age.
    Routine depth;       ///< The parallax.

    bool has(Column column) const { return (columns & set_of(column)) != 0; }
    bool is_quad() const { return draw == Draw::square || draw == Draw::sprite; }
};

/// One axis of some `position`s in the world. An instance's row of parameters has a slot for each, with what shifts of
/// the origin have added to that place since it was set.
struct TargetAxis {
    std::optional<ParamSlot> source; ///< The parameter that gives the place, if any does.
    bool is_y = false;
    ParamSlot shift = 0;
};

/// The speedometers of an instance whose births inherit its velocity. Those of emitters' offsets follow.
enum Meter : std::uint8_t { position_meter, rotation_meter, scale_meter, first_offset_meter };

struct Program {
    EffectDef def;
    std::vector<Emitter> emitters;
    Formula scale;
    std::vector<double> default_params; ///< The parameters' slots, and then those of `target_axes`.
    std::vector<std::pair<ParamId, FoundParam>> params_by_id;
    std::vector<TargetAxis> target_axes;
    std::size_t meters = 0; ///< For each instance.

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
