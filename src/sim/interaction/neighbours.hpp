// Finding each particle's neighbours, by sorting all into the cells of a grid.
#pragma once

#include "base/memory.hpp"
#include "simd/target.hpp"

#include <cstdint>
#include <optional>

namespace motes::detail {

/// Too far from any particle to be felt, but near enough that its distance can be squared.
inline constexpr float nowhere = 1e12F;

/// Particles that are sought where they will be after `lead` times their velocities. Each column is padded.
struct Courses {
    const float* x;
    const float* y;
    float* vx;
    float* vy;
    std::size_t count;
    float lead;
};

/// Cells are a radius high and half a radius wide, and lie row after row. So the neighbours of a particle are in three
/// stretches of five cells. Where a table of all the cells would be too large, those that are far apart share an entry.
struct CellGrid {
    float radius = 0;
    std::uint32_t pitch = 0;  ///< From one row to the next.
    std::uint32_t origin = 0; ///< The number of the first cell.
    std::uint32_t mask = 0;
    std::uint32_t cells = 0;
    const std::uint32_t* starts = nullptr; ///< The first particle of each cell, and then their count.
};

/// A list has the same length for each particle, which bounds the work. It holds where the neighbours' Records are, in
/// bytes, and is filled up with the place of the blank one.
struct NeighbourLists {
    static constexpr std::size_t length = 20;
    /// A list is written with no test for its end, and then cut. So those of a group of particles have room to spare.
    static constexpr std::size_t columns = length + 6;
    static constexpr std::size_t most_particles = std::size_t{1} << 27U;

    std::uint32_t* entries = nullptr;
    std::uint8_t* counts = nullptr;

    std::uint32_t* of(std::size_t particle) const {
        return entries + particle / max_lanes * max_lanes * columns + particle % max_lanes * length;
    }
};

struct NeighbourSearch {
    CellGrid grid;
    const float* x; ///< From `look_ahead`.
    const float* y;
    std::size_t count;
    NeighbourLists lists;
};

/// Gives each its place in the order of the cells; those in one cell keep their order. It first makes any velocity that
/// is no number 0, and caps the rest. Nothing if memory runs out.
std::optional<CellGrid> sort_by_cell(Target target, const Courses& courses, float radius, Array<std::uint32_t>& cells,
                                     std::uint32_t* places);

void look_ahead(Target target, const Courses& courses, float* x, float* y);

/// For the sorted particles from `first` to `end`, which are multiples of max_lanes. One that has too many neighbours
/// gets an even sample of them.
void list_neighbours(Target target, const NeighbourSearch& search, std::size_t first, std::size_t end);

} // namespace motes::detail
