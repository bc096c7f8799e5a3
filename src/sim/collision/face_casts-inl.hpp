// What a vector of straight ways meet of one solid, in floats. A way that comes near a corner, or starts inside, is
// left in doubt, so rounding can at worst leave a particle within its skin. Compiled once for each target.

#if defined(MOTES_COLLISION_FACE_CASTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_COLLISION_FACE_CASTS_INL
#undef MOTES_COLLISION_FACE_CASTS_INL
#else
#define MOTES_COLLISION_FACE_CASTS_INL
#endif

#include "sim/collision/tile_window-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

struct Ways {
    Pair from;
    Pair to;
    V radius; ///< With the skin.
    V reach;  ///< How much nearer than that counts as meeting.
};

struct FaceCast {
    Mask is_near;
    Mask is_on_face; ///< It means nothing unless it is near. Nor does the rest, unless it is on the face.
    Pair normal;
    V gap;
    U cell = word(0);
};

/// A convex solid lies behind each of some lines. A way is clear if it stays in front of any. Otherwise it can only
/// first meet the one that it starts furthest in front of, provided that it comes to that between its ends.
class ConvexCast {
public:
    /// `ways` are in the solid's own axes.
    HWY_INLINE explicit ConvexCast(const Ways& ways) : ways_(ways) {}

    /// The line is `offset` out along its normal, and the face reaches `half_length` each way from `middle` along it.
    HWY_INLINE void add(const Pair& normal, V offset, V middle, V half_length) {
        const V start = ways_.from.dot(normal) - offset - ways_.radius;
        const V end = ways_.to.dot(normal) - offset - ways_.radius;
        is_clear_ = hn::Or(is_clear_, min(start, end) > ways_.reach);
        const Mask is_further = start > start_;
        start_ = select(is_further, start, start_);
        end_ = select(is_further, end, end_);
        normal_ = choose(is_further, normal, normal_);
        middle_ = select(is_further, middle, middle_);
        half_length_ = select(is_further, half_length, half_length_);
    }

    /// For two opposite faces, about the origin. It is the one on the side where the way starts.
    HWY_INLINE void add_pair(const Pair& normal, V offset, V half_length) {
        add(choose(ways_.from.dot(normal) > splat(0), normal, normal * splat(-1)), offset, splat(0), half_length);
    }

    HWY_INLINE FaceCast result() const {
        const V share = min(divide_or_zero(start_, max(start_ - end_, splat(0))), splat(1));
        const V along = (ways_.from + (ways_.to - ways_.from) * share).dot(normal_.across()) - middle_;
        return {hn::Not(is_clear_), hn::And(start_ > splat(0), abs(along) < half_length_), normal_, start_};
    }

private:
    const Ways& ways_;
    Mask is_clear_ = mask_of(false);
    V start_ = splat(-HUGE_VALF);
    V end_ = splat(0);
    Pair normal_ = {splat(0), splat(0)};
    V middle_ = splat(0);
    V half_length_ = splat(0);
};

/// The face is the tangent where the way enters. One that slides round it is left in doubt.
HWY_INLINE FaceCast cast_at_circle(const Ways& ways, V radius) {
    const Pair way = ways.to - ways.from;
    const V squared = way.dot(way);
    const V nearest = divide_or_zero(splat(0) - ways.from.dot(way), squared);
    const Pair miss = ways.from + way * nearest;
    const Pair closest = ways.from + way * clamp(nearest, 0, 1);
    const V reach = radius + ways.reach;
    const V share = nearest - sqrt(divide_or_zero(max(radius * radius - miss.dot(miss), splat(0)), squared));
    const Pair normal = unit_or_zero(ways.from + way * share);
    const V gap = splat(0) - way.dot(normal) * share;
    return {closest.dot(closest) <= reach * reach,
            hn::And(hn::And(share > splat(0), gap > splat(0)), ways.reach == splat(0)), normal, gap};
}

/// For any solid but a grid.
class SolidCast {
public:
    HWY_INLINE explicit SolidCast(const Shape& shape)
        : shape_(shape), origin_(shape.solid.place), axis_(constant(shape.solid.axis)),
          size_(constant(shape.solid.size)) {}

    HWY_INLINE FaceCast operator()(const Ways& ways) const {
        const auto in_own_axes = [&](const Pair& point) {
            const Pair offset = origin_.to(point);
            return Pair{offset.dot(axis_), offset.dot(axis_.across())};
        };
        FaceCast found = cast_in_own_axes({in_own_axes(ways.from), in_own_axes(ways.to), ways.radius, ways.reach});
        found.normal = axis_ * found.normal.x + axis_.across() * found.normal.y;
        return found;
    }

private:
    HWY_INLINE FaceCast cast_in_own_axes(const Ways& ways) const {
        const Solid& solid = shape_.solid;
        const Pair right = {splat(1), splat(0)};
        const Pair up = {splat(0), splat(-1)};
        ConvexCast cast(ways);
        if (solid.kind == Solid::Kind::plane) {
            cast.add(up, splat(0), splat(0), splat(HUGE_VALF));
        } else if (solid.kind == Solid::Kind::polygon) {
            for (const Edge& edge : shape_.data->edges) {
                const Point normal = edge.axis.across() * -1;
                cast.add(constant(normal), constant(edge.center.dot(normal)) + size_.y,
                         constant(edge.center.dot(edge.axis)), constant(edge.half_length));
            }
        } else if (solid.kind == Solid::Kind::capsule && solid.size.x == 0) {
            return cast_at_circle(ways, size_.y + ways.radius);
        } else { // A capsule is taken for the box around it, whose ends are no faces.
            const bool is_box = solid.kind == Solid::Kind::box;
            cast.add_pair(up, size_.y, size_.x);
            cast.add_pair(right, is_box ? size_.x : size_.x + size_.y, is_box ? size_.y : splat(0));
        }
        FaceCast found = cast.result();
        if (solid.is_one_sided) {
            found.is_near = hn::And(found.is_near, ways.from.y <= ways.reach);
            found.is_on_face = hn::And(found.is_on_face, ways.from.y < splat(0));
        }
        return found;
    }

    const Shape& shape_;
    Origin origin_;
    Pair axis_;
    Pair size_;
};

/// A face is a wall of whole tiles across all of a way's cells, or a slope in its only cell.
class GridCast {
public:
    HWY_INLINE GridCast(const Shape& shape, const TileWindow& window, const Ways& ways, Mask is_wanted)
        : shape_(shape), ways_(ways), from_(window.in_cells(ways.from)), to_(window.in_cells(ways.to)),
          radius_(window.in_cells(ways.radius)),
          box_(window.cells_of(from_, to_, window.in_cells(ways.radius + ways.reach))),
          tiles_(window.read(box_, is_wanted)) {
        // A row or a column that is alone stands for the last too.
        tiles_ = tiles_ | (hn::ShiftLeft<4>(tiles_ & word(0x0F0F)) & where(box_.last.y == box_.first.y));
        tiles_ = tiles_ | (hn::ShiftLeft<8>(tiles_ & word(0xFF)) & where(box_.last.x == box_.first.x));
    }

    HWY_INLINE FaceCast result() const {
        const Point size = shape_.solid.size;
        const V down = splat(size.y > 0 ? 1 : -1);
        const Side level = side_along(from_.y, to_.y, radius_.y, box_.last.y, tiles_ & word(0x0F0F),
                                      hn::ShiftRight<4>(tiles_) & word(0x0F0F), 0x0101, down);
        const Side upright = side_along(from_.x, to_.x, radius_.x, box_.last.x, tiles_ & word(0xFF),
                                        hn::ShiftRight<8>(tiles_), 0x11, splat(0));
        const Mask is_level = level.is_wall;
        const Pair back = from_ + (to_ - from_) * select(is_level, level.share, upright.share) - radius_;
        const Pair beside = {min(max(floor(back.x), box_.first.x), box_.last.x),
                             min(max(floor(back.y), box_.first.y), box_.last.y)};
        FaceCast found = {
            hn::Not(is_equal(tiles_, word(0))), hn::Or(is_level, upright.is_wall),
            choose(is_level, {splat(0), splat(0) - level.sign * down}, {splat(0) - upright.sign, splat(0)}),
            select(is_level, level.gap * constant(std::abs(size.y)), upright.gap * constant(size.x))};
        Pair cell = choose(is_level, {beside.x, level.cell}, {upright.cell, beside.y});

        const V tile = convert(tiles_ & word(15));
        const Mask is_on_slope =
            hn::And(sides_of(box_.last - box_.first) == splat(0), tile >= constant(static_cast<int>(Tile::slope_up)));
        if (!hn::AllFalse(floats, is_on_slope)) {
            const FaceCast slope =
                cast_at_slope(bits_of(hn::IfThenElseZero(is_on_slope, from_bits(tiles_))) & word(15));
            found = {hn::AndNot(hn::AndNot(slope.is_near, is_on_slope), found.is_near),
                     hn::Or(found.is_on_face, hn::And(is_on_slope, slope.is_on_face)),
                     choose(is_on_slope, slope.normal, found.normal), select(is_on_slope, slope.gap, found.gap)};
            cell = choose(is_on_slope, box_.first, cell);
        }
        const auto whole = [](V number) { return round_to_low_bits(number) & word(0xFFFF); };
        found.cell = whole(cell.y) * word(static_cast<std::uint32_t>(shape_.data->grid().columns)) + whole(cell.x);
        return found;
    }

private:
    // The line between the two cells that a way has along one axis. All is in cells.
    struct Side {
        Mask is_wall; // It is empty on the side where the way starts, and solid on the other.
        V sign;       // 1 if that is on the way to higher cells, or else -1.
        V gap;
        V share;
        V cell; // The solid one.
    };

    // `ones` has a 1 at each of the two tiles in `first` and `last`. Platforms count if `sign` is `platform_sign`.
    static HWY_INLINE Side side_along(V from, V to, V radius, V line, U first, U last, std::uint32_t ones,
                                      V platform_sign) {
        static_assert(static_cast<int>(Tile::solid) == 1 && static_cast<int>(Tile::platform) == 2);
        const Mask is_before = from < line;
        const V sign = select(is_before, splat(1), splat(-1));
        const V gap = (line - from) * sign - radius;
        const U near = bits_of(select(is_before, from_bits(first), from_bits(last)));
        const U far = first ^ last ^ near;
        const Mask is_solid =
            hn::Or(is_equal(far, word(ones)), hn::And(is_equal(far, word(2 * ones)), sign == platform_sign));
        return {hn::And(hn::And(is_equal(near, word(0)), is_solid), gap > splat(0)), sign, gap,
                min(divide_or_zero(gap, max((to - from) * sign, splat(0))), splat(1)),
                select(is_before, line, line - splat(1))};
    }

    HWY_INLINE FaceCast cast_at_slope(U tile) const {
        static_assert(sizeof(Slope) == 3 * sizeof(float));
        const auto part = [&](std::uint32_t which) {
            return gather_lanes(slopes.data(), tile * word(3) + word(which));
        };
        const Point size = shape_.solid.size;
        const V height = constant(std::abs(size.y));
        const Pair normal = unit_or_zero(Pair{(part(1) - part(0)) * height, constant(-size.x)} * part(2));
        const auto gap_at = [&](const Pair& point) {
            const Pair in_cell = point - box_.first;
            const V depth = size.y > 0 ? in_cell.y : splat(1) - in_cell.y;
            return Pair{in_cell.x * constant(size.x), (depth - part(0)) * height}.dot(normal) -
                   sides_of(normal) * ways_.radius;
        };
        return {min(gap_at(from_), gap_at(to_)) <= ways_.reach * splat(1.5F), gap_at(from_) > splat(0), normal,
                gap_at(from_)};
    }

    const Shape& shape_;
    const Ways& ways_;
    Pair from_, to_, radius_; // In cells.
    CellBox box_;
    U tiles_;
};

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
