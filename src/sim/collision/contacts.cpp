#include "sim/collision/contacts.hpp"

#include "sim/collision/contact_slot.hpp"
#include "sim/collision/stand_ins.hpp"
#include "sim/world/world_state.hpp"

namespace motes::detail {
namespace {

using Of = ContactOperand;

bool is_finite(Point point) {
    return std::isfinite(point.x) && std::isfinite(point.y);
}

float age_at(const ContactSlot& slot, double share) {
    const float from = slot[Of::start_age];
    const float to = slot[Of::end_age];
    return std::min(to_float(from + (double{to} - from) * share), to);
}

void record(const ContactSlot& slot, const HitRecord& hit) {
    slot.set(Of::hit_age, hit.age);
    slot.set(Of::hit_count, hit.count);
    slot.set(Of::hit_what, hit.what);
    slot.set(Of::hit_cell, bit_copy<float>(hit.cell));
    slot.set(Of::hit_x, hit.position);
    slot.set(Of::hit_vx, hit.velocity);
    slot.set(Of::hit_normal_x, hit.normal);
}

// The columns take the last, so that the age and the count go on from that.
void record(const ContactBlock& block, const ContactSlot& slot, std::span<const Impact> impacts) {
    std::array<HitRecord, most_contacts> hits;
    std::size_t count = 0;
    float in_life = block.output(Of::hit_count)[slot.index()];
    const float least = slot[Of::min_hit_speed];
    for (const Impact& impact : impacts) {
        const float age = age_at(slot, impact.share);
        if (const bool is_gentle = least > 0 && -impact.velocity.dot(impact.normal) < least;
            !is_gentle && age < slot[Of::life]) {
            const auto what =
                static_cast<float>(impact.collider ? hit_first_collider + *impact.collider : hit_own_floor);
            hits[count++] = {age,
                             ++in_life,
                             what,
                             impact.cell,
                             rounded(impact.position),
                             rounded(impact.velocity),
                             rounded(impact.normal)};
        }
    }
    if (count > 0) {
        record(slot, hits[count - 1]);
    }
    if (const std::optional<std::size_t> first =
            count > 1 && block.hits != nullptr ? block.hits->add(count) : std::nullopt) {
        hits[count - 1].is_last = true;
        std::copy_n(hits.begin(), count, &(*block.hits)[*first]);
        slot.set(Of::hit_what, several_hits);
        slot.set(Of::hit_cell, bit_copy<float>(static_cast<std::uint32_t>(*first)));
    }
}

// The motion of a local particle's instance carries it as a wind would.
struct Shift {
    Point way;
    Point velocity;
};

Shift shift_of(const ContactBlock& block, const ContactSlot& slot) {
    if (block.shift_x == nullptr || !(slot[Of::dt] > 0)) {
        return {};
    }
    const Point way = {block.shift_x[slot.index()], block.shift_y[slot.index()]};
    return {way, way * (1 / double{slot[Of::dt]})};
}

const Run& run_of(const ContactBlock& block, std::uint32_t run) {
    return block.effect.pools[block.emitter_index()].runs[run];
}

// A newborn's step is only the end of the tick.
double share_of_tick(const ContactBlock& block, const Run& run, std::size_t index) {
    return block.is_first ? std::min(block[Of::dt][index] * block.world.sim.tick_rate / run.ticks, 1.0) : 1;
}

ContactSettings settings_with_motion(const ContactBlock& block, const ContactSlot& slot, const Shift& shift) {
    ContactSettings settings = slot.settings();
    if (block.sees_motion && block.colliders.has_movers()) {
        const Run& run = run_of(block, block.run_at(slot.index()));
        settings.start_time = 1 - share_of_tick(block, run, slot.index());
        settings.time_scale = run.ticks;
    }
    // Its own floor has moved with it. Of the two places, the lower cannot have it inside.
    settings.floor = settings.floor ? std::optional(*settings.floor - std::min(shift.way.y, 0.0)) : std::nullopt;
    return settings;
}

void write_back(const ContactSlot& slot, const Sweep& sweep, const Shift& shift) {
    slot.set(Of::x, sweep.to);
    slot.set(Of::from_x, sweep.from + shift.way);
    slot.set(Of::vx, sweep.velocity);
    slot.set(Of::flow_x, sweep.flow - shift.velocity);
    slot.set(Of::ahead_x, sweep.launch[0]);
    slot.set(Of::aside_x, sweep.launch[1]);
    slot.set(Of::contact, static_cast<float>(sweep.contact));
}

// Returns false if it leaves the particle to its own floor.
bool resolve(const ContactBlock& block, const ContactSlot& slot, Impacts& impacts) {
    const Point velocity = slot.pair(Of::vx);
    const Shift shift = shift_of(block, slot);
    Sweep sweep = {.from = slot.pair(Of::from_x) - shift.way,
                   .to = slot.pair(Of::x),
                   .velocity = velocity,
                   .flow = slot.pair(Of::flow_x) + shift.velocity,
                   .acceleration = slot.pair(Of::ax) - velocity * slot[Of::drag],
                   .dt = slot[Of::dt],
                   .contact = slot.contact(),
                   .is_homing = slot[Of::homing] > 0,
                   .launch = {slot.pair(Of::ahead_x), slot.pair(Of::aside_x)}};
    if (!is_finite(sweep.to - sweep.from + sweep.velocity + sweep.flow + sweep.acceleration)) {
        return false;
    }
    const ContactSettings settings = settings_with_motion(block, slot, shift);
    if (block.checks_shelter() &&
        is_sheltered(sweep.from, velocity + slot.pair(Of::flow_x), slot[Of::shelter], settings)) {
        send_stand_in(block, slot.index());
        slot.set(Of::life, vacant);
        return true;
    }
    const Outcome outcome = solve_sweep(sweep, settings, impacts);
    if (block.has_floor() && !outcome.met_collider) {
        return false;
    }
    if (outcome.is_buried || outcome.impacts > 0) {
        send_stand_in(block, slot.index());
    }
    if (outcome.is_buried) {
        slot.set(Of::life, vacant);
        return true;
    }
    if (outcome.is_changed) {
        write_back(slot, sweep, shift);
    }
    if (outcome.rest) {
        slot.set(Of::rest_key, bit_copy<float>(drowsy));
        slot.set(Of::rest_cone, bit_copy<float>(outcome.rest->bits()));
    }
    if (outcome.last_bounce) {
        slot.set(Of::hit_age, age_at(slot, *outcome.last_bounce));
    }
    if (outcome.impacts > 0 && !sweep.is_homing) {
        if (block.output(Of::hit_what) != nullptr) {
            record(block, slot, std::span(impacts).first(outcome.impacts));
        }
        if (settings.response == CollisionType::die) {
            slot.set(Of::life, std::min(slot[Of::life], age_at(slot, impacts[0].share)));
        }
    }
    return true;
}

} // namespace

void resolve_contacts(const ContactBlock& block, std::span<const std::uint16_t> slots, float* marks) {
    Impacts impacts;
    for (const std::size_t i : slots) {
        if (marks[i] != mark_done) {
            marks[i] = resolve(block, {block, i}, impacts) ? mark_done : mark_clear;
        }
    }
}

bool find_shifts(const ContactBlock& block, float* x, float* y) {
    bool has_any = false;
    for (const Piece& piece : block.particles.pieces) {
        const InstanceState& instance = block.effect.instances[piece.run];
        if (instance.tick_start == instance.tick_end) {
            continue;
        }
        if (!std::exchange(has_any, true)) {
            std::fill_n(x, block.slots, 0.0F);
            std::fill_n(y, block.slots, 0.0F);
        }
        const SinCos back = sin_cos(block.emitter.rotates_with_instance ? -instance.turn() : 0);
        const Run& run = run_of(block, piece.run);
        for (std::size_t i = piece.first; i < piece.end(); ++i) {
            const Point arm = ContactSlot(block, i).pair(Of::from_x) - instance.tick_end.position;
            const Point way =
                (Point(instance.travel()) + (arm - arm.turned({back.cos, back.sin}))) * share_of_tick(block, run, i);
            x[i] = to_float(way.x);
            y[i] = to_float(way.y);
        }
    }
    return has_any;
}

void drop_the_sheltered(const ContactBlock& block) {
    for (std::size_t i = 0; i < block.slots; ++i) {
        const ContactSlot slot(block, i);
        if (!(slot[Of::shifted] > 0)) {
            continue;
        }
        const Point velocity = slot.pair(Of::vx) + slot.pair(Of::flow_x);
        if (!is_finite(slot.pair(Of::x) + velocity)) {
            continue;
        }
        // One that lay on something would hang in the air.
        if (slot.contact() != Contact::free || has_sent_stand_in(slot[Of::hit_count])) {
            slot.set(Of::life, vacant);
        } else if (is_sheltered(slot.pair(Of::x), velocity, slot[Of::shelter], slot.settings())) {
            send_stand_in(block, i);
            slot.set(Of::life, vacant);
        }
    }
}

} // namespace motes::detail
