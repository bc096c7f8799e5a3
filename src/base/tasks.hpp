// Running work through the game's parallel_for.
#pragma once

#include "base/memory.hpp"
#include "motes/host.hpp"

#include <algorithm>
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

/// Cuts work into chunks, and lends each a workspace: temporary floats, too many for the stack of a job system's fibre.
class ChunkRunner {
public:
    explicit ChunkRunner(const Allocator& allocator = {}) : cells_(allocator) {}

    /// Makes each workspace at least so large. Must have succeeded before `run` is called.
    [[nodiscard]] bool prepare(std::size_t floats) {
        // What is needed may creep up from frame to frame.
        const std::size_t roomy = std::max(floats, size_ + size_ / 4);
        return (floats <= size_ && count_ > 0) || grow(1, round_up(roomy + 1, cache_line / sizeof(float)));
    }

    /// Calls `work(neighbours, workspace)` for each chunk of the items, which hold `particles` in all.
    template <class Item, class Work>
    void run(const ParallelFor& parallel_for, Array<Item>& items, std::size_t particles, const Work& work) {
        const std::size_t wanted = parallel_for ? std::max<std::size_t>(particles / chunk_particles, 1) : 1;
        std::size_t chunks = std::min({items.size(), wanted, most_chunks, most_floats / (size_ + 1) + 1});
        if (chunks > count_ && !grow(chunks, size_)) {
            chunks = count_;
        }
        assert((items.empty() || chunks > 0) && "prepare has succeeded");
        if (chunks == 1) {
            work(std::span(items.begin(), items.end()), workspace());
            return;
        }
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
            work(std::span(boundary(chunk), boundary(chunk + 1)), &cells_[own * size_]);
            lent ^= std::uint32_t{1} << own;
        });
    }

    /// For work that must be done in order.
    float* workspace() { return cells_.data(); }
    std::size_t workspace_size() const { return size_; }

private:
    static_assert(most_chunks <= 32);
    // Work that needs a very large workspace is given fewer.
    static constexpr std::size_t most_floats = std::size_t{1} << 24U;

    // What they hold is not worth copying.
    bool grow(std::size_t count, std::size_t size) {
        Array<float> more(cells_.allocator());
        if (!more.reserve_exactly(count * size) || !more.resize(count * size)) {
            return false;
        }
        cells_ = std::move(more);
        count_ = count;
        size_ = size;
        return true;
    }

    Array<float> cells_;
    std::size_t count_ = 0;
    std::size_t size_ = 0;
};

} // namespace motes::detail
