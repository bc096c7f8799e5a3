#include "sim/collision/collide.hpp"

#include "sim/collision/contacts.hpp"
#include "sim/collision/face_solver.hpp"
#include "sim/collision/sleep.hpp"
#include "sim/collision/stand_ins.hpp"
#include "sim/world/simulation.hpp"

namespace motes::detail {
namespace {

// Few of a block's particles meet a face in one step, so those that do are solved side by side, this many at a time.
constexpr std::size_t face_batch = 112;
constexpr std::size_t batch_room = (contact_operands + Faces::columns + 4) * face_batch;

// Where each use of the scratch begins.
constexpr std::size_t faces_at = block_stride;
constexpr std::size_t shifts_at = faces_at + Faces::columns * block_stride;
constexpr std::size_t search_at = shifts_at + 2 * block_stride;
constexpr std::size_t batch_at = search_at + search_room;
static_assert(batch_at + std::max(batch_room, 3 * block_stride) <= Call::collision_scratch_columns * block_stride);

Faces gathered(const Faces& faces, std::span<const std::uint16_t> some, float* room) {
    const Faces copy(room, face_batch);
    for (float* Faces::*const column : {&Faces::normal_x, &Faces::normal_y, &Faces::gap, &Faces::what, &Faces::cell}) {
        gather_cells(faces.*column, some, copy.*column);
    }
    return copy;
}

// They are solved in a copy. One that its face turns towards something else is left as it was, and in doubt.
void solve_batch(const ContactBlock& block, const Faces& faces, std::span<const std::uint16_t> some, float* marks) {
    using Of = ContactOperand;
    float* const room = block.scratch + batch_at;
    const FaceResults results = {room, room + face_batch, room + 2 * face_batch, room + 3 * face_batch};
    const Faces own_faces = gathered(faces, some, room + 4 * face_batch);
    const ContactBlock copy = block.gathered(some, room + (Faces::columns + 4) * face_batch);
    meet_faces(copy, own_faces, results);
    if (block.def().type != CollisionType::die || block.emitter.def->homing) {
        const Paths onward = {Operand::column(results.start_x),
                              Operand::column(results.start_y),
                              copy[Of::x],
                              copy[Of::y],
                              copy[Of::radius],
                              zero_operand,
                              zero_operand};
        check_paths(copy, onward, results.marks, own_faces, block.scratch + search_at);
    }
    std::array<std::uint16_t, face_batch> solved;
    std::size_t count = 0;
    for (std::size_t i = 0; i < some.size(); ++i) {
        const bool is_solved = results.marks[i] <= mark_clear;
        marks[some[i]] = is_solved ? mark_done : mark_doubt;
        solved[count] = static_cast<std::uint16_t>(i);
        count += is_solved ? 1 : 0;
        if (block.emitter.wraps && is_solved && results.hits[i] > 0) {
            const float hit_count = block[Of::hit_count][some[i]];
            send_stand_in(block, some[i]);
            if (float* const counts = copy.output(Of::hit_count)) {
                counts[i] += block.output(Of::hit_count)[some[i]] - hit_count;
            }
        }
    }
    block.scatter(copy, some, {solved.data(), count});
}

void solve_faces(const ContactBlock& block, const Faces& faces, std::span<const std::uint16_t> slots, float* marks) {
    std::array<std::uint16_t, face_batch> batch;
    for (std::size_t next = 0; next < slots.size();) {
        std::size_t count = 0;
        for (; next < slots.size() && count < face_batch; ++next) {
            batch[count] = slots[next];
            count += marks[slots[next]] == mark_face ? 1 : 0;
        }
        if (count > 0) {
            solve_batch(block, faces, {batch.data(), count}, marks);
        }
    }
}

} // namespace

void collide(const Call& call, const ContactContext& context) {
    ContactBlock block(call, context);
    float* const marks = block.scratch;
    float* const search = block.scratch + search_at;
    if (!hold_sleepers(block, marks, search)) {
        return;
    }
    const bool has_colliders = block.colliders.tree().has_any(block.def().mask);
    if (has_colliders || !block.has_floor() || block.checks_shelter()) {
        float* const shifts = block.scratch + shifts_at;
        if (has_colliders && block.sees_motion && block.emitter.follows_instance &&
            find_shifts(block, shifts, shifts + block_stride)) {
            block.shift_x = shifts;
            block.shift_y = shifts + block_stride;
        }
        const Faces faces(block.scratch + faces_at, block_stride);
        std::array<std::uint16_t, block_size> slots;
        const auto near = std::span(slots).first(find_contacts(block, marks, faces, slots.data(), search));
        if (near.empty() && !block.has_floor()) {
            return;
        }
        solve_faces(block, faces, near, marks);
        resolve_contacts(block, near, marks);
    }
    if (block.has_floor()) {
        meet_own_floor(block, marks);
    }
    put_to_sleep(block, search);
}

void take_shelter(const Call& call, const ContactContext& context) {
    drop_the_sheltered(ContactBlock(call, context));
}

} // namespace motes::detail
