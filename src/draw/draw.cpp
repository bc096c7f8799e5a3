#include "draw/draw.hpp"

#include "draw/bounds.hpp"
#include "draw/culler.hpp"
#include "draw/pack_marks.hpp"
#include "draw/wrap_copies.hpp"
#include "sim/world/emitter_space.hpp"

#include <cassert>

namespace motes::detail {
namespace {

// A batch is made from about this many slots at most, so that threads can share a large emitter.
constexpr std::size_t job_slots = 65536;

bool have_one_texture(const Sprite* a, const Sprite* b) {
    if (a == nullptr || b == nullptr) {
        return a == b;
    }
    return a->texture == b->texture && (a->texture || a->image_id == b->image_id);
}

// Groups the batches into calls. Returns false if memory runs out.
bool make_calls(DrawState& list) {
    for (const Batch* first = list.batches.begin(); first != list.batches.end();) {
        const Batch* const end = std::find_if(first, std::as_const(list).batches.end(), [&](const Batch& batch) {
            return batch.blend != first->blend || batch.filter != first->filter ||
                   !have_one_texture(batch.sprite.get(), first->sprite.get());
        });
        if (!list.calls.push_back(
                {first->blend, first->filter, first->sprite, {first, static_cast<std::size_t>(end - first)}})) {
            return false;
        }
        first = end;
    }
    return true;
}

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
        if (!cut_ranges() || !make_jobs() || !list_.chunks.prepare()) {
            return false;
        }
        list_.chunks.run(world_.def.parallel_for, list_.jobs, slots_,
                         [&](std::span<BatchJob> some, Workspace& workspace) {
                             for (const BatchJob& job : some) {
                                 run_job(job, workspace);
                             }
                         });
        return make_extra_marks() && make_batches() && make_calls(list_);
    }

private:
    const EffectState& effect_of(const DrawRange& range) const { return world_.sim.effects[range.effect]; }
    const Emitter& emitter_of(const DrawRange& range) const {
        return effect_of(range).program->emitters[range.emitter];
    }

    RunRange selected_runs(std::uint32_t effect) const {
        if (!selection_.instance) {
            return {0, world_.sim.effects[effect].instances.size()};
        }
        const Address* const address = world_.sim.find(*selection_.instance);
        return address != nullptr && address->effect == effect ? RunRange{address->index, address->index + 1U}
                                                               : RunRange{};
    }

    bool is_wanted(const EffectState& effect, std::size_t emitter, std::size_t run, bool would_share,
                   Culler& culler) const {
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
        if (culler.hides(run)) {
            return is_cheap && run + 1 < effect.instances.size() && !culler.hides(run + 1);
        }
        return is_cheap || overlap(seen_, run_bounds(world_, effect, emitter, run, between_ticks_));
    }

    bool cut_ranges() {
        Array<DrawRange>& ranges = list_.ranges;
        ranges.clear();
        bool ok = true;
        bool needs_all_columns = false;
        for (std::uint32_t e = 0; e < world_.sim.effects.size(); ++e) {
            const EffectState& effect = world_.sim.effects[e];
            for (std::uint32_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
                const Emitter& source = effect.program->emitters[emitter];
                Culler culler(world_.sim, effect, emitter, seen_);
                const auto wanted = [&](std::size_t run, bool would_share) {
                    return is_wanted(effect, emitter, run, would_share, culler);
                };
                const auto add = [&](const Span& span) {
                    const int layer = effect.instances[span.run].layer + source.def->layer;
                    ok = ok && ranges.push_back({layer, e, emitter, static_cast<std::uint32_t>(ranges.size()), span});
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
        const auto in_draw_order = [](const DrawRange& a, const DrawRange& b) {
            return std::pair(a.layer, a.sequence) < std::pair(b.layer, b.sequence);
        };
        if (!std::is_sorted(ranges.begin(), ranges.end(), in_draw_order)) {
            std::sort(ranges.begin(), ranges.end(), in_draw_order);
        }
        const std::size_t columns =
            std::max(list_.marks.count(), needs_all_columns ? mark_columns_with_tails : mark_columns);
        const bool fits = list_.marks.count() == columns && list_.marks.capacity() >= slots_ + max_lanes;
        return ok && (fits || list_.marks.reset(columns, slots_ + slots_ / 4 + max_lanes));
    }

    void pack_range(DrawRange& range, Workspace& workspace) const {
        const EffectState& effect = effect_of(range);
        const Span& span = range.span;
        const LookContext context = look_context(effect, range.emitter, span.run, between_ticks_);
        Camera camera = camera_;
        if (emitter_of(range).wraps) {
            camera.sees = Camera().sees; // Any of these may have a copy in view.
        }
        for_each_block(world_, effect, range.emitter, span, workspace, [&](Block& block, auto... /*slots*/) {
            range.marks +=
                pack_marks(block, run_look_stages(block, context), camera, list_.marks, range.first_mark + range.marks);
        });
    }

    // How many marks a range makes is known only afterwards, so each job has room for all its slots. Joining up the
    // batches of an emitter would take as long as making them.
    bool make_jobs() {
        const auto emitter_key = [](const DrawRange& range) {
            return std::tuple(range.layer, range.effect, range.emitter);
        };
        list_.jobs.clear();
        std::size_t slot = 0;
        for (DrawRange* first = list_.ranges.begin(); first != list_.ranges.end();) {
            DrawRange* end = first;
            std::size_t slots = 0;
            for (; end != list_.ranges.end() && emitter_key(*end) == emitter_key(*first); ++end) {
                slots += end->span.count;
            }
            const std::size_t share = slots / (slots / job_slots + 1) + 1;
            // All of a run that is to be reversed must be in one.
            const bool keeps_runs = emitter_of(*first).def->newest == Newest::behind;
            while (first != end) {
                DrawRange* const start = first;
                const std::size_t first_mark = slot;
                do {
                    slot += first++->span.count;
                } while (first != end &&
                         (slot - first_mark < share || (keeps_runs && first[-1].span.run == first->span.run)));
                if (!list_.jobs.push_back({{start, first}, first_mark})) {
                    return false;
                }
            }
        }
        return true;
    }

    void run_job(const BatchJob& job, Workspace& workspace) const {
        std::size_t end = job.first_mark;
        for (DrawRange& range : job.ranges) {
            range.first_mark = end;
            pack_range(range, workspace);
            end += range.marks;
        }
        if (emitter_of(job.ranges.front()).def->newest == Newest::behind) {
            reverse_each_run(job.ranges);
        }
    }

    // Such a run has ranges of its own.
    void reverse_each_run(std::span<const DrawRange> ranges) const {
        for (auto range = ranges.begin(); range != ranges.end();) {
            const DrawRange& first = *range;
            std::size_t count = 0;
            for (; range != ranges.end() && range->span.run == first.span.run; ++range) {
                count += range->marks;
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
        for (DrawRange& range : list_.ranges) {
            const Emitter& emitter = emitter_of(range);
            if (!has_extra_marks(emitter)) {
                continue;
            }
            const std::size_t first = extra.used;
            if (emitter.wraps) {
                const Tiling tiling = {tile_size(emitter, effect_of(range).instances[range.span.run].scale),
                                       camera_.sees, emitter.def->draw == Draw::streak, emitter.has_frames(),
                                       emitter.is_quad()};
                repeat_marks(list_.marks, range.first_mark, range.marks, tiling, coverage, extra);
            } else if (!build_ribbons({world_, effect_of(range), range.emitter, range.span.run, between_ticks_},
                                      camera_, list_.chunks.workspace(), list_.ribbon_points, extra)) {
                return false;
            }
            range.first_mark = first;
            range.marks = extra.used - first;
        }
        return true;
    }

    Batch batch_of(const DrawRange& first, std::size_t count) const {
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
        for (const BatchJob& job : list_.jobs) {
            const DrawRange& first = job.ranges.front();
            const std::size_t count = job.ranges.back().first_mark + job.ranges.back().marks - first.first_mark;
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

} // namespace

bool draw_world(const WorldState& world, const View& view, const Selection& selection, DrawState& list) {
    assert(list.batches.empty() && list.calls.empty());
    return Drawing(world, view, selection, list).run();
}

} // namespace motes::detail
