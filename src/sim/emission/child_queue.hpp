// The children that events have asked for. They are spawned in rounds, since each can ask for more.
#pragma once

#include "base/memory.hpp"
#include "sim/emission/spawn_request.hpp"

namespace motes::detail {

class ChildQueue {
public:
    explicit ChildQueue(const Allocator& allocator)
        : rounds_{Array<ChildEmission>(allocator), Array<ChildEmission>(allocator)}, values_{Array<float>(allocator),
                                                                                             Array<float>(allocator)},
          order_(allocator), spare_(allocator), counts_(allocator) {}

    /// For the next round. Returns false if memory runs out.
    [[nodiscard]] bool push(const ChildEmission& children) { return rounds_[next_].push_back(children); }
    /// For those that are to be pushed: their parent's values, in the order of their variables.
    Array<float>& next_values() { return values_[next_]; }
    bool is_empty() const { return rounds_[next_].empty(); }

    /// Makes those that have been pushed due. Returns false if there are none, or if there is no memory to sort them,
    /// in which case they are counted as dropped.
    bool begin_round(WorldStats& stats);
    /// The indices of those that are due: by effect, emitter, run and start, and then as they were pushed.
    std::span<const std::uint32_t> order() const { return {order_.data(), order_.size()}; }
    const ChildEmission& due(std::uint32_t index) const { return rounds_[1 - next_][index]; }
    const float* values_of(const ChildEmission& children) const {
        return values_[1 - next_].data() + children.first_value;
    }

private:
    template <class KeyOf>
    bool sort_by(const KeyOf& key_of);
    void sort_each_run();

    std::array<Array<ChildEmission>, 2> rounds_; // The first round of every tick has the first, and is the largest.
    std::array<Array<float>, 2> values_;
    std::size_t next_ = 0;
    Array<std::uint32_t> order_, spare_, counts_;
};

} // namespace motes::detail
