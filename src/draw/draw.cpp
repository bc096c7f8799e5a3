// World::draw: cuts the pools into pieces, has each make its marks, and joins those into batches.
#include "draw/bounds.hpp"
#include "draw/draw_state.hpp"
#include "draw/wrap_copies.hpp"
#include "sim/axes.hpp"

namespace motes {
namespace detail {
namespace {

// A batch is made from about this many slots at most, so that threads can share a large emitter.
constexpr std::size_t sheaf_slots = 65536;

class Drawing {
public:
    Drawing(const WorldState& world, const View& view, const Selection& selection, DrawState& list)
        : world_(world), selection_(selection), list_(list),
          between_ticks_(std::clamp(view.between_ticks.value_or(world.sim.between_ticks), 0.0F, 1.0F)) {
        const auto origin = [&](int size, float center) {
            const int middle = size / 2;
            return static_cast<float>(middle) - (view.snap ? 0 : (center - std::floor(center)) * view.zoom);
        };
        list.target = world.target;
        list.origin = {origin(view.width, view.center.x), origin(view.height, view.center.y)};
        list.zoom = view.zoom;
        list.width = view.width;
        list.height = view.height;
        list.camera = {std::floor(view.center.x), std::floor(view.center.y)};
        list.shifted = world.sim.origin;
        list.time =
            std::max(static_cast<double>(world.sim.stats.ticks) - 1 + between_ticks_, 0.0) / world.sim.tick_rate;
        list.visible = cells_in_view({0, 0, view.width, view.height}, list.origin, list.zoom);
        const auto reach = [](std::int64_t low, std::int64_t high) {
            return static_cast<float>(std::max(-low, high) + 1);
        };
        camera_ = {view.center,
                   view.snap,
                   {reach(list.visible.left, list.visible.right), reach(list.visible.top, list.visible.bottom)}};
        seen_ = {{view.center.x - camera_.sees.x, view.center.y - camera_.sees.y},
                 {view.center.x + camera_.sees.x, view.center.y + camera_.sees.y}};
    }

    // Returns false if memory ran out.
    bool run() {
        if (!cut_pieces() || !bind_sheaves() || !list_.chunks.prepare()) {
            return false;
        }
        list_.chunks.run(world_.def.parallel_for, list_.sheaves, slots_,
                         [&](std::span<Sheaf> some, Workspace& workspace) {
                             for (const Sheaf& sheaf : some) {
                                 pack_sheaf(sheaf, workspace);
                             }
                         });
        return make_extra_marks() && make_batches() && make_calls(list_);
    }

private:
    const EffectState& effect_of(const Piece& piece) const { return world_.sim.effects[piece.effect]; }
    const Emitter& emitter_of(const Piece& piece) const { return effect_of(piece).program->emitters[piece.emitter]; }

    RunRange selected_runs(std::uint32_t effect) const {
        if (!selection_.instance) {
            return {0, world_.sim.effects[effect].instances.size()};
        }
        const Address* const address = world_.sim.find(*selection_.instance);
        return address != nullptr && address->effect == effect ? RunRange{address->index, address->index + 1U}
                                                               : RunRange{};
    }

    bool is_wanted(const EffectState& effect, std::size_t emitter, std::size_t run, bool would_share,
                   Horizon& horizon) const {
        const InstanceState& instance = effect.instances[run];
        const int layer = instance.layer + effect.program->emitters[emitter].def->layer;
        if (layer < selection_.min_layer || layer > selection_.max_layer ||
            selection_.group.value_or(instance.group) != instance.group) {
            return false;
        }
        if (overlap(seen_, {instance.latest.position, instance.latest.position})) {
            return true;
        }
        // To sweep a small run along with its neighbours costs less than to measure it, or to break their span.
        constexpr std::uint32_t small_run = 128;
        const bool is_cheap = would_share && effect.pools[emitter].runs[run].used <= small_run;
        if (horizon.hides(run)) {
            return is_cheap && run + 1 < effect.instances.size() && !horizon.hides(run + 1);
        }
        return is_cheap || overlap(seen_, run_bounds(world_, effect, emitter, run, between_ticks_));
    }

    bool cut_pieces() {
        Array<Piece>& pieces = list_.pieces;
        pieces.clear();
        bool ok = true;
        bool needs_all_columns = false;
        for (std::uint32_t e = 0; e < world_.sim.effects.size(); ++e) {
            const EffectState& effect = world_.sim.effects[e];
            for (std::uint32_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
                const Emitter& source = effect.program->emitters[emitter];
                Horizon horizon(world_.sim, effect, emitter, seen_);
                const auto wanted = [&](std::size_t run, bool would_share) {
                    return is_wanted(effect, emitter, run, would_share, horizon);
                };
                const auto add = [&](const Span& span) {
                    const int layer = effect.instances[span.run].layer + source.def->layer;
                    ok = ok && pieces.push_back({layer, e, emitter, static_cast<std::uint32_t>(pieces.size()), span});
                    slots_ += span.count;
                    needs_all_columns = needs_all_columns || source.def->draw == Draw::streak || source.has_frames();
                };
                const RunRange runs = selected_runs(e);
                if (source.def->draw == Draw::none) {
                    continue;
                }
                if (source.def->draw != Draw::ribbon) {
                    cut_into_spans(Pass::look, effect, emitter, runs, wanted, add);
                    continue;
                }
                // A run's ribbons are made all at once, and from no span.
                for (std::size_t run = runs.first; run < runs.end; ++run) {
                    if (effect.pools[emitter].runs[run].used > 0 && wanted(run, false)) {
                        add({.run = static_cast<std::uint32_t>(run)});
                    }
                }
            }
        }
        const auto in_draw_order = [](const Piece& a, const Piece& b) {
            return std::pair(a.layer, a.sequence) < std::pair(b.layer, b.sequence);
        };
        if (!std::is_sorted(pieces.begin(), pieces.end(), in_draw_order)) {
            std::sort(pieces.begin(), pieces.end(), in_draw_order);
        }
        const std::size_t columns =
            std::max(list_.marks.count(), needs_all_columns ? mark_columns_with_tails : mark_columns);
        const bool fits = list_.marks.count() == columns && list_.marks.capacity() >= slots_ + max_lanes;
        return ok && (fits || list_.marks.reset(columns, slots_ + slots_ / 4 + max_lanes));
    }

    void pack_piece(Piece& piece, Workspace& workspace) const {
        const EffectState& effect = effect_of(piece);
        const Span& span = piece.span;
        const LookFrame frame = look_frame(effect, piece.emitter, span.run, between_ticks_);
        Camera camera = camera_;
        if (emitter_of(piece).wraps) {
            camera.sees = Camera().sees; // Any of these may have a copy in view.
        }
        for_each_block(world_, effect, piece.emitter, span, workspace, [&](Block& block, auto... /*slots*/) {
            piece.marks +=
                pack_marks(block, run_look_stages(block, frame), camera, list_.marks, piece.first_mark + piece.marks);
        });
    }

    // How many marks a piece makes is known only afterwards, so each sheaf has room for all its slots. Joining up the
    // sheaves of an emitter would take as long as making them.
    bool bind_sheaves() {
        const auto emitter_key = [](const Piece& piece) {
            return std::tuple(piece.layer, piece.effect, piece.emitter);
        };
        list_.sheaves.clear();
        std::size_t slot = 0;
        for (Piece* first = list_.pieces.begin(); first != list_.pieces.end();) {
            Piece* end = first;
            std::size_t slots = 0;
            for (; end != list_.pieces.end() && emitter_key(*end) == emitter_key(*first); ++end) {
                slots += end->span.count;
            }
            const std::size_t share = slots / (slots / sheaf_slots + 1) + 1;
            // All of a run that is to be reversed must be in one.
            const bool keeps_runs = emitter_of(*first).def->newest == Newest::behind;
            while (first != end) {
                Piece* const start = first;
                const std::size_t first_mark = slot;
                do {
                    slot += first++->span.count;
                } while (first != end &&
                         (slot - first_mark < share || (keeps_runs && first[-1].span.run == first->span.run)));
                if (!list_.sheaves.push_back({{start, first}, first_mark})) {
                    return false;
                }
            }
        }
        return true;
    }

    void pack_sheaf(const Sheaf& sheaf, Workspace& workspace) const {
        std::size_t end = sheaf.first_mark;
        for (Piece& piece : sheaf.pieces) {
            piece.first_mark = end;
            pack_piece(piece, workspace);
            end += piece.marks;
        }
        if (emitter_of(sheaf.pieces.front()).def->newest == Newest::behind) {
            reverse_each_run(sheaf.pieces);
        }
    }

    // Such a run has pieces of its own.
    void reverse_each_run(std::span<const Piece> pieces) const {
        for (auto piece = pieces.begin(); piece != pieces.end();) {
            const Piece& first = *piece;
            std::size_t count = 0;
            for (; piece != pieces.end() && piece->span.run == first.span.run; ++piece) {
                count += piece->marks;
            }
            for (std::size_t c = 0; c < list_.marks.count(); ++c) {
                auto* const cells = reinterpret_cast<std::uint32_t*>(list_.marks[c]) + first.first_mark;
                std::reverse(cells, cells + count);
            }
        }
    }

    static bool has_extra_marks(const Emitter& emitter) { return emitter.wraps || emitter.def->draw == Draw::ribbon; }

    bool make_extra_marks() {
        ExtraMarks& extra = list_.extra;
        extra.used = 0;
        Coverage coverage(list_.width, list_.height, list_.zoom);
        for (Piece& piece : list_.pieces) {
            const Emitter& emitter = emitter_of(piece);
            if (!has_extra_marks(emitter)) {
                continue;
            }
            const std::size_t first = extra.used;
            if (emitter.wraps) {
                const Tiling tiling = {tile_size(emitter, effect_of(piece).instances[piece.span.run].scale),
                                       camera_.sees, emitter.def->draw == Draw::streak, emitter.has_frames(),
                                       emitter.is_quad()};
                repeat_marks(list_.marks, piece.first_mark, piece.marks, tiling, coverage, extra);
            } else if (!weave_ribbons({world_, effect_of(piece), piece.emitter, piece.span.run, between_ticks_},
                                      camera_, list_.chunks.workspace(), list_.ribbon_points, extra)) {
                return false;
            }
            piece.first_mark = first;
            piece.marks = extra.used - first;
        }
        return true;
    }

    Batch batch_of(const Piece& first, std::size_t count) const {
        const Emitter& emitter = emitter_of(first);
        ColumnStore& store = has_extra_marks(emitter) ? list_.extra.columns : list_.marks;
        const auto column = [&](MarkColumn which) { return column_of(store, which) + first.first_mark; };
        Batch batch;
        batch.kind = mark_kind(emitter.def->draw);
        batch.blend = emitter.def->blend;
        batch.layer = first.layer;
        const float parallax = to_float(evaluate_once(emitter.parallax, effect_of(first).params_of(first.span.run), 0));
        batch.camera = {std::floor(camera_.center.x * parallax), std::floor(camera_.center.y * parallax)};
        batch.filter = emitter.filter;
        batch.sprite = emitter.flipbook ? emitter.flipbook->sprite : nullptr;
        batch.palette = effect_of(first).program->def.palette;
        batch.x = {column(MarkColumn::x), count};
        batch.y = {column(MarkColumn::y), count};
        batch.extent = {reinterpret_cast<const std::uint32_t*>(column(MarkColumn::extent)), count};
        batch.detail = {reinterpret_cast<const std::uint32_t*>(column(MarkColumn::detail)), count};
        batch.color = {reinterpret_cast<const Color*>(column(MarkColumn::color)), count};
        if (emitter.has_frames()) {
            batch.frame = {reinterpret_cast<const std::uint32_t*>(column(MarkColumn::frame)), count};
        } else if (batch.kind == MarkKind::streaks || batch.kind == MarkKind::ribbons) {
            batch.tail_x = {column(MarkColumn::tail_x), count};
            batch.tail_y = {column(MarkColumn::tail_y), count};
        }
        return batch;
    }

    bool make_batches() {
        for (const Sheaf& sheaf : list_.sheaves) {
            const Piece& first = sheaf.pieces.front();
            const std::size_t count = sheaf.pieces.back().first_mark + sheaf.pieces.back().marks - first.first_mark;
            if (count > 0 && !(list_.programs.push_back(effect_of(first).program) &&
                               list_.batches.push_back(batch_of(first, count)))) {
                return false;
            }
        }
        return true;
    }

    const WorldState& world_;
    const Selection& selection_;
    DrawState& list_;
    float between_ticks_;
    Camera camera_;
    Bounds seen_; // In the world.
    std::size_t slots_ = 0;
};

bool accepts_view(const WorldState& world, const View& view) {
    return world.accepts(view.center, "a view's centre") && world.accepts(view.width, 1, 1e5, "a view's width") &&
           world.accepts(view.height, 1, 1e5, "a view's height") &&
           world.accepts(view.zoom, 1.0 / 1024, 1024, "a view's zoom") &&
           world.accepts(view.between_ticks.value_or(1), -limits::number, limits::number, "between_ticks");
}

} // namespace
} // namespace detail

void World::draw(const View& view, DrawList& list, const Selection& selection) const {
    list.clear();
    if (detail::accepts_view(*state_, view) &&
        !detail::Drawing(*state_, detail::to_pixels(state_->def.axes, view), selection, *list.state_).run()) {
        list.clear();
        state_->refuse(Problem::out_of_memory, "draw: out of memory");
    }
}

} // namespace motes
