#include "commands.hpp"
#include "loading.hpp"
#include "workload.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <cmath>

namespace motes::cli {
namespace {

using Report = nlohmann::ordered_json;

constexpr std::array<std::pair<const char*, double Profile::*>, 6> phases = {{{"play", &Profile::play},
                                                                              {"move", &Profile::move},
                                                                              {"events", &Profile::events},
                                                                              {"spawn", &Profile::spawn},
                                                                              {"upkeep", &Profile::upkeep},
                                                                              {"draw", &Profile::draw}}};

struct Cost {
    double seconds = 0;
    double particles = 0; // Summed over frames.
    double frames = 0;

    double ns_each() const { return particles > 0 ? seconds * 1e9 / particles : 0; }
};

template <class Draw>
void run_frames(Workload& workload, double seconds, Cost& cost, const Draw& draw) {
    const auto start = std::chrono::steady_clock::now();
    std::chrono::duration<double> passed{};
    do {
        workload.step();
        draw();
        cost.particles += static_cast<double>(workload.world().stats().particles);
        cost.frames += 1;
        passed = std::chrono::steady_clock::now() - start;
    } while (passed.count() < seconds);
    cost.seconds += passed.count();
}

double to_thousandths(double number) {
    return std::round(number * 1000) / 1000;
}

// Means for one frame.
Report report_of(const Profile& profile) {
    const auto frames = static_cast<double>(profile.ticks);
    Report report = {{"live", std::llround(static_cast<double>(profile.particles) / frames)}};
    for (const auto& [name, part] : phases) {
        report[std::string(name) + "_us"] = to_thousandths(profile.*part * 1e6 / frames);
    }
    report["total_us"] = to_thousandths(profile.total() * 1e6 / frames);
    return report;
}

void print_row(const std::string& name, const Report& row) {
    for (const Report& figure : row) {
        if (figure.is_number()) {
            fmt::print("{:>9.{}f} ", figure.get<double>(), figure.is_number_float() ? 1 : 0);
        }
    }
    fmt::print(" {}\n", name);
}

void print_report(const Report& report) {
    fmt::print("live      {}\nsimd      {}\n", report["live"].dump(), report["simd"].get<std::string>());
    for (const char* const key : {"step_ns", "list_ns", "quads_ns"}) {
        fmt::print("{:<9} {:.3f}\n", key, report[key].get<double>());
    }
    fmt::print("\n");
    for (const auto& column : report["world"].items()) {
        fmt::print("{:>9} ", column.key());
    }
    fmt::print("\n");
    for (const Report& effect : report["effects"]) {
        print_row(effect["name"].get<std::string>(), effect);
    }
    print_row("(the world)", report["world"]);
}

} // namespace

void bench(const std::vector<std::string>& names, int instances, bool as_json, const SceneFlags& flags) {
    std::vector<Effect> effects(names.size());
    std::transform(names.begin(), names.end(), effects.begin(),
                   [&](const std::string& name) { return open_effect(name, flags); });
    Workload workload(effects, instances, flags);
    World& world = workload.world();
    const bool is_steady = workload.warm_up();

    const View view = workload.view();
    DrawList list;
    Mesh mesh;
    const auto make_list = [&] { world.draw(view, list); };
    const auto make_quads = [&] {
        make_list();
        for (const DrawCall& call : list.calls()) {
            if (!mesh.build(list, call.batches)) {
                throw BadInput("there are too many particles to make vertices of");
            }
        }
    };
    make_quads(); // The first call allocates.
    // The three take turns, so that a busy moment on the machine falls on all of them. The last quarter is profiled,
    // apart from them, since that takes time of its own.
    constexpr int rounds = 3;
    const double quarter = flags.seconds.value_or(1.8) / 4;
    Cost step;
    Cost with_list;
    Cost with_quads;
    Cost profiled;
    for (int round = 0; round < rounds; ++round) {
        run_frames(workload, quarter / rounds, step, [] {});
        run_frames(workload, quarter / rounds, with_list, make_list);
        run_frames(workload, quarter / rounds, with_quads, make_quads);
    }
    world.start_profile();
    run_frames(workload, quarter, profiled, make_list);

    if (with_list.particles == 0) {
        throw BadInput("the effect has no live particles to measure");
    }
    if (!is_steady) {
        fmt::print(stderr, "motes: warning: the number of particles was still growing\n");
    }
    std::vector<Report> rows;
    for (std::size_t i = 0; i < effects.size(); ++i) {
        rows.push_back({{"name", names[i]}});
        rows.back().update(report_of(world.profile(effects[i])));
    }
    std::stable_sort(rows.begin(), rows.end(),
                     [](const Report& a, const Report& b) { return a["total_us"] > b["total_us"]; });
    const Report report = {{"live", std::llround(with_list.particles / with_list.frames)},
                           {"simd", world.simd()},
                           {"step_ns", to_thousandths(step.ns_each())},
                           {"list_ns", to_thousandths(with_list.ns_each())},
                           {"quads_ns", to_thousandths(with_quads.ns_each())},
                           {"world", report_of(world.profile())},
                           {"effects", rows}};
    if (as_json) {
        fmt::print("{}\n", report.dump(-1, ' ', false, Report::error_handler_t::replace));
    } else {
        print_report(report);
    }
}

} // namespace motes::cli
