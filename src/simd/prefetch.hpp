// Fetching memory ahead of its use. A game's other work empties the caches between frames, and a frame reads thousands
// of short arrays, too short for the processor to foresee. Asked for together, their lines arrive together.
#pragma once

#include "base/memory.hpp"

#include <atomic>
#include <hwy/cache_control.h>

namespace motes::detail {

inline constexpr bool has_prefetch = HWY_ARCH_WASM == 0;

template <class Item>
void prefetch_items(const Item* first, std::size_t count) {
    if (!has_prefetch || count == 0) {
        return;
    }
    const auto* const bytes = reinterpret_cast<const char*>(first);
    const std::size_t size = count * sizeof(Item);
    for (std::size_t offset = 0; offset < size; offset += cache_line) {
        hwy::Prefetch(bytes + offset);
    }
    hwy::Prefetch(bytes + size - 1); // The first need not start a line.
    // GCC takes a function that only prefetches to do nothing, and drops the calls to it.
    std::atomic_signal_fence(std::memory_order_acquire);
}

/// No more than the caches would keep until it is used.
template <class Items>
void prefetch_front(const Items& items) {
    constexpr std::size_t most_bytes = 8192;
    prefetch_items(items.data(), std::min(items.size(), most_bytes / sizeof(*items.data())));
}

} // namespace motes::detail
