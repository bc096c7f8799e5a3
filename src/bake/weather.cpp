#include "bake/weather.hpp"

#include "bake/animation.hpp"
#include "bake/playback.hpp"
#include "bake/remake.hpp"
#include "base/diagnostics.hpp"
#include "compile/sub_emitter_graph.hpp"

#include <cmath>
#include <map>

namespace motes::detail::baking {
namespace {

using Graph = std::vector<std::size_t>;

// Of each pair, the one along x or the one along y.
struct Direction {
    std::string_view name;
    std::optional<float> WrapDef::*wrap;
    Value ShapeDef::*side;
    Value VectorValue::*part;
    int Size::*view;
};

constexpr Direction along_x = {"x", &WrapDef::width, &ShapeDef::width, &VectorValue::x, &Size::width};
constexpr Direction along_y = {"y", &WrapDef::height, &ShapeDef::height, &VectorValue::y, &Size::height};

bool has_own_births(const Emitter& emitter) {
    return !emitter.rate.is(0) || !emitter.bursts.empty();
}

double breadth_of(const Remake& remake, std::size_t emitter, const Direction& way) {
    const FormulaXY& breadth = remake.emitter(emitter).breadth;
    return std::abs(evaluate_once(&way == &along_x ? breadth.x : breadth.y, remake.params()));
}

void multiply_births(EmitterDef& emitter, double factor) {
    multiply(emitter.rate, factor);
    for (BurstDef& burst : emitter.bursts) {
        multiply(burst.count, factor);
    }
}

void tile_graph(Remake& remake, const Graph& graph, const Direction& way, double scale, Plan& plan) {
    float tile = 0;
    bool has_floor = false;
    for (const std::size_t i : graph) {
        const EmitterDef& def = *remake.emitter(i).def;
        tile = std::max(tile, &way == &along_x ? remake.emitter(i).tile.x : remake.emitter(i).tile.y);
        has_floor = has_floor || (def.collision && def.collision->floor && plan.def.play.own_floor);
    }
    const double view = plan.size.*way.view;
    if (tile == 0 || (has_floor && &way == &along_y)) { // The ground is not to be repeated.
        return;
    }
    const auto falls_short = [&](std::size_t i) {
        return has_own_births(remake.emitter(i)) && breadth_of(remake, i, way) < 0.99 * tile;
    };
    if (const auto found = std::find_if(graph.begin(), graph.end(), falls_short); found != graph.end()) {
        if (std::fmod(view, std::max(1.0, std::round(tile * scale))) != 0) {
            plan.warn(Problem::ignored, "the frames do not tile in " + std::string(way.name) + ", since the shape of " +
                                            in_quotes(remake.emitter(*found).name) +
                                            " is not a box or a line that spans its wrap of " + number_text(tile));
        }
        return;
    }
    const double factor = view / scale / tile;
    for (const std::size_t i : graph) {
        EmitterDef& def = remake.def.emitters[i];
        if (def.wrap.*way.wrap) {
            def.wrap.*way.wrap = static_cast<float>(
                view / scale / std::max(evaluate_once(remake.emitter(i).scale, remake.params()), 1e-3));
        }
        if (has_own_births(remake.emitter(i))) {
            multiply_births(def, factor);
            multiply(def.shape.*way.side, factor);
            multiply(def.shape.from.*way.part, factor);
            multiply(def.shape.to.*way.part, factor);
        }
    }
}

bool can_be_hastened(const Emitter& emitter) {
    return (emitter.wraps || emitter.def->draw == Draw::none) && emitter.bursts.empty() && !emitter.def->duration;
}

} // namespace

void tile_weather(Plan& plan) {
    Remake remake(plan);
    // A scale that is left to chance is settled here, since the tile's size in pixels depends on it.
    const double own_scale = evaluate_once(remake.program().scale, remake.params());
    const double scale = std::min(own_scale * plan.def.play.scale, limits::scale);
    const std::vector<Emitter>& emitters = remake.program().emitters;
    if (scale < 1e-3 || std::none_of(emitters.begin(), emitters.end(), [](const Emitter& it) { return it.wraps; })) {
        return;
    }
    remake.def.scale = own_scale;
    for (const Graph& graph : remake.graphs()) {
        tile_graph(remake, graph, along_x, scale, plan);
        tile_graph(remake, graph, along_y, scale, plan);
    }
    plan.effect = remake.finish();
}

Diagnostics hasten_weather(Plan& plan, double seconds) {
    constexpr double apart = 4; // Copies that are so many times their size apart do not look like one thing.
    Remake remake(plan);
    GraphLifetimes lifetimes(remake.program(), remake.params());
    // For each emitter: those that are too near their copies, less the rest.
    std::optional<std::map<std::string, int>> crowding;
    for (const Graph& graph : remake.graphs()) {
        const double life = lifetimes.seconds_of_graph(graph.front());
        if (life < 1.5 * seconds || !std::all_of(graph.begin(), graph.end(),
                                                 [&](std::size_t i) { return can_be_hastened(remake.emitter(i)); })) {
            continue;
        }
        if (!crowding) {
            Plan trial = plan;
            trial.seek_tick = static_cast<std::int64_t>(std::min(life, longest_warm_up) * plan.tick_rate());
            Playback playback(trial);
            if (!playback.run_to({trial.seek_tick})) {
                return playback.errors();
            }
            crowding.emplace();
            for (const Particle& it : playback.world().particles()) {
                const double gap = std::sqrt(it.velocity.x * it.velocity.x + it.velocity.y * it.velocity.y) * seconds;
                (*crowding)[std::string(it.emitter)] += gap < apart * std::max({it.width, it.height, 1.0F}) ? 1 : -1;
            }
        }
        const auto is_crowded = [&](std::size_t i) {
            return remake.emitter(i).wraps && (*crowding)[remake.emitter(i).name] > 0;
        };
        if (std::none_of(graph.begin(), graph.end(), is_crowded)) {
            continue;
        }
        for (const std::size_t i : graph) {
            EmitterDef& def = remake.def.emitters[i];
            multiply(def.life, seconds / life);
            multiply(def.head_start, seconds / life);
            multiply(def.rate, life / seconds);
            for (SpawnDef& spawn : def.spawn) {
                multiply(spawn.rate, life / seconds);
            }
            if (def.curve_time) {
                def.curve_time = static_cast<float>(*def.curve_time * seconds / life);
            }
        }
        plan.warn(Problem::ignored,
                  "to loop in " + rough_text(seconds) + " s, the life of " +
                      in_quotes(remake.emitter(graph.front()).name) + (graph.size() > 1 ? " and its children" : "") +
                      " goes from " + rough_text(life) + " to " + rough_text(seconds) + ", with more births to match");
    }
    plan.effect = remake.finish();
    return {};
}

} // namespace motes::detail::baking
