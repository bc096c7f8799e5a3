// What the broad phase, the narrow phase and the own floor share of one block.
#pragma once

#include "base/shared_list.hpp"
#include "compile/program.hpp"
#include "sim/collision/collider_set.hpp"
#include "sim/collision/hit_record.hpp"
#include "vm/call.hpp"

namespace motes::detail {

struct EffectState;
struct WorldState;

struct ContactContext {
    const Emitter& emitter;
    const ColliderSet& colliders;
    bool is_first;               ///< The particles are newborn.
    SharedList<HitRecord>* hits; ///< Null if this step's record will not be read.
    const WorldState& world;
    const EffectState& effect;

    const CollisionDef& def() const { return *emitter.def->collision; }
    bool has_floor() const { return def().floor.has_value(); }
    /// Weather is not born inside anything, nor under cover.
    bool checks_shelter() const { return is_first && (emitter.wraps || def().shelter); }
};

/// The operands of one call. An output may lie where its input does, so read all of a particle before changing any.
class ContactBlock : public ContactContext {
public:
    ContactBlock(const Call& call, const ContactContext& context)
        : ContactContext(context), target(call.machine().target), slots(call.block().slots), scratch(call.scratch()),
          particles(call.block()) {
        for (std::size_t k = 0; k < contact_operands; ++k) {
            inputs_[k] = call.in(k);
        }
        for (std::size_t k = 0; k < call.instruction().outputs; ++k) {
            outputs_[k] = call.changed(k);
        }
    }

    const Operand& operator[](ContactOperand which) const { return inputs_[static_cast<std::size_t>(which)]; }
    /// Null if nothing needs it.
    float* output(ContactOperand which) const { return outputs_[static_cast<std::size_t>(which)]; }

    Target target;
    std::size_t slots;
    float* scratch;         ///< As Call::scratch.
    const Block& particles; ///< A column that the step changes may hold its old value or its new one.

private:
    std::array<Operand, contact_operands> inputs_;
    std::array<float*, contact_outputs> outputs_ = {};
};

/// The y that goes with an x.
constexpr ContactOperand after(ContactOperand x) {
    return static_cast<ContactOperand>(static_cast<std::size_t>(x) + 1);
}

} // namespace motes::detail
