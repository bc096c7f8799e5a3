#include "sim/storage/pool.hpp"

#include "sim/storage/compaction.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace motes::detail {
namespace {

// A run's capacity in a copy of its pool. That of a steady run is not cut, so it need not grow again after a restore.
std::uint32_t packed_capacity(const Run& run) {
    const auto roomy = static_cast<std::uint32_t>(round_up(run.used + run.used / 3 + max_lanes, max_lanes));
    return run.used == 0 ? 0 : std::min(run.capacity, roomy);
}

std::size_t packed_slots(const Array<Run>& runs) {
    return std::accumulate(runs.begin(), runs.end(), std::size_t{0},
                           [](std::size_t sum, const Run& run) { return sum + packed_capacity(run); });
}

} // namespace

Pool::Pool(ColumnSet columns, const Allocator& allocator)
    : runs(allocator), living(allocator), store_(allocator), order_(allocator) {
    for (std::size_t i = 0; i < column_count; ++i) {
        if ((columns & set_of(static_cast<Column>(i))) != 0) {
            layout_.add(static_cast<Column>(i));
        }
    }
}

bool Pool::append(Run& run, std::size_t count, std::size_t expected, Target target) {
    if (run.used + count > run.capacity) {
        compact(run, run.step, target);
        // A run that is nearly full after a compaction would need another every tick, so it grows too; unless it is so
        // small that moving it out of its neighbours' span would cost more. A first burst may well be the only one, and
        // gets no slack.
        const std::size_t needed = run.used + count;
        const std::size_t roomy = run.capacity == 0 ? needed : needed + needed / 4;
        const bool is_tight = needed + (needed > 8 * max_lanes ? needed / 16 : 0) > run.capacity;
        if (is_tight && !grow(run, round_up(std::max(roomy, expected + expected / 8), max_lanes)) &&
            needed > run.capacity) {
            return false;
        }
    }
    assert(run.used + count <= run.capacity);
    run.used += static_cast<std::uint32_t>(count);
    return true;
}

void Pool::compact(Run& run, Clock before, Target target) {
    if (run.used == run.live) {
        return;
    }
    const std::size_t slots = round_up(run.used, max_lanes);
    const float age_offset = tick_fraction(run.schedule.clock()) - in_ticks(before);
    const Columns columns = columns_at(run.first);
    run.used = static_cast<std::uint32_t>(compact_run(target, columns, slots, age_offset));
    assert(run.live <= run.used);
    std::fill(columns[Column::life] + run.used, columns[Column::life] + slots, vacant);
}

bool Pool::require(Column column) {
    if (layout_.has(column)) {
        return true;
    }
    ColumnStore wider(store_.allocator());
    if (!wider.reset(layout_.size() + 1, store_.capacity())) {
        return false;
    }
    wider.copy(0, store_, 0, end_);
    std::fill_n(wider[layout_.size()], end_, blank_cell(column));
    store_ = std::move(wider);
    layout_.add(column);
    return true;
}

bool Pool::copy_from(const Pool& other) {
    const std::size_t slots = packed_slots(other.runs);
    const bool needs_no_store = slots == 0 && store_.count() == 0;
    const bool fits = needs_no_store || (store_.count() == other.layout_.size() && store_.capacity() >= slots);
    if (!runs.copy_from(other.runs) || (!fits && !store_.reset(other.layout_.size(), slots + slots / 4))) {
        return false;
    }
    layout_ = other.layout_;
    end_ = gap_first_ = gap_end_ = 0;
    // Neighbours are copied together.
    std::size_t from = 0;
    std::size_t length = 0;
    for (Run& run : runs) {
        run.capacity = packed_capacity(run);
        if (run.capacity > 0 && run.first != from + length) {
            store_.copy(end_ - length, other.store_, from, length);
            from = run.first;
            length = 0;
        }
        run.first = static_cast<std::uint32_t>(end_);
        end_ += run.capacity;
        length += run.capacity;
    }
    store_.copy(end_ - length, other.store_, from, length);
    return true;
}

void Pool::trim(Target target) {
    for (Run& run : runs) {
        compact(run, 0, target);
    }
    const std::size_t slots = packed_slots(runs);
    Pool smaller(0, store_.allocator());
    if (slots + slots / 2 + 2 * max_lanes < store_.capacity() && smaller.copy_from(*this)) {
        *this = std::move(smaller);
    }
}

// The last run grows where it is. Any other moves to the end and leaves a gap, as do finished instances. So the cost of
// growing is in proportion to the run, not to the pool. When the end is reached, the gaps are closed; unless one is
// wide, as it is where instances finish in about the order they began. Then that is used, and nothing need move.
bool Pool::grow(Run& run, std::size_t capacity) {
    assert(capacity % max_lanes == 0 && capacity >= run.used);
    const auto start = [&] {
        return gap_first_ + capacity <= gap_end_ ? gap_first_ : run.first + run.capacity == end_ ? run.first : end_;
    };
    if (start() + capacity > store_.capacity()) {
        const std::size_t held =
            std::accumulate(runs.begin(), runs.end(), std::size_t{0},
                            [](std::size_t sum, const Run& other) { return sum + other.capacity; });
        const bool is_worth_closing = held + capacity + held / 4 <= store_.capacity();
        if (!is_worth_closing || !sort_runs()) {
            return rebuild(run, capacity, held - run.capacity + capacity);
        }
        find_widest_gap();
        if (std::max(gap_end_ - gap_first_, store_.capacity() - end_) < capacity + held / 8) {
            close_gaps();
        }
    }
    const std::size_t first = start();
    gap_first_ += gap_first_ + capacity <= gap_end_ ? capacity : 0;
    store_.copy(first, store_, run.first, run.used);
    run.first = static_cast<std::uint32_t>(first);
    run.capacity = static_cast<std::uint32_t>(capacity);
    end_ = std::max(end_, first + capacity);
    vacate(first + run.used, first + capacity);
    return true;
}

bool Pool::sort_runs() {
    if (!order_.reserve(runs.size())) {
        return false;
    }
    order_.clear();
    for (std::uint32_t i = 0; i < runs.size(); ++i) {
        if (runs[i].capacity > 0) {
            order_.push_reserved(i);
        }
    }
    // Where a gap has been used, those played later come first.
    const auto lies_before = [&](std::uint32_t a, std::uint32_t b) { return runs[a].first < runs[b].first; };
    std::rotate(order_.begin(), std::min_element(order_.begin(), order_.end(), lies_before), order_.end());
    if (!std::is_sorted(order_.begin(), order_.end(), lies_before)) {
        std::sort(order_.begin(), order_.end(), lies_before);
    }
    return true;
}

// Also brings the end back to the last run.
void Pool::find_widest_gap() {
    end_ = gap_first_ = gap_end_ = 0;
    for (const std::uint32_t index : order_) {
        if (runs[index].first - end_ > gap_end_ - gap_first_) {
            gap_first_ = end_;
            gap_end_ = runs[index].first;
        }
        end_ = runs[index].first + runs[index].capacity;
    }
}

void Pool::close_gaps() {
    end_ = gap_first_ = gap_end_ = 0;
    for (std::size_t i = 0; i < order_.size();) {
        // Neighbours move together.
        const std::size_t from = runs[order_[i]].first;
        std::size_t length = 0;
        for (; i < order_.size() && runs[order_[i]].first == from + length; ++i) {
            runs[order_[i]].first = static_cast<std::uint32_t>(end_ + length);
            length += runs[order_[i]].capacity;
        }
        store_.copy(end_, store_, from, length);
        end_ += length;
    }
}

// Moves to a larger store, with the runs back in the order of their instances.
bool Pool::rebuild(Run& grown, std::size_t capacity, std::size_t total) {
    // Room for newcomers, in proportion to the other runs: a pool with one large run has none to spare.
    std::size_t largest = capacity;
    for (const Run& run : runs) {
        largest = std::max<std::size_t>(largest, run.capacity);
    }
    const std::uint64_t wanted = std::uint64_t{total} + (total - largest) / 2 + total / 16;
    ColumnStore old(store_.allocator());
    if (wanted > std::numeric_limits<std::int32_t>::max() || !old.reset(layout_.size(), wanted)) {
        return false;
    }
    std::swap(old, store_);
    grown.capacity = static_cast<std::uint32_t>(capacity);
    end_ = gap_first_ = gap_end_ = 0;
    for (Run& run : runs) {
        store_.copy(end_, old, run.first, run.used);
        run.first = static_cast<std::uint32_t>(end_);
        end_ += run.capacity;
        vacate(run.first + run.used, end_);
    }
    return true;
}

void Pool::vacate(std::size_t first, std::size_t end) {
    assert(first <= end && end <= store_.capacity());
    for (std::size_t i = 0; i < layout_.size(); ++i) {
        std::fill(store_[i] + first, store_[i] + end, blank_cell(layout_[i]));
    }
}

} // namespace motes::detail
