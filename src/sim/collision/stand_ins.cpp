#include "sim/collision/stand_ins.hpp"

#include "sim/collision/contact_slot.hpp"
#include "sim/world/emitter_space.hpp"
#include "sim/world/world_state.hpp"

#include <cstring>
#include <numbers>

namespace motes::detail {
namespace {

using Of = ContactOperand;

// In the list, a stand-in is these, and then its bits in each of its pool's columns.
enum Heading : std::uint8_t { effect_cell, emitter_cell, run_cell, heading_cells };

constexpr int most_crossings = 16; // Of the tile's edges, in search of one that is in the open.
// Added to a stand-in's count of hits, from which the random numbers of its children follow.
constexpr float hits_of_a_crossing = 256;

// How a particle would go on from the end of its step, if the forces on it stayed as they are.
class FreeFlight {
public:
    struct Moment {
        Point position;
        Point velocity; // Its own.
    };

    FreeFlight(const ContactSlot& slot, double step_seconds)
        : start_{slot.pair(Of::x), slot.pair(Of::vx)}, flow_(slot.pair(Of::flow_x)), acceleration_(slot.pair(Of::ax)),
          drag_(std::max(slot[Of::drag], 0.0F)), step_seconds_(step_seconds) {}

    Moment after_steps(std::int64_t steps) const {
        const double time = static_cast<double>(steps) * step_seconds_;
        const bool is_slowed = drag_ * time > 1e-4;
        const double kept = is_slowed ? power_of_two(-std::min(drag_ * time * std::numbers::log2e, 100.0)) : 1;
        const double first = is_slowed ? (1 - kept) / drag_ : time;
        const double second = is_slowed ? (time - first) / drag_ : time * time / 2;
        return {start_.position + start_.velocity * first + acceleration_ * second + flow_ * time,
                start_.velocity * kept + acceleration_ * first};
    }

private:
    Moment start_;
    Point flow_;
    Point acceleration_;
    double drag_;
    double step_seconds_;
};

struct WrapTile {
    Point center;
    Point size;

    // From this tile to the copy that holds the place.
    Point offset_of(Point place) const {
        const auto along = [](double way, double side) { return side > 0 ? std::floor(way / side + 0.5) * side : 0; };
        return {along(place.x - center.x, size.x), along(place.y - center.y, size.y)};
    }
};

struct Entry {
    std::int64_t steps;
    Point offset;
    FreeFlight::Moment moment; // On the tile.
};

// Steps are whole, so that stand-ins are spread over the depth of one, as the particles that do cross the edge are.
std::optional<Entry> find_entry(const ContactSlot& slot, const FreeFlight& flight, const WrapTile& tile,
                                std::int64_t most_steps) {
    const ContactSettings settings = slot.settings();
    Entry entry = {-1, {}, {}};
    for (int crossings = 0; crossings < most_crossings; ++crossings) {
        const Point left = entry.offset;
        const auto has_left = [&](std::int64_t steps) {
            return (tile.offset_of(flight.after_steps(steps).position) - left).length() > 0;
        };
        if (!has_left(most_steps)) {
            break;
        }
        std::int64_t before = std::exchange(entry.steps, most_steps);
        while (entry.steps - before > 1) {
            const std::int64_t middle = before + (entry.steps - before) / 2;
            (has_left(middle) ? entry.steps : before) = middle;
        }
        const auto [position, velocity] = flight.after_steps(entry.steps);
        entry.offset = tile.offset_of(position);
        entry.moment = {position - entry.offset, velocity};
        const Point way = position - slot.pair(Of::from_x);
        if (!(way.length() + velocity.length() < limits::number)) {
            break;
        }
        // The ground may well go on to either side, and what comes from there must not have come through it.
        const bool is_blocked = entry.offset.y == 0 && is_sheltered(entry.moment.position, way, way.length(), settings);
        if (!is_blocked &&
            !is_sheltered(entry.moment.position, velocity + slot.pair(Of::flow_x), slot[Of::shelter], settings)) {
            return entry;
        }
    }
    return std::nullopt;
}

// One that is in the list.
class StandIn {
public:
    StandIn(std::uint32_t* cells, const Layout& layout) : cells_(cells + heading_cells), layout_(layout) {}

    void copy_from(const Columns& columns, std::size_t slot) const {
        for (const Column column : layout_.columns()) {
            const float blank = 0;
            set(column, record_columns.has(column) ? blank : columns[column][slot]);
        }
    }

    void copy_to(const Columns& columns, std::size_t slot) const {
        for (const Column column : layout_.columns()) {
            std::memcpy(columns[column] + slot, cells_ + layout_.place_of(column), sizeof(float));
        }
    }

    // It takes a reference, since some cells hold integers, which are only ever copied as bytes.
    void set(Column column, const float& value) const {
        if (layout_.has(column)) {
            std::memcpy(cells_ + layout_.place_of(column), &value, sizeof value);
        }
    }

    void set(Column x, Point value) const {
        set(x, to_float(value.x));
        set(after(x), to_float(value.y));
    }

private:
    std::uint32_t* cells_;
    const Layout& layout_;
};

Pool& pool_of(WorldState& world, const std::uint32_t* cells) {
    return world.sim.effects[cells[effect_cell]].pools[cells[emitter_cell]];
}

// By all that they hold, since the order in which they were sent depends on the threads.
bool sort_stand_ins(WorldState& world) {
    Array<std::size_t>& order = world.stand_in_order;
    const std::uint32_t* const all = &world.stand_ins[0];
    const auto end_of = [&](std::size_t place) { return place + cells_of_a_stand_in(pool_of(world, all + place)); };
    order.clear();
    bool has_room = true;
    std::size_t count = 0;
    for (std::size_t place = 0; place < world.stand_ins.size(); place = end_of(place), ++count) {
        has_room = has_room && order.push_back(place);
    }
    if (!has_room) {
        world.sim.stats.dropped_births += count;
        return false;
    }
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::lexicographical_compare(all + a, all + end_of(a), all + b, all + end_of(b));
    });
    return true;
}

// They are all for one pool, in the order of their runs.
void admit_to_pool(WorldState& world, std::span<const std::size_t> places) {
    const std::uint32_t* const first = &world.stand_ins[places.front()];
    Pool& pool = pool_of(world, first);
    const std::optional<int> limit =
        world.sim.effects[first[effect_cell]].program->emitters[first[emitter_cell]].max_particles;
    const auto run_at = [&](std::size_t place) { return world.stand_ins[place + run_cell]; };
    WorldStats& stats = world.sim.stats;
    std::size_t total = 0;
    for (const std::size_t place : places) {
        Run& run = pool.runs[run_at(place)];
        if (stats.particles + total < world.def.max_particles &&
            (!limit || run.live + run.incoming < thinned(*limit, world.quality))) {
            run.incoming += 1;
            run.expect_more(1, true);
            total += 1;
        }
    }
    stats.dropped_births += places.size();
    if (total == 0) {
        return;
    }
    bool has_room = true;
    for (std::size_t k = 0; k < places.size(); ++k) {
        if (Run& run = pool.runs[run_at(places[k])];
            run.incoming > 0 && (k == 0 || run_at(places[k]) != run_at(places[k - 1]))) {
            run.live += run.incoming;
            has_room = has_room && pool.make_room(run_at(places[k]));
        }
    }
    pool.seal();
    has_room = has_room || world.repack(pool, world.is_seeking ? Repack::for_seek : Repack::for_births, total);
    for (const std::size_t place : places) {
        Run& run = pool.runs[run_at(place)];
        if (!has_room) {
            run.live -= std::exchange(run.incoming, 0);
        } else if (run.incoming > 0) {
            StandIn(&world.stand_ins[place], pool.layout()).copy_to(pool.columns_at(run.first), run.used++);
            run.incoming -= 1;
            stats.particles += 1;
            stats.dropped_births -= 1;
        }
    }
}

} // namespace

void send_stand_in(const ContactBlock& block, std::size_t index) {
    const Emitter& emitter = block.emitter;
    const ContactSlot slot(block, index);
    const float hit_count = slot[Of::hit_count];
    if (!sends_stand_ins(emitter) || has_sent_stand_in(hit_count) || slot[Of::homing] > 0) {
        return;
    }
    const std::uint32_t run_index = block.run_at(index);
    const std::size_t emitter_index = block.emitter_index();
    const Pool& pool = block.effect.pools[emitter_index];
    const Run& run = pool.runs[run_index];
    const InstanceState& instance = block.effect.instances[run_index];
    const double steps_left = (double{slot[Of::life]} - slot[Of::end_age]) / run.ticks;
    if (!(steps_left > 0)) {
        return;
    }
    const double step_seconds = run.ticks / block.world.sim.tick_rate;
    const double* const params = block.effect.params_of(run_index);
    const Point part =
        Point(evaluate_once(emitter.place.x, params), evaluate_once(emitter.place.y, params)) * instance.scale;
    const std::optional<Entry> entry =
        find_entry(slot, {slot, step_seconds}, {part + instance.tick_end.position, tile_size(emitter, instance.scale)},
                   static_cast<std::int64_t>(std::min(steps_left, 1e15)));
    const float age =
        entry ? to_float(slot[Of::end_age] + static_cast<double>(entry->steps) * run.ticks - run.fraction) : 0;
    const std::optional<std::size_t> place = entry && age + run.fraction < slot[Of::life]
                                                 ? block.world.stand_ins.add(cells_of_a_stand_in(pool))
                                                 : std::nullopt;
    if (!place) {
        return;
    }

    std::uint32_t* const cells = &block.world.stand_ins[*place];
    cells[effect_cell] = static_cast<std::uint32_t>(&block.effect - block.world.sim.effects.data());
    cells[emitter_cell] = static_cast<std::uint32_t>(emitter_index);
    cells[run_cell] = run_index;
    const StandIn stand_in(cells, pool.layout());
    const Columns& columns = block.particles.columns;
    const Point position = entry->moment.position - (emitter.follows_instance ? instance.tick_end.position : Vec2{});
    const Point flow = slot.pair(Of::flow_x);
    stand_in.copy_from(columns, index);
    stand_in.set(Column::x, position);
    stand_in.set(Column::previous_x, position - (entry->moment.velocity + flow) * step_seconds);
    stand_in.set(Column::vx, entry->moment.velocity);
    stand_in.set(Column::flow_x, flow);
    stand_in.set(Column::age, age);
    stand_in.set(Column::life, slot[Of::life]);
    stand_in.set(Column::contact, static_cast<float>(Contact::free));
    stand_in.set(Column::rest_key, 0.0F);
    stand_in.set(Column::hit_age, 0.0F);
    stand_in.set(Column::hit_count, std::fmod(hit_count + hits_of_a_crossing, 0x1p22F));
    if (pool.layout().has(Column::center_x) && pool.layout().has(Column::center_y)) {
        stand_in.set(Column::center_x,
                     Point(columns[Column::center_x][index], columns[Column::center_y][index]) - entry->offset);
    }
    slot.set(Of::hit_count, hit_count + 0.5F);
}

std::size_t cells_of_a_stand_in(const Pool& pool) {
    return heading_cells + pool.layout().places();
}

void admit_stand_ins(WorldState& world) {
    world.sim.stats.dropped_births += world.stand_ins.refusals();
    if (world.stand_ins.size() > 0 && sort_stand_ins(world)) {
        const Array<std::size_t>& order = world.stand_in_order;
        for (const std::size_t* first = order.begin(); first != order.end();) {
            const Pool* const pool = &pool_of(world, &world.stand_ins[*first]);
            const std::size_t* const end = std::find_if(first, order.end(), [&](std::size_t place) {
                return &pool_of(world, &world.stand_ins[place]) != pool;
            });
            admit_to_pool(world, {std::exchange(first, end), end});
        }
    }
    world.stand_ins.clear();
}

} // namespace motes::detail
