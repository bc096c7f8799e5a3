#include "base/heap.hpp"

#include <cassert>

namespace motes::detail {

Heap::Heap(const Allocator& source, std::size_t reserved) : source_(source), reserved_(reserved) {
    block_ = reserved > 0 ? allocate(source, reserved) : nullptr;
    if (block_ != nullptr && reserved >= cache_line) {
        gaps_ = new (block_) Gap{reserved / cache_line * cache_line, nullptr};
    }
}

Heap::~Heap() {
    assert(bytes_ == 0 && "everything that it gave out has come back");
    release(source_, block_, reserved_);
}

Allocator Heap::allocator() {
    return {
        [](std::size_t size, std::size_t /*alignment*/, void* heap) { return static_cast<Heap*>(heap)->take(size); },
        [](void* memory, std::size_t size, void* heap) { static_cast<Heap*>(heap)->give_back(memory, size); }, this};
}

void* Heap::take(std::size_t size) {
    void* const memory = reserved_ == 0 ? allocate(source_, size) : take_from_block(size);
    if (memory == nullptr) {
        failures_ += 1;
    } else {
        bytes_ += size;
        peak_bytes_ = std::max(peak_bytes_, bytes_);
    }
    return memory;
}

// Small arrays gather at the top of the block and large ones at the bottom. The small last longest, and would otherwise
// cut up the room that the pools need.
void* Heap::take_from_block(std::size_t size) {
    const bool is_small = size < 65536;
    Gap** found = nullptr;
    for (Gap** link = &gaps_; *link != nullptr && (is_small || found == nullptr); link = &(*link)->next) {
        found = (*link)->size >= size ? link : found;
    }
    if (found == nullptr) {
        return nullptr;
    }
    auto* const start = reinterpret_cast<std::byte*>(*found);
    const std::size_t taken = round_up(size, cache_line);
    const Gap rest = {(*found)->size - taken, (*found)->next};
    *found = rest.size == 0 ? rest.next : new (is_small ? start : start + taken) Gap(rest);
    return is_small ? start + rest.size : start;
}

void Heap::give_back(void* memory, std::size_t size) {
    assert(size <= bytes_);
    bytes_ -= size;
    if (reserved_ == 0) {
        release(source_, memory, size);
        return;
    }
    Gap* before = nullptr;
    Gap** link = &gaps_;
    for (; *link != nullptr && *link < memory; link = &(*link)->next) {
        before = *link;
    }
    *link = new (memory) Gap{round_up(size, cache_line), *link};
    for (Gap* const gap : {*link, before}) {
        if (gap != nullptr &&
            reinterpret_cast<std::byte*>(gap) + gap->size == reinterpret_cast<std::byte*>(gap->next)) {
            *gap = {gap->size + gap->next->size, gap->next->next};
        }
    }
}

} // namespace motes::detail
