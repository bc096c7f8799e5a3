// Finds the instances of one effect by a key, such as their layer or group, without visiting the others.
#pragma once

#include "base/memory.hpp"
#include "sim/storage/run.hpp"

namespace motes::detail {

/// It is only a short cut. While all the keys are the same, or if memory runs out, it keeps just their range.
class InstanceIndex {
public:
    explicit InstanceIndex(const Allocator& allocator) : entries_(allocator), buckets_(allocator) {}

    /// The key of the next instance.
    void add(int key);
    void change(std::size_t instance, int key);
    void clear();
    [[nodiscard]] bool copy_from(const InstanceIndex& other);

    /// False only if no key is from `low` to `high`.
    bool may_have(std::int64_t low, std::int64_t high) const { return low <= highest_ && high >= lowest_; }
    /// Lists the instances whose keys are from `low` to `high`, in order. Returns false, with a list that means
    /// nothing, where it is about as quick to look at them all.
    [[nodiscard]] bool find(std::int64_t low, std::int64_t high, Array<RunRange>& found) const;
    /// For checks: whether it leads to that instance by that key.
    bool leads_to(std::size_t instance, int key) const;
    std::size_t size() const { return count_; }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    // Those of one bucket are a list.
    struct Entry {
        int key;
        std::uint32_t previous = none;
        std::uint32_t next = none;
    };

    bool is_listed() const { return !entries_.empty(); }
    std::size_t bucket_of(int key) const;
    void admit(int key);
    void make_buckets();
    void link(std::uint32_t instance);
    void unlink(std::uint32_t instance);

    Array<Entry> entries_;         // One for each instance, or none.
    Array<std::uint32_t> buckets_; // The first entry of each. Their number is a power of two.
    std::size_t count_ = 0;
    int lowest_ = 0; // Of all the keys since it was last empty.
    int highest_ = 0;
};

} // namespace motes::detail
