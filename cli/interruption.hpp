// Stopping a long job cleanly.
#pragma once

namespace motes::cli {

/// From now on Ctrl-C and its kin only ask for a stop, so that unfinished files can be removed.
void catch_interruptions();
/// The signal that has asked, or 0.
int interruption();

} // namespace motes::cli
