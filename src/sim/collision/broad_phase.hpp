// Finds, a vector at a time, what each particle's step meets of the game's colliders: nothing, one flat face, or
// something that needs the narrow phase. The answer for one does not depend on the others, or on the shape of the tree.
#pragma once

#include "sim/collision/contact_block.hpp"

namespace motes::detail {

/// A straight way for each particle, in the world.
struct Paths {
    Operand from_x, from_y, to_x, to_y;
    Operand radius;
    Operand contact; ///< Where it is not 0, a face counts if the particle is all but touching it.
    Operand
        stray; ///< Where it is not 0, the particle can leave its way by that much, and whatever it nears is in doubt.
};

/// Columns that mean something for the particles that are marked as meeting one face.
struct Faces {
    static constexpr std::size_t columns = 5;

    Faces(float* cells, std::size_t stride)
        : normal_x(cells), normal_y(cells + stride), gap(cells + 2 * stride), what(cells + 3 * stride),
          cell(cells + 4 * stride) {}

    float* normal_x;
    float* normal_y;
    float* gap;  ///< From the start of the way to where the particle touches the face's line.
    float* what; ///< These two are as Column::hit_what and Column::hit_cell.
    float* cell;
};

/// How many floats of scratch a search needs.
inline constexpr std::size_t search_room = 15 * block_stride;

/// Marks the particles of a block that are marked as clear. It lists in `slots` those that need more than their own
/// floor, and returns how many there are. It takes three columns of scratch besides `search_room`.
std::size_t find_contacts(const ContactBlock& block, float* marks, const Faces& faces, std::uint16_t* slots,
                          float* scratch);

/// Adds to the mark of each clear particle whose way meets anything. It may change any of the `faces`.
void check_paths(const ContactBlock& block, const Paths& paths, float* marks, const Faces& faces, float* scratch);

} // namespace motes::detail
