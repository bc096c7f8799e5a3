#include "sim/storage/pool.hpp"

namespace motes::detail {
namespace {

// Kernels read and write whole vectors, and so go past the end.
constexpr std::size_t margin = 2 * max_lanes;

// Room for the births of the next few ticks, so that a pool of streams need not be repacked in each.
std::size_t slack_for(const Run& run, std::size_t kept, Repack why) {
    if (why == Repack::for_seek && run.incoming > 0) {
        return kept + 4 * std::size_t{run.incoming};
    }
    const std::size_t most = kept / 8 + 3 * max_lanes;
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

Pool::Pool(ColumnSet columns, const Allocator& allocator)
    : runs(allocator), schedules(allocator), layout_(columns), store_(allocator) {}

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

// Returns the new end, or SIZE_MAX if memory runs out.
std::size_t Pool::plan(Repack why, bool with_slack, Target target, RepackScratch& scratch) const {
    std::size_t last = runs.size();
    while (last > 0 && runs[last - 1].used == 0 && runs[last - 1].incoming == 0) {
        --last;
    }
    if (!scratch.placements.resize(last)) {
        return SIZE_MAX;
    }
    const Columns columns = columns_at(0);
    std::size_t end = 0;
    scratch.moves.clear();
    scratch.is_in_place = true;
    for (std::size_t index = 0; index < last; ++index) {
        const Run& run = runs[index];
        const auto slack = [&](std::size_t kept) {
            const bool has_all_the_rest = index + 1 == last;
            return with_slack ? slack_for(run, has_all_the_rest ? 0 : kept, has_all_the_rest ? Repack::for_births : why)
                              : 0;
        };
        if (!scratch.moves.reserve(scratch.moves.size() + (run.used + slack(run.used)) / max_lanes + 3)) {
            return SIZE_MAX;
        }
        scratch.is_in_place &= run.used == 0 || end == 0 || end + max_lanes <= run.first;
        Move* move = scratch.moves.end();
        const float age_offset = why == Repack::trim          ? run.fraction
                                 : why == Repack::before_step ? run.start_fraction
                                                              : run.fraction - run.ticks;
        const std::size_t kept =
            run.used > 0 ? plan_compaction(target, columns, run.first, run.used, age_offset, end, move) : 0;
        const std::size_t capacity = kept + run.incoming + slack(kept);
        for (std::size_t slot = end + kept + run.incoming; slot < end + capacity; slot += max_lanes) {
            *move++ = {0, static_cast<std::uint32_t>(slot), 0};
        }
        static_cast<void>(scratch.moves.resize(static_cast<std::size_t>(move - scratch.moves.data())));
        scratch.placements[index] = {static_cast<std::uint32_t>(end), static_cast<std::uint32_t>(capacity),
                                     static_cast<std::uint32_t>(kept)};
        end += capacity;
    }
    return end;
}

bool Pool::repack(Repack why, Target target, RepackScratch& scratch) {
    seal();
    std::size_t end = plan(why, true, target, scratch);
    if (end == SIZE_MAX) {
        return false;
    }
    // One that is nearly full afterwards would need repacking in every tick.
    const bool is_tight = why != Repack::trim && end > 0 && !fits(end + end / 8);
    const bool is_idle = why == Repack::trim && with_room_to_grow(end) + 2 * margin < store_.capacity();
    ColumnStore other(store_.allocator());
    bool moves_house = (is_tight || is_idle) && (end == 0 || make_store(other, layout_, with_room_to_grow(end)));
    if (!moves_house && end > 0 && !fits(end)) {
        end = plan(why, false, target, scratch);
        moves_house = end != SIZE_MAX && !fits(end);
        if (end == SIZE_MAX || (moves_house && !make_store(other, layout_, end))) {
            return false;
        }
    }
    for (const Column column : layout_.columns()) {
        if (end > 0 && (record_columns & set_of(column)) == 0) {
            const float* const from = store_[layout_.place_of(column)];
            if (!moves_house && !scratch.is_in_place) {
                layout_.take_spare(column);
            }
            replay_moves(target, {scratch.moves.data(), scratch.moves.size()}, from,
                         (moves_house ? other : store_)[layout_.place_of(column)], blank_cell(column));
        }
    }
    if (moves_house) {
        store_ = std::move(other);
    }
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const auto place = index < scratch.placements.size() ? scratch.placements[index] : RepackScratch::Placement{};
        runs[index].first = place.first;
        runs[index].capacity = place.capacity;
        runs[index].used = place.used;
    }
    find_end();
    assert(end_ == end);
    wasted = 0;
    is_sealed_ = end == 0;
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

bool Pool::copy_from(const Pool& other) {
    const bool needs_no_store = other.end_ == 0 && store_.count() == 0;
    const bool has_room = needs_no_store || (store_.count() == other.layout_.places() && fits(other.end_));
    if (!runs.copy_from(other.runs) || !schedules.copy_from(other.schedules) ||
        (!has_room && !make_store(store_, other.layout_, with_room_to_grow(other.end_)))) {
        return false;
    }
    layout_ = other.layout_;
    end_ = other.end_;
    last_run_ = other.last_run_;
    wasted = other.wasted;
    for (const Column column : layout_.columns()) {
        if (const std::size_t place = layout_.place_of(column); end_ > 0 && (record_columns & set_of(column)) == 0) {
            std::copy_n(other.store_[place], round_up(end_, max_lanes), store_[place]);
        }
    }
    return true;
}

} // namespace motes::detail
