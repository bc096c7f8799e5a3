#include "sim/collision/contacts.hpp"

#include "sim/collision/narrow_phase.hpp"

#include <numeric>

namespace motes::detail {
namespace {

using Of = ContactOperand;

// One particle of a block.
class Slot {
public:
    Slot(const ContactBlock& block, std::size_t index) : block_(block), index_(index) {}

    float operator[](Of which) const { return block_[which][index_]; }
    Point pair(Of x) const { return {(*this)[x], (*this)[after(x)]}; }
    Contact contact() const { return static_cast<Contact>(static_cast<int>((*this)[Of::contact])); }

    void set(Of which, float value) const {
        if (float* const cells = block_.output(which)) {
            cells[index_] = value;
        }
    }

    void set(Of x, Point value) const {
        set(x, to_float(value.x));
        set(after(x), to_float(value.y));
    }

    ContactSettings settings() const {
        const float floor = (*this)[Of::floor];
        return {block_.colliders,
                block_.def().mask,
                (*this)[Of::homing] > 0 ? CollisionType::slide : block_.def().type,
                floor < no_floor / 2 ? std::optional<double>(floor) : std::nullopt,
                (*this)[Of::radius],
                (*this)[Of::bounce],
                (*this)[Of::friction],
                (*this)[Of::swerve]};
    }

private:
    const ContactBlock& block_;
    std::size_t index_;
};

bool is_finite(Point point) {
    return std::isfinite(point.x) && std::isfinite(point.y);
}

void record(const Slot& slot, const Impact& impact, float age) {
    slot.set(Of::hit_age, age);
    slot.set(Of::hit_what, static_cast<float>(impact.collider ? hit_first_collider + *impact.collider : hit_own_floor));
    slot.set(Of::hit_count, slot[Of::hit_count] + 1);
    slot.set(Of::hit_cell, bit_copy<float>(impact.cell));
    slot.set(Of::hit_x, impact.position);
    slot.set(Of::hit_vx, impact.velocity);
    slot.set(Of::hit_normal_x, impact.normal);
}

void write_back(const Slot& slot, const Sweep& sweep) {
    slot.set(Of::x, sweep.to);
    slot.set(Of::from_x, sweep.from);
    slot.set(Of::vx, sweep.velocity);
    slot.set(Of::flow_x, sweep.flow);
    slot.set(Of::ahead_x, sweep.launch[0]);
    slot.set(Of::aside_x, sweep.launch[1]);
    slot.set(Of::contact, static_cast<float>(sweep.contact));
}

// Returns false if it leaves the particle to its own floor.
bool resolve(const ContactBlock& block, const Slot& slot) {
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
        slot.set(Of::life, vacant);
        return true;
    }
    const Outcome outcome = solve_sweep(sweep, settings);
    if (block.has_floor() && !outcome.met_collider) {
        return false;
    }
    if (outcome.is_buried) {
        slot.set(Of::life, vacant);
        return true;
    }
    if (outcome.is_changed) {
        write_back(slot, sweep);
    }
    const auto age_at = [from = slot[Of::start_age], to = slot[Of::end_age]](double share) {
        return std::min(to_float(from + (double{to} - from) * share), to);
    };
    if (outcome.last_bounce) {
        slot.set(Of::hit_age, age_at(*outcome.last_bounce));
    }
    if (outcome.impact && !sweep.is_homing && age_at(outcome.impact->share) < slot[Of::life]) {
        const float least = slot[Of::min_hit_speed];
        const bool is_gentle = least > 0 && -outcome.impact->velocity.dot(outcome.impact->normal) < least;
        if (block.output(Of::hit_what) != nullptr && !is_gentle) {
            record(slot, *outcome.impact, age_at(outcome.impact->share));
        }
        if (settings.response == CollisionType::die) {
            slot.set(Of::life, age_at(outcome.impact->share));
        }
    }
    return true;
}

} // namespace

void resolve_contacts(const ContactBlock& block, float* marks) {
    for (std::size_t group = 0; group < block.slots; group += max_lanes) {
        std::array<std::uint64_t, max_lanes / 2> bits;
        std::memcpy(bits.data(), marks + group, sizeof bits);
        if (std::accumulate(bits.begin(), bits.end(), std::uint64_t{0}, std::bit_or()) == 0) {
            continue;
        }
        for (std::size_t i = group; i < group + max_lanes; ++i) {
            if (marks[i] != 0 && !(block[Of::start_age][i] >= 0 && resolve(block, {block, i}))) {
                marks[i] = 0;
            }
        }
    }
}

void drop_the_sheltered(const ContactBlock& block) {
    for (std::size_t i = 0; i < block.slots; ++i) {
        const Slot slot(block, i);
        if (!(slot[Of::shifted] > 0)) {
            continue;
        }
        const Point velocity = slot.pair(Of::vx) + slot.pair(Of::flow_x);
        // One that lay on something would hang in the air.
        if (is_finite(slot.pair(Of::x) + velocity) &&
            (slot.contact() != Contact::free ||
             is_sheltered(slot.pair(Of::x), velocity, slot[Of::shelter], slot.settings()))) {
            slot.set(Of::life, vacant);
        }
    }
}

} // namespace motes::detail
