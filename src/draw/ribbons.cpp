#include "draw/ribbons.hpp"

#include "draw/grounds.hpp"
#include "draw/ribbon_ends.hpp"
#include "draw/ribbon_heads.hpp"
#include "draw/ribbon_smoothing.hpp"

#include <cstring>

namespace motes::detail {
namespace {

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
          points_(Strands::most_points(scene.emitter(), span, particles) + 1, scene.emitter().has_blade,
                  scene.emitter().has_material, workspace),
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
        is_closed_ ? close_seams() : draw_in_old_ends();
        smooth_staircases();
        for (float* const column : {points_.x, points_.y, points_.width, points_.blade_x, points_.blade_y}) {
            if (column != nullptr) {
                std::fill_n(column + count, max_lanes + 1, 0.0F);
            }
        }
        const std::span<const RibbonSpan> shown =
            mend(measure_steps(scene_.world.target, points_, count, scene_.camera_left()));
        const std::size_t rungs = write_rungs(scene_.world.target, points_, shown, marks, first);
        if (scene_.emitter().has_frames) {
            const std::vector<float>& places = scene_.emitter().flipbook->places;
            std::fill_n(words_of(marks, MarkColumn::frame) + first, rungs,
                        places.empty() ? 0 : static_cast<std::uint32_t>(places[0]));
        }
        mark_starts(shown, marks, first);
        return rungs;
    }

private:
    RibbonSpan ribbon_of(std::uint32_t strand) const {
        return {strands_.firsts()[strand],
                strands_[strand].count + (strands_.head(strand) ? 1 : 0) + (is_closed_ ? 1 : 0), strands_[strand].run};
    }

    void place_particles(LookMachine& looks, std::size_t count) const {
        std::fill_n(points_.entry, count + max_lanes, 0.0F);
        for (BlockCutter cutter(scene_.pool(), span_); cutter.next(scene_.emitter().look.columns);) {
            const Block& block = cutter.block();
            looks.run(block);
            // The staging buffer is free, and gives a column to a result that has none.
            const auto cells_of = [&](Operand result, std::size_t spare) {
                if (result.varies()) {
                    return result.cells;
                }
                std::fill_n(staging_ + spare * block_stride, block.slots, result[0]);
                return static_cast<const float*>(staging_ + spare * block_stride);
            };
            const auto column = [&](Look which, std::size_t spare) { return cells_of(looks[which], spare); };
            scatter<4>(cutter, {column(Look::x, 0), column(Look::y, 1), column(Look::width, 2), column(Look::color, 3)},
                       {points_.x, points_.y, points_.width, points_.color});
            if (!looks[Look::entry].is(0)) {
                scatter<1>(cutter, {column(Look::entry, 0)}, {points_.entry});
            }
            if (points_.blade_x != nullptr) {
                scatter<2>(cutter, {column(Look::tail_x, 0), column(Look::tail_y, 1)},
                           {points_.blade_x, points_.blade_y});
            }
            for (std::size_t k = 0; k < mark_values && points_.values[0] != nullptr; ++k) {
                scatter<1>(cutter, {cells_of(looks.value(k), 0)}, {points_.values[k]});
            }
        }
    }

    template <std::size_t count>
    void scatter(const BlockCutter& cutter, std::array<const float*, count> from, std::array<float*, count> to) const {
        const std::uint32_t* const firsts = strands_.firsts();
        std::uint32_t* const slots = slots_;
        const std::size_t block_start = cutter.first();
        for (const Piece& piece : cutter.block().pieces) {
            const Strands::Member* member = strands_.members(cutter.first() + piece.first);
            for (std::size_t i = piece.first, end = piece.end(); i < end; ++i, ++member) {
                const std::size_t point = firsts[member->strand] + member->rank;
                slots[point] = static_cast<std::uint32_t>(block_start + i);
                for (std::size_t c = 0; c < count; ++c) {
                    std::memcpy(to[c] + point, from[c] + i, sizeof(float));
                }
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
            if (!strands_.head(index)) {
                continue;
            }
            if (piece_count == 0 || pieces[piece_count - 1].run != strands_[index].run) {
                pieces[piece_count++] = {strands_[index].run, static_cast<std::uint16_t>(count), 0};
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
            newest[i] = slots_[strands_.firsts()[headed[i]] + strands_[headed[i]].count - 1];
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
        for (std::size_t i = 0; i < headed.size() && points_.blade_x != nullptr; ++i) {
            if (const Strand& strand = strands_[headed[i]]; strand.key == scene_.effect.instances[strand.run].strand) {
                const Vec2 blade = instance_blade(scene_, strand.run);
                block.columns[Column::blade_x][i] = blade.x;
                block.columns[Column::blade_y][i] = blade.y;
            }
        }
        looks.run(block);
        const auto [shift_x, shift_y, width, color, entry] = std::array{
            looks[Look::shift_x], looks[Look::shift_y], looks[Look::width], looks[Look::color], looks[Look::entry]};
        for (std::size_t i = 0; i < headed.size(); ++i) {
            const std::size_t point = strands_.firsts()[headed[i]] + strands_[headed[i]].count;
            const Vec2 head = strands_.head(headed[i]).value_or(Vec2{});
            points_.x[point] = head.x - shift_x[i];
            points_.y[point] = head.y - shift_y[i];
            points_.width[point] = width[i];
            points_.color[point] = color[i];
            points_.entry[point] = entry[i];
            if (points_.blade_x != nullptr) {
                points_.blade_x[point] = looks[Look::tail_x][i];
                points_.blade_y[point] = looks[Look::tail_y][i];
            }
            for (std::size_t k = 0; k < mark_values && points_.values[0] != nullptr; ++k) {
                points_.values[k][point] = looks.value(k)[i];
            }
        }
    }

    // A closed ribbon ends on its first point again.
    void close_seams() const {
        for (const std::uint32_t strand : strands_.order()) {
            const RibbonSpan ribbon = ribbon_of(strand);
            for (float* const column :
                 {points_.x, points_.y, points_.width, points_.color, points_.entry, points_.blade_x, points_.blade_y,
                  points_.values[0], points_.values[1], points_.values[2], points_.values[3]}) {
                if (column != nullptr) {
                    column[ribbon.first + ribbon.count - 1] = column[ribbon.first];
                }
            }
        }
    }

    // As the oldest point nears its death it slides up to the next, so that the ribbon shortens smoothly.
    void draw_in_old_ends() const {
        const float* const ages = scene_.pool().columns_at(0)[Column::age];
        const float* const lives = scene_.pool().columns_at(0)[Column::life];
        const Run* const runs = scene_.pool().runs.data();
        const RibbonPoints points = points_; // A copy that no store can alias.
        for (const std::uint32_t index : strands_.order()) {
            const Strand& strand = strands_[index];
            const std::size_t oldest = strands_.firsts()[index];
            const float offset = scene_.age_offset(runs[strand.run]);
            const float age = ages[slots_[oldest]] + offset;
            const float next_age = strand.count > 1 ? ages[slots_[oldest + 1]] + offset : 0;
            const float left = lives[slots_[oldest]] - age;
            const float slide =
                std::min(age - next_age, left + next_age); // It starts no earlier than the next is born.
            if (left >= slide) {
                continue;
            }
            const float share = 1 - left / slide;
            for (float* const column : {points.x, points.y, points.width, points.blade_x, points.blade_y}) {
                if (column != nullptr) {
                    column[oldest] += (column[oldest + 1] - column[oldest]) * share;
                }
            }
            points.color[oldest] =
                bit_copy<float>(mixed_bits(bit_copy<std::uint32_t>(points.color[oldest]),
                                           bit_copy<std::uint32_t>(points.color[oldest + 1]), share));
        }
    }

    void smooth_staircases() const {
        if (is_closed_ || scene_.emitter().has_blade || scene_.emitter().follows_instance ||
            !streams_from_a_point(scene_.emitter())) {
            return;
        }
        for (const std::uint32_t index : strands_.order()) {
            const InstanceState& instance = scene_.effect.instances[strands_[index].run];
            // Those of bursts and of parents have hashes for keys.
            if (instance.pixel_steps.grid() > 0 && strands_[index].key <= instance.strand) {
                smooth_staircase(points_, ribbon_of(index), instance.pixel_steps.grid());
            }
        }
    }

    // Returns those that may be seen.
    std::span<const RibbonSpan> mend(const StepSummary& steps) const {
        const RibbonPoints points = points_;
        const Vec2 sees = scene_.camera.sees;
        const std::uint32_t* next_short = points.short_steps;
        points.short_steps[steps.short_steps] = UINT32_MAX;
        std::size_t shown = 0;
        for (const std::uint32_t strand : strands_.order()) {
            const RibbonSpan ribbon = ribbon_of(strand);
            const std::uint32_t last = ribbon.first + ribbon.count - 1;
            const std::uint32_t* const own = next_short;
            while (*next_short < last) {
                ++next_short;
            }
            const bool is_plainly_seen = std::abs(points.x[last]) <= sees.x && std::abs(points.y[last]) <= sees.y;
            if ((steps.all_near || is_near(points, ribbon)) &&
                (is_plainly_seen || may_be_in_view(points, ribbon, sees)) &&
                (points.blade_x != nullptr || mend_directions(points, ribbon, {own, next_short}, is_closed_))) {
                ribbons_[shown++] = ribbon;
            }
            next_short += *next_short == last ? 1 : 0; // That step leads to another ribbon.
        }
        return {ribbons_, shown};
    }

    void mark_starts(std::span<const RibbonSpan> ribbons, ColumnStore& marks, std::size_t first) const {
        const bool is_reversed = scene_.emitter().newest == Newest::behind;
        auto* const details = words_of(marks, MarkColumn::detail);
        for (const RibbonSpan& ribbon : ribbons) {
            if (is_reversed) {
                reverse_marks(marks, first, ribbon.count);
            }
            details[first] |= mirror_bit;
            if (scene_.ordered != nullptr) {
                std::fill_n(column_of(marks, MarkColumn::ground) + first, ribbon.count,
                            ground_of_instance(scene_, ribbon.run));
            }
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

RibbonShape ribbon_shape(const Scene& scene, std::size_t run) {
    const Emitter& emitter = scene.emitter();
    const RibbonDef& def = emitter.def->ribbon;
    RibbonShape shape = {.rounds_turns = def.turns == Turns::round && !emitter.has_blade,
                         .has_frames = emitter.has_frames,
                         .has_values = emitter.has_material};
    if (def.tile) {
        const InstanceState& instance = scene.effect.instances[run];
        const double scale = instance.scale * evaluate_once(emitter.scale, scene.effect.params_of(run));
        double tiles_a_tick = def.scroll / *def.tile / scene.world.sim.tick_rate;
        if (instance.period > 0) { // A loop must take a whole number of them.
            tiles_a_tick = std::round(tiles_a_tick * instance.period) / instance.period;
        }
        const double gone_by =
            (static_cast<double>(instance.age) / one_tick - scene.back(scene.pool().runs[run])) * tiles_a_tick;
        shape.tile = std::max(to_float(*def.tile * scale), 1.0F);
        shape.phase = to_float(gone_by - std::floor(gone_by));
    }
    return shape;
}

std::size_t build_ribbons(const Scene& scene, const Span& span, std::size_t particles, float* workspace,
                          ColumnStore& marks, std::size_t first) {
    Carver carver(workspace);
    return RibbonBuilder(scene, span, particles, carver).build(marks, first);
}

} // namespace motes::detail
