// Hashing, saving and restoring a World's state.
#include "base/color.hpp"
#include "base/hash.hpp"
#include "sim/world_state.hpp"

namespace motes {
namespace detail {
namespace {

// Handles, counters, dead particles, instances that have ended and the layout of pools are left out: they can differ
// between runs that look the same, such as one that was played and one that was sought.

void hash_instance(Hasher& hasher, const EffectState& effect, std::size_t index) {
    const InstanceState& instance = effect.instances[index];
    for (const Pose& pose : {instance.latest, instance.frame_start, instance.tick_end}) {
        hasher.add(pose.position.x, pose.position.y, pose.rotation);
    }
    hasher.add(instance.seed, instance.anchor.x, instance.anchor.y, instance.given_scale, to_bits(instance.tint))
        .add(instance.layer, instance.group.id, instance.step, instance.flip_x, instance.flip_y)
        .add(instance.paused, instance.emitting, instance.resumed, instance.stopped, instance.keep_alive)
        .add(instance.own_floor, instance.period);
    // A sum, so that the order in which a file lists its parameters does not matter.
    std::uint64_t params = 0;
    const double* slots = effect.params_of(index);
    for (const Param& param : effect.program->def.params) {
        Hasher one = Hasher().add(param.name);
        for (std::size_t k = 0; k < slot_count(param.value); ++k) {
            one.add(*slots++);
        }
        params += one.value();
    }
    hasher.add(params);
}

std::uint32_t comparable_bits(Column column, const float& cell) {
    if ((bitwise_columns & set_of(column)) != 0) {
        return bit_copy<std::uint32_t>(cell);
    }
    return std::isnan(cell) ? ~0U : bit_copy<std::uint32_t>(cell + 0.0F); // Adding 0 turns -0 into 0.
}

void hash_run(Hasher& hasher, const Emitter& emitter, const Pool& pool, const Run& run) {
    hasher.add(run.schedule.hash(), run.by_hand, run.live);
    const Columns columns = pool.columns_at(run.first);
    const float fraction = tick_fraction(run.schedule.clock());
    for (std::size_t i = 0; i < run.used; ++i) {
        if (columns[Column::age][i] + fraction < columns[Column::life][i]) {
            // Particles emitted by hand add columns to a pool for good, in any order.
            std::uint64_t added = 0;
            for (std::size_t c = 0; c < pool.layout().size(); ++c) {
                const Column column = pool.layout()[c];
                const std::uint32_t bits = comparable_bits(column, columns.at_place(c)[i]);
                if (emitter.has(column)) {
                    hasher.add(bits);
                } else if (bits != comparable_bits(column, blank_cell(column))) {
                    added += Hasher().add(set_of(column), bits).value();
                }
            }
            hasher.add(added);
        }
    }
}

void hash_order(Hasher& hasher, const Order& order) {
    const ParticleDef& particle = order.particle;
    hasher.add(order.emitter, order.id, to_bits(particle.tint), order.outward.x, order.outward.y);
    for (const std::optional<Vec2>& vector : {particle.position, particle.velocity}) {
        hasher.add(vector.has_value(), vector.value_or(Vec2{}).x, vector.value_or(Vec2{}).y);
    }
    for (const std::optional<float>& number : {particle.life, particle.size, particle.rotation}) {
        hasher.add(number.has_value(), number.value_or(0));
    }
    for (const float& number : particle.data) {
        hasher.add(comparable_bits(Column::data, number));
    }
}

void hash_obstacle(Hasher& hasher, const Obstacle& obstacle) {
    hasher.add(static_cast<int>(obstacle.kind), obstacle.category, obstacle.grid.columns, obstacle.grid.rows);
    for (const Point point : {obstacle.place, obstacle.axis, obstacle.size}) {
        hasher.add(point.x, point.y);
    }
}

// Grows or shrinks `items` to match `source`, and copies each item into memory that it may already have.
template <class T, class Make, class Copy>
bool copy_each(Array<T>& items, const Array<T>& source, const Make& make, const Copy& copy) {
    if (!items.reserve(source.size())) {
        return false;
    }
    items.truncate(source.size());
    while (items.size() < source.size()) {
        items.push_reserved(make(items.allocator()));
    }
    for (std::size_t i = 0; i < source.size(); ++i) {
        if (!copy(items[i], source[i])) {
            return false;
        }
    }
    return true;
}

bool copy_effect(EffectState& to, const EffectState& from) {
    to.program = from.program;
    to.finished_instances = from.finished_instances;
    to.was_replaced = from.was_replaced;
    return to.instances.copy_from(from.instances) && to.params.copy_from(from.params) &&
           to.orders.copy_from(from.orders) &&
           copy_each(
               to.pools, from.pools, [](const Allocator& allocator) { return Pool(0, allocator); },
               [](Pool& pool, const Pool& source) { return pool.copy_from(source); });
}

bool copy_simulation(Simulation& to, const Simulation& from) {
    static_cast<Counters&>(to) = from;
    return to.addresses.copy_from(from.addresses) && to.killed.copy_from(from.killed) &&
           to.paces.copy_from(from.paces) && to.obstacles.copy_from(from.obstacles) &&
           copy_each(
               to.effects, from.effects, [](const Allocator& allocator) { return EffectState(allocator); },
               copy_effect);
}

} // namespace
} // namespace detail

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

std::uint64_t World::hash() const {
    const detail::Simulation& sim = state_->sim;
    detail::Hasher hasher;
    hasher.add(sim.tick_rate, sim.seed, sim.wind.x, sim.wind.y, sim.origin.x, sim.origin.y);
    for (const detail::Obstacle& obstacle : sim.obstacles.all()) {
        detail::hash_obstacle(hasher, obstacle);
    }
    for (const detail::Pace& pace : sim.paces) {
        hasher.add(pace.group.id, pace.step, pace.paused);
    }
    for (const detail::EffectState& effect : sim.effects) {
        for (std::size_t i = 0; i < effect.instances.size(); ++i) {
            if (!effect.instances[i].handle || has_ended(sim, effect, i)) {
                continue;
            }
            detail::hash_instance(hasher, effect, i);
            for (std::size_t e = 0; e < effect.pools.size(); ++e) {
                detail::hash_run(hasher, effect.program->emitters[e], effect.pools[e], effect.pools[e].runs[i]);
            }
        }
        for (const detail::Order& order : effect.orders) {
            detail::hash_order(hasher, order);
        }
    }
    return hasher.value();
}

bool World::save(Snapshot& snapshot) const {
    if (!snapshot.saved_) {
        snapshot.saved_ = std::make_unique<detail::Simulation>(state_->def.allocator);
    }
    if (!detail::copy_simulation(*snapshot.saved_, state_->sim)) {
        snapshot.saved_.reset();
        state_->refuse(Problem::out_of_memory, "save: out of memory");
        return false;
    }
    return true;
}

bool World::restore(const Snapshot& snapshot) {
    detail::Simulation& sim = state_->sim;
    if (!snapshot.saved_ || snapshot.saved_->tick_rate != sim.tick_rate) {
        state_->refuse(Problem::bad_call, "restore: the snapshot is empty, or has another tick rate");
        return false;
    }
    // Serial numbers only rise, so a handle from the discarded future can never name a later instance.
    const std::uint64_t serial = std::max(sim.serial, snapshot.saved_->serial);
    const bool copied = state_->chunks.prepare() && detail::copy_simulation(sim, *snapshot.saved_);
    if (!copied) {
        sim = detail::Simulation(state_->heap.allocator());
        sim.tick_rate = state_->def.tick_rate;
        sim.seed = state_->def.seed;
        state_->refuse(Problem::out_of_memory, "restore: out of memory");
    }
    sim.serial = serial;
    state_->finished.clear();
    state_->events.clear();
    return copied;
}

} // namespace motes
