// Checks that this build gives the hashes in golden_hashes.txt, on each instruction set, with and without denormals,
// and on 2 and 7 threads. With --threads it checks only the last, and with --print it writes that file's text. It opens
// no file, so every cross build can run it.
#include "determinism/busy_scene.hpp"

#include <motes/motes.hpp>

#include <cinttypes>
#include <cstdio>
#include <limits>
#include <sstream>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace motes::test {
namespace {

constexpr const char* expected =
#include "golden_hashes.inc"
    ;

// As audio libraries and some engines do to the whole thread. Returns whether denormals are then flushed.
bool flush_denormals([[maybe_unused]] bool flush) {
#if defined(__SSE__)
    constexpr unsigned bits = 0x8040;
    _mm_setcsr(flush ? _mm_getcsr() | bits : _mm_getcsr() & ~bits);
#elif defined(__aarch64__)
    asm volatile("msr fpcr, %0" : : "r"(std::uint64_t{flush ? 1U << 24U : 0U}));
#elif defined(__arm__)
    asm volatile("vmsr fpscr, %0" : : "r"(flush ? 1U << 24U : 0U));
#endif
    const volatile float least_normal = std::numeric_limits<float>::min();
    return least_normal / 4 == 0;
}

std::string line_for(std::string_view name, const Hashes& hashes) {
    std::array<char, 80> line = {};
    std::snprintf(line.data(), line.size(), "%-14s %016" PRIx64 " %016" PRIx64 "\n", std::string(name).c_str(),
                  hashes.state, hashes.pixels);
    return line.data();
}

// Early and late in a first play, on the move, and then after a seek to ten hours; and with a period.
Hashes run_builtin(const Effect& effect, const WorldDef& def) {
    const PreviewDef& preview = effect.def().preview;
    const View view = {.center = preview.camera,
                       .width = std::min(preview.size.width, 96),
                       .height = std::min(preview.size.height, 96),
                       .between_ticks = 0.7F};
    World world(def);
    world.set_wind({20, 0});
    const Instance instance = world.play(effect, {.velocity = {18, 0}});
    Canvas canvas =
        Canvas::create({.width = view.width, .height = view.height, .parallel_for = def.parallel_for}).value();
    std::optional<Blur> blur = Blur::for_effect(effect);
    DrawList list;
    Hashes hashes;
    for (int tick = 1; tick <= 90; ++tick) {
        world.move(instance, {0.3F * static_cast<float>(tick), 0});
        world.step();
        if (tick == 4 || tick == 18 || tick == 90) {
            world.draw(view, list);
            canvas.clear({20, 30, 40});
            blur&& blur.value().update(list) ? canvas.draw(list, blur.value()) : canvas.draw(list);
            hashes.add(world, canvas);
        }
    }
    world.seek(instance, 36000);
    world.seek(world.play(effect, {.period_ticks = 13}), 0.3);
    hashes.add(world, canvas);
    return hashes;
}

std::string all_hashes(const std::vector<Effect>& builtins, std::string_view simd, int threads) {
    const WorldDef def = {.simd = std::string(simd), .parallel_for = thread_pool(threads)};
    std::string text = "# effect       state            pixels\n" + line_for("(busy scene)", run_busy_scene(def));
    text += line_for("(crowd)", run_crowd(def));
    text += line_for("(terrain)", run_terrain(def));
    text += line_for("(matter)", run_matter(def));
    text += line_for("(materials)", run_materials(def));
    for (std::size_t i = 0; i < builtins.size(); ++i) {
        text += line_for(builtin_effects()[i].name, run_builtin(builtins[i], def));
    }
    return text;
}

std::vector<Effect> load_builtins() {
    std::vector<Effect> effects;
    for (const BuiltinEffect& builtin : builtin_effects()) {
        effects.push_back(load_builtin_effect(builtin.name).value());
    }
    return effects;
}

bool check(const std::vector<Effect>& builtins, std::string_view simd, int threads, const char* mode) {
    const std::string found = all_hashes(builtins, simd, threads);
    std::printf("%s, %d thread%s%s: %s\n", std::string(simd).c_str(), threads, threads > 1 ? "s" : "", mode,
                found == expected ? "same" : "DIFFERENT");
    std::istringstream lines(found);
    for (std::string line; std::getline(lines, line);) {
        if (std::string_view(expected).find(line) == std::string_view::npos) {
            std::printf("  got %s\n", line.c_str());
        }
    }
    return found == expected;
}

bool check_instruction_sets() {
    bool ok = true;
    for (const bool flush : {true, false}) {
        if (flush_denormals(flush) != flush) {
            std::puts("this machine cannot flush denormals");
            continue;
        }
        const std::vector<Effect> builtins = load_builtins();
        std::vector<std::string_view> names = simd_names();
#ifndef __OPTIMIZE__
        names.resize(flush ? 1 : names.size()); // The narrower ones take minutes each.
#endif
        for (const std::string_view simd : names) {
            ok = check(builtins, simd, 1, flush ? ", denormals flushed" : "") && ok;
        }
    }
    return ok;
}

bool check_threads() {
    if (!thread_pool(2)) {
        std::puts("this build has no threads");
        return true;
    }
    const std::vector<Effect> builtins = load_builtins();
    const bool on_two = check(builtins, simd_names()[0], 2, "");
    return check(builtins, simd_names()[0], 7, "") && on_two;
}

} // namespace
} // namespace motes::test

int main(int argc, char** argv) {
    using namespace motes::test;
    const std::string_view flag = argc == 2 ? argv[1] : "";
    if (flag == "--print") {
        std::fputs(all_hashes(load_builtins(), {}, 1).c_str(), stdout);
        return 0;
    }
    bool ok = flag == "--threads" || check_instruction_sets();
    ok = check_threads() && ok;
    if (!ok) {
        std::puts("If the results are meant to change, run `make golden`.");
    }
    return ok ? 0 : 1;
}
