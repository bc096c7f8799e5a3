#include "sim/collision/collide.hpp"

#include "sim/collision/broad_phase.hpp"
#include "sim/collision/contacts.hpp"
#include "sim/collision/own_floor.hpp"

namespace motes::detail {

void collide(const Call& call, const ContactContext& context) {
    const ContactBlock block(call, context);
    constexpr std::array<float, max_lanes> none = {};
    Operand is_solved = {none.data()};
    if (!block.colliders.all().empty() || !block.has_floor() || block.checks_shelter()) {
        float* const marks = find_candidates(block);
        resolve_contacts(block, marks);
        is_solved = Operand::column(marks);
    }
    if (block.has_floor()) {
        meet_own_floor(block, is_solved);
    }
}

void take_shelter(const Call& call, const ContactContext& context) {
    drop_the_sheltered(ContactBlock(call, context));
}

} // namespace motes::detail
