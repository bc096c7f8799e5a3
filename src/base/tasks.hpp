// Running work through the game's parallel_for.
#pragma once

#include "motes/host.hpp"

#include <algorithm>
#include <cstddef>
#include <span>

namespace motes::detail {

/// About how many particles make a chunk: enough to repay handing it to another thread.
inline constexpr std::size_t chunk_particles = 8192;

/// Calls `work(item)` for each item, in chunks of neighbouring items that hold `particles` in all.
template <class Item, class Work>
void run_in_chunks(const ParallelFor& parallel_for, std::span<Item> items, std::size_t particles, const Work& work) {
    const std::size_t chunks = std::min(items.size(), (particles + chunk_particles - 1) / chunk_particles);
    if (!parallel_for || chunks <= 1) {
        std::for_each(items.begin(), items.end(), work);
        return;
    }
    const auto run_chunk = [&](std::size_t chunk) {
        const auto boundary = [&](std::size_t n) { return items.data() + n * std::uint64_t{items.size()} / chunks; };
        std::for_each(boundary(chunk), boundary(chunk + 1), work);
    };
    const auto call = [](std::size_t chunk, const void* context) {
        (*static_cast<const decltype(run_chunk)*>(context))(chunk);
    };
    parallel_for(chunks, Task{call, &run_chunk});
}

} // namespace motes::detail
