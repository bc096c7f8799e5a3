// Particle storage. The instances of one emitter share a pool of columns, in which each owns a run.
#pragma once

#include "base/memory.hpp"
#include "compile/program.hpp"
#include "sim/emission/schedule.hpp"
#include "sim/storage/layout.hpp"
#include "simd/target.hpp"

#include <cstdint>

namespace motes::detail {

/// One instance's share of a pool. Its particles lie in birth order. A dead one stays where it is until the run is
/// compacted, and slots past `used` are vacant, so kernels can sweep over neighbouring runs without looking.
struct Run {
    std::uint32_t first = 0; ///< A multiple of max_lanes, as is the capacity.
    std::uint32_t capacity = 0;
    std::uint32_t used = 0;
    std::uint32_t live = 0;
    std::uint32_t seed = 0;         ///< Stands for the instance's seed and the emitter's name.
    std::uint32_t manual_count = 0; ///< How many particles the game has emitted.
    Clock step = 0;                 ///< The length of the latest tick on this run's clock.
    Schedule schedule = {};

    /// Gives up its slots, and stands still. None of its particles may be alive.
    void abandon() {
        capacity = used = 0;
        step = 0;
    }
};

/// Plain data without pointers, so `copy_from` makes a snapshot. A call that returns false ran out of memory.
class Pool {
public:
    Pool(ColumnSet columns, const Allocator& allocator);

    /// One for each instance of the effect, in the same order.
    Array<Run> runs;
    /// Scratch for a tick: how many are alive among each max_lanes slots.
    Array<std::uint8_t> living;

    /// Lengthens `run.used` by `count` slots, which the caller must fill. Any run may move. `expected` is a guess at
    /// how many the run will come to hold.
    [[nodiscard]] bool append(Run& run, std::size_t count, std::size_t expected, Target target);
    /// Removes the particles that were already dead `before` the latest tick.
    void compact(Run& run, Clock before, Target target);
    /// Adds a column, if the pool lacks it.
    [[nodiscard]] bool require(Column column);
    /// Leaves out the gaps between runs, and most of the slack in them, so the cost follows the number of particles.
    [[nodiscard]] bool copy_from(const Pool& other);
    /// Moves to a smaller store, if most of this one is idle. Particles that died in the latest tick are removed.
    void trim(Target target);

    const Layout& layout() const { return layout_; }
    /// Callers that only have a const Pool must not write through these.
    Columns columns_at(std::size_t slot) const {
        return {&layout_, const_cast<float*>(store_[0]) + slot, store_.capacity()};
    }
    std::size_t slots() const { return end_; }
    std::size_t capacity() const { return store_.capacity(); }
    /// The slots [first, end) that the next run to grow will be given. No run may own any of them.
    std::pair<std::size_t, std::size_t> gap() const { return {gap_first_, gap_end_}; }

private:
    bool grow(Run& run, std::size_t capacity);
    bool sort_runs();
    void find_widest_gap();
    void close_gaps();
    bool rebuild(Run& grown, std::size_t capacity, std::size_t total);
    void vacate(std::size_t first, std::size_t end);

    Layout layout_;
    ColumnStore store_;
    std::size_t end_ = 0;       // No run reaches past this.
    std::size_t gap_first_ = 0; // Slots before `end_` that no run owns. They are used before any past it.
    std::size_t gap_end_ = 0;
    Array<std::uint32_t> order_; // Scratch: the runs that have slots, by their place.
};

} // namespace motes::detail
