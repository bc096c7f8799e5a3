// The runs of a pool, and their schedules.
#pragma once

#include "base/memory.hpp"
#include "sim/emission/schedule.hpp"
#include "sim/storage/run.hpp"

namespace motes::detail {

/// A run for each instance of the effect, in the same order. Most of a game's runs are bursts that have fired, so only
/// those that may still emit keep a schedule. A call that returns false ran out of memory.
class RunTable {
public:
    struct Entry {
        Schedule schedule;
        std::uint32_t run = 0;
    };

    explicit RunTable(const Allocator& allocator) : runs_(allocator), schedules_(allocator) {}

    Run& operator[](std::size_t index) { return runs_[index]; }
    const Run& operator[](std::size_t index) const { return runs_[index]; }
    Run* data() { return runs_.data(); }
    const Run* data() const { return runs_.data(); }
    const Run* begin() const { return runs_.begin(); }
    const Run* end() const { return runs_.end(); }
    std::size_t size() const { return runs_.size(); }
    bool empty() const { return runs_.empty(); }

    [[nodiscard]] bool reserve(std::size_t count) { return runs_.reserve(count); }
    [[nodiscard]] bool reserve_schedules(std::size_t more) { return schedules_.reserve(schedules_.size() + more); }
    /// Adds an empty run, with no schedule. There must be room.
    void add() { runs_.push_reserved({}); }
    /// The run at `to` must have no schedule. Afterwards, the one at `from` has none.
    void move(std::size_t from, std::size_t to);
    /// Those that go must have no schedules.
    void truncate(std::size_t count) { runs_.truncate(count); }
    [[nodiscard]] bool copy_from(const RunTable& other) {
        return runs_.copy_from(other.runs_) && schedules_.copy_from(other.schedules_);
    }

    /// In no order.
    const Array<Entry>& schedules() const { return schedules_; }
    /// Null if the run has none. Its clock may be behind the run's.
    Schedule* schedule_of(const Run& run) {
        return run.schedule != no_schedule ? &schedules_[run.schedule].schedule : nullptr;
    }
    const Schedule* schedule_of(const Run& run) const {
        return run.schedule != no_schedule ? &schedules_[run.schedule].schedule : nullptr;
    }
    /// The run must have none, and there must be room.
    void start_schedule(std::size_t index, const ScheduleInputs& inputs);
    /// Call when a parameter has changed. This and the next do nothing to a run that has none.
    void refresh_schedule(Run& run, const ScheduleInputs& inputs);
    void drop_schedule(Run& run);

    /// For checking: each schedule belongs to the one run that leads to it.
    bool schedules_match_runs() const;

private:
    Array<Run> runs_;
    Array<Entry> schedules_;
};

} // namespace motes::detail
