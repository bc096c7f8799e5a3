// An allocator that counts how often a World, a list and a mesh ask for memory.
#pragma once

#include <motes/host.hpp>

#include <new>

namespace motes::bench {

struct Tally {
    std::size_t calls = 0;

    Allocator allocator() {
        return {[](std::size_t size, std::size_t, void* context) {
                    static_cast<Tally*>(context)->calls += 1;
                    return ::operator new(size, alignment, std::nothrow);
                },
                [](void* memory, std::size_t, void*) { ::operator delete(memory, alignment); }, this};
    }

    static constexpr std::align_val_t alignment{64};
};

} // namespace motes::bench
