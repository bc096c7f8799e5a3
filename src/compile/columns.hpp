// What a particle can store: four bytes in each column.
#pragma once

#include "base/color.hpp"
#include "motes/motion.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace motes::detail {

/// How many values of its own an emitter's formulas can keep for each particle.
inline constexpr std::size_t variable_count = 64;

enum class Column : std::uint8_t {
    x,
    y,
    vx, ///< Pixels a second, without drift.
    vy,
    age,  ///< Ticks, up to the last whole tick of the run's clock. Whole numbers add without error.
    life, ///< Ticks.
    seed, ///< An integer: see seed_of.
    // The rest are kept only where they are needed, as is the velocity.
    angle, ///< Degrees. The lowest bit says that the particle was born mirrored.
    emitter_progress,
    cycle_seed,   ///< An integer: the seed of its cycle, or of what spawned it.
    sprite_index, ///< Which of the sprites that are taken in turn it has.
    previous_x,
    previous_y,
    own_size, ///< Negative for none.
    own_tint, ///< See tint_cell.
    center_x, ///< Where the shape's centre was at the birth.
    center_y,
    flow_x, ///< The velocity that carried it through the latest step besides its own: drift, wind, orbits and so on.
    flow_y,
    ahead_x, ///< What one unit of `speed` adds to its velocity, for a launch that follows a curve over life.
    ahead_y,
    aside_x, ///< The same, with `direction` turned by 90 degrees.
    aside_y,
    orbit_angle, ///< Stored as `angle` is.
    orbit_radius,
    heading_x, ///< Its latest velocity that was not 0.
    heading_y,
    strand,       ///< An integer. An instance's particles that have the same one make a ribbon.
    period_index, ///< An integer: which loop period it was born in. It keeps the ribbons of like parents apart.
    floor,        ///< The y of its own floor: in the world, or from the instance's if it follows that.
    contact,      ///< A Contact. For matter it is from 0 to 1, by how near a wall is, and not 0 among neighbours.
    rest_key,     ///< An integer, which is 0 unless it is asleep: see sim/collision/sleep.hpp.
    rest_cone,    ///< An integer: what a sleeping particle is held against.
    generation,   ///< How many of its ancestors were spawned round a cycle.
    hit_age,      ///< Ticks. It lasts until the next hit.
    hit_count,    ///< In all its life. It gains 0.5 once weather has sent a stand-in, whose own is 256 higher.
    index,        ///< These three are as formulas read them.
    count,
    frame,
    blade_x, ///< From its place to the hilt of the blade.
    blade_y,
    birth_y, ///< Measured as `floor` is.
    push_x,  ///< From here on they are for matter. This is the acceleration that it will have in the next tick.
    push_y,
    strain,  ///< How far it is squeezed, as a share of its density at rest.
    shear_x, ///< The stress that it bears along the axes, and along the diagonals.
    shear_y,
    calm, ///< See sim/interaction/waking.hpp.
    data, ///< The first of motion_data_count.

    // The event record: what the latest step did. It is read straight after the step, and is no part of the state.
    has_event = data + motion_data_count, ///< Not 0 if the rest is worth reading.
    start_age,                            ///< Ticks.
    start_life,
    start_vx,
    start_vy,
    arrived,  ///< 1 or 0.
    hit_what, ///< 0 for no hit, or see hit_own_floor and several_hits.
    hit_cell, ///< An integer.
    hit_x,    ///< These six are in the world.
    hit_y,
    hit_vx,
    hit_vy,
    hit_normal_x,
    hit_normal_y,

    // Only newborns have these, while they are in the staging buffer.
    lived,      ///< Ticks from its birth to the end of the tick.
    rank,       ///< Its place in an even burst.
    birth_time, ///< The instance's seconds.
    head_start, ///< Seconds.

    variable, ///< The first of variable_count.
};

inline constexpr std::size_t column_count = static_cast<std::size_t>(Column::variable) + variable_count;

constexpr Column data_column(std::size_t index) {
    return static_cast<Column>(static_cast<std::size_t>(Column::data) + index);
}

constexpr Column variable_column(std::size_t index) {
    return static_cast<Column>(static_cast<std::size_t>(Column::variable) + index);
}

constexpr Column after(Column column) {
    return static_cast<Column>(static_cast<std::size_t>(column) + 1);
}

/// A bit for each column.
struct ColumnSet {
    std::array<std::uint64_t, 3> words = {};

    constexpr bool has(Column column) const {
        const auto bit = static_cast<unsigned>(column);
        return (words[bit / 64] >> bit % 64 & 1U) != 0;
    }
    constexpr std::size_t size() const {
        const int count = std::popcount(words[0]) + std::popcount(words[1]) + std::popcount(words[2]);
        return static_cast<std::size_t>(count);
    }

    constexpr ColumnSet operator|(ColumnSet other) const {
        return {{words[0] | other.words[0], words[1] | other.words[1], words[2] | other.words[2]}};
    }
    constexpr ColumnSet operator&(ColumnSet other) const { return ~(~*this | ~other); }
    constexpr ColumnSet operator~() const { return {{~words[0], ~words[1], ~words[2]}}; }
    constexpr ColumnSet& operator|=(ColumnSet other) { return *this = *this | other; }
    bool operator==(const ColumnSet&) const = default;
};

static_assert(column_count <= 8 * sizeof(ColumnSet));

constexpr ColumnSet set_of(Column column) {
    const auto bit = static_cast<unsigned>(column);
    ColumnSet set;
    set.words[bit / 64] = std::uint64_t{1} << bit % 64;
    return set;
}

/// Both included.
constexpr ColumnSet set_of(Column first, Column last) {
    return first == last ? set_of(last) : set_of(first) | set_of(after(first), last);
}

inline constexpr ColumnSet record_columns = set_of(Column::has_event, Column::hit_normal_y);
inline constexpr ColumnSet staging_columns = set_of(Column::lived, Column::head_start);
/// A pool gains these when the game first gives one of its particles such a value. A routine can read them whether or
/// not they are there.
inline constexpr ColumnSet manual_columns =
    set_of(Column::vx, Column::vy) | set_of(Column::own_size) | set_of(Column::own_tint) | set_of(Column::angle);

/// The x of each column that holds a place in the emitter's space. Whatever moves particles bodily moves them all.
inline constexpr std::array place_columns = {Column::x, Column::previous_x, Column::center_x};

/// Those that hold a y in the world, or one from the instance's if the emitter follows that.
inline constexpr std::array level_columns = {Column::floor, Column::birth_y};

/// Those whose bits are not a plain float's.
inline constexpr ColumnSet bitwise_columns = set_of(Column::seed) | set_of(Column::cycle_seed) |
                                             set_of(Column::own_tint) | set_of(Column::angle) |
                                             set_of(Column::orbit_angle) | set_of(Column::strand) |
                                             set_of(Column::period_index) | set_of(Column::rest_key, Column::rest_cone);

/// From this up, `calm` says that matter is asleep.
inline constexpr float asleep = 1;

/// Ages are floats that count whole ticks, and cannot count past this.
inline constexpr float longest_life = 0x1p24F;

/// What `floor` is measured from if the instance has turned its own floors off.
inline constexpr float no_floor = 1e30F;

/// What `hit_what` holds: the first, or the second plus a collider's slot.
inline constexpr std::size_t hit_own_floor = 1;
inline constexpr std::size_t hit_first_collider = 2;

/// The bits of `own_tint`. They are inverted, so that 0 is no tint.
constexpr std::uint32_t tint_cell(Color tint) {
    return ~to_bits(tint);
}

constexpr Color tint_in(std::uint32_t cell) {
    return color_from_bits(~cell);
}

} // namespace motes::detail
