#include "base/memory.hpp"

#include <cassert>
#include <cstring>

namespace motes::detail {

void* allocate(const Allocator& allocator, std::size_t size) {
    if (allocator.allocate != nullptr) {
        return allocator.allocate(size, cache_line, allocator.context);
    }
    return ::operator new(size, std::align_val_t(cache_line), std::nothrow);
}

void release(const Allocator& allocator, void* memory, std::size_t size) {
    if (memory == nullptr) {
        return;
    }
    if (allocator.release != nullptr) {
        allocator.release(memory, size, allocator.context);
    } else {
        ::operator delete(memory, std::align_val_t(cache_line));
    }
}

bool ColumnStore::reset(std::size_t count, std::size_t capacity) {
    // An odd number of cache lines to a column keeps the columns from competing for one cache set.
    constexpr std::size_t line = cache_line / sizeof(float);
    capacity = round_up(capacity, line) | line;
    if (count > 0 && capacity > std::numeric_limits<std::size_t>::max() / count) {
        return false;
    }
    const std::size_t old_size = cells_.size();
    cells_.clear(); // So that growing copies nothing.
    if (!cells_.reserve_exactly(count * capacity) || !cells_.resize(count * capacity)) {
        static_cast<void>(cells_.resize(old_size));
        return false;
    }
    count_ = count;
    capacity_ = capacity;
    return true;
}

void ColumnStore::copy(std::size_t to, const ColumnStore& source, std::size_t from, std::size_t cells) {
    if (cells == 0 || (&source == this && to == from)) {
        return;
    }
    assert(to + cells <= capacity_ && from + cells <= source.capacity_);
    for (std::size_t column = 0; column < std::min(count_, source.count_); ++column) {
        std::memmove((*this)[column] + to, source[column] + from, cells * sizeof(float));
    }
}

} // namespace motes::detail
