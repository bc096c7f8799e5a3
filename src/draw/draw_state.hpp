// The inside of a DrawList.
#pragma once

#include "base/list_facts.hpp"
#include "base/pixel_shapes.hpp"
#include "base/point.hpp"
#include "base/tasks.hpp"
#include "compile/program.hpp"
#include "draw/marks.hpp"
#include "draw/ordered_instances.hpp"
#include "draw/ribbon_shapes.hpp"
#include "draw/sort_marks.hpp"
#include "sim/storage/blocks.hpp"

namespace motes::detail {

/// A span of one pool, and the marks that it makes.
struct DrawRange {
    int layer = 0;
    std::uint32_t effect = 0;
    std::uint32_t emitter = 0;
    std::uint32_t sequence = 0; ///< Its place in the order of effect, emitter, instance and birth.
    Span span = {};
    std::size_t particles = 0; ///< The slots of the span that are used.
    std::size_t room = 0;      ///< How many marks it may write.
    std::size_t first_mark = 0;
    std::size_t marks = 0;
};

/// Neighbouring ranges of one emitter in one layer, whose marks follow one another and make a batch.
struct BatchJob {
    std::span<DrawRange> ranges;
    std::size_t first_mark = 0;
    std::size_t slots = 0;   ///< The room of all its ranges.
    bool is_reduced = false; ///< Some of its marks show a level that the game's texture lacks.
};

struct DrawState {
    explicit DrawState(const Allocator& allocator)
        : batches(allocator), calls(allocator), programs(allocator), marks(allocator), extra{ColumnStore(allocator)},
          selected(allocator), ranges(allocator), jobs(allocator), chunks(allocator), shaper(allocator),
          sorter(allocator), ordered(allocator) {}

    Target target = Target::baseline;
    Vec2 origin = {};
    float zoom = 1;
    int width = 0;
    int height = 0;
    Vec2 camera = {};
    double time = 0;
    ListFacts facts = {};
    Cells visible = {}; ///< The world pixels in view, in the marks' coordinates.

    Array<Batch> batches;
    Array<DrawCall> calls;
    Array<std::shared_ptr<const Program>> programs; ///< Keeps the batches' palettes alive.
    ColumnStore marks;
    ExtraMarks extra;         ///< The copies of those that wrap, and the ribbons that have been reshaped.
    Array<RunRange> selected; ///< Of the effect that is being cut into ranges.
    Array<DrawRange> ranges;
    Array<BatchJob> jobs;
    ChunkRunner chunks;
    RibbonShaper shaper;
    MarkSorter sorter;
    OrderedInstances ordered;
};

} // namespace motes::detail
