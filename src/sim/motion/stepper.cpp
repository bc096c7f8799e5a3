#include "sim/motion/stepper.hpp"

#include "sim/collision/collide.hpp"
#include "sim/collision/stand_ins.hpp"
#include "sim/motion/ageing.hpp"
#include "sim/motion/custom_motion.hpp"
#include "sim/motion/turbulence.hpp"
#include "sim/world/emitter_space.hpp"

namespace motes::detail {

Stepper::Stepper(const WorldState& world, const EffectState& effect, std::size_t emitter, float* workspace,
                 bool are_newborn)
    : world_(world), sim_(world.sim), effect_(effect), emitter_(effect.program->emitters[emitter]),
      runs_(effect.pools[emitter].runs.data()), are_newborn_(are_newborn),
      machine_(world.target, emitter_.step_for(are_newborn), workspace, effect.param_rows()) {}

void Stepper::step(const Block& block) {
    machine_.aim(block);
    if (!machine_.keep_inputs()) {
        provide_inputs();
    }
    if (emitter_.step_for(are_newborn_).reads(Input::noise_share)) {
        provide_noise();
    }
    machine_.provide(Input::time, block.pieces, [&](const Piece& piece) {
        const auto emitter = static_cast<std::size_t>(&emitter_ - effect_.program->emitters.data());
        return to_float(sim_.time_of(effect_, emitter, piece.run, earlier_));
    });
    const auto call_back = [](const Call& call, const void* self) {
        static_cast<const Stepper*>(self)->carry_out(call);
    };
    machine_.run({call_back, this});
}

std::span<const std::uint16_t> Stepper::step_and_age(const Block& block, std::uint32_t steps) {
    hits_ = &world_.hits;
    while (steps > 0) {
        earlier_ = --steps * one_tick;
        step(block);
        age_and_count(machine_.target(), block, machine_.result(0), machine_.result(1), living_.data());
    }
    return {living_.data(), block.pieces.size()};
}

void Stepper::provide_inputs() {
    machine_.provide(Input::tick_rate, static_cast<float>(sim_.tick_rate));
    machine_.provide(Input::is_first, are_newborn_ ? 1 : 0);
    machine_.provide(Input::wind_x, sim_.wind.x);
    machine_.provide(Input::wind_y, sim_.wind.y);

    const std::span<const Piece> pieces = machine_.block().pieces;
    const auto of_run = [&](Input input, float Run::*member) {
        machine_.provide(input, machine_.block().clocks(),
                         [&](const Piece& piece) { return runs_[piece.run].*member; });
    };
    of_run(Input::fraction, &Run::fraction);
    if (are_newborn_) {
        for (const Input unused : {Input::ticks, Input::whole_ticks, Input::start_fraction}) {
            machine_.provide(unused, 0);
        }
    } else {
        of_run(Input::ticks, &Run::ticks);
        of_run(Input::whole_ticks, &Run::whole_ticks);
        of_run(Input::start_fraction, &Run::start_fraction);
    }

    const auto of_instance = [&, instances = effect_.instances.data()](Input input, const auto& value_of) {
        machine_.provide(input, pieces, [&](const Piece& piece) { return value_of(instances[piece.run]); });
    };
    using Of = const InstanceState&;
    of_instance(Input::scale, [](Of it) { return it.scale; });
    of_instance(Input::x, [](Of it) { return it.tick_end.position.x; });
    of_instance(Input::y, [](Of it) { return it.tick_end.position.y; });
    of_instance(Input::angle, [](Of it) { return it.angle(it.tick_end); });
    of_instance(Input::mirror, [](Of it) { return it.mirrored() ? -1.0F : 1.0F; });
    of_instance(Input::anchor_x, [](Of it) { return to_float(it.anchor.x); });
    of_instance(Input::anchor_y, [](Of it) { return to_float(it.anchor.y); });
    of_instance(Input::shifted_x, [](Of it) { return it.shifted.x; });
    of_instance(Input::shifted_y, [](Of it) { return it.shifted.y; });
    of_instance(Input::floor_drop, [&](Of it) {
        const bool is_wanted = (it.params_set & emitter_.floor_params) != 0;
        return !is_wanted && sim_.colliders.tree().has_any(emitter_.def->collision->mask) ? no_floor : 0;
    });
    of_instance(Input::tile_width, [&](Of it) { return tile_size(emitter_, it.scale).x; });
    of_instance(Input::tile_height, [&](Of it) { return tile_size(emitter_, it.scale).y; });
}

void Stepper::provide_noise() {
    const auto moment_of = [&](const Piece& piece) {
        const Run& run = runs_[piece.run];
        const Clock twice_middle = 2 * (run.clock - earlier_) - (are_newborn_ ? 0 : run.step);
        return noise_moment(emitter_.def->turbulence.frequency, twice_middle, effect_.instances[piece.run].period,
                            sim_.tick_rate);
    };
    const std::span<const Piece> pieces = machine_.block().pieces;
    const auto seed_of_set = [&](const Piece& piece, std::uint32_t set) {
        return seed_of(set, ~runs_[piece.run].seed);
    };
    machine_.provide(Input::old_noise, pieces, [&](const Piece& it) { return seed_of_set(it, moment_of(it).old_set); });
    machine_.provide(Input::new_noise, pieces, [&](const Piece& it) { return seed_of_set(it, moment_of(it).new_set); });
    machine_.provide(Input::noise_share, pieces, [&](const Piece& it) { return moment_of(it).share; });
}

void Stepper::carry_out(const Call& call) const {
    const bool sees_motion = hits_ != nullptr && !world_.is_seeking;
    const ContactContext context = {emitter_, sim_.colliders, are_newborn_, sees_motion, hits_, world_, effect_};
    switch (call.instruction().op) {
    case Op::collide: collide(call, context); break;
    case Op::take_shelter: take_shelter(call, context); break;
    default: run_custom_motion(call, emitter_.motion, effect_.instances.data(), static_cast<float>(sim_.tick_rate));
    }
}

void StepRoom::add(const Simulation& sim, const EffectState& effect, std::size_t emitter, std::size_t particles) {
    const Emitter& source = effect.program->emitters[emitter];
    // Its own floor alone is hit once in a step.
    if (source.has(Column::hit_what) && source.has(Column::contact) && !sim.colliders.empty()) {
        hits_ += particles * most_contacts;
    }
    stand_in_cells_ += sends_stand_ins(source) ? particles * cells_of_a_stand_in(effect.pools[emitter]) : 0;
}

void StepRoom::make(WorldState& world) const {
    world.hits.expect(hits_);
    world.stand_ins.expect(stand_in_cells_);
}

} // namespace motes::detail
