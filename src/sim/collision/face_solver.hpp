// What one flat face that stands still does to a particle, a vector at a time. That is the narrow phase for a step that
// meets nothing else, and a particle's own floor is such a face.
#pragma once

#include "sim/collision/broad_phase.hpp"

namespace motes::detail {

/// Works out the steps of the particles that are marked as clear.
void meet_own_floor(const ContactBlock& block, const float* marks);

/// Columns that say what became of each particle.
struct FaceResults {
    float* start_x; ///< Where it left the face, if it met that and has moved on.
    float* start_y;
    float* marks; ///< `mark_clear` if so, `mark_doubt` if it came down to its own floor, and otherwise `mark_done`.
    float* hits;  ///< Not 0 if it struck the face. That sends no stand-in.
};

/// Works out the step of every particle in the block.
void meet_faces(const ContactBlock& block, const Faces& faces, const FaceResults& results);

} // namespace motes::detail
