#include "base/heap.hpp"

namespace motes::detail {

Heap::Heap(const Allocator& source, std::size_t reserved) : source_(source), reserved_(reserved) {
    block_ = reserved > 0 ? allocate(source, reserved) : nullptr;
    if (block_ != nullptr && reserved >= cache_line) {
        gaps_ = new (block_) Gap{reserved / cache_line * cache_line, nullptr};
    }
}

Heap::~Heap() {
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

// From the end of the smallest gap that it fits, which keeps the large ones for the pools.
void* Heap::take_from_block(std::size_t size) {
    Gap** best = nullptr;
    for (Gap** link = &gaps_; *link != nullptr; link = &(*link)->next) {
        if ((*link)->size >= size && (best == nullptr || (*link)->size < (*best)->size)) {
            best = link;
        }
    }
    if (best == nullptr) {
        return nullptr;
    }
    Gap* const gap = *best;
    gap->size -= round_up(size, cache_line);
    *best = gap->size == 0 ? gap->next : gap;
    return reinterpret_cast<std::byte*>(gap) + gap->size;
}

void Heap::give_back(void* memory, std::size_t size) {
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
