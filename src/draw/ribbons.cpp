#include "draw/ribbons.hpp"

#include "draw/ribbon_heads.hpp"
#include "draw/rungs.hpp"

#include <cstring>

namespace motes::detail {
namespace {

Color blended(Color from, Color to, float share) {
    const auto channel = [&](float a, float b) {
        return static_cast<std::uint8_t>(static_cast<int>(a + (b - a) * share + 0.5F));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

std::size_t machine_floats(const Scene& scene) {
    std::size_t floats = workspace_for(scene.emitter().look);
    for (const std::uint32_t parent : scene.emitter().ribbon_parents) {
        floats = std::max(floats, workspace_for(scene.effect.program->emitters[parent].locate));
    }
    return floats;
}

class RibbonBuilder {
public:
    RibbonBuilder(const Scene& scene, const Span& span, std::size_t particles, Carver& workspace)
        : scene_(scene), span_(span), is_closed_(scene.emitter().def->closed),
          machine_(workspace.take<float>(machine_floats(scene))),
          staging_(workspace.take<float>(staging_cells(scene.emitter()))), strands_(scene, span, particles, workspace),
          points_(Strands::most_points(scene.emitter(), span, particles) + 1, workspace),
          slots_(workspace.take<std::uint32_t>(Strands::most_points(scene.emitter(), span, particles) + 1)),
          ribbons_(workspace.take<RibbonSpan>(particles)) {}

    std::size_t build(ColumnStore& marks, std::size_t first) {
        strands_.count();
        find_heads(scene_, span_.runs, machine_, strands_);
        const std::size_t count = strands_.arrange();
        if (count == 0) {
            return 0;
        }
        LookMachine looks(scene_, scene_.emitter().look, machine_);
        place_particles(looks, count);
        place_heads(looks);
        for (const std::uint32_t index : strands_.order()) {
            is_closed_ ? close(strands_[index]) : draw_in_old_end(strands_[index]);
        }
        for (float* const column : {points_.x, points_.y, points_.width}) {
            std::fill_n(column + count, max_lanes + 1, 0.0F);
        }
        measure_steps(scene_.world.target, points_, count, scene_.camera.sees);
        std::size_t shown = 0;
        for (const std::uint32_t index : strands_.order()) {
            ribbons_[shown] = {strands_[index].first, points_in(strands_[index]), 0};
            shown += mend(ribbons_[shown]) ? 1 : 0;
        }
        const std::size_t rungs = write_rungs(scene_.world.target, points_, {ribbons_, shown}, marks, first);
        mark_starts({ribbons_, shown}, marks, first);
        return rungs;
    }

private:
    std::uint32_t points_in(const Strand& strand) const {
        return strand.count + (strand.has_head ? 1 : 0) + (is_closed_ ? 1 : 0);
    }

    void place_particles(LookMachine& looks, std::size_t count) const {
        const Vec2 camera = scene_.camera_left();
        const RibbonPoints points = points_; // Copies that no store can alias.
        const Strand* const strands = &strands_[0];
        std::uint32_t* const slots = slots_;
        std::fill_n(points.entry, count + max_lanes, 0.0F);
        for (BlockCutter cutter(scene_.pool(), span_); cutter.next();) {
            const Block& block = cutter.block();
            looks.run(block);
            const auto [x, y, width, color, entry] =
                std::array{looks[Look::x], looks[Look::y], looks[Look::width], looks[Look::color], looks[Look::entry]};
            const std::size_t first = block.pieces.front().first;
            const std::size_t end = block.pieces.back().end();
            const std::size_t block_start = cutter.first();
            const Strands::Member* const members = strands_.members(block_start + first);
            const auto point_of = [&](std::size_t i) {
                return strands[members[i - first].strand].first + members[i - first].rank;
            };
            for (std::size_t i = first; i < end; ++i) {
                const std::uint32_t point = point_of(i);
                points.x[point] = x[i] - camera.x;
                points.y[point] = y[i] - camera.y;
                points.width[point] = width[i];
                points.color[point] = color.bits(i);
                slots[point] = static_cast<std::uint32_t>(block_start + i);
            }
            for (std::size_t i = first; i < end && !entry.is(0); ++i) {
                points.entry[point_of(i)] = entry[i];
            }
        }
    }

    // A head looks as its strand's newest particle did at its birth.
    void place_heads(LookMachine& looks) const {
        std::array<Piece, block_size> pieces;
        std::array<std::uint32_t, block_size> headed;
        std::size_t piece_count = 0;
        std::size_t count = 0;
        const auto flush = [&] {
            place_some_heads(looks, {pieces.data(), std::exchange(piece_count, 0)},
                             {headed.data(), std::exchange(count, 0)});
        };
        for (const std::uint32_t index : strands_.order()) {
            if (!strands_[index].has_head) {
                continue;
            }
            if (piece_count == 0 || pieces[piece_count - 1].run != strands_[index].run()) {
                pieces[piece_count++] = {strands_[index].run(), static_cast<std::uint16_t>(count), 0};
            }
            pieces[piece_count - 1].count += 1;
            headed[count++] = index;
            if (count == block_size) {
                flush();
            }
        }
        if (count > 0) {
            flush();
        }
    }

    void place_some_heads(LookMachine& looks, std::span<const Piece> pieces,
                          std::span<const std::uint32_t> headed) const {
        const Pool& pool = scene_.pool();
        const Block block = {staging_columns_in(staging_, pool.layout()), pieces, round_up(headed.size(), max_lanes)};
        std::array<std::uint32_t, block_size> newest;
        for (std::size_t i = 0; i < headed.size(); ++i) {
            newest[i] = slots_[strands_[headed[i]].first + strands_[headed[i]].count - 1];
        }
        for (const Column column : scene_.emitter().look.columns) {
            const float* const from = pool.columns_at(0)[column];
            float* const to = block.columns[column];
            for (std::size_t i = 0; i < headed.size() && from != nullptr; ++i) {
                std::memcpy(to + i, from + newest[i], sizeof(float));
            }
        }
        for (const Piece& piece : pieces) {
            std::fill_n(block.columns[Column::age] + piece.first, piece.count,
                        0 - scene_.age_offset(pool.runs[piece.run]));
        }
        looks.run(block);
        const Vec2 camera = scene_.camera_left();
        const auto [shift_x, shift_y, width, color, entry] = std::array{
            looks[Look::shift_x], looks[Look::shift_y], looks[Look::width], looks[Look::color], looks[Look::entry]};
        for (std::size_t i = 0; i < headed.size(); ++i) {
            const Strand& strand = strands_[headed[i]];
            const std::size_t point = strand.first + strand.count;
            points_.x[point] = strand.head.x - shift_x[i] - camera.x;
            points_.y[point] = strand.head.y - shift_y[i] - camera.y;
            points_.width[point] = width[i];
            points_.color[point] = color.bits(i);
            points_.entry[point] = entry[i];
        }
    }

    // A closed ribbon ends on its first point again.
    void close(const Strand& strand) const {
        const std::size_t seam = strand.first + points_in(strand) - 1;
        for (float* const column : {points_.x, points_.y, points_.width, points_.entry}) {
            column[seam] = column[strand.first];
        }
        points_.color[seam] = points_.color[strand.first];
    }

    // As the oldest point nears its death it slides up to the next, so that the ribbon shortens smoothly.
    void draw_in_old_end(const Strand& strand) const {
        const Columns columns = scene_.pool().columns_at(0);
        const float offset = scene_.age_offset(scene_.pool().runs[strand.run()]);
        const std::size_t oldest = strand.first;
        const float age = columns[Column::age][slots_[oldest]] + offset;
        const float next_age = strand.count > 1 ? columns[Column::age][slots_[oldest + 1]] + offset : 0;
        const float left = columns[Column::life][slots_[oldest]] - age;
        const float slide = std::min(age - next_age, left + next_age); // It starts no earlier than the next is born.
        if (left >= slide) {
            return;
        }
        const float share = 1 - left / slide;
        for (float* const column : {points_.x, points_.y, points_.width}) {
            column[oldest] += (column[oldest + 1] - column[oldest]) * share;
        }
        points_.color[oldest] =
            to_bits(blended(color_from_bits(points_.color[oldest]), color_from_bits(points_.color[oldest + 1]), share));
    }

    Vec2 leaving(std::size_t point) const { return {points_.leaving_x[point], points_.leaving_y[point]}; }
    Vec2 arriving(std::size_t point) const { return {points_.arriving_x[point], points_.arriving_y[point]}; }
    bool has_direction(std::size_t point) const { return (points_.flags[point] & RibbonPoints::has_direction) != 0; }

    void set_directions(std::size_t point, Vec2 in, Vec2 out) const {
        points_.arriving_x[point] = in.x;
        points_.arriving_y[point] = in.y;
        points_.leaving_x[point] = out.x;
        points_.leaving_y[point] = out.y;
    }

    // Measures a ribbon, and parts its ends from its neighbours'. Returns false if none of it can be seen.
    bool mend(RibbonSpan& ribbon) const {
        const std::size_t first = ribbon.first;
        const std::size_t last = first + ribbon.count - 1;
        std::uint32_t flags = points_.flags[last] | RibbonPoints::has_direction;
        double length = 0;
        float* const along = points_.along;
        const std::uint32_t* const own_flags = points_.flags;
        for (std::size_t i = first; i < last; ++i) {
            length += std::exchange(along[i], static_cast<float>(length));
            flags &= own_flags[i];
        }
        ribbon.length = along[last] = static_cast<float>(length);
        if ((flags & (RibbonPoints::beside_view | RibbonPoints::near_camera)) != RibbonPoints::near_camera) {
            return false;
        }
        if ((flags & RibbonPoints::has_direction) == 0) {
            return bridge_short_steps(first, last);
        }
        set_directions(first, is_closed_ ? arriving(last) : leaving(first), leaving(first));
        set_directions(last, arriving(last), is_closed_ ? leaving(first) : arriving(last));
        return true;
    }

    // Points that lie together take their directions from the nearest steps that have one. Returns false if none has.
    bool bridge_short_steps(std::size_t first, std::size_t last) const {
        Vec2 out = {};
        Vec2 in = {}; // That of the last such step.
        for (std::size_t i = last + 1; i-- > first;) {
            out = i < last && has_direction(i) ? leaving(i) : out;
            in = is_closed_ && in == Vec2{} ? out : in;
            set_directions(i, {}, out);
        }
        if (out == Vec2{}) {
            return false;
        }
        for (std::size_t i = first; i <= last; ++i) {
            const Vec2 own = is_closed_ && i == last ? out : leaving(i);
            set_directions(i, in == Vec2{} ? own : in, own == Vec2{} ? in : own);
            in = has_direction(i) ? own : in;
        }
        return true;
    }

    void mark_starts(std::span<const RibbonSpan> ribbons, ColumnStore& marks, std::size_t first) const {
        const bool is_reversed = scene_.emitter().def->newest == Newest::behind;
        auto* const details = reinterpret_cast<std::uint32_t*>(column_of(marks, MarkColumn::detail));
        for (const RibbonSpan& ribbon : ribbons) {
            if (is_reversed) {
                reverse_marks(marks, first, ribbon.count);
            }
            details[first] |= mirror_bit;
            first += ribbon.count;
        }
    }

    const Scene& scene_;
    Span span_;
    bool is_closed_;
    float* machine_;
    float* staging_;
    Strands strands_;
    RibbonPoints points_;
    std::uint32_t* slots_; // For each point that is a particle.
    RibbonSpan* ribbons_;
};

} // namespace

RibbonNeeds ribbon_needs(const Scene& scene, const Span& span, std::size_t particles) {
    Carver counter;
    const RibbonBuilder builder(scene, span, particles, counter);
    return {Strands::most_points(scene.emitter(), span, particles) + max_lanes, counter.floats()};
}

std::size_t build_ribbons(const Scene& scene, const Span& span, std::size_t particles, float* workspace,
                          ColumnStore& marks, std::size_t first) {
    Carver carver(workspace);
    return RibbonBuilder(scene, span, particles, carver).build(marks, first);
}

} // namespace motes::detail
