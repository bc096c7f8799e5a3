#include "sim/emission/child_queue.hpp"

#include <numeric>
#include <tuple>

namespace motes::detail {

// A stable counting sort, for keys that lie close together.
template <class KeyOf>
bool ChildQueue::sort_by(const KeyOf& key_of) {
    const auto key = [&](std::uint32_t index) -> std::uint32_t { return key_of(due(index)); };
    std::uint32_t low = key(order_[0]);
    std::uint32_t high = low;
    bool is_sorted = true;
    for (const std::uint32_t index : order_) {
        is_sorted &= key(index) >= high;
        low = std::min(low, key(index));
        high = std::max(high, key(index));
    }
    if (is_sorted) {
        return true;
    }
    if (!counts_.resize(high - low + 2)) {
        return false;
    }
    std::fill(counts_.begin(), counts_.end(), 0);
    for (const std::uint32_t index : order_) {
        counts_[key(index) - low + 1] += 1;
    }
    std::partial_sum(counts_.begin(), counts_.end(), counts_.begin());
    for (const std::uint32_t index : order_) {
        spare_[counts_[key(index) - low]++] = index;
    }
    std::swap(order_, spare_);
    return true;
}

// The children along a path all start with the step, so most runs are in order already.
void ChildQueue::sort_each_run() {
    for (std::uint32_t* first = order_.begin(); first != order_.end();) {
        const ChildEmission& leader = due(*first);
        std::uint32_t* end = first + 1;
        bool is_sorted = true;
        for (; end != order_.end(); ++end) {
            const ChildEmission& other = due(*end);
            if (other.run != leader.run || other.emitter != leader.emitter || other.effect != leader.effect) {
                break;
            }
            is_sorted &= due(end[-1]).start <= other.start;
        }
        if (!is_sorted) {
            std::sort(first, end, [&](std::uint32_t a, std::uint32_t b) {
                return std::pair(due(a).start, a) < std::pair(due(b).start, b);
            });
        }
        first = end;
    }
}

bool ChildQueue::begin_round(WorldStats& stats) {
    const Array<ChildEmission>& all = rounds_[next_];
    next_ = 1 - next_;
    rounds_[next_].clear();
    values_[next_].clear();
    if (!all.empty() && order_.resize(all.size()) && spare_.resize(all.size())) {
        std::iota(order_.begin(), order_.end(), 0);
        if (sort_by([](const ChildEmission& it) { return it.run; }) &&
            sort_by([](const ChildEmission& it) { return it.emitter; }) &&
            sort_by([](const ChildEmission& it) { return it.effect; })) {
            sort_each_run();
            return true;
        }
    }
    for (const ChildEmission& children : all) {
        stats.dropped_births += children.count;
    }
    rounds_[1 - next_].clear();
    values_[1 - next_].clear();
    next_ = 0;
    return false;
}

} // namespace motes::detail
