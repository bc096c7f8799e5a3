// A compiled effect. Each emitter is a set of columns and short lists of stages; it pays only for those it has.
#pragma once

#include "effect/quantity.hpp"
#include "motes/effect.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace motes::detail {

/// What a particle can store: four bytes each.
enum class Column : std::uint8_t {
    x,
    y,
    vx, ///< Pixels a second, without drift.
    vy,
    age,  ///< Ticks, up to the last whole tick of the run's clock. Whole numbers add without error.
    life, ///< Ticks.
    key,  ///< An integer: see key_of.
    // The rest are optional.
    angle, ///< Degrees. The lowest bit says that the particle was born mirrored.
    emitter_progress,
    previous_x,
    previous_y,
    own_size, ///< Negative for none.
    own_tint, ///< A Color with its bits inverted, so that 0 is none.
    data,     ///< The first of motion_data_count.
};

inline constexpr std::size_t column_count = static_cast<std::size_t>(Column::data) + motion_data_count;

constexpr Column data_column(std::size_t index) {
    return static_cast<Column>(static_cast<std::size_t>(Column::data) + index);
}

using ColumnSet = std::uint32_t;

constexpr ColumnSet set_of(Column column) {
    return 1U << static_cast<unsigned>(column);
}

// Each list of stages runs in the order of its enum.
enum class BirthStage : std::uint8_t { life, offset, ring, box, launch, place };
enum class ForceStage : std::uint8_t { remember, custom, mid_life, gravity, drag, drift };
enum class IntegrateStage : std::uint8_t { travel, jitter, wobble, spin, wrap };
enum class LookStage : std::uint8_t { position, size, angle, color, tail, parallax };

struct Burst {
    Quantity time, count;
};

struct Emitter {
    const EmitterDef* def = nullptr;
    std::string name;

    Quantity rate, delay, duration, prewarm;
    std::vector<Burst> bursts;
    Quantity life, radius, width, height, speed, direction, spread, rotation;
    QuantityXY offset, launch_scale;
    Quantity drag, jitter, wobble_frequency, wobble_phase, spin;
    QuantityXY gravity, drift, wobble_amplitude;
    Quantity size, streak, alpha, parallax;
    Paint color;
    Motion motion;
    std::shared_ptr<const Sprite> sprite;

    /// Salts for the random numbers that belong to no value.
    std::uint32_t ring_salt = 0, box_x_salt = 0, box_y_salt = 0, cone_salt = 0, walk_salt = 0, motion_salt = 0;

    bool wraps = false;
    /// Positions are stored relative to the instance's.
    bool follows_instance = false;
    /// They are also stored along its axes and at its scale. Not so with `wrap`, whose tile must stay upright.
    bool turns_with_instance = false;
    /// If not, spin needs no work in a tick: the angle follows from the age.
    bool spin_changes = false;
    /// Some value runs over the emitter's duration.
    bool reads_progress = false;

    ColumnSet columns = 0;
    std::vector<BirthStage> birth;
    std::vector<ForceStage> force;
    std::vector<IntegrateStage> integrate;
    std::vector<LookStage> look;

    /// The parameters read at birth, and through life. Instances that agree on them can share a block.
    std::vector<ParamSlot> birth_params, life_params;

    /// A particle's height over its width.
    float shape() const {
        return sprite ? static_cast<float>(sprite->region.height) / static_cast<float>(sprite->region.width) : 1;
    }
};

struct Program {
    EffectDef def;
    std::vector<Emitter> emitters;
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
