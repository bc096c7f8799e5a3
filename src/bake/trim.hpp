// Choosing a one-shot's frames, so that the first and the last show something.
#pragma once

#include "bake/plan.hpp"

namespace motes::detail::baking {

/// What trimming has found out.
struct Trim {
    bool is_blank = false; ///< No frame shows anything, so none is left out.
    bool is_cut = false;   ///< The effect outlasts the greatest length.
};

/// Sets the plan's number of frames and their rate, unless they are too many.
Diagnostics set_frames(Plan& plan, double count, double fps);

// Both leave the start alone if the caller has given a time.

/// For a plan whose frames are set: moves them to start when something first shows.
Result<Trim> trim_start(Plan& plan);

/// Sets the frames to cover all that shows: as many as the caller has asked for, or else at the plan's rate.
Result<Trim> trim_both_ends(Plan& plan);

} // namespace motes::detail::baking
