#include "sim/storage/run_table.hpp"

namespace motes::detail {

void RunTable::move(std::size_t from, std::size_t to) {
    assert(runs_[to].schedule == no_schedule);
    runs_[to] = runs_[from];
    if (const std::uint32_t place = std::exchange(runs_[from].schedule, no_schedule); place != no_schedule) {
        schedules_[place].run = static_cast<std::uint32_t>(to);
    }
}

void RunTable::start_schedule(std::size_t index, const ScheduleInputs& inputs) {
    Run& run = runs_[index];
    assert(run.schedule == no_schedule);
    run.schedule = static_cast<std::uint32_t>(schedules_.size());
    run.quiet_until = 0;
    schedules_.push_reserved({{}, static_cast<std::uint32_t>(index)});
    schedules_.back().schedule.start(inputs);
}

void RunTable::refresh_schedule(Run& run, const ScheduleInputs& inputs) {
    if (Schedule* const schedule = schedule_of(run)) {
        schedule->pass_to(run.clock);
        schedule->refresh(inputs);
        run.quiet_until = 0;
    }
}

void RunTable::drop_schedule(Run& run) {
    run.quiet_until = never;
    const std::uint32_t place = std::exchange(run.schedule, no_schedule);
    if (place == no_schedule) {
        return;
    }
    run.spent_start = schedules_[place].schedule.cycle_start();
    run.spent_ids = schedules_[place].schedule.ids_given();
    if (place + 1 < schedules_.size()) {
        schedules_[place] = schedules_.back();
        runs_[schedules_[place].run].schedule = place;
    }
    schedules_.truncate(schedules_.size() - 1);
}

bool RunTable::schedules_match_runs() const {
    std::size_t matches = 0;
    for (std::size_t index = 0; index < runs_.size(); ++index) {
        const std::uint32_t place = runs_[index].schedule;
        if (place != no_schedule && (place >= schedules_.size() || schedules_[place].run != index)) {
            return false;
        }
        matches += place != no_schedule ? 1 : 0;
    }
    return matches == schedules_.size();
}

} // namespace motes::detail
