#include "sim/collision/contacts.hpp"

#include "sim/collision/contact_slot.hpp"
#include "sim/collision/stand_ins.hpp"

#include <numeric>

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

void write_back(const ContactSlot& slot, const Sweep& sweep) {
    slot.set(Of::x, sweep.to);
    slot.set(Of::from_x, sweep.from);
    slot.set(Of::vx, sweep.velocity);
    slot.set(Of::flow_x, sweep.flow);
    slot.set(Of::ahead_x, sweep.launch[0]);
    slot.set(Of::aside_x, sweep.launch[1]);
    slot.set(Of::contact, static_cast<float>(sweep.contact));
}

// Returns false if it leaves the particle to its own floor.
bool resolve(const ContactBlock& block, const ContactSlot& slot, Impacts& impacts) {
    const Point velocity = slot.pair(Of::vx);
    Sweep sweep = {.from = slot.pair(Of::from_x),
                   .to = slot.pair(Of::x),
                   .velocity = velocity,
                   .flow = slot.pair(Of::flow_x),
                   .acceleration = slot.pair(Of::ax) - velocity * slot[Of::drag],
                   .dt = slot[Of::dt],
                   .contact = slot.contact(),
                   .is_homing = slot[Of::homing] > 0,
                   .launch = {slot.pair(Of::ahead_x), slot.pair(Of::aside_x)}};
    if (!is_finite(sweep.to - sweep.from + sweep.velocity + sweep.flow + sweep.acceleration)) {
        return false;
    }
    const ContactSettings settings = slot.settings();
    if (block.checks_shelter() && is_sheltered(sweep.from, velocity + sweep.flow, slot[Of::shelter], settings)) {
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
        write_back(slot, sweep);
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

void resolve_contacts(const ContactBlock& block, float* marks) {
    Impacts impacts;
    for (std::size_t group = 0; group < block.slots; group += max_lanes) {
        std::array<std::uint64_t, max_lanes / 2> bits;
        std::memcpy(bits.data(), marks + group, sizeof bits);
        if (std::accumulate(bits.begin(), bits.end(), std::uint64_t{0}, std::bit_or()) == 0) {
            continue;
        }
        for (std::size_t i = group; i < group + max_lanes; ++i) {
            if (marks[i] != 0 && !(block[Of::start_age][i] >= 0 && resolve(block, {block, i}, impacts))) {
                marks[i] = 0;
            }
        }
    }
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
