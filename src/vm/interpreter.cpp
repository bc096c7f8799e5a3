#include "vm/interpreter.hpp"

#include "base/memory.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vm/interpreter.cpp"
#include <hwy/foreach_target.h>

#include "vm/birth-inl.hpp"
#include "vm/forces-inl.hpp"
#include "vm/formulas-inl.hpp"
#include "vm/looks-inl.hpp"
#include "vm/motion-inl.hpp"
#include "vm/tables-inl.hpp"
#include "vm/turbulence-inl.hpp"
#include "vm/zones-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// Each store may run on into the next piece, whose own then overwrite it. A gap goes with the piece before it.
void list_stamps(MachineState& machine) {
    const std::span<const Piece> pieces = machine.block.pieces;
    Stamp* stamp = machine.stamps;
    std::size_t first = 0;
    for (std::size_t k = 0; k < pieces.size(); ++k) {
        const std::size_t end = k + 1 < pieces.size() ? pieces[k + 1].first : machine.block.slots;
        for (std::size_t slot = first; slot < end; slot += max_lanes) {
            *stamp++ = {static_cast<std::uint16_t>(slot), static_cast<std::uint16_t>(k)};
        }
        first = end;
    }
    machine.stamp_count = static_cast<std::size_t>(stamp - machine.stamps);
}

// Gives each slot the value of its piece. Replaying a list of stores has no branch to mispredict, and is several times
// quicker than gathering.
HWY_NOINLINE void spread(const Call& call) {
    const Operand values = call.in(0);
    if (!values.varies()) {
        return map<op_copy, first_vary(0), first_vary(1)>(call);
    }
    MachineState& machine = call.machine();
    if (machine.stamp_count == 0) {
        list_stamps(machine);
    }
    float* const to = call.out(0, true);
    const Stamp* const stamps = machine.stamps;
    const std::size_t count = machine.stamp_count;
    HWY_UNROLL(2)
    for (std::size_t k = 0; k < count; ++k) {
        const V value = from_bits(word(bit_copy<std::uint32_t>(values.cells[stamps[k].piece])));
        sweep<false>(max_lanes, [value, at = to + stamps[k].slot](std::size_t lane) { store(at + lane, value); });
    }
}

HWY_NOINLINE void evaluate_term(const Call& call) {
    const Term& term = call.machine().routine->terms[call.instruction().detail];
    const ParamRows params = call.machine().params;
    const std::span<const Piece> pieces = call.block().pieces;
    const double* const first = params[pieces[0].run];
    const auto differs = [&](const Piece& piece) { return params[piece.run][*term.slot] != first[*term.slot]; };
    if (params.stride == 0 || std::none_of(pieces.begin(), pieces.end(), differs)) {
        store(call.out(0, false), splat(to_float(term.get(first))));
        return;
    }
    std::transform(pieces.begin(), pieces.end(), call.out(0, true),
                   [&](const Piece& piece) { return to_float(term.get(params[piece.run])); });
}

void premultiply(const Call& call) {
    if (is_tuned_target && !call.in(4).varies() && call.in(4).bits(0) == tint_cell({})) {
        map<op_premultiply_untinted, 0b01111>(call);
    } else {
        map<op_premultiply, 0b11000, 0b11111>(call);
    }
}

void call_host(const Call& call) {
    call.machine().host.carry_out(call, call.machine().host.context);
}

using Kernel = void (*)(const Call& call);

// After an operation come the patterns of inputs that are common enough to have loops of their own.
constexpr Kernel kernel_for(Op op) {
    switch (op) {
    case Op::spread: return spread;
    case Op::term: return evaluate_term;
    case Op::sample: return sample;
    case Op::look_up: return look_up;
    case Op::point_in_table: return point_in_table;
    case Op::copy: return map<op_copy, first_vary(0), first_vary(1)>;
    case Op::add: return map<op_add, 0b01, 0b10, 0b11>;
    case Op::subtract: return map<op_subtract, 0b01, 0b10, 0b11>;
    case Op::multiply:
    case Op::scale: return map<op_multiply, 0b01, 0b10, 0b11>;
    case Op::add_product: return map<op_add_product, 0b011, 0b111>;
    case Op::divide: return map<op_divide, 0b01>;
    case Op::inverse: return map<op_inverse>;
    case Op::min: return map<op_min, 0b01>;
    case Op::max: return map<op_max, 0b01>;
    case Op::abs: return map<op_abs>;
    case Op::floor: return map<op_floor>;
    case Op::lerp: return map<op_lerp, 0b100, 0b111>;
    case Op::clamp: return map<op_clamp, 0b001>;
    case Op::cubic: return map<op_cubic, first_vary(1)>;
    case Op::if_less: return map<op_if_less>;
    case Op::if_same: return map<op_if_same>;
    case Op::prefer: return map<op_prefer>;
    case Op::mix: return map<op_mix>;
    case Op::random: return map<op_random, 0b1>;
    case Op::length: return map<op_length>;
    case Op::unit_at: return map<op_unit_at>;
    case Op::degrees_along: return map<op_degrees_along>;
    case Op::transform: return map<op_transform>;
    case Op::transform_back: return map<op_transform_back>;
    case Op::degrees_of: return map<op_degrees_of>;
    case Op::product: return map<op_product, 0b01, 0b11>;
    case Op::product_and_sum: return map<op_product_and_sum, 0b001, 0b101>;
    case Op::product_taken: return map<op_product_taken, 0b101, 0b111>;
    case Op::quotient: return map<op_quotient, 0b01>;
    case Op::remainder: return map<op_remainder>;
    case Op::fract: return map<op_fract>;
    case Op::round: return map<op_round>;
    case Op::if_equal: return map<op_if_equal>;
    case Op::sign: return map<op_sign>;
    case Op::blend: return map<op_blend, 0b100>;
    case Op::remap: return map<op_remap>;
    case Op::smoothstep: return map<op_smoothstep>;
    case Op::sqrt: return map<op_sqrt>;
    case Op::pow: return map<op_pow>;
    case Op::exp: return map<op_exp>;
    case Op::log: return map<op_log>;
    case Op::sin: return map<op_sin, 0b1>;
    case Op::cos: return map<op_cos, 0b1>;
    case Op::noise_1d: return map<op_noise_1d>;
    case Op::noise_2d: return map<op_noise_2d>;
    case Op::noise_3d: return map<op_noise_3d>;
    case Op::own_place: return map<op_own_place, 0b00011>;
    case Op::assign: return map<op_assign, 0b001, 0b011>;
    case Op::assign_life: return map<op_assign_life>;
    case Op::cross_circle: return map<op_cross_circle>;
    case Op::cross_box: return map<op_cross_box>;
    case Op::die_in_zone: return map<op_die_in_zone>;
    case Op::slope: return map<op_slope>;
    case Op::on_beam: return map<op_on_beam>;
    case Op::begin_life: return map<op_begin_life>;
    case Op::part_way: return map<op_part_way>;
    case Op::birth_place: return map<op_birth_place>;
    case Op::sweep: return map<op_sweep>;
    case Op::scatter: return map<op_scatter>;
    case Op::space_evenly: return map<op_space_evenly>;
    case Op::radius_in_disc: return map<op_radius_in_disc>;
    case Op::point_on_box: return map<op_point_on_box>;
    case Op::unit_outward: return map<op_unit_outward>;
    case Op::orient: return map<op_orient>;
    case Op::shown_age: return map<op_shown_age, first_vary(2)>;
    case Op::step_back: return map<op_step_back, first_vary(4), first_vary(6)>;
    case Op::between_steps: return map<op_between_steps, first_vary(5)>;
    case Op::catch_up: return map<op_catch_up>;
    case Op::own_size: return map<op_own_size>;
    case Op::turn_by: return map<op_turn_by, first_vary(3)>;
    case Op::align: return map<op_align>;
    case Op::pivot: return map<op_pivot>;
    case Op::flip: return map<op_flip>;
    case Op::stretch: return map<op_stretch>;
    case Op::trailing_time: return map<op_trailing_time>;
    case Op::play_frames: return map<op_play_frames>;
    case Op::shift_hue: return map<op_shift_hue>;
    case Op::tint: return map<op_tint, 0b11000>;
    case Op::entry_if_white: return map<op_entry_if_white>;
    case Op::to_bytes: return map<op_to_bytes>;
    case Op::premultiply: return premultiply;
    case Op::uncover: return map<op_uncover>;
    case Op::camera_shift: return map<op_camera_shift>;
    case Op::place_mark: return map<op_place_mark, first_vary(4)>;
    case Op::step_length: return map<op_step_length>;
    case Op::age_at: return map<op_age_at, first_vary(1)>;
    case Op::share_of_life: return map<op_share_of_life, 0b11>;
    case Op::share_at: return map<op_share_at, 0b100001>;
    case Op::age_at_start: return map<op_age_at_start>;
    case Op::respond: return map<op_respond>;
    case Op::travel: return map<op_travel, 0b0000'1111, 0b0010'1111, 0b1111'1111>;
    case Op::coast: return map<op_coast, first_vary(6)>;
    case Op::aim: return map<op_aim>;
    case Op::clamp_speed: return map<op_clamp_speed>;
    case Op::brake: return map<op_brake>;
    case Op::weaken: return map<op_weaken>;
    case Op::jitter: return map<op_jitter>;
    case Op::sway: return map<op_sway>;
    case Op::spin: return map<op_spin>;
    case Op::push_from: return map<op_push_from>;
    case Op::fall_off: return map<op_fall_off>;
    case Op::attract: return map<op_attract>;
    case Op::turbulence: return map<op_turbulence>;
    case Op::absorb: return map<op_absorb>;
    case Op::child_seed: return map<op_child_seed>;
    case Op::child_is_due: return map<op_child_is_due>;
    case Op::has_event: return map<op_has_event>;
    case Op::steer: return map<op_steer>;
    case Op::circle: return map<op_circle>;
    case Op::swing: return map<op_swing>;
    case Op::homing_share: return map<op_homing_share>;
    case Op::home: return map<op_home>;
    case Op::whole_tiles: return map<op_whole_tiles, 0b0001, 0b0111>;
    case Op::keep_asleep: return map<op_keep_asleep, 0b111>;
    case Op::swerve: return map<op_swerve>;
    case Op::collide:
    case Op::take_shelter:
    case Op::custom_motion: return call_host;
    }
    return nullptr;
}

// Through a table, they also stay apart in WebAssembly, whose optimiser would join them into one slow function.
constexpr auto kernels = [] {
    std::array<Kernel, op_count> all = {};
    for (std::size_t op = 0; op < op_count; ++op) {
        all[op] = kernel_for(static_cast<Op>(op));
    }
    return all;
}();

// Makes the registers that the routine starts from ready to be read.
void load_registers(MachineState& machine) {
    const Routine& routine = *machine.routine;
    const auto set_for_all = [&](std::size_t index, std::uint32_t bits) {
        float* const vector = machine.vectors + index * max_lanes;
        store(vector, from_bits(word(bits)));
        machine.registers[index].value = {vector, 0};
    };
    if (!std::exchange(machine.has_constants, true)) {
        for (std::size_t i = 0; i < routine.constants.size(); ++i) {
            set_for_all(i, routine.constants[i]);
        }
    }
    std::size_t index = routine.constants.size();
    for (const Column column : routine.columns) {
        if (float* const cells = machine.block.columns[column]) {
            machine.registers[index] = {Operand::column(cells), cells};
        } else {
            set_for_all(index, bit_copy<std::uint32_t>(blank_cell(column)));
        }
        ++index;
    }
    for (const std::size_t end = index + hwy::PopCount(routine.inputs); index < end; ++index) {
        if (const Operand input = machine.registers[index].value; !input.varies()) {
            set_for_all(index, input.bits(0));
        }
    }
}

} // namespace

void interpret_routine(MachineState& machine) {
    load_registers(machine);
    const bool has_own_sizes = machine.block.columns.layout->has(Column::own_size);
    const RegisterIndex* const operands = machine.routine->operands.data();
    Register* const registers = machine.registers;
    float* const vectors = machine.vectors;
    for (const Instruction& instruction : machine.routine->instructions) {
        const RegisterIndex* const own = operands + instruction.operands;
        if (instruction.is_for_own_sizes && !has_own_sizes) {
            continue;
        }
        // Half of all instructions come to nothing, so those are seen to here.
        if (instruction.op == Op::spread && !instruction.fills && !registers[own[0]].value.varies()) {
            float* const vector = vectors + own[1] * max_lanes;
            store(vector, load(registers[own[0]].value.cells));
            registers[own[1]].value = {vector, 0};
            continue;
        }
        if (instruction.may_forward) {
            const Operand last = registers[own[instruction.inputs - 1]].value;
            if (!last.varies() && last.bits(0) == instruction.neutral) {
                for (std::size_t k = 0; k < instruction.outputs; ++k) {
                    registers[own[instruction.inputs + k]].value = registers[own[k]].value;
                }
                continue;
            }
        }
        kernels[static_cast<std::size_t>(instruction.op)]({machine, instruction, own});
    }
}

float life_ticks(float seconds, float tick_rate) {
    return hn::GetLane(life_in_ticks(splat(seconds), splat(tick_rate)));
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void interpret(MachineState& machine) {
    MOTES_FOR_TARGET(interpret_routine, machine.target)(machine);
}

float stored_life(float seconds, float tick_rate) {
    return HWY_STATIC_DISPATCH(life_ticks)(seconds, tick_rate);
}

} // namespace motes::detail
#endif
