// Running work through the game's parallel_for.
#pragma once

#include "base/memory.hpp"
#include "motes/host.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace motes::detail {

/// About how many particles make a chunk: enough to repay handing it to another thread.
inline constexpr std::size_t chunk_particles = 8192;

/// Temporary memory for one chunk. It is too large for the stack of a job system's fibre.
using Workspace = std::array<float, 131072>;

/// Cuts work into chunks, and keeps a Workspace for each.
class ChunkRunner {
public:
    explicit ChunkRunner(const Allocator& allocator = {}) : workspaces_(allocator) {}

    /// Must have succeeded before `run` is called.
    [[nodiscard]] bool prepare() {
        return !workspaces_.empty() || (workspaces_.reserve_exactly(1) && workspaces_.resize(1));
    }

    /// Calls `work(item, workspace)` for each item, in chunks of neighbouring items. They hold `particles` in all.
    template <class Item, class Work>
    void run(const ParallelFor& parallel_for, Array<Item>& items, std::size_t particles, const Work& work) {
        std::size_t chunks =
            parallel_for ? std::min({items.size(), (particles + chunk_particles - 1) / chunk_particles, most_chunks})
                         : 1;
        if (chunks > workspaces_.size() && !workspaces_.resize(chunks)) {
            chunks = workspaces_.size();
        }
        const auto run_chunk = [&](std::size_t chunk) {
            const auto boundary = [&](std::size_t n) {
                return items.begin() + n * std::uint64_t{items.size()} / chunks;
            };
            std::for_each(boundary(chunk), boundary(chunk + 1), [&](Item& item) { work(item, workspaces_[chunk]); });
        };
        const auto call = [](std::size_t chunk, const void* context) {
            (*static_cast<const decltype(run_chunk)*>(context))(chunk);
        };
        if (chunks > 1) {
            parallel_for(chunks, Task{call, &run_chunk});
        } else if (chunks == 1 && !items.empty()) {
            run_chunk(0);
        }
    }

    /// For work that must be done in order.
    Workspace& workspace() { return workspaces_[0]; }

private:
    static constexpr std::size_t most_chunks = 32;

    Array<Workspace> workspaces_;
};

} // namespace motes::detail
