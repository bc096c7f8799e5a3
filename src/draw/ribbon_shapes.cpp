#include "draw/ribbon_shapes.hpp"

#include "base/color.hpp"
#include "base/hash.hpp"
#include "base/point.hpp"

#include <cmath>

namespace motes::detail {
namespace {

using Rung = RibbonShaper::Rung;

float inner(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

// Positive if `b` is clockwise from `a`, on screen.
float outer(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

Vec2 moved_by(Vec2 from, Vec2 way, float times) {
    return {from.x + way.x * times, from.y + way.y * times};
}

Vec2 unit_or(Vec2 way, Vec2 otherwise) {
    const float length = std::sqrt(inner(way, way));
    return length > 1e-3F ? Vec2{way.x / length, way.y / length} : otherwise;
}

// Where the steps from points `p` and `q` of one edge cross.
std::optional<Vec2> crossing_of(std::span<const Rung> rungs, std::size_t side, std::size_t p, std::size_t q) {
    const Vec2 first = rungs[p + 1].ends[side] - rungs[p].ends[side];
    const Vec2 second = rungs[q + 1].ends[side] - rungs[q].ends[side];
    const Vec2 apart = rungs[q].ends[side] - rungs[p].ends[side];
    const float area = outer(first, second);
    const auto is_inside = [&](float part) { return part * area >= 0 && std::abs(part) <= std::abs(area); };
    return std::abs(area) > 1e-6F && is_inside(outer(apart, second)) && is_inside(outer(apart, first))
               ? std::optional(moved_by(rungs[p].ends[side], first, outer(apart, second) / area))
               : std::nullopt;
}

// Inside a turn that is tighter than the ribbon is thick, its edge runs backwards and makes a loop, which would be
// blended twice. All the points of the loop go to where the edge crosses itself, and the rungs there make a fan.
void untangle(std::span<Rung> rungs, std::size_t side) {
    constexpr std::size_t furthest = 48;
    const auto runs_back = [&](std::size_t i) {
        return inner(rungs[i + 1].ends[side] - rungs[i].ends[side], rungs[i + 1].middle - rungs[i].middle) < 0;
    };
    for (std::size_t first = 0; first + 1 < rungs.size(); ++first) {
        std::size_t last = first;
        while (last + 1 < rungs.size() && runs_back(last)) {
            ++last;
        }
        if (last == first) {
            continue;
        }
        std::optional<Vec2> knot;
        const std::size_t most_before = std::min(first, furthest);
        const std::size_t most_after = std::min(rungs.size() - 1 - last, furthest);
        for (std::size_t sum = 0; !knot && sum + 1 < most_before + most_after; ++sum) {
            for (std::size_t before = sum < most_after ? 0 : sum + 1 - most_after;
                 before <= sum && before < most_before; ++before) {
                if (knot = crossing_of(rungs, side, first - 1 - before, last + sum - before); knot) {
                    first -= before;
                    last += sum - before;
                    break;
                }
            }
        }
        const Vec2 middle = moved_by(rungs[first].ends[side], rungs[last].ends[side] - rungs[first].ends[side], 0.5F);
        for (Rung& rung : rungs.subspan(first, last + 1 - first)) {
            rung.ends[side] = knot.value_or(middle);
        }
        first = last - 1;
    }
}

float length_of(std::span<const Rung> rungs) {
    double length = 0;
    for (std::size_t i = 1; i < rungs.size(); ++i) {
        const Vec2 step = rungs[i].middle - rungs[i - 1].middle;
        length += std::sqrt(inner(step, step));
    }
    return static_cast<float>(length);
}

// Writes rungs, and cuts them where one tile meets the next: a frame of an atlas cannot be repeated by its sampler.
class RungWriter {
public:
    RungWriter(ColumnStore& from, const RibbonShape& shape, ExtraMarks& to) : from_(from), shape_(shape), to_(to) {}

    bool write(std::span<const Rung> rungs) {
        const float tiles = shape_.tile > 0 ? length_of(rungs) / shape_.tile : 0;
        if (!(tiles < ExtraMarks::most) || !to_.make_room(rungs.size() + 2 * (static_cast<std::size_t>(tiles) + 2))) {
            return false;
        }
        const auto place_of = [&](const Rung& rung) { return shape_.phase + (rung.along - 1) * tiles; };
        // No place is on the border of two.
        float tile = std::ceil(place_of(rungs[0])) - 1;
        for (std::size_t i = 0; i < rungs.size(); ++i) {
            const float place = place_of(rungs[i]);
            while (shape_.tile > 0 && (place > tile + 1 || place < tile)) {
                const float side = place < tile ? 0 : 1;
                const float before = place_of(rungs[i - 1]);
                const float share = std::clamp((tile + side - before) / (place - before), 0.0F, 1.0F);
                put(rungs[i - 1], rungs[i], share, side, false);
                put(rungs[i - 1], rungs[i], share, 1 - side, true);
                tile += 2 * side - 1;
            }
            put(rungs[i], rungs[i], 0, shape_.tile > 0 ? place - tile : rungs[i].along, i == 0);
        }
        return true;
    }

private:
    void put(const Rung& a, const Rung& b, float share, float along, bool starts) {
        const std::size_t at = to_.used++;
        const auto between = [share](float from, float to) { return from + (to - from) * share; };
        const auto cell = [&](MarkColumn column) -> float& { return column_of(to_.columns, column)[at]; };
        const auto word = [&](MarkColumn column) -> std::uint32_t& { return words_of(to_.columns, column)[at]; };
        cell(MarkColumn::x) = between(a.ends[0].x, b.ends[0].x);
        cell(MarkColumn::y) = between(a.ends[0].y, b.ends[0].y);
        cell(MarkColumn::tail_x) = between(a.ends[1].x, b.ends[1].x);
        cell(MarkColumn::tail_y) = between(a.ends[1].y, b.ends[1].y);
        word(MarkColumn::extent) = words_of(from_, MarkColumn::extent)[b.mark];
        word(MarkColumn::detail) = (words_of(from_, MarkColumn::detail)[b.mark] & entry_bits << 16U) |
                                   static_cast<std::uint32_t>(std::lround(along * low_field)) |
                                   (starts ? mirror_bit : 0);
        const std::uint32_t* const colors = words_of(from_, MarkColumn::color);
        word(MarkColumn::color) = a.mark == b.mark ? colors[a.mark] : mixed_bits(colors[a.mark], colors[b.mark], share);
        if (shape_.has_frames) {
            word(MarkColumn::frame) = words_of(from_, MarkColumn::frame)[b.mark];
        }
        for (std::size_t k = 0; k < mark_values && shape_.has_values; ++k) {
            const float* const values = column_of(from_, value_column(k));
            cell(value_column(k)) = between(values[a.mark], values[b.mark]);
        }
    }

    ColumnStore& from_;
    const RibbonShape& shape_;
    ExtraMarks& to_;
};

} // namespace

void RibbonShaper::reshape(ColumnStore& marks, std::size_t first, std::size_t count, const RibbonShape& shape,
                           ExtraMarks& shaped) {
    const std::uint32_t* const details = words_of(marks, MarkColumn::detail);
    const auto point = [&](MarkColumn x, MarkColumn y, std::size_t i) {
        return Vec2{column_of(marks, x)[i], column_of(marks, y)[i]};
    };
    RungWriter writer(marks, shape, shaped);
    for (std::size_t i = first; i < first + count;) {
        given_.clear();
        do {
            const Vec2 left = point(MarkColumn::x, MarkColumn::y, i);
            const Vec2 right = point(MarkColumn::tail_x, MarkColumn::tail_y, i);
            const float along = static_cast<float>(details[i] & low_field) / low_field;
            if (!given_.push_back({{left, right}, moved_by(left, right - left, 0.5F), along, i})) {
                return;
            }
        } while (++i < first + count && (details[i] & mirror_bit) == 0);
        if (shape.rounds_turns && !round_turns(words_of(marks, MarkColumn::extent))) {
            return;
        }
        const Array<Rung>& rungs = shape.rounds_turns ? rounded_ : given_;
        if (!writer.write({rungs.data(), rungs.size()})) {
            return;
        }
    }
}

// At a corner, the outer end of the rung goes round an arc instead of out to a point.
bool RibbonShaper::round_turns(const std::uint32_t* extents) {
    constexpr std::size_t most_steps = 8;
    constexpr float widest_step = 0.92F; // The cosine of 23 degrees.
    const std::span<Rung> rungs(given_.data(), given_.size());
    untangle(rungs, 0);
    untangle(rungs, 1);
    rounded_.clear();
    for (std::size_t i = 0; i < rungs.size(); ++i) {
        if (!rounded_.reserve(rounded_.size() + most_steps + 1)) {
            return false;
        }
        const Rung& rung = rungs[i];
        const Vec2 in = i > 0 ? unit_or(rung.middle - rungs[i - 1].middle, {}) : Vec2{};
        const Vec2 out = i + 1 < rungs.size() ? unit_or(rungs[i + 1].middle - rung.middle, {}) : Vec2{};
        if (in == Vec2{} || out == Vec2{} || inner(in, out) >= widest_step) {
            rounded_.push_reserved(rung);
            continue;
        }
        const float turn = outer(in, out) < 0 ? -1 : 1;
        std::array<Vec2, most_steps + 1> arc = {Vec2{in.y * turn, -in.x * turn}};
        arc.back() = {out.y * turn, -out.x * turn};
        std::size_t step = most_steps;
        for (; step > 1 && inner(arc[0], arc[step]) < widest_step; step /= 2) {
            for (std::size_t k = 0; k < most_steps; k += step) {
                arc[k + step / 2] = unit_or(arc[k] + arc[k + step], in);
            }
        }
        // A ribbon whose newest end is behind has its rungs in the other order, and so its sides are swapped.
        const std::size_t side = (turn > 0) == (rungs.front().along <= rungs.back().along) ? 0 : 1;
        const float radius = static_cast<float>(extents[rung.mark] & low_field) * extent_unit / 2;
        for (std::size_t k = 0; k <= most_steps; k += step) {
            rounded_.push_reserved(rung);
            rounded_.back().ends[side] = moved_by(rung.middle, arc[k], radius);
        }
    }
    return true;
}

} // namespace motes::detail
