#include "sim/collision/broad_phase.hpp"

#include "sim/collision/narrow_phase.hpp"
#include "sim/collision/tile_grid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collision/broad_phase.cpp"
#include <hwy/foreach_target.h>

#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// With more colliders than this around a block, the tree finds each particle's own faster than a pass for each would.
constexpr std::size_t most_passes = 32 * lane_count;

// Covers the skin far from the origin, and the rounding of the tests below.
constexpr float slack_per_pixel = 16 * skin_per_pixel;

// So many cells of a grid can be copied in the time that one particle's are looked up.
constexpr std::size_t cells_worth_a_particle = 8;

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
    explicit SweptBoxes(const ContactBlock& block) : block_(block), marks_(column(0)) {
        using Of = ContactOperand;
        const auto at = [&](Of which, std::size_t i) MOTES_INLINE_LAMBDA { return Reader(block[which])(i); };
        const auto pair_at = [&](Of x, std::size_t i) MOTES_INLINE_LAMBDA { return Pair{at(x, i), at(after(x), i)}; };
        const auto sides_of = [](const Pair& vector) { return abs(vector.x) + abs(vector.y); };
        const bool has_floor = block.has_floor();
        const bool checks_shelter = block.checks_shelter();
        const auto [from_x, from_y, to_x, to_y, radii, start_ages, contacts] = std::array{
            Reader(block[Of::from_x]), Reader(block[Of::from_y]),    Reader(block[Of::x]),      Reader(block[Of::y]),
            Reader(block[Of::radius]), Reader(block[Of::start_age]), Reader(block[Of::contact])};
        Pair low = {splat(HUGE_VALF), splat(HUGE_VALF)};
        Pair high = {splat(-HUGE_VALF), splat(-HUGE_VALF)};
        const PairColumn all_centers = centers();
        const PairColumn all_halves = halves();
        float* const marks = marks_;
        for (std::size_t i = 0, slots = block.slots; i < slots; i += lane_count) {
            const Pair from = {from_x(i), from_y(i)};
            const Pair to = {to_x(i), to_y(i)};
            const Pair center = (from + to) * splat(0.5F);
            const Pair half = Pair{abs(to.x - from.x), abs(to.y - from.y)} * splat(0.5F);
            const V far = sides_of(center) + half.x + half.y;
            // The corner of a square particle reaches further than its radius.
            V margin = radii(i) * splat(1.5F) + splat(4 * least_skin) + far * splat(slack_per_pixel);
            Mask is_near = contacts(i) > splat(0);
            if (has_floor) {
                // The floor can turn it aside, by no more than this. What lies on the floor alone needs no mark.
                const V depth = center.y + half.y + margin - at(Of::floor, i);
                const V dt = at(Of::dt, i);
                const V speed = sides_of(pair_at(Of::vx, i)) * (splat(1) + at(Of::drag, i) * dt) +
                                sides_of(pair_at(Of::flow_x, i)) + sides_of(pair_at(Of::ax, i)) * dt;
                const Mask is_low = depth >= splat(0);
                margin =
                    margin + hn::IfThenElseZero(is_low, depth + speed * dt * (splat(4) + splat(2) * at(Of::bounce, i)));
                is_near = hn::And(is_low, splat(checks_shelter ? 1 : 0) > splat(0));
            }
            const Mask is_alive = hn::And(start_ages(i) >= splat(0), far + margin < splat(HUGE_VALF));
            const Pair middle = choose(is_alive, center, {splat(0), splat(0)});
            const Pair reach = choose(is_alive, {half.x + margin, half.y + margin}, {splat(-1e30F), splat(-1e30F)});
            all_centers.set(i, middle);
            all_halves.set(i, reach);
            low = {min(low.x, middle.x - reach.x), min(low.y, middle.y - reach.y)};
            high = {max(high.x, middle.x + reach.x), max(high.y, middle.y + reach.y)};
            store(marks + i, hn::IfThenElseZero(is_near, splat(1)));
        }
        const auto least = [](V values) { return hn::GetLane(hn::MinOfLanes(floats, values)); };
        const auto most = [](V values) { return hn::GetLane(hn::MaxOfLanes(floats, values)); };
        all_ = {{least(low.x), least(low.y)}, {most(high.x), most(high.y)}};
    }

    const Extent& all() const { return all_; }
    float* marks() const { return marks_; }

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
        sweep<false>(block_.slots, [&](std::size_t i) {
            const Pair offset = centers()[i] - place;
            const auto reach_along = [&](const Pair& line) { return halves()[i].dot({abs(line.x), abs(line.y)}); };
            const V below = offset.dot(axis.across());
            const V room = size.y + reach_along(axis.across());
            const Mask is_near = is_plane
                                     ? splat(0) - below <= room
                                     : hn::And(abs(below) <= room, abs(offset.dot(axis)) <= size.x + reach_along(axis));
            store(marks_ + i, select(is_near, splat(1), load(marks_ + i)));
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
        float* const copy = column(5);
        const bool has_copy = static_cast<std::size_t>(cells) <= cells_worth_a_particle * block_.slots;
        if (has_copy) {
            copy_tiles(grid.grid, columns, rows, reinterpret_cast<std::uint8_t*>(copy));
        }
        sweep<false>(
            block_.slots, [=, &grid, tiles = copy, center = centers(), half = halves(), marks = marks_](std::size_t i) {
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
    float* column(std::size_t index) const { return block_.scratch + index * block_stride; }
    PairColumn centers() const { return {column(1), column(2)}; }
    PairColumn halves() const { return {column(3), column(4)}; }
    static_assert(cells_worth_a_particle * block_size < (Call::scratch_columns - 5) * block_stride * sizeof(float));

    const ContactBlock& block_;
    float* marks_;
    Extent all_;
};

} // namespace

float* mark_candidates(const ContactBlock& block) {
    const SweptBoxes boxes(block);
    std::array<std::uint32_t, most_passes> near;
    std::size_t count = 0;
    block.colliders.for_each_near(boxes.all(), block.def().mask,
                                  [&](std::uint32_t index) { near[std::min(count++, most_passes - 1)] = index; });
    const bool looks_upwind = block.is_first && !block[ContactOperand::shelter].is(0) && !block.colliders.all().empty();
    if (count > most_passes || looks_upwind) {
        std::fill_n(boxes.marks(), block.slots, 1.0F);
        return boxes.marks();
    }
    for (const std::uint32_t index : std::span(near).first(count)) {
        const ColliderState& collider = block.colliders.all()[index];
        collider.kind == ColliderState::Kind::grid ? boxes.mark_near_grid(collider) : boxes.mark_near_solid(collider);
    }
    return boxes.marks();
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

float* find_candidates(const ContactBlock& block) {
    return MOTES_FOR_TARGET(mark_candidates, block.target)(block);
}

} // namespace motes::detail
#endif
