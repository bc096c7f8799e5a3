// Sorting the particles of some runs into strands, each of which makes a ribbon. A strand's particles were born in
// order of age, so they are counted into place, not compared.
#pragma once

#include "draw/looks.hpp"

namespace motes::detail {

struct Strand {
    std::uint32_t key; ///< As Column::strand.
    std::uint32_t run;
    std::uint32_t count; ///< Of its particles that are shown.
    float youngest;      ///< The stored age of the latest of those.
};

/// A hash table of the indices of some strands. 0 is none.
struct StrandTable {
    int bits;
    std::uint32_t* entries;

    /// Where a strand is, or would go.
    std::uint32_t& find(const Strand* strands, std::uint32_t run, std::uint32_t key) const {
        std::uint32_t place = (key + run * mix_first) * mix_second >> (32 - bits);
        while (entries[place] != 0 && (strands[entries[place]].key != key || strands[entries[place]].run != run)) {
            place = (place + 1) & ((1U << bits) - 1);
        }
        return entries[place];
    }
};

/// Call `count`, `add_head` for each head, and then `arrange`. Slots are those of the pool.
class Strands {
public:
    /// The span has whole runs, and `particles` used slots.
    Strands(const Scene& scene, const Span& span, std::size_t particles, Carver& workspace);

    /// The most points that a span can have.
    static std::size_t most_points(const Emitter& emitter, const Span& span, std::size_t particles);

    void count();
    /// Does nothing if no particle of that strand is shown.
    void add_head(std::uint32_t run, std::uint32_t key, Vec2 position);
    /// Gives each particle its point. Returns how many points there are. One more, after those, takes the particles
    /// that are in no ribbon.
    std::size_t arrange();

    /// Those that make ribbons, in the order they are drawn.
    std::span<const std::uint32_t> order() const { return {order_, ordered_}; }
    const Strand& operator[](std::uint32_t index) const { return strands_[index]; }
    /// Its place among the points: its particles, then any head, then the seam if it is closed.
    const std::uint32_t* firsts() const { return firsts_; }
    /// Where it is being born, in the world, if it has a head.
    const std::optional<Vec2>& head(std::uint32_t index) const { return heads_[index]; }

    /// Ranks are counted from each strand's oldest.
    struct Member {
        std::uint32_t strand, rank;
    };
    /// From a slot that is used, to the end of its run.
    const Member* members(std::size_t slot) const { return members_ + (slot - span_.first); }

private:
    void count_run(std::uint32_t index);
    void order_run(std::uint32_t first, std::uint32_t end);
    void sort_by_age();

    const Scene& scene_;
    Span span_;
    StrandTable table_;
    Strand* strands_; // The first has the particles that are not shown.
    std::uint32_t* firsts_;
    std::optional<Vec2>* heads_;
    Member* members_; // For each slot.
    std::uint32_t* order_;
    std::uint32_t* spare_;
    std::uint32_t strand_count_ = 1;
    std::size_t ordered_ = 0;
    bool is_out_of_order_ = false;
};

} // namespace motes::detail
