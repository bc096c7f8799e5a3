// Running work through the game's parallel_for.
#pragma once

#include "base/memory.hpp"
#include "motes/host.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

namespace motes::detail {

/// About how many particles make a chunk: enough to repay handing it to another thread.
inline constexpr std::size_t chunk_particles = 8192;
inline constexpr std::size_t most_chunks = 32;

/// Calls `work(chunk)` for each chunk below `count`: through `parallel_for`, if there is one and there are several.
template <class Work>
void for_each_chunk(const ParallelFor& parallel_for, std::size_t count, const Work& work) {
    if (parallel_for && count > 1) {
        const auto call = [](std::size_t chunk, const void* context) { (*static_cast<const Work*>(context))(chunk); };
        parallel_for(count, Task{call, &work});
        return;
    }
    for (std::size_t chunk = 0; chunk < count; ++chunk) {
        work(chunk);
    }
}

/// Temporary memory for one chunk. It is too large for the stack of a job system's fibre.
using Workspace = std::array<float, 131072>;

/// Cuts work into chunks, and lends each a Workspace.
class ChunkRunner {
public:
    explicit ChunkRunner(const Allocator& allocator = {}) : workspaces_(allocator) {}

    /// Must have succeeded before `run` is called.
    [[nodiscard]] bool prepare() {
        return !workspaces_.empty() || (workspaces_.reserve_exactly(1) && workspaces_.resize(1));
    }

    /// Calls `work(neighbours, workspace)` for each chunk of the items, which hold `particles` in all.
    template <class Item, class Work>
    void run(const ParallelFor& parallel_for, Array<Item>& items, std::size_t particles, const Work& work) {
        const std::size_t wanted = parallel_for ? std::max<std::size_t>(particles / chunk_particles, 1) : 1;
        std::size_t chunks = std::min({items.size(), wanted, most_chunks});
        if (chunks > workspaces_.size() && !grow(chunks)) {
            chunks = workspaces_.size();
        }
        assert((items.empty() || chunks > 0) && "prepare has succeeded");
        std::atomic<std::uint32_t> lent = 0;
        for_each_chunk(parallel_for, chunks, [&](std::size_t chunk) {
            const auto boundary = [&](std::size_t n) {
                return items.begin() + n * std::uint64_t{items.size()} / chunks;
            };
            // The first that is free, so that only as many are touched as there are threads, and stay in cache.
            std::uint32_t others = lent;
            while (!lent.compare_exchange_weak(others, others | (others + 1))) {
            }
            const auto own = static_cast<std::size_t>(std::countr_one(others));
            work(std::span(boundary(chunk), boundary(chunk + 1)), workspaces_[own]);
            lent ^= std::uint32_t{1} << own;
        });
    }

    /// For work that must be done in order.
    Workspace& workspace() { return workspaces_[0]; }

private:
    static_assert(most_chunks <= 32);

    // What they hold is not worth copying.
    bool grow(std::size_t count) {
        Array<Workspace> more(workspaces_.allocator());
        if (!more.reserve_exactly(count) || !more.resize(count)) {
            return false;
        }
        workspaces_ = std::move(more);
        return true;
    }

    Array<Workspace> workspaces_;
};

} // namespace motes::detail
