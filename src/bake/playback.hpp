// One run through an effect, in a world of its own.
#pragma once

#include "bake/plan.hpp"
#include "motes/compositor.hpp"

namespace motes::detail::baking {

/// Time only goes forward. After an error, every call returns false at once.
class Playback {
public:
    /// The plan must outlive it.
    explicit Playback(const Plan& plan);
    Playback(const Playback&) = delete;

    /// Runs the world until it can show that moment.
    bool run_to(Moment moment);
    /// Also fills `list()`, and composes that as `calls()`.
    bool draw(Moment moment, Size size);
    /// Calls the caller's `progress`.
    bool report(int done, int count);

    const World& world() const { return world_; }
    Instance instance() const { return instance_; }
    const DrawList& list() const { return list_; }
    std::span<const DrawCall> calls() const { return calls_; }
    const Diagnostics& errors() const { return errors_; }

private:
    void start();
    bool draw_list(Moment moment, Size size);
    bool compose(Moment moment, Size size);

    const Plan& plan_;
    Diagnostics errors_;
    World world_;
    Instance instance_;
    DrawList list_;
    std::int64_t tick_ = 0;
    std::int64_t seek_tick_;
    int done_ = 0;
    int count_ = 0;

    Compositor compositor_;
    std::span<const DrawCall> calls_;
    std::optional<std::int64_t> blur_zero_; // The tick at which the clock of blurs reads 0.
    double next_blur_step_ = 0;
};

} // namespace motes::detail::baking
