#include "motes/compositor.hpp"

#include "base/draw_calls.hpp"
#include "base/exact.hpp"
#include "motes/once_log.hpp"
#include "raster/post/pass_runner.hpp"

namespace motes {
namespace detail {

struct CompositorState {
    StandIns stand_ins;
    OnceLog once = {};
    Trails trails = {};
    PassPlan plan = {};
    PassRunner runner = {};
    std::uint64_t serial = 0; ///< Of the list that the plan is for.
    double time = 0;

    Array<Batch> batches = Array<Batch>(); ///< For calls that cannot point into the list.
    Array<DrawCall> calls = Array<DrawCall>();
};

namespace {

// A Slice in a list's own terms.
class Cut {
public:
    Cut(const DrawList& list, const Slice& slice)
        : slice_(slice), is_sorted_(DrawListAccess::facts(list).selection.sort != Sort::none) {
        const auto ground_of = [&, unit = DrawListAccess::facts(list).units.y](float y) {
            return y * unit - list.camera().y;
        };
        after_ = slice.after ? ground_of(*slice.after) : after_;
        up_to_ = slice.up_to ? ground_of(*slice.up_to) : up_to_;
    }

    bool holds(const Batch& batch) const {
        return batch.layer >= slice_.min_layer && batch.layer <= slice_.max_layer && batch.ground > after_ &&
               batch.ground <= up_to_;
    }

    // The run of batches outside which it holds none.
    std::span<const Batch> around(std::span<const Batch> all) const {
        const auto first = std::partition_point(all.begin(), all.end(), [&](const Batch& batch) {
            return is_sorted_ ? batch.ground <= after_ : batch.layer < slice_.min_layer;
        });
        return {first, std::partition_point(first, all.end(), [&](const Batch& batch) {
                    return is_sorted_ ? batch.ground <= up_to_ : batch.layer <= slice_.max_layer;
                })};
    }

private:
    const Slice& slice_;
    bool is_sorted_;
    float after_ = -std::numeric_limits<float>::infinity();
    float up_to_ = std::numeric_limits<float>::infinity();
};

void make_plan(CompositorState& state, const DrawList& list, double time) {
    const ListFacts& facts = DrawListAccess::facts(list);
    if (facts.serial != 0 && state.serial == facts.serial && state.time == time) {
        return;
    }
    state.serial = facts.serial;
    state.time = time;
    const auto is_blurred = [](const Batch& batch) { return batch.passes != nullptr && batch.passes->blur; };
    const bool has_blur =
        facts.has_passes && facts.blurs && std::any_of(list.batches().begin(), list.batches().end(), is_blurred);
    state.stand_ins.sweep();
    state.plan.make(list, state.trails.of(list, time, has_blur), state.stand_ins);
}

// Returns false if memory runs out.
bool make_calls(CompositorState& state, const DrawList& list, const ComposeOptions& options) {
    const Cut cut(list, options.slice);
    const std::span<const Batch> some = cut.around(list.batches());
    const auto first = static_cast<std::size_t>(some.data() - list.batches().data());
    const std::span<PassJob* const> jobs = state.plan.shown();
    const auto is_plain = [&](const Batch& batch) {
        return cut.holds(batch) && !state.plan.replaces(static_cast<std::size_t>(&batch - list.batches().data()));
    };
    const auto is_held = [&](const PassJob* job) { return cut.holds(job->look); };
    if (std::all_of(some.begin(), some.end(), is_plain) && std::none_of(jobs.begin(), jobs.end(), is_held)) {
        return add_calls(some, options.is_opaque, state.calls);
    }
    if (!state.batches.reserve(some.size() + jobs.size())) { // Calls point into it.
        return false;
    }
    bool ok = true;
    std::size_t next = first;
    std::size_t called = 0;
    const auto add_batches_before = [&](std::size_t end) {
        for (; next < std::min(end, first + some.size()); ++next) {
            if (is_plain(list.batches()[next])) {
                state.batches.push_reserved(list.batches()[next]);
            }
        }
    };
    const auto call_batches = [&] {
        const std::span<const Batch> all(state.batches.data(), state.batches.size());
        ok = add_calls(all.subspan(std::exchange(called, all.size())), options.is_opaque, state.calls) && ok;
    };
    for (PassJob* const job : jobs) {
        if (!is_held(job)) {
            continue;
        }
        add_batches_before(job->before);
        ok = state.runner.run(*job, list, state.time, state.stand_ins) && ok;
        if (const Batch* const picture = job->picture.batch()) {
            state.batches.push_reserved(*picture);
        } else if (!job->distortion.empty()) {
            call_batches();
            ok = state.calls.push_back({.filter = job->look.filter,
                                        .sprite = {},
                                        .batches = {},
                                        .distortion = {job->distortion.data(), job->distortion.size()}}) &&
                 ok;
        }
    }
    add_batches_before(SIZE_MAX);
    call_batches();
    return ok;
}

} // namespace
} // namespace detail

Compositor::Compositor(CompositorDef def)
    : state_(std::make_unique<detail::CompositorState>(
          detail::CompositorState{detail::StandIns(std::move(def.read_texture))})) {
    state_->once.log = std::move(def.log);
}
Compositor::Compositor(Compositor&&) noexcept = default;
Compositor& Compositor::operator=(Compositor&&) noexcept = default;
Compositor::~Compositor() = default;

std::span<const DrawCall> Compositor::compose(const DrawList& list, const ComposeOptions& options) {
    release_calls();
    detail::make_plan(*state_, list, options.time && detail::is_sane(*options.time) ? *options.time : list.time());
    if (!detail::make_calls(*state_, list, options)) {
        state_->once.warn(Problem::out_of_memory, 0, [] {
            return std::string("some particles were left out, since their blur or material needs too much memory: draw "
                               "a smaller view");
        });
    }
    return {state_->calls.data(), state_->calls.size()};
}

void Compositor::release_calls() {
    state_->calls.clear();
    state_->batches.clear();
}

void Compositor::clear() {
    state_->serial = 0;
    state_->trails.clear();
}

detail::StandIns& Compositor::stand_ins() {
    return state_->stand_ins;
}

} // namespace motes
