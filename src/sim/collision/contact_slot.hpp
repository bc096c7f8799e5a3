// One particle of a ContactBlock.
#pragma once

#include "sim/collision/contact_block.hpp"
#include "sim/collision/narrow_phase.hpp"

namespace motes::detail {

class ContactSlot {
public:
    using Of = ContactOperand;

    ContactSlot(const ContactBlock& block, std::size_t index) : block_(block), index_(index) {}

    float operator[](Of which) const { return block_[which][index_]; }
    Point pair(Of x) const { return {(*this)[x], (*this)[after(x)]}; }
    std::size_t index() const { return index_; }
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

} // namespace motes::detail
