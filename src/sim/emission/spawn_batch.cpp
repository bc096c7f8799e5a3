#include "sim/emission/spawn_batch.hpp"

#include "base/color.hpp"
#include "base/hash.hpp"
#include "sim/emission/birth_stages.hpp"
#include "sim/motion/motion_stages.hpp"

#include <cassert>
#include <cstring>

namespace motes::detail {
namespace {

void set_bits(float* cell, std::uint32_t bits) {
    std::memcpy(cell, &bits, sizeof bits);
}

void fill_in(Operand& operand, const Block& block, std::size_t first, std::size_t count, float value) {
    if (!operand.varies()) {
        const float so_far = operand.constant();
        operand = block.scratch.take();
        std::fill_n(operand.column(), block.count, so_far);
    }
    std::fill_n(operand.column() + first, count, value);
}

// Gives `count` particles from `first` on a value. The operand stays a constant for as long as all have the same one.
inline void extend(Operand& operand, const Block& block, std::size_t first, std::size_t count, float value) {
    if (operand.is(value)) {
        return;
    }
    if (first == 0 && !operand.varies()) {
        operand = value;
    } else {
        fill_in(operand, block, first, count, value);
    }
}

std::uint32_t period_index_of(const Run& run, const InstanceState& instance) {
    return instance.period > 0 ? static_cast<std::uint32_t>(run.schedule.clock() / (instance.period * one_tick)) : 0;
}

// Each parent's children make a ribbon of their own, as does each burst. All other births continue the instance's.
// Ribbons are drawn in the order of these numbers, which is the same in every loop period, since the period's index is
// only added.
std::uint32_t strand_of(const SpawnRequest& request, const Run& run, const InstanceState& instance) {
    const EmissionEvent& emission = request.emission;
    const bool is_burst = emission.id_bits == 0 && emission.is_burst();
    return request.children != nullptr ? request.children->seed + request.children->period_index
           : is_burst                  ? mix(~emission.first_id) + period_index_of(run, instance)
                                       : instance.strand;
}

// The newborns have the front of the workspace for their columns, and the stages have the rest.
constexpr std::size_t staging_stride = spawn_batch_size + Scratch::padding;
constexpr std::size_t staging_cells = column_count * staging_stride;

// Gathered in one place, the newborns of many runs can go through the stages together.
class StagingBuffer {
public:
    StagingBuffer(const WorldState& world, const EffectState& effect, std::size_t emitter,
                  std::span<const SpawnRequest> requests, Workspace& workspace)
        : effect_(effect), pool_(effect.pools[emitter]),
          scratch_(std::span(workspace).subspan(staging_cells), spawn_batch_size),
          block_(world.target, scratch_, effect.program->emitters[emitter], static_cast<float>(world.sim.tick_rate)),
          lived_(scratch_.take()) {
        const std::size_t first_run = requests.front().run;
        const Clock now = pool_.runs[first_run].schedule.clock();
        context_ = step_context(world.sim, effect, emitter, first_run, now, now);
        context_.is_first = true;
        spawn_params_.scale = context_.scale;
        spawn_params_.scale_in_world = context_.scale_in_world;
        block_.params = effect.params_of(first_run);

        for (const SpawnRequest& request : requests) {
            particles_ += static_cast<std::size_t>(request.emission.count);
        }
        assert(particles_ <= spawn_batch_size);
        const std::size_t slots = round_up(particles_, max_lanes);
        std::fill_n(lived_.column(), slots, 0.0F);
        block_.aim({&pool_.layout(), workspace.data(), staging_stride}, particles_);
        for (std::size_t c = 0; c < pool_.layout().size(); ++c) {
            std::fill_n(block_.columns.at_place(c), slots, blank_cell(pool_.layout()[c]));
        }
    }

    void initialise(const SpawnRequest& request, std::size_t first) {
        const Run& run = pool_.runs[request.run];
        const EmissionEvent emission = request.emission; // A copy that no store can alias.
        float* const lives_so_far = lived_.column() + first;
        float* const seeds = block_.columns[Column::seed] + first;
        assert(run.step > 0 && "nothing is born while time stands still");
        const auto count = static_cast<std::size_t>(emission.count);
        const auto until_tick_end = static_cast<double>(run.schedule.clock() - emission.start);
        const auto lived_after = [until_tick_end, step = static_cast<double>(run.step)](double offset) {
            return to_float(std::clamp(until_tick_end - offset, 0.0, step) / one_tick);
        };
        // The usual events have loops of their own, which the compiler can do a few at a time.
        const auto births = static_cast<int>(emission.count);
        if (emission.is_burst()) {
            std::fill_n(lives_so_far, count, lived_after(0));
        } else if (emission.is_regular()) {
            const auto [lead, rate, place] =
                std::tuple(emission.lead, emission.rate, static_cast<double>(emission.place(0)));
            for (int n = 0; n < births; ++n) {
                lives_so_far[n] = lived_after(std::max(0.0, lead + (place + n)) / rate);
            }
        } else {
            for (int n = 0; n < births; ++n) {
                lives_so_far[n] = lived_after(emission.offset(n));
            }
        }
        for (int n = 0; n < births; ++n) {
            set_bits(seeds + n, unmixed_seed(emission.id(n), run.seed));
        }
        for (std::size_t n = 0; n < count && block_.emitter.reads_progress; ++n) {
            extend(block_.emitter_progress, block_, first + n, 1,
                   emission.progress(emission.offset(static_cast<std::int64_t>(n))));
        }
        const InstanceState& instance = effect_.instances[request.run];
        set_birth_poses(request, instance, first, count);
        set_shared_params(request, instance, first, count);
        for (std::size_t n = 0; n < count && block_.emitter.has(Column::strand); ++n) {
            set_bits(block_.columns[Column::strand] + first + n, strand_of(request, run, instance));
        }
        for (std::size_t n = 0; n < count && block_.emitter.has(Column::period_index); ++n) {
            set_bits(block_.columns[Column::period_index] + first + n, period_index_of(run, instance));
        }
        for (std::size_t n = 0; n < count && block_.emitter.has(Column::cycle_seed); ++n) {
            set_bits(block_.columns[Column::cycle_seed] + first + n,
                     request.children != nullptr ? request.children->seed : emission.cycle_seed);
        }
        for (std::size_t n = 0; n < count && block_.emitter.has(Column::sprite_index); ++n) {
            block_.columns[Column::sprite_index][first + n] =
                static_cast<float>(emission.id(static_cast<std::int64_t>(n)) % block_.emitter.def->sprite.names.size());
        }
    }

    void spawn() {
        run_birth_stages(block_, spawn_params_, lived_, context_.fraction);
        spawn_params_ = {};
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
        tint(i, particle.tint);
        for (std::size_t k = 0; k < motion_data_count && block_.emitter.motion; ++k) {
            columns[data_column(k)][i] = particle.data[k];
        }
    }

    void apply(const ChildEmission& children, std::size_t first, std::size_t count) {
        for (std::size_t i = first; i < first + count && children.tint != Color{}; ++i) {
            tint(i, children.tint);
        }
        if (float* const generations = block_.columns[Column::generation]) {
            std::fill_n(generations + first, count, children.generation);
        }
    }

    void move_to_tick_end() {
        if (!block_.emitter.head_start.is(0)) {
            run_head_start();
        }
        run_motion_stages(block_, context_, lived_, particles_);
    }

    void commit(SpawnRequest& request, std::size_t first) const {
        const auto count = static_cast<std::size_t>(request.emission.count);
        assert(request.slot + count <= pool_.runs[request.run].used);
        const Columns home = pool_.columns_at(pool_.runs[request.run].first + request.slot);
        const std::size_t columns = pool_.layout().size();
        const float* const cells = block_.columns.first + first;
        if (count == 1) { // The usual case for small instances, and far cheaper than a call.
            for (std::size_t c = 0; c < columns; ++c) {
                std::memcpy(home.at_place(c), cells + c * staging_stride, sizeof(float));
            }
        } else {
            for (std::size_t c = 0; c < columns; ++c) {
                std::memcpy(home.at_place(c), cells + c * staging_stride, count * sizeof(float));
            }
        }
        const float* const ages = block_.columns[Column::age] + first;
        const float* const lives = block_.columns[Column::life] + first;
        std::uint32_t survivors = 0;
        for (std::size_t n = 0; n < count; ++n) {
            survivors += ages[n] + context_.fraction < lives[n] ? 1 : 0;
        }
        request.survivors = survivors;
    }

private:
    // In a fixed number of steps, so that it costs the same however long it is. A step of newborns ends at their ages.
    void run_head_start() {
        constexpr int steps = 8;
        const Operand seconds = evaluate(block_.emitter.head_start, block_);
        const Operand step = scratch_.take();
        float* const ages = block_.columns[Column::age];
        for (int done = 1; done <= steps; ++done) {
            for (std::size_t i = 0; i < block_.count; ++i) {
                step.column()[i] = seconds[i] * block_.tick_rate / steps;
                ages[i] = step[i] * static_cast<float>(done) - context_.fraction;
            }
            run_motion_stages(block_, context_, step, particles_);
        }
        for (std::size_t i = 0; i < block_.count; ++i) {
            ages[i] += lived_[i];
        }
    }

    void tint(std::size_t i, Color color) const {
        if (color != Color{}) {
            float* const cell = block_.columns[Column::own_tint] + i;
            set_bits(cell, tint_cell(times(tint_in(bit_copy<std::uint32_t>(*cell)), color)));
        }
    }

    void extend_pair(OperandXY& pair, std::size_t first, std::size_t count, Vec2 value) const {
        extend(pair.x, block_, first, count, value.x);
        extend(pair.y, block_, first, count, value.y);
    }

    Vec2 origin_of(const SpawnRequest& request, const Pose& pose, std::size_t n) const {
        if (const ChildEmission* const children = request.children) {
            const auto ticks = static_cast<float>(request.emission.offset(static_cast<std::int64_t>(n)) / one_tick);
            return {children->position.x + children->travel.x * ticks,
                    children->position.y + children->travel.y * ticks};
        }
        if (block_.emitter.follows_instance) {
            return {};
        }
        if (!block_.emitter.wraps) {
            return pose.position;
        }
        // Any copy of the anchor would look the same, but the nearest is the most precise.
        const auto nearest_copy = [](double anchor, float to, double size) {
            return size == 0 ? to : static_cast<float>(anchor + std::floor((to - anchor) / size + 0.5) * size);
        };
        const Point anchor = effect_.instances[request.run].anchor;
        const Vec2 size = tile_size(block_.emitter, context_.scale);
        return {nearest_copy(anchor.x, pose.position.x, size.x), nearest_copy(anchor.y, pose.position.y, size.y)};
    }

    // What can differ from one moment of birth to the next.
    void set_birth_poses(const SpawnRequest& request, const InstanceState& instance, std::size_t first,
                         std::size_t count) {
        const Emitter& emitter = block_.emitter;
        const Clock step = pool_.runs[request.run].step;
        const bool is_still =
            instance.tick_start == instance.tick_end && (request.children == nullptr || request.emission.rate == 0);
        const std::size_t at_a_time = is_still ? count : 1;
        for (std::size_t i = first; i < first + count; i += at_a_time) {
            const Pose pose =
                is_still ? instance.tick_end
                         : between(instance.tick_start, instance.tick_end, 1 - double{lived_[i]} / in_ticks(step));
            extend_pair(spawn_params_.origin, i, at_a_time, origin_of(request, pose, i - first));
            extend(spawn_params_.rotation, block_, i, at_a_time,
                   emitter.rotates_with_instance ? 0 : instance.angle(pose));
            if (emitter.has(Column::floor)) {
                const float ground = emitter.follows_instance ? 0 : pose.position.y;
                extend(spawn_params_.ground, block_, i, at_a_time, instance.own_floor ? ground : no_floor);
            }
        }
    }

    // And what cannot.
    void set_shared_params(const SpawnRequest& request, const InstanceState& instance, std::size_t first,
                           std::size_t count) {
        const Emitter& emitter = block_.emitter;
        extend(spawn_params_.mirror, block_, first, count,
               instance.mirrored() && !emitter.rotates_with_instance ? -1 : 1);
        if (!emitter.chance.is(1)) {
            extend(spawn_params_.is_manual, block_, first, count, request.manual != nullptr ? 1 : 0);
        }
        extend(spawn_params_.total, block_, first, count, request.emission.even_total);
        for (std::size_t n = 0; n < count && request.emission.even_total > 0; ++n) {
            extend(spawn_params_.rank, block_, first + n, 1,
                   static_cast<float>(request.emission.place(static_cast<std::int64_t>(n))));
        }
        if (emitter.def->outward) {
            extend_pair(spawn_params_.outward, first, count,
                        request.children != nullptr ? request.children->outward
                        : request.manual != nullptr ? request.manual->outward
                                                    : Vec2{});
        }
        if (!emitter.inherit_velocity.is(0)) {
            const float per_second =
                emitter.follows_instance ? 0 : block_.tick_rate / in_ticks(pool_.runs[request.run].step);
            const Vec2 own = {to_float(instance.travel().x * per_second), to_float(instance.travel().y * per_second)};
            extend_pair(spawn_params_.velocity, first, count,
                        request.children != nullptr ? request.children->velocity : own);
        }
    }

    const EffectState& effect_;
    const Pool& pool_;
    Scratch scratch_;
    Block block_;
    Operand lived_; // Ticks from each birth to the tick's end.
    SpawnParams spawn_params_;
    StepContext context_;
    std::size_t particles_ = 0;
};

} // namespace

void spawn_batch(const WorldState& world, const EffectState& effect, std::size_t emitter,
                 std::span<SpawnRequest> requests, Workspace& workspace) {
    const auto for_each_request = [&](const auto& visit) {
        std::size_t first = 0;
        for (SpawnRequest& request : requests) {
            visit(request, first);
            first += static_cast<std::size_t>(request.emission.count);
        }
    };
    StagingBuffer staging(world, effect, emitter, requests, workspace);
    for_each_request([&](const SpawnRequest& request, std::size_t first) { staging.initialise(request, first); });
    staging.spawn();
    for_each_request([&](const SpawnRequest& request, std::size_t first) {
        if (request.manual != nullptr) {
            staging.apply(request.manual->particle, first);
        } else if (request.children != nullptr) {
            staging.apply(*request.children, first, static_cast<std::size_t>(request.emission.count));
        }
    });
    staging.move_to_tick_end();
    for_each_request([&](SpawnRequest& request, std::size_t first) { staging.commit(request, first); });
}

} // namespace motes::detail
