// The instruction set. Each operation is a function in vm/, such as `op_add`, which names its operands and says what it
// does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace motes::detail {

enum class Op : std::uint8_t {
    // vm/interpreter.cpp
    spread,
    term,

    // vm/tables.cpp
    sample,
    look_up,
    point_in_table,

    // vm/arithmetic-inl.hpp
    copy,
    add,
    subtract,
    multiply,
    scale,
    add_product,
    divide,
    inverse,
    min,
    max,
    abs,
    floor,
    lerp,
    clamp,
    cubic,
    if_less,
    if_same,
    prefer,
    mix,
    random,
    length,
    unit_at,
    degrees_along,
    transform,
    transform_back,
    degrees_of,

    // vm/formulas-inl.hpp
    product,
    product_and_sum,
    product_taken,
    quotient,
    remainder,
    fract,
    round,
    if_equal,
    sign,
    blend,
    remap,
    smoothstep,
    sqrt, ///< From here to noise_3d, they are costly.
    pow,
    exp,
    log,
    sin,
    cos,
    noise_1d,
    noise_2d,
    noise_3d,
    own_place,
    assign,
    assign_life,

    // vm/zones-inl.hpp
    cross_circle,
    cross_box,
    die_in_zone,

    // vm/birth-inl.hpp
    begin_life,
    part_way,
    birth_place,
    sweep,
    slope,
    scatter,
    space_evenly,
    radius_in_disc,
    point_on_box,
    unit_outward,
    orient,

    // vm/looks-inl.hpp
    shown_age,
    step_back,
    between_steps,
    catch_up,
    own_size,
    turn_by,
    align,
    pivot,
    flip,
    stretch,
    trailing_time,
    play_frames,
    shift_hue,
    tint,
    entry_if_white,
    to_bytes,
    premultiply,
    uncover,
    camera_shift,
    place_mark,

    // vm/motion-inl.hpp, vm/forces-inl.hpp and vm/turbulence-inl.hpp
    step_length,
    age_at,
    share_of_life,
    share_at,
    age_at_start,
    respond,
    travel,
    coast,
    aim,
    clamp_speed,
    brake,
    weaken,
    jitter,
    sway,
    spin,
    push_from,
    fall_off,
    attract,
    turbulence,
    absorb,
    child_seed,
    child_is_due,
    has_event,

    // `static_bounds_of` allows for the operations above. These take away an emitter's static bounds.
    steer,
    circle,
    swing,
    homing_share,
    home,
    on_beam,
    whole_tiles,
    swerve,
    keep_asleep,

    // The Machine's host carries these out, a block at a time. Their first inputs become their outputs, in order.
    collide,
    take_shelter,
    custom_motion,
};

inline constexpr std::size_t op_count = static_cast<std::size_t>(Op::custom_motion) + 1;

constexpr bool has_static_bounds(Op op) {
    return op < Op::steer;
}

constexpr bool is_for_host(Op op) {
    return op >= Op::collide;
}

/// Some operations give their first inputs back unchanged if their last input has this value. Where a whole block has
/// it, they cost nothing.
constexpr std::optional<float> neutral_input(Op op) {
    switch (op) {
    case Op::scale: return 1;
    case Op::prefer:
    case Op::own_size: return -1;
    case Op::add_product:
    case Op::part_way:
    case Op::step_back:
    case Op::between_steps:
    case Op::catch_up:
    case Op::entry_if_white:
    case Op::shift_hue:
    case Op::tint: return 0;
    default: return std::nullopt;
    }
}

/// How an even burst lies across a width. Other births fall anywhere in it.
enum class Spacing : std::uint8_t {
    ends,        ///< From one end to the other.
    middles,     ///< Each in the middle of its share.
    loop,        ///< From the start, which is also the end.
    angle,       ///< A loop if the width is a whole turn, and otherwise from end to end.
    angle_about, ///< The same, but a loop starts from the middle.
};

/// The operands of Op::collide and Op::take_shelter. Places, vectors and lengths are in the world's pixels.
enum class ContactOperand : std::uint8_t {
    life, ///< This is all that Op::take_shelter changes.
    from_x,
    from_y,
    x,
    y,
    vx,
    vy,
    flow_x,
    flow_y,
    ahead_x,
    ahead_y,
    aside_x,
    aside_y,
    contact,
    rest_key,
    rest_cone,
    hit_age,
    hit_count,
    hit_what, ///< The rest of the record is as in Column, and means nothing if this stays 0.
    hit_cell,
    hit_x,
    hit_y,
    hit_vx,
    hit_vy,
    hit_normal_x,
    hit_normal_y,

    // These are only read.
    start_age, ///< Ticks, or -1 for the dead.
    end_age,
    dt,
    ax,
    ay,
    drag,
    radius,
    bounce,
    friction,
    swerve, ///< Degrees by which a bounce in this step is turned.
    min_hit_speed,
    shelter,
    homing,  ///< Not 0 once that has begun.
    floor,   ///< The y of its own floor, or about no_floor.
    shifted, ///< Not 0 if it has just re-entered its tile.
};

inline constexpr auto contact_outputs = static_cast<std::size_t>(ContactOperand::start_age);
inline constexpr auto contact_operands = static_cast<std::size_t>(ContactOperand::shifted) + 1;

/// The operands of Op::custom_motion.
enum class MotionOperand : std::uint8_t { x, y, vx, vy, life, data, age = data + 4, dt, random };

} // namespace motes::detail
