// A routine: straight-line code that works on a block of particles, with its registers allocated.
#pragma once

#include "compile/columns.hpp"
#include "compile/ops.hpp"
#include "compile/sampler.hpp"
#include "compile/shape_table.hpp"

namespace motes::detail {

/// How often a value changes, and so how often it is worked out.
enum class Rate : std::uint8_t {
    block,   ///< It is the same for all.
    run,     ///< Its vectors have a lane for each piece of the block.
    particle ///< They have a lane for each slot.
};

/// What a routine is told besides the particles' columns.
enum class Input : std::uint8_t {
    // For the whole block
    tick_rate,
    tick_length, ///< Seconds.
    is_first,    ///< 1 if the particles are newborn, or 0.
    wind_x,
    wind_y,
    camera_x,
    camera_y,
    camera_snaps, ///< 1 or 0.

    // For each run
    ticks,          ///< The length of the latest step.
    whole_ticks,    ///< How many the clock passes in that step.
    fraction,       ///< How far the clock then is past the last of those.
    start_fraction, ///< And how far it was before.
    back,           ///< Ticks from the moment shown to the end of the step.
    back_seconds,
    time,       ///< The instance's seconds, at the end of the step.
    age_offset, ///< What is added to a stored age to give the one shown.
    x,          ///< The instance's pose: at the end of the step, or as it is drawn.
    y,
    angle,
    mirror, ///< -1 or 1. Mirroring in x comes before the rotation.
    scale,
    tint, ///< See tint_cell.
    anchor_x,
    anchor_y,
    shifted_x, ///< How far the origin has been shifted since the instance was played.
    shifted_y,
    lag_x, ///< From where births were at the moment shown to where they are as the instance is drawn.
    lag_y,
    lag_fade,   ///< The share of that which a tick of age takes away; or 0 if there is no lag.
    floor_drop, ///< 0, or no_floor while a fallback floor is out of use.
    tile_width,
    tile_height,
    old_noise, ///< Integers: the seeds of the two sets of gradients that turbulence is blending,
    new_noise,
    noise_share, ///< and how far it has got.

    // For each spawn request. Places and velocities are in the emitter's space.
    start_angle, ///< The instance's, as the tick began.
    turn,        ///< How far it turned in the tick.
    origin_x,    ///< Where the instance or the parent was,
    origin_y,
    since,    ///< so many ticks before the tick's end,
    travel_x, ///< and how far it goes in a tick.
    travel_y,
    ground,        ///< What an own floor is measured from, as the tick began,
    ground_travel, ///< and how far that moved in the tick.
    velocity_x,    ///< What a newborn can inherit.
    velocity_y,
    spin,      ///< The instance's, in radians a second.
    growth,    ///< Of its scale, as a share of that in a second.
    felt,      ///< What multiplies the readings of the emitter's gauges.
    pace,      ///< The share of the emitter's duration that passes in a second.
    outward_x, ///< For a point, along the instance's axes. Any length; 0 for any way.
    outward_y,
    even_total, ///< The size of an even burst, or 0. For one that is born on each pixel of a mask, minus its size.
    is_child,   ///< 1 or 0.
    is_manual,  ///< 1 if the game asked for it.
    cycle_seed, ///< The rest are stored as they are, in the columns of the same names.
    strand,
    period_index,
    generation,
};

inline constexpr std::size_t input_count = static_cast<std::size_t>(Input::generation) + 1;
static_assert(input_count <= 64);

constexpr Rate rate_of(Input input) {
    return input < Input::ticks ? Rate::block : Rate::run;
}

using RegisterIndex = std::uint16_t;
inline constexpr RegisterIndex no_register = 0xFFFF;

struct Instruction {
    Op op = Op::copy;
    Rate rate = Rate::block;
    bool fills = false; ///< An output is to be stored, so it must be a whole column even if it is the same for all.
    bool may_forward = false;      ///< It can be skipped where its last input is `neutral`: see `neutral_input`.
    bool is_for_own_sizes = false; ///< It is skipped in a pool that lacks Column::own_size.
    std::uint8_t inputs = 0;
    std::uint8_t outputs = 0;
    std::uint16_t detail = 0;   ///< Which of the routine's terms, samplers or lists it reads.
    std::uint32_t operands = 0; ///< Where its inputs' registers begin among the routine's. Its outputs' follow.
    std::uint32_t neutral = 0;  ///< The bits of a float.
};

/// The registers are numbered in this order: constants, columns, inputs, temporaries.
struct Routine {
    std::vector<Instruction> instructions;
    std::vector<RegisterIndex> operands; ///< A host's output that nothing reads is no_register.
    std::vector<RegisterIndex> results;

    std::vector<std::uint32_t> constants; ///< Their bits.
    std::vector<Column> columns;          ///< Those that it reads or writes.
    ColumnSet columns_read;
    std::uint64_t inputs = 0;                                ///< A bit for each that it reads.
    std::array<std::uint8_t, input_count> input_places = {}; ///< Of each one's register, from `first_input()`.
    std::size_t registers = 0;
    bool collides = false; ///< So it needs more scratch.

    std::vector<Term> terms;
    std::vector<Sampler> samplers;
    std::vector<std::span<const float>> lists;
    const ShapeTable* shape_table = nullptr;

    bool reads(Input input) const { return (inputs >> static_cast<unsigned>(input) & 1U) != 0; }
    bool reads(Column column) const { return columns_read.has(column); }
    std::size_t first_input() const { return constants.size() + columns.size(); }
};

/// The results of the routines that work out looks. Each routine gives those that its reader needs, and 0 for the rest.
enum class Look : std::uint8_t {
    age, ///< Ticks. A particle is shown if this is less than its life.
    x,
    y,
    width,
    height, ///< The very same operand as the width, if they are equal.
    angle,  ///< As Column::angle stores it.
    color,  ///< The bits of a premultiplied Color.
    entry,  ///< The palette index plus 1, or 0.
    frame,
    tail_x, ///< For a blade, the way to the hilt.
    tail_y,
    shift_x, ///< With parallax, the position is measured from this place of the camera.
    shift_y,
    vx,
    vy,
    red, ///< These four are straight, from 0 to 1.
    green,
    blue,
    alpha,

    // What marks have no use for makes room for these.
    edge_color = tail_x, ///< That of a quad's dissolving edge.
    value = red,         ///< The first of the four that the game's material gets.
};

inline constexpr std::size_t look_count = static_cast<std::size_t>(Look::alpha) + 1;

} // namespace motes::detail
