#include "sim/collision/contacts.hpp"
#include "sim/collision/narrow_phase.hpp"
#include "sim/collision/tile_grid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collision/broad_phase.cpp"
#include <hwy/foreach_target.h>

#include "sim/collision/broad_phase-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// With more colliders than this around a block, the tree finds each particle's own faster than a pass for each would.
constexpr std::size_t most_passes = 32 * lane_count;

// Covers the skin far from the origin, and the rounding of the tests below.
constexpr float slack_per_pixel = 16 * skin_per_pixel;

// From pixels to cells, along one axis of a grid.
class GridAxis {
public:
    GridAxis(double origin, double tile, int count)
        : origin_(to_float(origin)), per_pixel_(to_float(1 / tile)),
          slack_(to_float(std::abs(origin) * slack_per_pixel)), count_(count) {}

    // The first and last cells that each box touches among `limits`. The first is past the last if it touches none.
    HWY_INLINE Pair cells_of(V center, V half, CellRange limits) const {
        const V at = (center - splat(origin_)) * splat(per_pixel_);
        const V reach = (half + splat(slack_)) * splat(std::abs(per_pixel_));
        return {max(hn::Floor(at - reach), splat(static_cast<float>(limits.first))),
                min(hn::Floor(at + reach), splat(static_cast<float>(limits.last)))};
    }

    // With one to spare on each side.
    CellRange cells_about(double low, double high) const {
        const auto [from, to] = std::minmax({(low - origin_) * per_pixel_, (high - origin_) * per_pixel_});
        const double spare = 1 + slack_ * std::abs(per_pixel_);
        return {static_cast<int>(std::clamp(from - spare, 0.0, 1.0 * count_)),
                static_cast<int>(std::clamp(to + spare + 1, 0.0, 1.0 * count_)) - 1};
    }

private:
    float origin_;
    float per_pixel_;
    float slack_;
    int count_;
};

HWY_NOINLINE void mark_one_by_one(const TileGrid& grid, Mask which, const Pair& columns, const Pair& rows,
                                  float* marks) {
    std::array<std::array<float, lane_count>, 5> lanes;
    store(lanes[0].data(), hn::IfThenElseZero(which, splat(1)));
    PairColumn{lanes[1].data(), lanes[2].data()}.set(0, columns);
    PairColumn{lanes[3].data(), lanes[4].data()}.set(0, rows);
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const auto cell = [&](std::size_t kind) { return static_cast<int>(lanes[kind][lane]); };
        if (lanes[0][lane] > 0 && is_near_tiles(grid, {cell(1), cell(2)}, {cell(3), cell(4)})) {
            marks[lane] = 1;
        }
    }
}

// The box around each particle's step, in the world, as its centre and half its size. A dead one's is inside out.
class SweptBoxes {
public:
    SweptBoxes(const Step& step, const ContactInputs& inputs)
        : block_(step.block), center_{take(), take()}, half_{take(), take()}, is_near_(take()) {
        const EmitterSpace& space = step.context.space;
        const auto in_world = [&](Column x) {
            return plus(block_, transform(block_, space.to_world, block_.pair(x)), {space.origin.x, space.origin.y});
        };
        const Operand floors =
            block_.emitter.has(Column::floor) ? plus(block_, block_.column(Column::floor), space.origin.y) : no_floor;
        Pair low = {splat(HUGE_VALF), splat(HUGE_VALF)};
        Pair high = {splat(-HUGE_VALF), splat(-HUGE_VALF)};
        const auto measure = [&low, &high, centers = centers(), halves = halves(), marks = is_near_.column()](
                                 std::size_t i, V x0, V y0, V x1, V y1, V radius, V start_age, V contact, V floor_y) {
            const Pair center = Pair{x0 + x1, y0 + y1} * splat(0.5F);
            const Pair half = Pair{abs(x1 - x0), abs(y1 - y0)} * splat(0.5F);
            // The corner of a square particle reaches further than its radius.
            const V far = abs(center.x) + abs(center.y) + half.x + half.y;
            const V margin = radius * splat(1.5F) + splat(4 * least_skin) + far * splat(slack_per_pixel);
            const Mask is_alive = hn::And(start_age >= splat(0), far < splat(HUGE_VALF));
            const auto if_alive = [&](V value, float otherwise) { return select(is_alive, value, splat(otherwise)); };
            const Pair at = {if_alive(center.x, 0), if_alive(center.y, 0)};
            const Pair reach = {if_alive(half.x + margin, -1e30F), if_alive(half.y + margin, -1e30F)};
            centers.set(i, at);
            halves.set(i, reach);
            low = {min(low.x, at.x - reach.x), min(low.y, at.y - reach.y)};
            high = {max(high.x, at.x + reach.x), max(high.y, at.y + reach.y)};
            const Mask is_near = hn::Or(contact > splat(0), at.y + reach.y >= floor_y);
            store(marks + i, hn::IfThenElseZero(is_near, splat(1)));
        };
        const OperandXY from = in_world(Column::previous_x);
        const OperandXY to = in_world(Column::x);
        for_each_vector_plainly(block_, measure, from.x, from.y, to.x, to.y, inputs.radius, inputs.start_age,
                                block_.column(Column::contact), floors);
        const auto least = [](V values) { return hn::GetLane(hn::MinOfLanes(floats, values)); };
        const auto most = [](V values) { return hn::GetLane(hn::MaxOfLanes(floats, values)); };
        all_ = {{least(low.x), least(low.y)}, {most(high.x), most(high.y)}};
    }

    const Extent& all() const { return all_; }
    const Operand& is_near() const { return is_near_; }

    // A plane, box or capsule lies within a band along each of its own axes.
    void mark_near_solid(const ColliderState& solid) const {
        const bool is_plane = solid.kind == ColliderState::Kind::plane;
        const double slack =
            (std::abs(solid.place.x) + std::abs(solid.place.y) + solid.size.x + solid.size.y) * slack_per_pixel;
        const auto pair_of = [](Point point) { return Pair{splat(to_float(point.x)), splat(to_float(point.y))}; };
        const Pair place = pair_of(solid.place);
        const Pair axis = pair_of(solid.axis);
        const Pair size = pair_of(solid.size + Point(solid.kind == ColliderState::Kind::capsule ? solid.size.y : 0, 0) +
                                  Point(slack, slack));
        sweep<false>(block_.count, [&](std::size_t i) {
            const Pair offset = centers()[i] - place;
            const auto reach_along = [&](const Pair& line) { return halves()[i].dot({abs(line.x), abs(line.y)}); };
            const V below = offset.dot(axis.across());
            const V room = size.y + reach_along(axis.across());
            const Mask is_near = is_plane
                                     ? splat(0) - below <= room
                                     : hn::And(abs(below) <= room, abs(offset.dot(axis)) <= size.x + reach_along(axis));
            store(is_near_.column() + i, select(is_near, splat(1), load(is_near_.column() + i)));
        });
    }

    // A gather from the game's own array could read past its end. So the cells about the whole block are copied first,
    // unless there are more of them than that is worth.
    void mark_near_grid(const ColliderState& grid) const {
        const GridAxis across(grid.place.x, grid.size.x, grid.grid.columns);
        const GridAxis down(grid.place.y, grid.size.y, grid.grid.rows);
        const CellRange columns = across.cells_about(all_.min.x, all_.max.x);
        const CellRange rows = down.cells_about(all_.min.y, all_.max.y);
        const int width = columns.last - columns.first + 1;
        const int cells = width * (rows.last - rows.first + 1);
        if (width <= 0 || cells <= 0) {
            return;
        }
        const Operand copy = take();
        const bool has_copy = static_cast<std::size_t>(cells) + sizeof(float) <= block_.count * sizeof(float);
        if (has_copy) {
            copy_tiles(grid.grid, columns, rows, reinterpret_cast<std::uint8_t*>(copy.column()));
        }
        sweep<false>(block_.count, [=, &grid, tiles = copy.column(), center = centers(), half = halves(),
                                    marks = is_near_.column()](std::size_t i) {
            const Pair x = across.cells_of(center[i].x, half[i].x, columns);
            const Pair y = down.cells_of(center[i].y, half[i].y, rows);
            const Mask is_over_grid = hn::And(x.x <= x.y, y.x <= y.y);
            const Mask is_small = hn::And(is_over_grid, max(x.y - x.x, y.y - y.x) < splat(has_copy ? 2 : 0));
            if (has_copy) {
                const V place = (y.x - splat(static_cast<float>(rows.first))) * splat(static_cast<float>(width)) +
                                (x.x - splat(static_cast<float>(columns.first)));
                const U offset = round_to_low_bits(hn::IfThenElseZero(is_small, place)) & word(0xFFFF);
                const auto unless = [](Mask is_one_cell, std::uint32_t bits) {
                    return bits_of(hn::VecFromMask(floats, is_one_cell)) & word(bits);
                };
                const U unwanted = unless(x.x == x.y, 0xFF00) | unless(y.x == y.y, 0xF0F0) | word(0xFFFF0000);
                const V found = convert(
                    hn::AndNot(unwanted, bits_of(hn::GatherOffset(floats, tiles, hn::BitCast(integers, offset)))));
                store(marks + i, select(hn::And(is_small, found > splat(0)), splat(1), load(marks + i)));
            }
            if (const Mask is_left = hn::AndNot(is_small, is_over_grid); !hn::AllFalse(floats, is_left)) {
                mark_one_by_one(grid.grid, is_left, x, y, marks + i);
            }
        });
    }

private:
    Operand take() const { return block_.scratch.take(); }
    PairColumn centers() const { return {center_.x.column(), center_.y.column()}; }
    PairColumn halves() const { return {half_.x.column(), half_.y.column()}; }

    const Block& block_;
    OperandXY center_;
    OperandXY half_;
    Operand is_near_;
    Extent all_;
};

} // namespace

Operand find_candidates(const Step& step, const ContactInputs& inputs, int mask) {
    const ColliderSet& colliders = *step.context.colliders;
    const SweptBoxes boxes(step, inputs);
    std::array<std::uint32_t, most_passes> near;
    std::size_t count = 0;
    colliders.for_each_near(boxes.all(), mask,
                            [&](std::uint32_t index) { near[std::min(count++, most_passes - 1)] = index; });
    if (count > most_passes) {
        return 1;
    }
    for (const std::uint32_t index : std::span(near).first(count)) {
        const ColliderState& collider = colliders.all()[index];
        collider.kind == ColliderState::Kind::grid ? boxes.mark_near_grid(collider) : boxes.mark_near_solid(collider);
    }
    return boxes.is_near();
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
