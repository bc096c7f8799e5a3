#include "sim/litter.hpp"

#include "base/color.hpp"
#include "base/hash.hpp"

#include <cstring>

namespace motes::detail {
namespace {

void set_bits(float* cell, std::uint32_t bits) {
    std::memcpy(cell, &bits, sizeof bits);
}

// Gives `count` particles from `first` on a value. The operand stays a constant for as long as all have the same one.
void extend(Operand& operand, const Block& block, std::size_t first, std::size_t count, float value) {
    if (first == 0 && !operand.varies()) {
        operand = value;
    } else if (!operand.is(value)) {
        if (!operand.varies()) {
            const float so_far = operand.constant();
            operand = block.scratch.take();
            std::fill_n(operand.column(), block.count, so_far);
        }
        std::fill_n(operand.column() + first, count, value);
    }
}

// The newborns, in scratch columns: those of many runs can then go through the stages together.
class Nursery {
public:
    Nursery(const WorldState& world, const EffectState& effect, std::size_t emitter, std::span<const Brood> broods,
            Workspace& workspace)
        : effect_(effect), pool_(effect.pools[emitter]), scratch_(workspace, litter_size),
          block_(world.target, scratch_, effect.program->emitters[emitter], static_cast<float>(world.sim.tick_rate)),
          lived_(scratch_.take()) {
        const std::size_t first_run = broods.front().run;
        const Clock now = pool_.runs[first_run].schedule.clock();
        frame_ = step_frame(block_.emitter, effect.instances[first_run], now, now);
        cradle_.scale = frame_.scale;
        block_.params = effect.params_of(first_run);

        for (const Brood& brood : broods) {
            particles_ += static_cast<std::size_t>(brood.wave.count);
        }
        const std::size_t slots = round_up(particles_, max_lanes);
        std::fill_n(lived_.column(), slots, 0.0F);
        // Nothing has been given back to the scratch yet, so these lie side by side.
        for (std::size_t c = 0; c < pool_.layout().size(); ++c) {
            held_[c] = scratch_.take();
            std::fill_n(held_[c].column(), slots, blank_cell(pool_.layout()[c]));
        }
        block_.aim({&pool_.layout(), held_[0].column(), scratch_.stride()}, particles_);
    }

    void conceive(const Brood& brood, std::size_t first) {
        const Run& run = pool_.runs[brood.run];
        const Wave& wave = brood.wave;
        const auto count = static_cast<std::size_t>(wave.count);
        const auto until_tick_end = static_cast<double>(run.schedule.clock() - wave.start);
        const std::uint32_t id_mask = brood.order != nullptr ? ~0U : first_id_by_hand - 1;
        for (std::size_t n = 0; n < count; ++n) {
            const std::size_t i = first + n;
            const auto birth = static_cast<std::int64_t>(n);
            const double offset = wave.offset(birth);
            const double lived = std::clamp(until_tick_end - offset, 0.0, static_cast<double>(run.step));
            lived_.column()[i] = to_float(lived / one_tick);
            block_.columns[Column::age][i] = lived_.column()[i] - frame_.fraction;
            const std::uint32_t id = (wave.first_id + static_cast<std::uint32_t>(wave.place(birth))) & id_mask;
            set_bits(block_.columns[Column::key] + i, key_of(id, run.stream));
            if (block_.emitter.reads_progress) {
                extend(block_.emitter_progress, block_, i, 1, wave.progress(offset));
            }
        }
        place_cradle(effect_.instances[brood.run], first, count, in_ticks(run.step));
    }

    void bear() {
        run_birth_stages(block_, cradle_);
        cradle_ = {};
    }

    void apply(const ParticleDef& particle, std::size_t i) {
        const Columns& columns = block_.columns;
        const auto set = [&](Column x, Column y, const std::optional<Vec2>& vector) {
            if (vector) {
                columns[x][i] = to_float(vector->x);
                columns[y][i] = to_float(vector->y);
            }
        };
        set(Column::x, Column::y, particle.position);
        set(Column::vx, Column::vy, particle.velocity);
        if (particle.life) {
            columns[Column::life][i] = stored_life(*particle.life, block_.tick_rate);
        }
        if (particle.size) {
            columns[Column::own_size][i] = to_float(*particle.size);
        }
        if (particle.rotation) {
            const std::uint32_t mirrored = bit_copy<std::uint32_t>(columns[Column::angle][i]) & 1U;
            set_bits(columns[Column::angle] + i,
                     (bit_copy<std::uint32_t>(to_float(*particle.rotation)) & ~1U) | mirrored);
        }
        if (particle.tint != Color{}) {
            set_bits(columns[Column::own_tint] + i, ~to_bits(particle.tint));
        }
        for (std::size_t k = 0; k < motion_data_count && block_.emitter.motion; ++k) {
            columns[data_column(k)][i] = particle.data[k];
        }
    }

    void move_to_tick_end() { run_motion_stages(block_, frame_, lived_, particles_); }

    void deliver(Brood& brood, std::size_t first) const {
        const auto count = static_cast<std::size_t>(brood.wave.count);
        const Columns home = pool_.columns_at(pool_.runs[brood.run].first + brood.slot);
        for (std::size_t c = 0; c < pool_.layout().size(); ++c) {
            if (count == 1) { // The usual case for small instances, and far cheaper than a call.
                std::memcpy(home.at_place(c), block_.columns.at_place(c) + first, sizeof(float));
            } else {
                std::memcpy(home.at_place(c), block_.columns.at_place(c) + first, count * sizeof(float));
            }
        }
        for (std::size_t i = first; i < first + count; ++i) {
            const bool is_alive = block_.columns[Column::age][i] + frame_.fraction < block_.columns[Column::life][i];
            brood.survivors += is_alive ? 1 : 0;
        }
    }

private:
    void place_cradle(const InstanceState& instance, std::size_t first, std::size_t count, float step) {
        const Emitter& emitter = block_.emitter;
        const bool mirrored = instance.mirrored() && !emitter.turns_with_instance;
        extend(cradle_.mirror, block_, first, count, mirrored ? -1 : 1);
        const std::size_t at_a_time = instance.tick_start == instance.tick_end ? count : 1;
        for (std::size_t i = first; i < first + count; i += at_a_time) {
            const Pose pose = between(instance.tick_start, instance.tick_end, 1 - double{lived_[i]} / step);
            const Vec2 in_world = {emitter.def->wrap.width ? instance.anchor.x : pose.position.x,
                                   emitter.def->wrap.height ? instance.anchor.y : pose.position.y};
            const Vec2 origin = emitter.follows_instance ? Vec2{} : in_world;
            extend(cradle_.origin.x, block_, i, at_a_time, origin.x);
            extend(cradle_.origin.y, block_, i, at_a_time, origin.y);
            extend(cradle_.rotation, block_, i, at_a_time, emitter.turns_with_instance ? 0 : instance.turn(pose));
        }
    }

    const EffectState& effect_;
    const Pool& pool_;
    Scratch scratch_;
    Block block_;
    std::array<Operand, column_count> held_;
    Operand lived_; // Ticks from each birth to the tick's end.
    Cradle cradle_;
    StepFrame frame_;
    std::size_t particles_ = 0;
};

} // namespace

void bear_litter(const WorldState& world, const EffectState& effect, std::size_t emitter, std::span<Brood> broods,
                 Workspace& workspace) {
    const auto for_each_brood = [&](const auto& visit) {
        std::size_t first = 0;
        for (Brood& brood : broods) {
            visit(brood, first);
            first += static_cast<std::size_t>(brood.wave.count);
        }
    };
    Nursery nursery(world, effect, emitter, broods, workspace);
    for_each_brood([&](const Brood& brood, std::size_t first) { nursery.conceive(brood, first); });
    nursery.bear();
    for_each_brood([&](const Brood& brood, std::size_t first) {
        if (brood.order != nullptr) {
            nursery.apply(brood.order->particle, first);
        }
    });
    nursery.move_to_tick_end();
    for_each_brood([&](Brood& brood, std::size_t first) { nursery.deliver(brood, first); });
}

} // namespace motes::detail
