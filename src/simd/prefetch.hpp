// Fetching memory ahead of its use. A game's other work empties the caches between frames, and a frame reads thousands
// of short arrays, too short for the processor to foresee. Asked for together, their lines arrive together.
#pragma once

#include "base/memory.hpp"

#include <hwy/cache_control.h>

namespace motes::detail {

inline constexpr bool has_prefetch = HWY_ARCH_WASM == 0;

template <class Item>
void prefetch_items(const Item* first, std::size_t count) {
    const auto* const bytes = reinterpret_cast<const char*>(first);
    for (std::size_t offset = 0; has_prefetch && offset < count * sizeof(Item); offset += cache_line) {
        hwy::Prefetch(bytes + offset);
    }
}

/// No more than the caches would keep until it is used.
template <class Items>
void prefetch_front(const Items& items) {
    constexpr std::size_t most_bytes = 8192;
    prefetch_items(items.data(), std::min(items.size(), most_bytes / sizeof(*items.data())));
}

} // namespace motes::detail
