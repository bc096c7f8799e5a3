#include "sim/storage/pool.hpp"

namespace motes::detail {
namespace {

// Kernels read and write whole vectors, and so go past the end.
constexpr std::size_t margin = 2 * max_lanes;

constexpr std::size_t slack_of_any_run = 3 * max_lanes;

// Room for the births of the next few ticks, so that a pool of streams need not be repacked in each.
std::size_t slack_for(const Run& run, std::size_t kept, Repack why) {
    if (why == Repack::for_seek && run.incoming > 0) {
        return kept + 4 * std::size_t{run.incoming};
    }
    const std::size_t most = kept / 8 + slack_of_any_run;
    return std::min<std::size_t>(run.demand / 16 + (run.quiet_until != never && run.demand > 0 ? 1 : 0), most);
}

// A small pool's size swings further, and a spare slot of it costs little.
std::size_t with_room_to_grow(std::size_t slots) {
    return slots + slots / 5 + std::min<std::size_t>(slots / 2, 128);
}

bool make_store(ColumnStore& store, const Layout& layout, std::size_t slots) {
    return slots < std::numeric_limits<std::int32_t>::max() && store.reset(layout.places(), slots + margin);
}

} // namespace

Pool::Pool(ColumnSet columns, const Allocator& allocator) : runs(allocator), layout_(columns), store_(allocator) {}

bool Pool::fits(std::size_t slots) const {
    return slots + margin <= store_.capacity();
}

bool Pool::make_room(std::size_t index) {
    Run& run = runs[index];
    const std::size_t needed = std::size_t{run.used} + run.incoming;
    if (needed <= run.capacity) {
        return true;
    }
    const std::size_t first = run.capacity > 0 ? run.first : end_;
    const std::size_t slack = slack_for(run, 0, Repack::for_births);
    if (index < last_run_ || first + run.capacity != end_ || !fits(first + needed + slack)) {
        return false;
    }
    run.first = static_cast<std::uint32_t>(first);
    run.capacity = static_cast<std::uint32_t>(needed + slack);
    // Were the births dropped after all, their slots would have to be vacant.
    std::fill_n(columns_at(end_)[Column::life], first + needed - end_, vacant);
    blank(first + needed, slack);
    end_ = first + run.capacity;
    last_run_ = index;
    is_sealed_ = false;
    return true;
}

void Pool::seal() {
    if (!std::exchange(is_sealed_, true)) {
        blank(end_, max_lanes);
    }
}

void Pool::blank(std::size_t first, std::size_t count) {
    for (const Column column : count > 0 ? layout_.columns() : std::span<const Column>()) {
        std::fill_n(store_[layout_.place_of(column)] + first, count, blank_cell(column));
    }
}

struct Pool::Plan {
    struct Placement {
        std::uint32_t first, capacity, used;
    };

    Placement* placements; // One for each run.
    float* column;         // Room for a copy of one.
    Move* moves;
    std::size_t most_moves;
    std::size_t move_count = 0;
    std::size_t end = 0;     // Of the runs, afterwards.
    bool is_in_place = true; // No move writes where a later one reads.
};

// The moves come last, since most of their room is never touched.
Pool::Plan Pool::carve_plan(Repack why, std::size_t incoming, Carver& scratch) const {
    const std::size_t slack = why == Repack::for_seek ? end_ + 4 * incoming : end_ / 8;
    const std::size_t moves = (end_ + slack) / max_lanes + runs.size() * (slack_of_any_run / max_lanes + 2) + 1;
    return {scratch.take<Plan::Placement>(runs.size()), scratch.take<float>(runs.size() > 1 ? end_ + max_lanes : 0),
            scratch.take<Move>(moves), moves};
}

std::size_t Pool::floats_to_repack(Repack why, std::size_t incoming) const {
    Carver counter;
    carve_plan(why, incoming, counter);
    return counter.floats();
}

void Pool::plan(Repack why, bool with_slack, Target target, Plan& made) const {
    std::size_t last = runs.size();
    while (last > 0 && runs[last - 1].used == 0 && runs[last - 1].incoming == 0) {
        made.placements[--last] = {};
    }
    const Columns columns = columns_at(0);
    std::size_t end = 0;
    Move* move = made.moves;
    made.is_in_place = true;
    for (std::size_t index = 0; index < last; ++index) {
        const Run& run = runs[index];
        made.is_in_place &= run.used == 0 || end == 0 || end + max_lanes <= run.first;
        const float age_offset = why == Repack::trim          ? run.fraction
                                 : why == Repack::before_step ? run.start_fraction
                                                              : run.fraction - run.ticks;
        const std::size_t kept =
            run.used > 0 ? plan_compaction(target, columns, run.first, run.used, age_offset, end, move) : 0;
        const bool has_all_the_rest = index + 1 == last;
        const std::size_t slack = !with_slack        ? 0
                                  : has_all_the_rest ? slack_for(run, 0, Repack::for_births)
                                                     : slack_for(run, kept, why);
        const std::size_t capacity = kept + run.incoming + slack;
        for (std::size_t slot = end + kept + run.incoming; slot < end + capacity; slot += max_lanes) {
            *move++ = {0, static_cast<std::uint32_t>(slot), 0};
        }
        made.placements[index] = {static_cast<std::uint32_t>(end), static_cast<std::uint32_t>(capacity),
                                  static_cast<std::uint32_t>(kept)};
        end += capacity;
    }
    made.end = end;
    made.move_count = static_cast<std::size_t>(move - made.moves);
    assert(made.move_count < made.most_moves);
}

void Pool::carry_out(const Plan& made, Target target, ColumnStore& to) {
    for (const Column column : layout_.columns()) {
        if (made.end > 0 && !record_columns.has(column)) {
            const float* from = store_[layout_.place_of(column)];
            if (&to == &store_ && !made.is_in_place) {
                std::copy_n(std::exchange(from, made.column), end_ + max_lanes, made.column);
            }
            replay_moves(target, {made.moves, made.move_count}, from, to[layout_.place_of(column)], blank_cell(column));
        }
    }
    for (std::size_t index = 0; index < runs.size(); ++index) {
        runs[index].first = made.placements[index].first;
        runs[index].capacity = made.placements[index].capacity;
        runs[index].used = made.placements[index].used;
    }
}

bool Pool::repack(Repack why, const RepackTools& tools) {
    seal();
    Carver scratch(tools.scratch);
    Plan made = carve_plan(why, tools.incoming, scratch);
    plan(why, true, tools.target, made);
    // One that is nearly full afterwards would need repacking in every tick.
    const bool is_for_births = why == Repack::for_births || why == Repack::for_seek;
    const bool is_tight = is_for_births && made.end > 0 && !fits(made.end + made.end / 8);
    const bool is_idle = why == Repack::trim && with_room_to_grow(made.end) + 2 * margin < store_.capacity();
    if ((is_tight || is_idle) && !tools.may_allocate) {
        return false;
    }
    ColumnStore other(store_.allocator());
    bool moves_house =
        (is_tight || is_idle) && (made.end == 0 || make_store(other, layout_, with_room_to_grow(made.end)));
    if (!moves_house && made.end > 0 && !fits(made.end)) {
        plan(why, false, tools.target, made);
        moves_house = !fits(made.end);
        if (moves_house && !make_store(other, layout_, made.end)) {
            return false;
        }
    }
    carry_out(made, tools.target, moves_house ? other : store_);
    if (moves_house) {
        store_ = std::move(other);
    }
    find_end();
    assert(end_ == made.end);
    wasted = 0;
    is_sealed_ = end_ == 0;
    seal();
    return true;
}

void Pool::empty(std::size_t index) {
    Run& run = runs[index];
    if (run.used > 0) {
        std::fill_n(columns_at(run.first)[Column::life], run.used, vacant);
    }
    run.used = run.live = 0;
}

void Pool::abandon(std::size_t index) {
    empty(index);
    runs[index].capacity = runs[index].demand = 0;
    runs.drop_schedule(runs[index]);
}

void Pool::find_end() {
    last_run_ = runs.size();
    while (last_run_ > 0 && runs[--last_run_].capacity == 0) {
    }
    end_ = runs.empty() || runs[last_run_].capacity == 0 ? 0 : runs[last_run_].first + runs[last_run_].capacity;
}

bool Pool::require(Column column) {
    if (layout_.has(column)) {
        return true;
    }
    if (store_.capacity() > 0) {
        ColumnStore wider(store_.allocator());
        if (!wider.reset(layout_.places() + 1, store_.capacity())) {
            return false;
        }
        wider.copy(0, store_, 0, round_up(end_, max_lanes));
        std::fill_n(wider[layout_.places()], round_up(end_, max_lanes), blank_cell(column));
        store_ = std::move(wider);
    }
    layout_.add(column);
    return true;
}

bool Pool::copy_from(const Pool& other, const Layout& layout) {
    const bool needs_no_store = other.end_ == 0 && store_.count() == 0;
    const bool has_room = needs_no_store || (store_.count() == layout.places() && fits(other.end_));
    if (!runs.copy_from(other.runs) || (!has_room && !make_store(store_, layout, with_room_to_grow(other.end_)))) {
        return false;
    }
    layout_ = layout;
    end_ = other.end_;
    last_run_ = other.last_run_;
    wasted = other.wasted;
    for (const Column column : layout_.columns()) {
        if (end_ == 0 || record_columns.has(column)) {
            continue;
        }
        float* const cells = store_[layout_.place_of(column)];
        if (other.layout_.has(column)) {
            std::copy_n(other.store_[other.layout_.place_of(column)], round_up(end_, max_lanes), cells);
        } else {
            std::fill_n(cells, round_up(end_, max_lanes), blank_cell(column));
        }
    }
    return true;
}

} // namespace motes::detail
