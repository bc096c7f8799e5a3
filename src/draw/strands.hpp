// Sorting the particles of some runs into strands, each of which makes a ribbon. A strand's particles were born in
// order of age, so they are counted into place, not compared.
#pragma once

#include "draw/looks.hpp"

namespace motes::detail {

struct Strand {
    std::uint64_t name;  ///< Its run, above its Column::strand.
    std::uint32_t count; ///< Of its particles that are shown.
    float youngest;      ///< The stored age of the latest of those.
    std::uint32_t first; ///< Its place among the points: its particles, then any head, then the seam if it is closed.
    bool has_head;
    bool is_out_of_order;
    Vec2 head; ///< Where it is being born, in the world.

    std::uint32_t run() const { return static_cast<std::uint32_t>(name >> 32U); }
    std::uint32_t key() const { return static_cast<std::uint32_t>(name); }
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
    /// Ranks are counted from each strand's oldest.
    struct Member {
        std::uint32_t strand, rank;
    };
    /// From the given slot on.
    const Member* members(std::size_t slot) const { return members_ + (slot - span_.first); }

private:
    std::uint32_t& entry_for(std::uint64_t name) const;
    void order_run(std::uint32_t first, std::uint32_t end);
    void sort_by_age();

    const Scene& scene_;
    Span span_;
    int table_bits_;
    std::uint32_t* table_; // The index of a strand, or 0. Strand 0 has the particles that are not shown.
    Strand* strands_;
    Member* members_; // For each slot.
    std::uint32_t* order_;
    std::uint32_t* spare_;
    std::uint32_t strand_count_ = 1;
    std::size_t ordered_ = 0;
};

} // namespace motes::detail
