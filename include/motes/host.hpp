// What a game can lend to a World: its memory and its threads.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

namespace motes {

/// Set both functions or neither.
struct Allocator {
    /// Returns `size` bytes at a multiple of `alignment`, or null.
    void* (*allocate)(std::size_t size, std::size_t alignment, void* context) = nullptr;
    void (*release)(void* memory, std::size_t size, void* context) = nullptr;
    void* context = nullptr;

    bool operator==(const Allocator&) const = default;
};

/// Work that has been cut into numbered chunks.
struct Task {
    void (*run)(std::size_t chunk, const void* context) = nullptr;
    const void* context = nullptr;

    void operator()(std::size_t chunk) const { run(chunk, context); }
};

/// Must call `task(chunk)` once for each chunk in [0, count), in any order and on any threads, and return when all
/// have finished. The order never changes a result.
using ParallelFor = std::function<void(std::size_t count, Task task)>;

/// The instruction sets that this build can use on this machine, best first. All give the same results.
std::vector<std::string_view> simd_names();

} // namespace motes
