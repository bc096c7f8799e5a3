#include "sim/collision/contacts.hpp"

#include "base/exact.hpp"
#include "base/hash.hpp"
#include "sim/collision/narrow_phase.hpp"

#include <numeric>

namespace motes::detail {
namespace {

// One particle's columns, read and written in the world's terms.
class Slot {
public:
    Slot(const Block& block, const StepContext& context, std::size_t index)
        : block_(block), context_(context), index_(index) {}

    bool has(Column column) const { return block_.emitter.has(column); }
    float& operator[](Column column) const { return block_.columns[column][index_]; }

    Point point(Column x) const { return vector(x) + context_.space.origin; }
    Point vector(Column x) const { return has(x) ? to_world({(*this)[x], (*this)[after(x)]}) : Point(); }
    Point to_world(Point stored) const { return transformed(context_.space.to_world, stored); }

    void set_point(Column x, Point point) const { set_vector(x, point - context_.space.origin); }
    void set_vector(Column x, Point vector) const { set(x, transformed(context_.space.from_world, vector)); }
    void set(Column x, Point value) const {
        if (has(x)) {
            (*this)[x] = to_float(value.x);
            (*this)[after(x)] = to_float(value.y);
        }
    }

    Contact contact() const {
        return has(Column::contact) ? static_cast<Contact>(static_cast<int>((*this)[Column::contact])) : Contact::free;
    }
    void set_contact(Contact contact) const {
        if (has(Column::contact)) {
            (*this)[Column::contact] = static_cast<float>(contact);
        }
    }

    ContactSettings settings(const ContactInputs& inputs) const {
        const CollisionDef& def = *block_.emitter.def->collision;
        const double floor = has(Column::floor) ? double{(*this)[Column::floor]} + context_.space.origin.y : HUGE_VAL;
        return {*context_.colliders,
                def.mask,
                inputs.homing[index_] > 0 ? CollisionType::slide : def.type,
                floor < no_floor / 2 ? std::optional(floor) : std::nullopt,
                inputs.radius[index_],
                inputs.bounce[index_],
                inputs.friction[index_],
                inputs.scatter[index_] > 0 ? swerve(inputs) : 0};
    }

private:
    double swerve(const ContactInputs& inputs) const {
        const std::uint32_t moment = mix(bit_copy<std::uint32_t>(inputs.end_age[index_]));
        const auto seed = bit_copy<std::uint32_t>((*this)[Column::seed]);
        return inputs.scatter[index_] * (uniform(seed ^ moment, block_.emitter.swerve_salt) - 0.5);
    }

    static Point transformed(const Matrix& m, Point v) { return {m.xx * v.x + m.xy * v.y, m.yx * v.x + m.yy * v.y}; }

    const Block& block_;
    const StepContext& context_;
    std::size_t index_;
};

bool is_finite(Point point) {
    return std::isfinite(point.x) && std::isfinite(point.y);
}

void record(const Slot& slot, const Impact& impact, float age) {
    slot[Column::hit_age] = age;
    slot[Column::hit_what] =
        static_cast<float>(impact.collider ? hit_first_collider + *impact.collider : hit_own_floor);
    slot[Column::hit_count] += 1;
    slot[Column::hit_cell] = bit_copy<float>(impact.cell);
    slot.set(Column::hit_x, impact.position);
    slot.set(Column::hit_vx, impact.velocity);
    slot.set(Column::hit_normal_x, impact.normal);
}

void write_back(const Slot& slot, const Sweep& sweep, Point old_start) {
    const auto is_start = [&](Point place) { return place.x == old_start.x && place.y == old_start.y; };
    if (is_start(sweep.to)) { // The way there and back through a turned instance's axes is not exact.
        slot.set(Column::x, {slot[Column::previous_x], slot[Column::previous_y]});
    } else {
        slot.set_point(Column::x, sweep.to);
    }
    if (!is_start(sweep.from)) {
        slot.set_point(Column::previous_x, sweep.from);
    }
    slot.set_vector(Column::vx, sweep.velocity);
    slot.set_vector(Column::flow_x, sweep.flow);
    slot.set_vector(Column::ahead_x, sweep.launch[0]);
    slot.set_vector(Column::aside_x, sweep.launch[1]);
    slot.set_contact(sweep.contact);
}

void resolve(const Block& block, const StepContext& context, const ContactInputs& inputs, std::size_t i) {
    const Slot slot(block, context, i);
    const Point start = slot.point(Column::previous_x);
    const Point velocity = slot.vector(Column::vx);
    Sweep sweep = {.from = start,
                   .to = slot.point(Column::x),
                   .velocity = velocity,
                   .flow = slot.vector(Column::flow_x),
                   .acceleration =
                       slot.to_world({inputs.acceleration.x[i], inputs.acceleration.y[i]}) - velocity * inputs.drag[i],
                   .dt = inputs.dt[i],
                   .contact = slot.contact(),
                   .is_homing = inputs.homing[i] > 0,
                   .launch = {slot.vector(Column::ahead_x), slot.vector(Column::aside_x)}};
    if (!is_finite(sweep.to - sweep.from + sweep.velocity + sweep.flow + sweep.acceleration)) {
        return;
    }
    const ContactSettings settings = slot.settings(inputs);
    const bool is_weather = block.emitter.wraps || block.emitter.def->collision->shelter;
    if (context.is_first && is_weather && is_sheltered(start, velocity + sweep.flow, inputs.shelter[i], settings)) {
        drop(block.columns, i);
        return;
    }

    const Outcome outcome = solve_sweep(sweep, settings);
    if (outcome.is_buried) {
        drop(block.columns, i);
        return;
    }
    if (outcome.is_changed) {
        write_back(slot, sweep, start);
    }
    const auto age_at = [from = inputs.start_age[i], to = inputs.end_age[i]](double share) {
        return std::min(to_float(from + (double{to} - from) * share), to);
    };
    if (outcome.last_bounce && slot.has(Column::hit_age)) {
        slot[Column::hit_age] = age_at(*outcome.last_bounce);
    }
    if (outcome.impact && !sweep.is_homing && age_at(outcome.impact->share) < slot[Column::life]) {
        const bool is_gentle = inputs.min_hit_speed[i] > 0 &&
                               -outcome.impact->velocity.dot(outcome.impact->normal) < inputs.min_hit_speed[i];
        if (slot.has(Column::hit_what) && !is_gentle) {
            record(slot, *outcome.impact, age_at(outcome.impact->share));
        }
        if (settings.response == CollisionType::die) {
            slot[Column::life] = age_at(outcome.impact->share);
        }
    }
}

} // namespace

void resolve_contacts(const Block& block, const StepContext& context, const ContactInputs& inputs,
                      const Operand& is_near) {
    const float* const marks = is_near.column();
    for (std::size_t group = 0, count = block.count; group < count; group += max_lanes) {
        std::array<std::uint64_t, max_lanes / 2> bits = {1};
        if (marks != nullptr) {
            std::memcpy(bits.data(), marks + group, sizeof bits);
        }
        if (std::accumulate(bits.begin(), bits.end(), std::uint64_t{0}, std::bit_or()) == 0) {
            continue;
        }
        for (std::size_t i = group; i < group + max_lanes; ++i) {
            if ((marks == nullptr || marks[i] != 0) && inputs.start_age[i] >= 0) {
                resolve(block, context, inputs, i);
            }
        }
    }
}

void drop_the_sheltered(const Block& block, const StepContext& context, const ContactInputs& inputs,
                        const Operand& shifted) {
    for (std::size_t i = 0; i < block.count; ++i) {
        const Slot slot(block, context, i);
        if (!(shifted[i] > 0) ||
            !is_finite(slot.point(Column::x) + slot.vector(Column::vx) + slot.vector(Column::flow_x))) {
            continue;
        }
        // One that lay on something would hang in the air.
        if (slot.contact() != Contact::free ||
            is_sheltered(slot.point(Column::x), slot.vector(Column::vx) + slot.vector(Column::flow_x),
                         inputs.shelter[i], slot.settings(inputs))) {
            drop(block.columns, i);
        }
    }
}

} // namespace motes::detail
