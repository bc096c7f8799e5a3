// Containers that take their memory from the game's allocator, and report failure instead of throwing.
#pragma once

#include "motes/host.hpp"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <limits>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

namespace motes::detail {

inline constexpr std::size_t cache_line = 64;

/// Aligned to a cache line. Null on failure.
void* allocate(const Allocator& allocator, std::size_t size);
void release(const Allocator& allocator, void* memory, std::size_t size);

constexpr std::size_t round_up(std::size_t value, std::size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/// A growable array. A call that returns false ran out of memory and changed nothing.
template <class T>
class Array {
public:
    explicit Array(const Allocator& allocator = {}) : allocator_(allocator) {}
    Array(Array&& other) noexcept { swap(other); }
    Array& operator=(Array&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Array() {
        clear();
        release(allocator_, items_, capacity_ * sizeof(T));
    }

    /// Makes room for `count` items, and no more than that.
    [[nodiscard]] bool reserve_exactly(std::size_t count) {
        if (count <= capacity_) {
            return true;
        }
        if (count > std::numeric_limits<std::size_t>::max() / sizeof(T)) {
            return false;
        }
        auto* const items = static_cast<T*>(allocate(allocator_, count * sizeof(T)));
        if (items == nullptr) {
            return false;
        }
        std::uninitialized_move(begin(), end(), items);
        std::destroy(begin(), end());
        release(allocator_, items_, capacity_ * sizeof(T));
        items_ = items;
        capacity_ = count;
        return true;
    }

    [[nodiscard]] bool reserve(std::size_t count) {
        return count <= capacity_ || reserve_exactly(std::max(count, capacity_ + capacity_ / 2 + 4));
    }

    /// For plain data. New items are left uninitialised.
    [[nodiscard]] bool resize(std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (!reserve(count)) {
            return false;
        }
        size_ = count;
        return true;
    }

    [[nodiscard]] bool push_back(T item) {
        if (!reserve(size_ + 1)) {
            return false;
        }
        push_reserved(std::move(item));
        return true;
    }

    /// There must be room.
    void push_reserved(T item) {
        assert(size_ < capacity_);
        new (items_ + size_++) T(std::move(item));
    }

    [[nodiscard]] bool copy_from(const Array& other) {
        if (!reserve(other.size_)) {
            return false;
        }
        clear();
        std::uninitialized_copy(other.begin(), other.end(), items_);
        size_ = other.size_;
        return true;
    }

    void truncate(std::size_t count) {
        if (count < size_) {
            std::destroy(items_ + count, end());
            size_ = count;
        }
    }

    template <class Predicate>
    void erase_if(Predicate predicate) {
        truncate(static_cast<std::size_t>(std::remove_if(begin(), end(), predicate) - begin()));
    }

    void clear() { truncate(0); }
    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }
    std::size_t capacity() const { return capacity_; }
    const Allocator& allocator() const { return allocator_; }
    T* data() { return items_; }
    const T* data() const { return items_; }
    T* begin() { return items_; }
    T* end() { return items_ + size_; }
    const T* begin() const { return items_; }
    const T* end() const { return items_ + size_; }
    T& back() {
        assert(size_ > 0);
        return items_[size_ - 1];
    }
    T& operator[](std::size_t index) {
        assert(index < size_);
        return items_[index];
    }
    const T& operator[](std::size_t index) const {
        assert(index < size_);
        return items_[index];
    }

private:
    void swap(Array& other) noexcept {
        std::swap(allocator_, other.allocator_);
        std::swap(items_, other.items_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    Allocator allocator_;
    T* items_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

/// Cuts arrays of plain data from a workspace, one after another. Given none, it only counts how large one must be.
class Carver {
public:
    explicit Carver(float* workspace = nullptr) : workspace_(workspace) {}

    template <class T>
    T* take(std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T>);
        const std::size_t first =
            std::exchange(floats_, floats_ + round_up(count * sizeof(T), cache_line) / sizeof(float));
        return workspace_ != nullptr ? reinterpret_cast<T*>(workspace_ + first) : nullptr;
    }

    std::size_t floats() const { return floats_; }

private:
    float* workspace_;
    std::size_t floats_ = 0;
};

/// Columns of four-byte cells in one allocation. Cells that hold integers are only ever copied as bytes.
class ColumnStore {
public:
    explicit ColumnStore(const Allocator& allocator = {}) : cells_(allocator) {}

    /// Makes `count` columns of at least `capacity` cells, and discards what they held.
    [[nodiscard]] bool reset(std::size_t count, std::size_t capacity);
    /// Copies cells from each column of `source`, which may be this store, to the same column here.
    void copy(std::size_t to, const ColumnStore& source, std::size_t from, std::size_t cells);

    std::size_t count() const { return count_; }
    std::size_t capacity() const { return capacity_; }
    const Allocator& allocator() const { return cells_.allocator(); }
    float* operator[](std::size_t column) { return cells_.data() + column * capacity_; }
    const float* operator[](std::size_t column) const { return cells_.data() + column * capacity_; }

private:
    Array<float> cells_;
    std::size_t count_ = 0;
    std::size_t capacity_ = 0;
};

} // namespace motes::detail
