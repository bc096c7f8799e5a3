// Times pieces of work in turns, checks that each was done, and prints a line of JSON for each.
//
//     bench_frames SECONDS "KIND NAME=VALUE ..." ...
//
// Each gets about that many seconds. With 0 it runs 24 frames, for counting their instructions.
#include "drawing.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <chrono>

namespace motes::bench {

/// Callgrind is told to count what happens in this function.
[[gnu::noinline]] void counted_frame(Work& work) {
    work.frame();
}

namespace {

using Stopwatch = std::chrono::steady_clock;

std::unique_ptr<Work> make_work(const Settings& settings) {
    const std::map<std::string, std::unique_ptr<Work> (*)(const Settings&)> makers = {
        {"fountain", make_scene},   {"stormy", make_scene},  {"burst", make_scene}, {"floor", make_floor},
        {"list", make_linked_list}, {"canvas", make_canvas}, {"sdl2", make_sdl2},   {"allegro4", make_allegro4},
        {"pixman", make_pixman},    {"battle", make_battle}, {"rain", make_screen}, {"camps", make_screen},
        {"debris", make_debris},    {"matter", make_matter}};
    require(makers.contains(settings.kind()), "a known kind of work");
    return makers.at(settings.kind())(settings);
}

// The mean nanoseconds for each particle, so that a rare slow frame counts. The first frame only fills the caches.
double time_a_turn(Work& work, double seconds) {
    work.frame();
    const Stopwatch::time_point start = Stopwatch::now();
    std::chrono::duration<double> passed{};
    std::size_t count = 0;
    do {
        work.frame();
        count += std::max<std::size_t>(work.count(), 1);
        passed = Stopwatch::now() - start;
    } while (passed.count() < seconds);
    return passed.count() * 1e9 / static_cast<double>(count);
}

void measure(double seconds, std::span<char*> names) {
    constexpr std::size_t turns = 9;
    std::vector<std::unique_ptr<Work>> works;
    for (const char* const name : names) {
        works.push_back(make_work(Settings(name)));
        for (int frame = 0; frame < 24 && seconds == 0; ++frame) {
            counted_frame(*works.back());
        }
    }
    std::vector<std::array<double, turns>> times(works.size());
    for (std::size_t turn = 0; turn < turns && seconds > 0; ++turn) {
        for (std::size_t i = 0; i < works.size(); ++i) {
            times[i][turn] = time_a_turn(*works[i], seconds / turns);
        }
    }
    for (std::size_t i = 0; i < works.size(); ++i) {
        std::sort(times[i].begin(), times[i].end());
        nlohmann::json line = works[i]->check();
        line.update(
            {{"work", names[i]}, {"ns", times[i][turns / 2]}, {"least_ns", times[i][0]}, {"count", works[i]->count()}});
        fmt::print("{}\n", line.dump());
    }
}

} // namespace
} // namespace motes::bench

int main(int argc, char** argv) {
    try {
        motes::bench::require(argc > 2, "the arguments are SECONDS \"KIND NAME=VALUE ...\" ...");
        motes::bench::measure(std::stod(argv[1]), {argv + 2, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench_frames: %s\n", error.what());
        return 1;
    }
}
