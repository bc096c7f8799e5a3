#include "sim/emission/spawn_batch.hpp"

#include "sim/emission/birth_inputs.hpp"
#include "sim/emission/formula_columns.hpp"
#include "sim/motion/stepper.hpp"
#include "sim/storage/blocks.hpp"
#include "vm/interpreter.hpp"

#include <cstring>

namespace motes::detail {
namespace {

void set_bits(float* cell, std::uint32_t bits) {
    std::memcpy(cell, &bits, sizeof bits);
}

Layout staging_layout(Layout layout, const Routine& birth) {
    layout.add(birth.columns_read | set_of(Column::lived) | set_of(Column::head_start));
    return layout;
}

// Gathered in one place, the newborns of many runs can go through the routines together.
class StagingBuffer {
public:
    StagingBuffer(const WorldState& world, const EffectState& effect, std::size_t emitter,
                  std::span<SpawnRequest> requests, float* workspace)
        : world_(world), effect_(effect), emitter_index_(emitter), emitter_(effect.program->emitters[emitter]),
          pool_(effect.pools[emitter]), requests_(requests), layout_(staging_layout(pool_.layout(), emitter_.birth)),
          rest_of_workspace_(workspace + staging_cells(emitter_)) {
        assert(layout_.places() * block_stride <= staging_cells(emitter_));
        std::size_t count = 0;
        for (std::size_t k = 0; k < requests.size(); ++k) {
            pieces_[k] = {requests[k].run, static_cast<std::uint16_t>(count),
                          static_cast<std::uint16_t>(requests[k].emission.count)};
            count += pieces_[k].count;
        }
        assert(count <= block_size);
        block_ = {
            staging_columns_in(workspace, layout_), {pieces_.data(), requests.size()}, round_up(count, max_lanes)};
    }

    void spawn() {
        number_the_births();
        if (emitter_.has_formulas) {
            fill_formula_columns(world_, effect_, emitter_index_, requests_, block_);
        }
        Machine machine(world_.target, emitter_.birth, rest_of_workspace_, effect_.param_rows());
        machine.aim(block_);
        provide_birth_inputs(machine, world_, effect_, emitter_index_, requests_);
        machine.run();
        std::fill(column(Column::life) + block_.pieces.back().end(), column(Column::life) + block_.slots, vacant);
        for (const Column manual : {Column::vx, Column::vy, Column::own_size, Column::own_tint, Column::angle}) {
            if (layout_.has(manual) && !emitter_.has(manual)) {
                std::fill_n(column(manual), block_.slots, blank_cell(manual));
            }
        }
        for (std::size_t k = 0; k < requests_.size(); ++k) {
            if (requests_[k].manual != nullptr) {
                apply(requests_[k].manual->particle, pieces_[k].first);
            } else if (requests_[k].children != nullptr) {
                tint(pieces_[k], requests_[k].children->tint);
            }
        }
    }

    void move_to_tick_end() {
        Stepper stepper(world_, effect_, emitter_index_, rest_of_workspace_, true);
        if (emitter_.has_head_start) {
            run_head_start(stepper);
        }
        const std::span<const std::uint16_t> living = stepper.step_and_age(block_);
        for (std::size_t k = 0; k < requests_.size(); ++k) {
            requests_[k].survivors = living[k];
        }
    }

    void commit() const {
        std::array<std::uint32_t, block_size> slots;
        std::transform(requests_.begin(), requests_.end(), slots.begin(),
                       [](const SpawnRequest& it) { return it.slot; });
        copy_pieces(block_, {slots.data(), requests_.size()}, pool_);
    }

private:
    float* column(Column which) const { return block_.columns[which]; }

    // Fills in what differs from one birth of a request to the next. Moments need double precision.
    void number_the_births() const {
        float* const lived = column(Column::lived);
        float* const seeds = column(Column::seed);
        float* const ranks = column(Column::rank);
        float* const progress = column(Column::emitter_progress);
        float* const sprites = column(Column::sprite_index);
        for (float* const cells : {lived, seeds, ranks, progress, sprites}) {
            if (cells != nullptr) {
                std::fill_n(cells + block_.slots - max_lanes, max_lanes, 0.0F);
            }
        }
        for (std::size_t k = 0; k < requests_.size(); ++k) {
            const EmissionEvent& emission = requests_[k].emission;
            const Run& run = pool_.runs[requests_[k].run];
            const std::size_t first = pieces_[k].first;
            const int births = pieces_[k].count;
            if (births == 1) { // As most of a game's are.
                lived[first] = lived_after(emission, run, emission.offset(0));
                set_bits(seeds + first, unmixed_seed(emission.id(0), run.seed));
            } else {
                time_births(emission, run, lived + first, births);
                number_births(emission, run.seed, seeds + first, births);
            }
            for (int n = 0; n < births && ranks != nullptr; ++n) {
                ranks[first + n] = static_cast<float>(emission.place(n));
            }
            for (int n = 0; n < births && progress != nullptr; ++n) {
                progress[first + n] = emission.progress(emission.offset(n));
            }
            for (int n = 0; n < births && sprites != nullptr; ++n) {
                sprites[first + n] = static_cast<float>(emission.id(n) % emitter_.def->sprite.names.size());
            }
        }
    }

    // Ticks from a birth that is `offset` into its event to the end of the tick.
    static float lived_after(const EmissionEvent& emission, const Run& run, double offset) {
        assert(run.step > 0 && "nothing is born while time stands still");
        const double until_tick_end = static_cast<double>(run.clock - emission.start) - offset;
        return to_float(std::clamp(until_tick_end, 0.0, static_cast<double>(run.step)) / one_tick);
    }

    // The usual events have loops of their own, which the compiler can do a few at a time.
    static void time_births(const EmissionEvent& event, const Run& owner, float* lived, int births) {
        const EmissionEvent emission = event; // Copies that no store can alias.
        const Run run = owner;
        if (emission.is_burst()) {
            std::fill_n(lived, births, lived_after(emission, run, 0));
        } else if (emission.is_regular()) {
            const auto [lead, rate, place] =
                std::tuple(emission.lead, emission.rate, static_cast<double>(emission.place(0)));
            for (int n = 0; n < births; ++n) {
                lived[n] = lived_after(emission, run, std::max(0.0, lead + (place + n)) / rate);
            }
        } else {
            for (int n = 0; n < births; ++n) {
                lived[n] = lived_after(emission, run, emission.offset(n));
            }
        }
    }

    static void number_births(const EmissionEvent& emission, std::uint32_t run_seed, float* seeds, int births) {
        const std::uint32_t first = emission.id(0);
        const auto count = static_cast<std::uint32_t>(births);
        if (emission.quality == full_quality && emission.id(births - 1) == first + count - 1) {
            for (std::uint32_t n = 0; n < count; ++n) {
                set_bits(seeds + n, unmixed_seed(first + n, run_seed));
            }
            return;
        }
        for (int n = 0; n < births; ++n) {
            set_bits(seeds + n, unmixed_seed(emission.id(n), run_seed));
        }
    }

    void apply(const ParticleDef& particle, std::size_t i) const {
        const auto set = [&](Column x, const std::optional<Vec2>& vector) {
            if (vector) {
                column(x)[i] = to_float(vector->x);
                column(after(x))[i] = to_float(vector->y);
            }
        };
        set(Column::x, particle.position);
        set(Column::vx, particle.velocity);
        if (particle.life) {
            column(Column::life)[i] = stored_life(*particle.life, static_cast<float>(world_.sim.tick_rate));
        }
        if (particle.size) {
            column(Column::own_size)[i] = to_float(*particle.size);
        }
        if (particle.rotation) {
            const std::uint32_t mirrored = bit_copy<std::uint32_t>(column(Column::angle)[i]) & 1U;
            set_bits(column(Column::angle) + i,
                     (bit_copy<std::uint32_t>(to_float(*particle.rotation)) & ~1U) | mirrored);
        }
        tint({0, static_cast<std::uint16_t>(i), 1}, particle.tint);
        for (std::size_t k = 0; k < motion_data_count && emitter_.motion; ++k) {
            column(data_column(k))[i] = particle.data[k];
        }
    }

    void tint(const Piece& piece, Color color) const {
        if (color == Color{}) {
            return;
        }
        for (float& cell : std::span(column(Column::own_tint) + piece.first, piece.count)) {
            const auto own = bit_copy<std::uint32_t>(cell);
            set_bits(&cell, tint_cell(own == 0 ? color : times(tint_in(own), color)));
        }
    }

    // Keys are integrated exactly, so a few steps do however long it is. A formula may need them to be of the usual
    // length.
    float steps_for(float ticks) const {
        constexpr float few = 8;
        constexpr float most = 600;
        return emitter_.has_formulas ? std::min(std::ceil(ticks * (1 - 1e-6F)), most) : few;
    }

    // A step of newborns ends at their ages.
    void run_head_start(Stepper& stepper) const {
        const auto tick_rate = static_cast<float>(world_.sim.tick_rate);
        float* const ages = column(Column::age);
        float* const lengths = column(Column::lived);
        float* const aside = column(Column::head_start); // It holds what `lived` did meanwhile.
        std::array<float, block_size> steps;
        for (std::size_t i = 0; i < block_.slots; ++i) {
            steps[i] = steps_for(aside[i] * tick_rate);
            aside[i] = std::exchange(lengths[i], aside[i] * tick_rate / std::max(steps[i], 1.0F));
        }
        const float longest = *std::max_element(steps.data(), steps.data() + block_.pieces.back().end());
        for (int done = 0; static_cast<float>(done) < longest; ++done) {
            for_each_birth([&](std::size_t i, const SpawnRequest& request, std::size_t slot) {
                if (steps[i] == static_cast<float>(done)) { // It waits in its slot while the others go on.
                    copy_particle(block_.columns, i, pool_.columns_at(0), slot);
                    column(Column::life)[i] = vacant;
                }
                ages[i] = lengths[i] * static_cast<float>(done + 1) - pool_.runs[request.run].fraction;
            });
            stepper.step(block_);
        }
        for_each_birth([&](std::size_t i, const SpawnRequest& request, std::size_t slot) {
            if (steps[i] < longest) {
                copy_particle(pool_.columns_at(0), slot, block_.columns, i);
            }
            ages[i] = lengths[i] * steps[i] - pool_.runs[request.run].fraction + aside[i];
        });
        std::copy_n(aside, block_.slots, lengths);
    }

    // Calls `visit(place in the block, request, slot in the pool)`.
    template <class Visit>
    void for_each_birth(const Visit& visit) const {
        for (std::size_t k = 0; k < requests_.size(); ++k) {
            for (std::size_t n = 0; n < pieces_[k].count; ++n) {
                visit(pieces_[k].first + n, requests_[k], requests_[k].slot + n);
            }
        }
    }

    void copy_particle(const Columns& from, std::size_t old_slot, const Columns& to, std::size_t slot) const {
        for (const Column which : pool_.layout().columns()) {
            std::memcpy(to[which] + slot, from[which] + old_slot, sizeof(float));
        }
    }

    const WorldState& world_;
    const EffectState& effect_;
    std::size_t emitter_index_;
    const Emitter& emitter_;
    const Pool& pool_;
    std::span<SpawnRequest> requests_;
    Layout layout_;
    float* rest_of_workspace_;
    Block block_;
    std::array<Piece, block_size> pieces_; // One for each request.
};

} // namespace

void spawn_batch(const WorldState& world, const EffectState& effect, std::size_t emitter,
                 std::span<SpawnRequest> requests, float* workspace) {
    StagingBuffer staging(world, effect, emitter, requests, workspace);
    staging.spawn();
    staging.move_to_tick_end();
    staging.commit();
}

} // namespace motes::detail
