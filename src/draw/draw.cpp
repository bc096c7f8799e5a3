#include "draw/draw.hpp"

#include "draw/pack_marks.hpp"
#include "draw/ranges.hpp"
#include "draw/ribbons.hpp"
#include "draw/wrap_copies.hpp"
#include "sim/world/emitter_space.hpp"
#include "sim/world/profile.hpp"
#include "simd/prefetch.hpp"

#include <cassert>

namespace motes::detail {
namespace {

// A batch is made from about this many plain slots at most, so that threads can share a large emitter.
constexpr std::size_t job_slots = 65536;

std::size_t cost_of_a_slot(const Emitter& emitter) {
    return emitter.draw == Draw::ribbon ? 3 : 1;
}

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
          between_ticks_(std::clamp(view.between_ticks.value_or(world.sim.between_ticks), 0.0F, 1.0F)),
          chooser_(view.between_ticks ? Chooser::view : Chooser::world) {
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
        if (!cut_ranges(world_, selection_, seen_, between_ticks_, list_) || !make_room() || !make_jobs()) {
            return false;
        }
        const auto cost_of = [&](const BatchJob& job) {
            return job.slots * cost_of_a_slot(emitter_of(job.ranges.front()));
        };
        list_.chunks.run(world_.def.parallel_for, list_.jobs, cost_of, [&](std::span<BatchJob> some, float* workspace) {
            for (const BatchJob& job : some) {
                const DrawRange& next = (&job == &some.back() ? job : (&job)[1]).ranges.front();
                prefetch_routine(emitter_of(next).look);
                prefetch_front(std::span(effect_of(next).pools[next.emitter].runs.begin() + next.span.runs.first,
                                         next.span.runs.end - next.span.runs.first));
                const Stopwatch stopwatch(world_, effect_of(job.ranges.front()), Phase::draw);
                run_job(job, workspace);
            }
        });
        repeat_tiles();
        return make_batches() && make_calls(list_);
    }

private:
    const EffectState& effect_of(const DrawRange& range) const { return world_.sim.effects[range.effect]; }
    const Emitter& emitter_of(const DrawRange& range) const {
        return effect_of(range).program->emitters[range.emitter];
    }

    Scene scene_of(const DrawRange& range) const {
        return {world_, effect_of(range), range.emitter, between_ticks_, chooser_, camera_};
    }

    // Finds memory for the marks, and for working them out.
    bool make_room() {
        std::size_t marks = 0;
        std::size_t workspace = 0;
        bool needs_all_columns = false;
        for (const DrawRange& range : list_.ranges) {
            prefetch_items(&emitter_of(range).look, 1);
        }
        for (DrawRange& range : list_.ranges) {
            const Emitter& emitter = emitter_of(range);
            const Draw draw = emitter.draw;
            const RibbonNeeds needs =
                draw == Draw::ribbon
                    ? ribbon_needs(scene_of(range), range.span, range.particles)
                    : RibbonNeeds{range.span.end - range.span.first + 2 * max_lanes, workspace_for(emitter.look)};
            range.room = needs.marks;
            marks += needs.marks;
            workspace = std::max(workspace, needs.workspace);
            needs_all_columns = needs_all_columns || draw == Draw::streak || draw == Draw::ribbon || emitter.has_frames;
        }
        const std::size_t columns =
            std::max(list_.marks.count(), needs_all_columns ? mark_columns_with_tails : mark_columns);
        const bool fits = list_.marks.count() == columns && list_.marks.capacity() >= marks + max_lanes;
        return (fits || list_.marks.reset(columns, marks + marks / 4 + max_lanes)) && list_.chunks.prepare(workspace);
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
                slots += end->room;
            }
            const std::size_t share = slots / (slots * cost_of_a_slot(emitter_of(*first)) / job_slots + 1) + 1;
            // All of a run that is to be reversed must be in one.
            const bool keeps_runs = reverses_runs(emitter_of(*first));
            while (first != end) {
                DrawRange* const start = first;
                const std::size_t first_mark = slot;
                do {
                    slot += first++->room;
                } while (first != end && (slot - first_mark < share ||
                                          (keeps_runs && first[-1].span.runs.first == first->span.runs.first)));
                if (!list_.jobs.push_back({{start, first}, first_mark, slot - first_mark})) {
                    return false;
                }
            }
        }
        return true;
    }

    std::size_t make_marks(const DrawRange& range, float* workspace) const {
        const Scene scene = scene_of(range);
        if (scene.emitter().draw == Draw::ribbon) {
            return build_ribbons(scene, range.span, range.particles, workspace, list_.marks, range.first_mark);
        }
        LookMachine looks(scene, scene.emitter().look, workspace);
        std::size_t count = 0;
        for (BlockCutter cutter(scene.pool(), range.span); cutter.next(scene.emitter().look.columns);) {
            looks.run(cutter.block());
            count += pack_marks(scene, looks, list_.marks, range.first_mark + count);
        }
        return count;
    }

    static bool reverses_runs(const Emitter& emitter) {
        return emitter.newest == Newest::behind && emitter.draw != Draw::ribbon;
    }

    void run_job(const BatchJob& job, float* workspace) const {
        std::size_t end = job.first_mark;
        for (DrawRange& range : job.ranges) {
            range.first_mark = end;
            range.marks = make_marks(range, workspace);
            end += range.marks;
        }
        if (reverses_runs(emitter_of(job.ranges.front()))) {
            reverse_each_run(job.ranges);
        }
    }

    // Such a run has ranges of its own.
    void reverse_each_run(std::span<const DrawRange> ranges) const {
        for (auto range = ranges.begin(); range != ranges.end();) {
            const DrawRange& first = *range;
            std::size_t count = 0;
            for (; range != ranges.end() && range->span.runs.first == first.span.runs.first; ++range) {
                count += range->marks;
            }
            reverse_marks(list_.marks, first.first_mark, count);
        }
    }

    void repeat_tiles() {
        ExtraMarks& extra = list_.extra;
        extra.used = 0;
        Coverage coverage(list_.width, list_.height, list_.zoom);
        for (DrawRange& range : list_.ranges) {
            if (const Emitter& emitter = emitter_of(range); emitter.wraps) {
                const Stopwatch stopwatch(world_, effect_of(range), Phase::draw);
                const Tiling tiling = {tile_size(emitter, effect_of(range).instances[range.span.runs.first].scale),
                                       camera_.sees, emitter.draw == Draw::streak, emitter.has_frames,
                                       emitter.is_quad()};
                const std::size_t first = extra.used;
                repeat_marks(world_.target, list_.marks, range.first_mark, range.marks, tiling, coverage, extra);
                range.first_mark = first;
                range.marks = extra.used - first;
            }
        }
    }

    Batch batch_of(const DrawRange& first, std::size_t count) const {
        const Emitter& emitter = emitter_of(first);
        ColumnStore& store = emitter.wraps ? list_.extra.columns : list_.marks;
        const auto column = [&](MarkColumn which) { return column_of(store, which) + first.first_mark; };
        Batch batch;
        batch.kind = mark_kind(emitter.draw);
        batch.blend = emitter.blend;
        batch.layer = first.layer;
        const double* const params = effect_of(first).params_of(first.span.runs.first);
        const float parallax = emitter.has_parallax ? to_float(evaluate_once(emitter.parallax, params)) : 1;
        batch.camera = {std::floor(camera_.center.x * parallax), std::floor(camera_.center.y * parallax)};
        batch.filter = emitter.filter;
        batch.sprite = emitter.flipbook ? emitter.flipbook->sprite : nullptr;
        batch.palette = emitter.palette;
        batch.x = {column(MarkColumn::x), count};
        batch.y = {column(MarkColumn::y), count};
        batch.extent = {reinterpret_cast<const std::uint32_t*>(column(MarkColumn::extent)), count};
        batch.detail = {reinterpret_cast<const std::uint32_t*>(column(MarkColumn::detail)), count};
        batch.color = {reinterpret_cast<const Color*>(column(MarkColumn::color)), count};
        if (emitter.has_frames) {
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
    Chooser chooser_;
    Camera camera_;
    Bounds seen_; // In the world.
};

} // namespace

bool draw_world(const WorldState& world, const View& view, const Selection& selection, DrawState& list) {
    assert(list.batches.empty() && list.calls.empty());
    const Stopwatch stopwatch(world, Phase::draw);
    return Drawing(world, view, selection, list).run();
}

} // namespace motes::detail
