#include "draw/draw.hpp"

#include "base/draw_calls.hpp"
#include "base/turn_marks.hpp"
#include "draw/finish_quads.hpp"
#include "draw/grounds.hpp"
#include "draw/pack_marks.hpp"
#include "draw/pass_scales.hpp"
#include "draw/ranges.hpp"
#include "draw/ribbon_levels.hpp"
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

// Its marks are remade in the list's extra ones.
bool is_remade(const Emitter& emitter) {
    return emitter.wraps || emitter.reshapes_ribbons;
}

std::size_t columns_for(const Emitter& emitter) {
    const bool has_tails = emitter.draw == Draw::streak || emitter.draw == Draw::ribbon || emitter.has_edges();
    return columns_up_to(emitter.has_material ? value_column(mark_values - 1)
                         : has_tails          ? MarkColumn::tail_y
                         : emitter.has_frames ? MarkColumn::frame
                                              : MarkColumn::color);
}

class Drawing {
public:
    Drawing(const WorldState& world, const View& view, const Selection& selection, DrawState& list,
            const OrderedInstances* ordered = nullptr)
        : world_(world), selection_(selection), ordered_(ordered), list_(list),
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
        list.time =
            std::max(static_cast<double>(world.sim.stats.ticks) - 1 + between_ticks_, 0.0) / world.sim.tick_rate;
        list.visible = cells_in_view({0, 0, view.width, view.height}, list.origin, list.zoom);
        const auto reach = [](std::int64_t low, std::int64_t high) {
            return static_cast<float>(std::max(-low, high) + 1);
        };
        camera_ = {view.center,
                   view.snap,
                   {reach(list.visible.left, list.visible.right), reach(list.visible.top, list.visible.bottom)}};
        if (view.rotation != 0) {
            const SinCos turn = sin_cos(view.rotation);
            const auto spanned = [&](float along, float across) {
                return static_cast<float>(std::ceil(std::abs(turn.cos) * along + std::abs(turn.sin) * across) + 2);
            };
            camera_.sees = {spanned(camera_.sees.x, camera_.sees.y), spanned(camera_.sees.y, camera_.sees.x)};
        }
        list.facts = {.serial = list.facts.serial,
                      .world = world.identity,
                      .selection = selection,
                      .units = world.def.axes.to_pixels({1, 1}),
                      .shifted = world.sim.origin,
                      .rotation = view.rotation,
                      .pivot = view.snap ? Vec2{} : view.center - list.camera,
                      .sees = camera_.sees,
                      .blurs = view.blur};
        seen_ = {{view.center.x - camera_.sees.x, view.center.y - camera_.sees.y},
                 {view.center.x + camera_.sees.x, view.center.y + camera_.sees.y}};
    }

    // Returns false if memory ran out.
    bool run() {
        if (!cut_ranges(world_, selection_, ordered_, seen_, between_ticks_, list_) || !make_room() || !make_jobs()) {
            return false;
        }
        const auto cost_of = [&](const BatchJob& job) {
            return job.slots * cost_of_a_slot(emitter_of(job.ranges.front()));
        };
        list_.chunks.run(world_.def.parallel_for, list_.jobs, cost_of, [&](std::span<BatchJob> some, float* workspace) {
            for (BatchJob& job : some) {
                const DrawRange& next = (&job == &some.back() ? job : (&job)[1]).ranges.front();
                prefetch_routine(emitter_of(next).look);
                prefetch_front(std::span(effect_of(next).pools[next.emitter].runs.begin() + next.span.runs.first,
                                         next.span.runs.end - next.span.runs.first));
                const Stopwatch stopwatch(world_, effect_of(job.ranges.front()), Phase::draw);
                run_job(job, workspace);
            }
        });
        remake_marks();
        return make_batches() && put_in_order() &&
               add_calls({list_.batches.data(), list_.batches.size()}, false, list_.calls);
    }

private:
    bool sorts() const { return selection_.sort != Sort::none; }

    bool put_in_order() {
        if (ordered_ != nullptr) {
            return list_.ordered.arrange(list_.batches, {list_.sorter.grounds.data(), list_.sorter.grounds.size()});
        }
        return !sorts() || list_.sorter.sort(list_.batches, list_.marks.count(), camera_.sees.y);
    }

    const EffectState& effect_of(const DrawRange& range) const { return world_.sim.effects[range.effect]; }
    const Emitter& emitter_of(const DrawRange& range) const {
        return effect_of(range).program->emitters[range.emitter];
    }

    Scene scene_of(const DrawRange& range) const {
        Camera camera = camera_;
        camera.sees = camera.sees + pass_margin(emitter_of(range));
        return {world_, effect_of(range), range.emitter, between_ticks_, chooser_, camera, selection_.sort, ordered_};
    }

    // Finds memory for the marks, and for working them out.
    bool make_room() {
        std::size_t marks = 0;
        std::size_t workspace = 0;
        std::size_t columns =
            std::max(list_.marks.count(), columns_up_to(sorts() ? MarkColumn::ground : MarkColumn::color));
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
            range.room = emitter.has_edges() ? 2 * needs.marks : needs.marks;
            marks += range.room;
            workspace = std::max(workspace, needs.workspace);
            columns = std::max(columns, columns_for(emitter));
        }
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
            const std::size_t share = sorts() && is_sorted_whole(emitter_of(*first), ordered_)
                                          ? 0
                                          : slots / (slots * cost_of_a_slot(emitter_of(*first)) / job_slots + 1) + 1;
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

    void run_job(BatchJob& job, float* workspace) const {
        std::size_t end = job.first_mark;
        for (DrawRange& range : job.ranges) {
            range.first_mark = end;
            range.marks = make_marks(range, workspace);
            end += range.marks;
        }
        if (reverses_runs(emitter_of(job.ranges.front()))) {
            reverse_each_run(job.ranges);
        }
        const Emitter& emitter = emitter_of(job.ranges.front());
        if (emitter.is_quad()) {
            finish_quads(emitter, job, end - job.first_mark);
        } else if (emitter.has_frames && emitter.flipbook->levels) {
            job.is_reduced = choose_ribbon_levels(*emitter.flipbook->levels, list_.zoom, list_.marks, job.first_mark,
                                                  end - job.first_mark) &&
                             emitter.flipbook->reduced;
        }
    }

    void finish_quads(const Emitter& emitter, BatchJob& job, std::size_t count) const {
        if (emitter.has_edges()) {
            add_edges(emitter, list_.marks, job.first_mark, count);
            count *= 2;
            for (DrawRange& range : job.ranges) {
                range.first_mark += range.first_mark - job.first_mark;
                range.marks *= 2;
            }
        }
        if (const Flipbook* const book = emitter.flipbook.get(); emitter.has_frames && book->levels) {
            job.is_reduced =
                choose_levels(world_.target, *book, *book->levels, list_.zoom, list_.marks, job.first_mark, count);
        }
        if (list_.zoom < 1 && emitter.filter == Filter::nearest) {
            keep_visible(list_.zoom, list_.marks, job.first_mark, count);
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

    void remake_marks() {
        ExtraMarks& extra = list_.extra;
        extra.used = 0;
        extra.column_count = list_.marks.count();
        Coverage coverage(list_.width, list_.height, list_.zoom);
        for (DrawRange& range : list_.ranges) {
            const Emitter& emitter = emitter_of(range);
            if (!is_remade(emitter)) {
                continue;
            }
            const Stopwatch stopwatch(world_, effect_of(range), Phase::draw);
            const std::size_t first = extra.used;
            if (emitter.wraps) {
                const Tiling tiling = {tile_size(emitter, effect_of(range).instances[range.span.runs.first].scale),
                                       scene_of(range).camera.sees,
                                       emitter.draw == Draw::streak,
                                       emitter.has_frames,
                                       emitter.is_quad(),
                                       emitter.has_material};
                repeat_marks(world_.target, list_.marks, range.first_mark, range.marks, tiling, coverage, extra);
            } else {
                list_.shaper.reshape(list_.marks, range.first_mark, range.marks,
                                     ribbon_shape(scene_of(range), range.span.runs.first), extra);
            }
            range.first_mark = first;
            range.marks = extra.used - first;
        }
    }

    Batch batch_of(const BatchJob& job, std::size_t count) const {
        const DrawRange& first = job.ranges.front();
        const Emitter& emitter = emitter_of(first);
        const std::size_t instance = first.span.runs.first;
        Batch batch;
        batch.kind = mark_kind(emitter.draw);
        batch.blend = emitter.blend;
        batch.layer = first.layer;
        const double* const params = effect_of(first).params_of(instance);
        const float parallax = emitter.has_parallax ? to_float(evaluate_once(emitter.parallax, params)) : 1;
        batch.camera = {std::floor(camera_.center.x * parallax), std::floor(camera_.center.y * parallax)};
        batch.filter = emitter.filter;
        if (emitter.flipbook) {
            batch.sprite = job.is_reduced ? emitter.flipbook->reduced : emitter.flipbook->sprite;
        }
        batch.palette = emitter.palette;
        batch.adds_light = emitter.adds_light;
        if (emitter.has_material && emitter.def->material) {
            batch.material = emitter.def->material->name;
        }
        batch.passes = emitter.passes.get();
        if (sorts() && is_sorted_whole(emitter, ordered_)) {
            batch.ground = ground_of_instance(scene_of(first), instance);
            batch.instance = emitter.passes ? effect_of(first).instances[instance].handle : Instance();
        }
        point_at_marks(batch, is_remade(emitter) ? list_.extra.columns : list_.marks, first.first_mark, count,
                       emitter.has_frames);
        return batch;
    }

    float least_scale_in(const BatchJob& job) const {
        float least = largest_pass_scale;
        for (const DrawRange& range : job.ranges) {
            least = std::min(least, least_scale_of(effect_of(range), range.emitter, range.span.runs));
        }
        return least;
    }

    bool make_batches() {
        list_.sorter.grounds.clear();
        for (const BatchJob& job : list_.jobs) {
            const DrawRange& first = job.ranges.front();
            const std::size_t count = job.ranges.back().first_mark + job.ranges.back().marks - first.first_mark;
            if (count == 0) {
                continue;
            }
            if (!list_.programs.push_back(effect_of(first).program) || !list_.batches.push_back(batch_of(job, count))) {
                return false;
            }
            if (const Passes* const passes = list_.batches.back().passes) {
                list_.facts.has_passes = true;
                list_.batches.back().scale = passes->has_more_than_a_blur() ? least_scale_in(job) : 1;
            }
            if (list_.facts.rotation != 0) {
                turn_marks(list_.batches.back(), -list_.facts.rotation, list_.facts.pivot);
            }
            if (sorts() &&
                !list_.sorter.grounds.push_back(is_sorted_whole(emitter_of(first), ordered_)
                                                    ? nullptr
                                                    : column_of(list_.marks, MarkColumn::ground) + first.first_mark)) {
                return false;
            }
        }
        return true;
    }

    const WorldState& world_;
    const Selection& selection_;
    const OrderedInstances* ordered_; // If not null, they are what is drawn.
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

bool draw_instances(const WorldState& world, const View& view, std::span<const Instance> instances, DrawState& list) {
    assert(list.batches.empty() && list.calls.empty());
    const Stopwatch stopwatch(world, Phase::draw);
    const Selection sorted = {.sort = Sort::instances};
    return list.ordered.choose(world, instances) && Drawing(world, view, sorted, list, &list.ordered).run();
}

} // namespace motes::detail
