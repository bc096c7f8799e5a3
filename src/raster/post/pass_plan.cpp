#include "raster/post/pass_plan.hpp"

#include "base/hash.hpp"

namespace motes::detail {

PassJob& PassPlan::job_for(PassKind kind, const PassKey& key, const Passes& passes) {
    PassJob*& job = by_key_[{kind, key.id, key.layer, key.instance.id}];
    if (job == nullptr) {
        job = &jobs_.emplace_back(PassJob{kind, key, &passes});
    }
    return *job;
}

// Returns the job's picture, as a source for the next.
PassJob::Source PassPlan::join(PassKind kind, const PassKey& key, PassJob::Source source, const Batch& look,
                               std::size_t before) {
    PassJob& job = job_for(kind, key, *look.passes);
    if (source.batch != nullptr ||
        (source.job != nullptr && std::find(job.sources.begin(), job.sources.end(), source) == job.sources.end())) {
        job.sources.push_back(source);
    }
    job.before = before;
    job.look.scale = job.sources.size() > 1 ? std::min(job.look.scale, look.scale) : look.scale;
    job.look.layer = look.layer;
    job.look.ground = look.ground;
    job.look.palette = look.palette;
    job.look.filter = look.filter;
    job.look.adds_light = job.look.adds_light || look.adds_light;
    return {.job = &job};
}

void PassPlan::add_bloom(PassJob::Source source, const Batch& look, std::size_t before) {
    if (const std::optional<BloomDef>& bloom = look.passes->bloom) {
        const std::uint64_t id = Hasher().add(bloom->strength, bloom->radius, bloom->threshold).value();
        join(PassKind::bloom, {id, look.layer, look.instance}, source, look, before);
    }
}

void PassPlan::add_batch(const Batch& batch, std::size_t index, bool blurs) {
    const Passes& passes = *batch.passes;
    PassJob::Source source = {&batch};
    if (passes.distortion) {
        const std::uint64_t id = Hasher().add(passes.distortion->strength, batch.filter == Filter::linear).value();
        join(PassKind::distortion, {id, batch.layer, batch.instance}, source, batch, index + 1);
        return;
    }
    const BlurPass* const blur = blurs ? passes.blur.get() : nullptr;
    if (passes.merge) {
        const std::uint64_t id = Hasher().add(passes.merge->id, blur != nullptr ? blur->id : 0).value();
        source = join(PassKind::merge, {id, batch.layer, batch.instance}, source, batch, index + 1);
        source.job->is_shown = blur == nullptr;
    }
    if (blur != nullptr) {
        source =
            join(PassKind::blur, {blur->id, batch.layer - passes.blur_layer, batch.instance}, source, batch, index + 1);
    }
    is_replaced_[index] = source.batch == nullptr;
    add_bloom(source, batch, index + 1);
}

void PassPlan::follow_trails(const DrawList& list, std::list<Trail>& trails) {
    const ListFacts& facts = DrawListAccess::facts(list);
    const double camera = list.camera().y + facts.shifted.y;
    for (auto trail = trails.begin(); trail != trails.end();) {
        const PassKey& key = trail->key;
        const bool has_marks = by_key_.contains({PassKind::blur, key.id, key.layer, key.instance.id});
        if (!has_marks && (trail->history.parts().empty() || !facts.blurs)) {
            trail = trails.erase(trail);
            continue;
        }
        if (!has_marks) {
            Batch look;
            look.layer = trail->layer;
            look.ground = static_cast<float>(trail->ground - camera);
            look.passes = trail->passes.get();
            look.instance = key.instance;
            const auto is_behind = [&](const Batch& batch) {
                return facts.selection.sort == Sort::none ? batch.layer <= look.layer : batch.ground <= look.ground;
            };
            const auto before = static_cast<std::size_t>(
                std::partition_point(list.batches().begin(), list.batches().end(), is_behind) - list.batches().begin());
            add_bloom(join(PassKind::blur, key, {}, look, before), look, before);
        }
        job_for(PassKind::blur, key, *trail->passes).trail = &*trail;
        ++trail;
    }
    for (PassJob& job : jobs_) {
        if (job.kind != PassKind::blur) {
            continue;
        }
        if (job.trail == nullptr) {
            job.trail = &trails.emplace_back(Trail{job.key, BlurHistory(job.passes->blur), nullptr});
        }
        job.trail->passes = job.passes->shared_from_this();
        job.trail->layer = job.look.layer;
        job.trail->ground = job.look.ground + camera;
    }
}

void PassPlan::make(const DrawList& list, std::list<Trail>* trails, StandIns& stand_ins) {
    const ListFacts& facts = DrawListAccess::facts(list);
    jobs_.clear();
    by_key_.clear();
    shown_.clear();
    is_replaced_.assign(facts.has_passes ? list.batches().size() : 0, false);
    for (std::size_t i = 0; i < is_replaced_.size(); ++i) {
        const Batch& batch = list.batches()[i];
        if (batch.passes == nullptr) {
            continue;
        }
        // What cannot be read is better drawn sharp than not at all, unless it was never meant to be seen.
        is_replaced_[i] = batch.passes->distortion.has_value();
        if (!batch.sprite || batch.sprite->only_texture() == nullptr || stand_ins.of(batch.sprite)) {
            add_batch(batch, i, facts.blurs && trails != nullptr);
        }
    }
    if (trails != nullptr) {
        follow_trails(list, *trails);
    }
    for (PassJob& job : jobs_) {
        // A bloom goes over the picture that it is made from, which may have gained marks since.
        for (const PassJob::Source& source : job.sources) {
            if (source.job != nullptr && source.job->before > job.before) {
                job.before = source.job->before;
                job.look.layer = source.job->look.layer;
            }
        }
        if (job.is_shown) {
            shown_.push_back(&job);
        }
    }
    const auto place_of = [](const PassJob* job) {
        return std::tuple(job->before, job->look.ground, job->look.layer, job->kind);
    };
    std::stable_sort(shown_.begin(), shown_.end(),
                     [&](const PassJob* a, const PassJob* b) { return place_of(a) < place_of(b); });
}

} // namespace motes::detail
