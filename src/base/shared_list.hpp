// A list that several threads can add to.
#pragma once

#include "base/memory.hpp"

#include <atomic>
#include <optional>

namespace motes::detail {

/// Of plain data. The order of what is added depends on the threads, so no result may follow from it. Only the calling
/// thread may use the game's allocator, so a list that is shared must be given room for the worst case beforehand.
template <class T>
class SharedList {
public:
    /// One that is not shared grows as it needs to.
    SharedList(const Allocator& allocator, bool is_shared) : room_(allocator), is_shared_(is_shared) {}

    /// Makes room for so many more, if there is the memory. Not while others are adding.
    void expect(std::size_t more) {
        if (const std::size_t wanted = size() + more; wanted > room_.size()) {
            static_cast<void>(room_.resize(wanted));
        }
    }

    /// Adds so many neighbours, for the caller to fill in, and returns the place of the first; or nothing if there is
    /// no room.
    std::optional<std::size_t> add(std::size_t count) {
        if (!is_shared_) {
            expect(count);
        }
        for (std::size_t first = size(); first + count <= room_.size();) {
            if (size_.compare_exchange_weak(first, first + count, std::memory_order_relaxed)) {
                return first;
            }
        }
        refusals_ += 1;
        return std::nullopt;
    }

    void clear() {
        size_.store(0, std::memory_order_relaxed);
        refusals_.store(0, std::memory_order_relaxed);
    }
    std::size_t size() const { return size_.load(std::memory_order_relaxed); }
    /// How often `add` has failed since the list was cleared.
    std::size_t refusals() const { return refusals_.load(std::memory_order_relaxed); }
    T& operator[](std::size_t index) { return room_[index]; }

private:
    Array<T> room_;
    bool is_shared_;
    std::atomic<std::size_t> size_ = 0;
    std::atomic<std::size_t> refusals_ = 0;
};

} // namespace motes::detail
