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

    /// Calls `work(neighbours, workspace)` for each chunk of the items. `cost_of(item)` is about how many particles
    /// could be moved in the time that it takes.
    template <class Item, class CostOf, class Work>
    void run(const ParallelFor& parallel_for, Array<Item>& items, const CostOf& cost_of, const Work& work) {
        std::uint64_t total = 0;
        for (const Item& item : parallel_for ? std::span(items.begin(), items.end()) : std::span<Item>()) {
            total += cost_of(item);
        }
        const auto wanted =
            static_cast<std::size_t>(std::clamp<std::uint64_t>(total / chunk_particles, 1, most_chunks));
        std::size_t chunks = std::min({items.size(), wanted, most_floats / (size_ + 1) + 1});
        if (chunks > count_ && !grow(chunks, size_)) {
            chunks = count_;
        }
        assert((items.empty() || chunks > 0) && "prepare has succeeded");
        if (chunks <= 1) {
            work(std::span(items.begin(), items.end()), workspace());
            return;
        }
        std::array<Chunk<Item>, most_chunks> cut;
        // Starting on an item takes time too. That evens the chunks, but adds none, since each needs a workspace.
        constexpr std::uint64_t cost_of_a_start = 512;
        const auto full_cost_of = [&](const Item& item) { return cost_of(item) + cost_of_a_start; };
        const std::size_t count =
            cut_evenly(items, full_cost_of, total + items.size() * cost_of_a_start, std::span(cut).first(chunks));
        std::atomic<std::uint32_t> lent = 0;
        for_each_chunk(parallel_for, count, [&](std::size_t chunk) {
            // The first that is free, so that only as many are touched as there are threads, and stay in cache.
            std::uint32_t others = lent;
            while (!lent.compare_exchange_weak(others, others | (others + 1))) {
            }
            const auto own = static_cast<std::size_t>(std::countr_one(others));
            work(cut[chunk].items, &cells_[own * size_]);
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

    template <class Item>
    struct Chunk {
        std::span<Item> items;
        std::uint64_t cost = 0;
    };

    // Returns how many chunks it made. The dearest come first, so that no thread starts on one as the others finish.
    template <class Item, class CostOf>
    static std::size_t cut_evenly(Array<Item>& items, const CostOf& cost_of, std::uint64_t total,
                                  std::span<Chunk<Item>> chunks) {
        std::size_t count = 0;
        for (Item* end = items.begin(); end != items.end(); ++count) {
            Item* const first = end;
            const bool is_last = count + 1 == chunks.size();
            std::uint64_t cost = 0;
            do {
                cost += cost_of(*end++);
            } while (end != items.end() && (is_last || cost + cost_of(*end) / 2 < total / (chunks.size() - count)));
            total -= cost;
            std::size_t place = count;
            for (; place > 0 && chunks[place - 1].cost < cost; --place) {
                chunks[place] = chunks[place - 1];
            }
            chunks[place] = {{first, end}, cost};
        }
        return count;
    }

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
