// An array whose items keep their places as others come and go.
#pragma once

#include "base/memory.hpp"

#include <cstdint>

namespace motes::detail {

inline constexpr std::uint32_t no_slot = UINT32_MAX;

/// A slot that is given up keeps its item until it is taken again. A call that returns false ran out of memory.
template <class T>
class Slots {
public:
    explicit Slots(const Allocator& allocator) : items_(allocator), free_(allocator) {}

    /// Makes room for so many to be in use at once.
    [[nodiscard]] bool reserve(std::size_t count) { return items_.reserve(count) && free_.reserve(count); }

    /// There must be room.
    std::uint32_t add(T item) {
        if (free_.empty()) {
            items_.push_reserved(std::move(item));
            return static_cast<std::uint32_t>(items_.size() - 1);
        }
        const std::uint32_t slot = free_.back();
        free_.truncate(free_.size() - 1);
        items_[slot] = std::move(item);
        return slot;
    }

    void remove(std::uint32_t slot) { free_.push_reserved(slot); }

    void clear() {
        items_.clear();
        free_.clear();
    }

    [[nodiscard]] bool copy_from(const Slots& other) {
        return reserve(other.items_.size()) && items_.copy_from(other.items_) && free_.copy_from(other.free_);
    }

    /// For items that have arrays of their own, which are made from an allocator and have a `copy_from` too.
    [[nodiscard]] bool copy_each_from(const Slots& other) {
        bool has_room = reserve(other.items_.size()) && free_.copy_from(other.free_);
        items_.truncate(other.items_.size());
        for (std::size_t i = 0; has_room && i < other.items_.size(); ++i) {
            if (i == items_.size()) {
                items_.push_reserved(T(items_.allocator()));
            }
            has_room = items_[i].copy_from(other.items_[i]);
        }
        return has_room;
    }

    /// How many are in use, and the end of all the slots that ever were.
    std::size_t count() const { return items_.size() - free_.size(); }
    std::uint32_t end() const { return static_cast<std::uint32_t>(items_.size()); }
    const Allocator& allocator() const { return items_.allocator(); }
    T& operator[](std::uint32_t slot) { return items_[slot]; }
    const T& operator[](std::uint32_t slot) const { return items_[slot]; }

private:
    Array<T> items_;
    Array<std::uint32_t> free_;
};

} // namespace motes::detail
