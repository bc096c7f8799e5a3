#include "sim/world/instance_index.hpp"

#include "base/hash.hpp"

#include <bit>

namespace motes::detail {

void InstanceIndex::add(int key) {
    if (count_ == 0) {
        lowest_ = highest_ = key;
    }
    admit(key);
    count_ += 1;
    if (!is_listed()) {
        return;
    }
    if (!entries_.push_back({key})) {
        entries_.clear();
    } else if (count_ > buckets_.size()) {
        make_buckets();
    } else {
        link(static_cast<std::uint32_t>(count_ - 1));
    }
}

void InstanceIndex::change(std::size_t instance, int key) {
    assert(instance < count_);
    admit(key);
    if (is_listed()) {
        unlink(static_cast<std::uint32_t>(instance));
        entries_[instance].key = key;
        link(static_cast<std::uint32_t>(instance));
    }
}

void InstanceIndex::clear() {
    entries_.clear();
    buckets_.clear();
    count_ = 0;
}

bool InstanceIndex::copy_from(const InstanceIndex& other) {
    count_ = other.count_;
    lowest_ = other.lowest_;
    highest_ = other.highest_;
    return entries_.copy_from(other.entries_) && buckets_.copy_from(other.buckets_);
}

bool InstanceIndex::find(std::int64_t low, std::int64_t high, Array<RunRange>& found) const {
    found.clear();
    if (!may_have(low, high)) {
        return true;
    }
    low = std::max<std::int64_t>(low, lowest_);
    high = std::min<std::int64_t>(high, highest_);
    const bool wants_all = low == lowest_ && high == highest_;
    if (!is_listed() || wants_all || high - low >= static_cast<std::int64_t>(count_)) {
        return false;
    }
    // To find an instance and sort it into place costs about as much as to pass over eight.
    const std::size_t most = count_ / 8;
    for (std::int64_t key = low; key <= high; ++key) {
        for (std::uint32_t at = buckets_[bucket_of(static_cast<int>(key))]; at != none; at = entries_[at].next) {
            if (entries_[at].key == key && (found.size() == most || !found.push_back({at, at + 1U}))) {
                return false;
            }
        }
    }
    std::sort(found.begin(), found.end(), [](const RunRange& a, const RunRange& b) { return a.first < b.first; });
    // Neighbours are joined, so that they can be swept together.
    std::size_t kept = 0;
    for (const RunRange one : found) {
        if (kept > 0 && found[kept - 1].end == one.first) {
            found[kept - 1].end = one.end;
        } else {
            found[kept++] = one;
        }
    }
    found.truncate(kept);
    return true;
}

bool InstanceIndex::leads_to(std::size_t instance, int key) const {
    if (!is_listed()) {
        return may_have(key, key);
    }
    const Entry& entry = entries_[instance];
    const bool is_linked = entry.previous == none ? buckets_[bucket_of(key)] == instance
                                                  : entries_[entry.previous].next == instance &&
                                                        bucket_of(entries_[entry.previous].key) == bucket_of(key);
    return may_have(key, key) && entry.key == key && is_linked;
}

std::size_t InstanceIndex::bucket_of(int key) const {
    return mix(static_cast<std::uint32_t>(key)) & (buckets_.size() - 1);
}

// The instances are listed when a key first differs from the rest.
void InstanceIndex::admit(int key) {
    if (lowest_ == highest_ && key != lowest_ && entries_.resize(count_)) {
        std::fill(entries_.begin(), entries_.end(), Entry{lowest_});
        make_buckets();
    }
    lowest_ = std::min(lowest_, key);
    highest_ = std::max(highest_, key);
}

void InstanceIndex::make_buckets() {
    if (!buckets_.resize(std::bit_ceil(count_))) {
        entries_.clear();
        return;
    }
    std::fill(buckets_.begin(), buckets_.end(), none);
    for (std::uint32_t instance = 0; instance < count_; ++instance) {
        link(instance);
    }
}

void InstanceIndex::link(std::uint32_t instance) {
    Entry& entry = entries_[instance];
    entry.previous = none;
    entry.next = std::exchange(buckets_[bucket_of(entry.key)], instance);
    if (entry.next != none) {
        entries_[entry.next].previous = instance;
    }
}

void InstanceIndex::unlink(std::uint32_t instance) {
    const Entry& entry = entries_[instance];
    (entry.previous != none ? entries_[entry.previous].next : buckets_[bucket_of(entry.key)]) = entry.next;
    if (entry.next != none) {
        entries_[entry.next].previous = entry.previous;
    }
}

} // namespace motes::detail
