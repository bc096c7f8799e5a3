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
    bool sees_motion;            ///< Of colliders and instances. A seek and a head start do not.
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

    /// Copies some particles' operands side by side into `room`, which takes a column for each. The last
    /// is repeated to fill a vector. Only the operands of the copy can be used.
    ContactBlock gathered(std::span<const std::uint16_t> some, float* room) const;
    /// Copies outputs back: for each `k` in `which`, from slot `k` of the copy to slot `some[k]`.
    void scatter(const ContactBlock& copy, std::span<const std::uint16_t> some,
                 std::span<const std::uint16_t> which) const;

    /// The run that has a live particle, which is also its instance's place.
    std::uint32_t run_at(std::size_t index) const;
    std::size_t emitter_index() const;

    const Operand& operator[](ContactOperand which) const { return inputs_[static_cast<std::size_t>(which)]; }
    /// Null if nothing needs it.
    float* output(ContactOperand which) const { return outputs_[static_cast<std::size_t>(which)]; }

    Target target;
    std::size_t slots;
    float* scratch; ///< As Call::scratch.
    /// For local particles, how far their instance has taken them in this step: `from` is given as if that had already
    /// happened. Both are null where that is nowhere.
    const float* shift_x = nullptr;
    const float* shift_y = nullptr;
    const Block& particles; ///< A column that the step changes may hold its old value or its new one.

private:
    std::array<Operand, contact_operands> inputs_;
    std::array<float*, contact_outputs> outputs_ = {};
};

/// Copies some cells side by side, and repeats the last up to a multiple of max_lanes.
void gather_cells(const float* cells, std::span<const std::uint16_t> some, float* to);

inline constexpr std::array<float, max_lanes> zero_vector = {};
/// It is 0 for every particle.
inline constexpr Operand zero_operand = {zero_vector.data()};

/// What a column of *marks* says is still to be done for a particle. Each face or doubt that is found is added.
inline constexpr float mark_done = -1;
inline constexpr float mark_clear = 0; ///< It meets nothing but perhaps its own floor.
inline constexpr float mark_face = 1;  ///< It meets one flat face that stands still.
inline constexpr float mark_doubt = 2; ///< From this up, it needs the narrow phase.

/// The y that goes with an x.
constexpr ContactOperand after(ContactOperand x) {
    return static_cast<ContactOperand>(static_cast<std::size_t>(x) + 1);
}

} // namespace motes::detail
