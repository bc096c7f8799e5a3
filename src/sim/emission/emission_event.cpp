#include "sim/emission/emission_event.hpp"

#include "base/exact.hpp"

#include <cassert>

namespace motes::detail {

float EmissionEvent::progress(double offset) const {
    const double elapsed = static_cast<double>(start - cycle_start) + offset;
    return to_float(std::clamp(elapsed / static_cast<double>(cycle_end - cycle_start), 0.0, 1.0));
}

void EmissionEvent::thin(Quality share) {
    assert(quality == full_quality && "an event is thinned only once");
    if (share == full_quality) {
        return;
    }
    // A stream is counted by id, so that it does not matter how ticks divide it. Each burst is counted afresh.
    const std::int64_t before = is_burst() ? 0 : first_id;
    quality = share;
    phase = thinned(before, share) * full_quality - before * share;
    count = thinned(before + count, share) - thinned(before, share);
}

} // namespace motes::detail
