#include "draw/ordered_instances.hpp"

#include "sim/world/world_state.hpp"

#include <numeric>

namespace motes::detail {
namespace {

void narrow_batch(Batch& batch, std::size_t first, std::size_t count) {
    const auto narrow = [=](auto&... columns) {
        ((columns = columns.empty() ? columns : columns.subspan(first, count)), ...);
    };
    narrow(batch.x, batch.y, batch.tail_x, batch.tail_y, batch.extent, batch.detail, batch.color, batch.frame);
    std::apply(narrow, batch.values);
}

} // namespace

bool OrderedInstances::choose(const WorldState& world, std::span<const Instance> instances) {
    entries_.clear();
    if (!entries_.reserve(instances.size())) {
        return false;
    }
    for (const Instance instance : instances) {
        if (const Address* const address = world.sim.find(instance)) {
            entries_.push_reserved({address->effect, address->index, static_cast<std::uint32_t>(entries_.size())});
        }
    }
    ranks_ = entries_.size();
    std::sort(entries_.begin(), entries_.end());
    const auto is_same = [](const Entry& a, const Entry& b) { return a.effect == b.effect && a.index == b.index; };
    return entries_.resize(
        static_cast<std::size_t>(std::unique(entries_.begin(), entries_.end(), is_same) - entries_.begin()));
}

float OrderedInstances::rank_of(std::uint32_t effect, std::size_t index) const {
    const Entry* const found =
        std::lower_bound(entries_.begin(), entries_.end(), Entry{effect, static_cast<std::uint32_t>(index)});
    assert(found != entries_.end() && found->effect == effect && found->index == index);
    return static_cast<float>(found->rank);
}

bool OrderedInstances::arrange(Array<Batch>& batches, std::span<const float* const> ranks) {
    parts_.clear();
    if (!starts_.resize(ranks_ + 1)) {
        return false;
    }
    std::fill(starts_.begin(), starts_.end(), 0);
    for (std::uint32_t b = 0; b < batches.size(); ++b) {
        const auto size = static_cast<std::uint32_t>(batches[b].size());
        const float* const column = ranks[b];
        for (std::uint32_t first = 0, end = 0; first < size; first = end) {
            const float rank = column != nullptr ? column[first] : batches[b].ground;
            // The marks of one instance are together.
            const auto is_its = [rank](float other) { return other == rank; };
            end = column != nullptr
                      ? static_cast<std::uint32_t>(std::partition_point(column + first, column + size, is_its) - column)
                      : size;
            if (!parts_.push_back({b, first, end - first, static_cast<std::uint32_t>(rank)})) {
                return false;
            }
            starts_[parts_.back().rank + 1] += 1;
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    if (!sorted_.resize(parts_.size()) || !arranged_.reserve(parts_.size())) {
        return false;
    }
    for (const Part& part : parts_) {
        sorted_[starts_[part.rank]++] = part;
    }
    for (const Part& part : sorted_) {
        arranged_.push_reserved(batches[part.batch]);
        arranged_.back().ground = FLT_MAX;
        narrow_batch(arranged_.back(), part.first, part.count);
    }
    std::swap(batches, arranged_);
    arranged_.clear();
    return true;
}

} // namespace motes::detail
