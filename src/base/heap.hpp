// A World's memory: counted, and taken either from the game's allocator as it is needed or from one reserved block.
#pragma once

#include "base/memory.hpp"

namespace motes::detail {

/// It must outlive all that it has given out, and serves one thread at a time.
class Heap {
public:
    /// If `reserved` is not 0, that is all that `source` is ever asked for.
    Heap(const Allocator& source, std::size_t reserved);
    Heap(const Heap&) = delete;
    ~Heap();

    Allocator allocator();

    bool lacks_its_block() const { return reserved_ > 0 && block_ == nullptr; }
    std::size_t bytes() const { return bytes_; }
    std::size_t peak_bytes() const { return peak_bytes_; }
    /// How many requests have failed.
    std::size_t failures() const { return failures_; }
    /// Whether any has since this was last asked.
    bool take_shortage() { return std::exchange(failures_seen_, failures_) != failures_; }

private:
    // The start of a free stretch of the block. They are listed in order of address, and no two touch.
    struct Gap {
        std::size_t size;
        Gap* next;
    };

    void* take(std::size_t size);
    void* take_from_block(std::size_t size);
    void give_back(void* memory, std::size_t size);

    Allocator source_;
    std::size_t reserved_;
    void* block_ = nullptr;
    Gap* gaps_ = nullptr;
    std::size_t bytes_ = 0;
    std::size_t peak_bytes_ = 0;
    std::size_t failures_ = 0;
    std::size_t failures_seen_ = 0;
};

} // namespace motes::detail
