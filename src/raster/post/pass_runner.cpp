#include "raster/post/pass_runner.hpp"

#include "base/pass_reach.hpp"
#include "base/turn_marks.hpp"
#include "raster/post/coarse.hpp"
#include "raster/post/merge.hpp"

#include <cstring>

namespace motes::detail {
namespace {

// Texels to a world pixel are a power of two, so that they line up with the world's pixels and a picture's size is
// exact. This is the least that is not much coarser than the target's, up to `most`.
float scale_for(float zoom, float most) {
    float scale = most;
    while (scale >= 1.6F * zoom) {
        scale /= 2;
    }
    return scale;
}

// `seen` is in world pixels from the camera.
TexelGrid grid_for(const DrawList& list, float scale, const Cells& seen) {
    const Point camera = (Point(list.camera()) + DrawListAccess::facts(list).shifted) * scale;
    const std::array shift = {static_cast<std::int64_t>(std::floor(camera.x)),
                              static_cast<std::int64_t>(std::floor(camera.y))};
    const Vec2 origin = {static_cast<float>(camera.x - std::floor(camera.x)),
                         static_cast<float>(camera.y - std::floor(camera.y))};
    const Cells clip = cells_in_view(seen, {-origin.x / scale, -origin.y / scale}, 1 / scale);
    return {shift, origin, scale, moved(clip, shift[0], shift[1]), target_named(DrawListAccess::simd(list))};
}

MergePass scaled(MergePass pass, float scale) {
    pass.def.radius *= scale;
    pass.def.depth *= scale;
    pass.def.outline *= scale;
    return pass;
}

Cells seen_in(const DrawList& list) {
    return cells_in_view({0, 0, list.width(), list.height()}, list.origin(), list.zoom());
}

} // namespace

bool PassRunner::run(PassJob& job, const DrawList& list, double time, StandIns& stand_ins) {
    if (std::exchange(job.is_done, true)) {
        return true;
    }
    bool ok = true;
    for (const PassJob::Source& source : job.sources) {
        ok = (source.job == nullptr || run(*source.job, list, time, stand_ins)) && ok;
    }
    for (const PassJob::Source& source : job.sources) {
        if (const Batch* const given = source.job != nullptr ? source.job->picture.batch() : source.batch) {
            Batch& batch = batches_.emplace_back(*given);
            batch.sprite =
                batch.sprite && batch.sprite->only_texture() != nullptr ? stand_ins.of(batch.sprite) : batch.sprite;
        }
    }
    job.look.camera = list.camera();
    ok = run_with_batches(job, list, time) && ok;
    batches_.clear();
    return ok;
}

bool PassRunner::run_with_batches(PassJob& job, const DrawList& list, double time) {
    if (job.kind == PassKind::blur) {
        return blur(job, list, time);
    }
    const Passes& passes = *job.passes;
    const float scale = job.look.scale;
    const bool is_fine = job.kind == PassKind::merge && passes.merge->filter == Filter::linear;
    const float finest = is_fine ? scale_for(largest_pass_scale / std::max(scale, 1.0F), largest_pass_scale) : 1;
    const TexelGrid grid = grid_for(list, scale_for(list.zoom(), finest),
                                    grown(seen_in(list), static_cast<std::int64_t>(reach_of(&passes, scale))));
    for (Batch& batch : batches_) {
        // Only their shapes count for a body or a lens. A body has the emitter's blend mode as a whole.
        batch.blend = job.kind == PassKind::bloom ? batch.blend : Blend::normal;
    }
    if (!workshop_.marks.draw(batches_, grid)) {
        return false;
    }
    if (job.kind == PassKind::distortion) {
        const DistortionDef distortion = {passes.distortion.value_or(DistortionDef()).strength * scale};
        return distort_by_marks(distortion, scale, grid, list, workshop_, job.distortion);
    }
    BloomDef bloom = passes.bloom.value_or(BloomDef());
    bloom.radius *= scale;
    const bool merges = job.kind == PassKind::merge;
    if (!(merges ? merge_marks(scaled(*passes.merge, scale), -DrawListAccess::facts(list).rotation, grid, workshop_,
                               job.picture)
                 : bloom_marks(bloom, grid, workshop_, job.picture))) {
        return false;
    }
    job.look.blend = merges ? passes.merge->blend : Blend::add;
    job.look.filter = merges ? passes.merge->filter : Filter::linear;
    job.look.adds_light = false;
    job.picture.finish(job.look, grid, merges ? 1 : bloom_texel(bloom, grid), list.zoom());
    return true;
}

// A trail lies in the world, so it is made from marks that are as they were before the view turned them.
bool PassRunner::turn_back(const ListFacts& facts) {
    std::size_t marks = max_lanes;
    for (const Batch& batch : batches_) {
        marks += batch.size();
    }
    if (turned_.capacity() < marks && !turned_.reset(5, marks + marks / 2)) {
        return false;
    }
    std::size_t first = 0;
    for (Batch& batch : batches_) {
        const auto copy = [&]<class Cell>(std::span<const Cell>& cells, std::size_t column) {
            auto* const to = reinterpret_cast<Cell*>(turned_[column] + first);
            cells = {to, static_cast<std::size_t>(std::copy(cells.begin(), cells.end(), to) - to)};
        };
        copy(batch.x, 0);
        copy(batch.y, 1);
        copy(batch.tail_x, 2);
        copy(batch.tail_y, 3);
        copy(batch.detail, 4);
        turn_marks(batch, facts.rotation, facts.pivot);
        first += batch.size();
    }
    return true;
}

bool PassRunner::blur(PassJob& job, const DrawList& list, double time) {
    const ListFacts& facts = DrawListAccess::facts(list);
    const BlurPass& pass = *job.passes->blur;
    const bool is_turned = facts.rotation != 0;
    const auto [across, down] =
        std::array{static_cast<std::int64_t>(facts.sees.x), static_cast<std::int64_t>(facts.sees.y)};
    const Cells seen = is_turned ? Cells{-across, -down, across, down} : seen_in(list);
    const TexelGrid grid =
        grid_for(list, scale_for(list.zoom(), 1), grown(seen, static_cast<std::int64_t>(reach_of(pass))));
    BlurHistory& history = job.trail->history;
    if ((is_turned && !turn_back(facts)) || !workshop_.marks.draw(batches_, grid) ||
        !history.update(time, grid, workshop_)) {
        return false;
    }
    // A clear texel all round gives the linear filter something to fade into.
    areas_.clear();
    for (const Cells& part : history.parts()) {
        areas_.push_back(grown(part, 1).within(history.island_of(part)));
    }
    if (!job.picture.begin(areas_, pass.filter() == Filter::nearest)) {
        return false;
    }
    for (std::size_t i = 0; i < areas_.size(); ++i) {
        const PassPicture::Page page = job.picture.page(i);
        history.show(areas_[i], grid.target, page.pixels, page.entries, page.pitch);
    }
    job.look.blend = pass.def.blend;
    job.look.filter = pass.filter();
    job.look.palette = pass.palette;
    job.look.adds_light = job.look.adds_light && !pass.ramp;
    job.picture.finish(job.look, grid, 1, list.zoom());
    if (const Batch* const picture = job.picture.batch(); picture != nullptr && is_turned) {
        turn_marks(*picture, -facts.rotation, facts.pivot);
    }
    return true;
}

} // namespace motes::detail
