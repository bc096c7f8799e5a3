// What snapshots and seeks cost, each as a ratio to a yardstick that is timed in turn with it.
#include <motes/motes.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstring>

namespace {

using namespace motes;
using Work = std::function<void()>;

constexpr std::size_t fountain_particle_bytes = 32; // The seven columns that all have, and an angle.

double seconds_for(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The median time of each. `between` runs untimed before every one.
std::vector<double> medians(int rounds, const Work& between, const std::vector<Work>& works) {
    std::vector<std::vector<double>> times(works.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < works.size(); ++i) {
            between();
            times[i].push_back(seconds_for(works[i]));
        }
    }
    std::vector<double> middles;
    for (std::vector<double>& all : times) {
        std::sort(all.begin(), all.end());
        middles.push_back(all[all.size() / 2]);
    }
    return middles;
}

void play_for(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
    }
}

void measure_snapshots(const char* scene, const Effect& fountain, int instances, double first_rate, double rate) {
    World world({.max_particles = 2000000});
    for (int i = 0; i < instances; ++i) {
        const Instance instance = world.play(fountain, {.params = {{"rate", first_rate}}});
        world.seek(instance, 3);
        world.set_param(instance, "rate", rate);
    }
    play_for(world, 200);
    const std::vector<char> from(world.stats().particles * fountain_particle_bytes, 1);
    std::vector<char> to(from.size());
    Snapshot snapshot;
    const Work copy = [&] { std::memcpy(to.data(), from.data(), from.size()); };
    const Work step_and_warm_the_yardstick = [&] {
        world.step();
        copy();
    };
    const std::vector<double> times = medians(201, step_and_warm_the_yardstick,
                                              {copy, [&] { world.save(snapshot); }, [&] { world.restore(snapshot); }});
    fmt::print("{:<34} {:>8} {:>9.1f} {:>6.2f} {:>8.2f}\n", scene, to.size() / fountain_particle_bytes, times[0] * 1e6,
               times[1] / times[0], times[2] / times[0]);
}

void measure_seeks(const char* name, const Effect& effect, double lifetime) {
    const auto seek_to = [&](double seconds) {
        return [&effect, seconds] {
            World world;
            world.seek(world.play(effect), seconds);
        };
    };
    const auto play_a_lifetime = [&] {
        World world;
        world.play(effect);
        play_for(world, static_cast<int>(lifetime * 60));
    };
    const std::vector<double> times = medians(21, [] {}, {play_a_lifetime, seek_to(10), seek_to(36000)});
    fmt::print("{:<34} {:>11.2f} {:>6.2f} {:>8.2f}\n", name, times[0] * 1e3, times[1] / times[0], times[2] / times[0]);
}

} // namespace

int main() try {
    const Effect fountain = load_effect(MOTES_FOUNTAIN).value();
    fmt::print("{:<34} {:>8} {:>9} {:>6} {:>8}\n", "snapshot, over a memcpy", "live", "memcpy us", "save", "restore");
    measure_snapshots("one instance", fountain, 1, 66667, 66667);
    measure_snapshots("one instance of a million", fountain, 1, 666667, 666667);
    measure_snapshots("one that once had a million", fountain, 1, 666667, 6667);
    measure_snapshots("2,000 instances of 50", fountain, 2000, 33.33, 33.33);
    measure_snapshots("20,000 instances of 5", fountain, 20000, 3.333, 3.333);

    fmt::print("\n{:<34} {:>11} {:>6} {:>8}\n", "seek, over playing a lifetime", "lifetime ms", "10 s", "10 hours");
    measure_seeks("the fountain", fountain, 2);
    EffectDef pulsed = fountain.def();
    pulsed.emitters[0].loop = true;
    pulsed.emitters[0].duration = 0.1;
    measure_seeks("in cycles of 0.1 s", compile(pulsed).value(), 2);
    pulsed.emitters[0].duration = range(0.05, 0.15);
    measure_seeks("in cycles of a random length", compile(pulsed).value(), 2);
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_time: %s\n", error.what());
    return 1;
}
