#include "commands.hpp"
#include "loading.hpp"
#include "scene.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

namespace motes::cli {
namespace {

using Stopwatch = std::chrono::steady_clock;

double seconds_since(Stopwatch::time_point start) {
    return std::chrono::duration<double>(Stopwatch::now() - start).count();
}

// A view that holds every particle once: a tile if the effect has one, since a larger view would repeat it.
View view_of_all(const EffectDef& effect, Vec2 center) {
    constexpr int widest = 100000;
    View view = {.center = center};
    for (const EmitterDef& emitter : effect.emitters) {
        view.width = std::max(view.width, static_cast<int>(emitter.wrap.width.value_or(0)));
        view.height = std::max(view.height, static_cast<int>(emitter.wrap.height.value_or(0)));
    }
    view.width = view.width == 0 ? widest : std::min(view.width, widest);
    view.height = view.height == 0 ? widest : std::min(view.height, widest);
    return view;
}

struct Cost {
    double seconds = 0;
    double particles = 0; // Summed over frames.
    double frames = 0;

    double ns_each() const { return particles > 0 ? seconds * 1e9 / particles : 0; }
};

// Keeps a number of instances playing, by replacing each that finishes.
class Workload {
public:
    Workload(const Effect& effect, int instances, const SceneFlags& flags)
        : effect_(effect), options_(play_options(flags)), tick_rate_(flags.tick_rate) {
        WorldDef def = world_def(flags, refusals_);
        def.max_particles = 50000000;
        def.max_instances = static_cast<std::size_t>(instances);
        world_ = World(def);
        set_up_scene(world_, effect, flags);
        for (int i = 0; i < instances && refusals_.empty(); ++i) {
            world_.play(effect_, options_);
        }
        if (!refusals_.empty()) {
            throw BadInput(refusals_);
        }
    }

    const World& world() const { return world_; }

    void step() {
        world_.step();
        for (std::size_t n = world_.finished().size(); n > 0; --n) {
            world_.play(effect_, options_);
        }
    }

    // Runs until the peak population has stopped growing. Returns false if that takes too long.
    bool warm_up() {
        const Stopwatch::time_point start = Stopwatch::now();
        double earlier_peak = 0;
        for (int window = 0; window < 1200 && seconds_since(start) < 5; ++window) {
            double peak = 0;
            for (int tick = 0; tick < std::ceil(tick_rate_ / 2); ++tick) {
                step();
                peak = std::max(peak, static_cast<double>(world_.stats().particles));
            }
            if (earlier_peak > 0 && peak <= earlier_peak * 1.001) {
                return true;
            }
            earlier_peak = peak;
        }
        return false;
    }

    template <class Draw>
    void measure(double seconds, Cost& cost, const Draw& draw) {
        draw(); // The first call allocates.
        const Stopwatch::time_point start = Stopwatch::now();
        do {
            step();
            draw();
            cost.particles += static_cast<double>(world_.stats().particles);
            cost.frames += 1;
        } while (seconds_since(start) < seconds);
        cost.seconds += seconds_since(start);
    }

private:
    Effect effect_;
    PlayOptions options_;
    double tick_rate_;
    Diagnostics refusals_;
    World world_;
};

} // namespace

void bench(const std::string& name, int instances, bool as_json, const SceneFlags& flags) {
    const Effect effect = open_effect(name, flags);
    Workload workload(effect, instances, flags);
    const bool is_steady = workload.warm_up();

    const View view = view_of_all(effect.def(), flags.at);
    DrawList list;
    Mesh mesh;
    const auto make_list = [&] { workload.world().draw(view, list); };
    const auto make_quads = [&] {
        make_list();
        for (const DrawCall& call : list.calls()) {
            if (!mesh.build(list, call.batches)) {
                throw BadInput("there are too many particles to make vertices of");
            }
        }
    };
    // The three take turns, so that a busy moment on the machine falls on all of them.
    constexpr int rounds = 3;
    const double turn = flags.seconds.value_or(1.8) / (3 * rounds);
    Cost step;
    Cost with_list;
    Cost with_quads;
    for (int round = 0; round < rounds; ++round) {
        workload.measure(turn, step, [] {});
        workload.measure(turn, with_list, make_list);
        workload.measure(turn, with_quads, make_quads);
    }

    if (with_list.particles == 0) {
        throw BadInput("the effect has no live particles to measure");
    }
    if (!is_steady) {
        fmt::print(stderr, "motes: warning: the number of particles was still growing\n");
    }
    const double live = std::round(with_list.particles / with_list.frames);
    fmt::print(fmt::runtime(
                   as_json
                       ? R"({{"live": {:.0f}, "simd": "{}", "step_ns": {:.3f}, "list_ns": {:.3f}, "quads_ns": {:.3f}}})"
                         "\n"
                       : "live      {:.0f}\nsimd      {}\nstep_ns   {:.3f}\nlist_ns   {:.3f}\nquads_ns  {:.3f}\n"),
               live, workload.world().simd(), step.ns_each(), with_list.ns_each(), with_quads.ns_each());
}

} // namespace motes::cli
