// Particle storage. The instances of one emitter share a pool of columns, in which each owns a run.
#pragma once

#include "sim/storage/compaction.hpp"
#include "sim/storage/run_table.hpp"

namespace motes::detail {

enum class Repack : std::uint8_t {
    trim,        ///< Between ticks: all the dead go, and it moves to a smaller store if most of this one is idle.
    before_step, ///< The runs have begun a step that their particles are still to take. All the dead go.
    for_births,  ///< Those that died in the latest step stay, to be drawn between ticks.
    for_seek,    ///< The same, but a run that has incoming births is given room to double.
};

/// What a pool is lent for repacking.
struct RepackTools {
    Target target;
    float* scratch;           ///< As many as `floats_to_repack` asks for.
    bool may_allocate;        ///< If not, a pool that needs another store is left as it was.
    std::size_t incoming = 0; ///< The total of all the runs'.
};

/// The runs lie side by side in the order of their instances, with no regard to vectors. Every slot that none uses is
/// vacant, up to the next multiple of max_lanes past the end, so a kernel can sweep over many runs without looking.
///
/// It is plain data without pointers, so `copy_from` makes a snapshot. A call that returns false ran out of memory.
class Pool {
public:
    Pool(ColumnSet columns, const Allocator& allocator);

    RunTable runs;
    /// The slots without a live particle that each tick has swept since it was last repacked, but for slack.
    std::size_t wasted = 0;

    /// Gives a run room for its incoming births, if that moves nothing. Runs must be asked in order, and `seal` or
    /// `repack` must follow.
    [[nodiscard]] bool make_room(std::size_t index);
    void seal();
    /// Drops the dead, closes the gaps, and gives each run room for its incoming births and a few more.
    /// Repack::before_step needs no other store, and never fails.
    [[nodiscard]] bool repack(Repack why, const RepackTools& tools);
    std::size_t floats_to_repack(Repack why, std::size_t incoming = 0) const;

    /// Removes a run's particles. With `abandon`, it gives up its slots and its schedule too.
    void empty(std::size_t index);
    void abandon(std::size_t index);
    /// Must follow the removal of runs, all of which were abandoned.
    void find_end();

    /// Adds a column, if the pool lacks it.
    [[nodiscard]] bool require(Column column);
    [[nodiscard]] bool copy_from(const Pool& other) { return copy_from(other, other.layout_); }
    /// Those of the columns that the other lacks are left blank.
    [[nodiscard]] bool copy_from(const Pool& other, const Layout& layout);

    const Layout& layout() const { return layout_; }
    /// Callers that only have a const Pool must not write through these.
    Columns columns_at(std::size_t slot) const {
        return {&layout_, const_cast<float*>(store_[0]) + slot, store_.capacity()};
    }
    /// No run reaches past this.
    std::size_t slots() const { return end_; }
    std::size_t capacity() const { return store_.capacity(); }
    /// No run after this one has slots.
    std::size_t last_run() const { return last_run_; }

private:
    struct Plan;

    Plan carve_plan(Repack why, std::size_t incoming, Carver& scratch) const;
    void plan(Repack why, bool with_slack, Target target, Plan& made) const;
    void carry_out(const Plan& made, Target target, ColumnStore& to);
    bool fits(std::size_t slots) const;
    void blank(std::size_t first, std::size_t count);

    Layout layout_;
    ColumnStore store_;
    std::size_t end_ = 0;
    std::size_t last_run_ = 0;
    bool is_sealed_ = true;
};

} // namespace motes::detail
