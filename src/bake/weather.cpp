#include "bake/weather.hpp"

#include "bake/animation.hpp"
#include "bake/remake.hpp"
#include "bake/shot.hpp"
#include "base/diagnostics.hpp"
#include "effect/families.hpp"

#include <cmath>
#include <map>

namespace motes::detail::baking {
namespace {

using Family = std::vector<std::size_t>;

// Of each pair, the one along x or the one along y.
struct Direction {
    std::string_view name;
    std::optional<float> WrapDef::*wrap;
    Value ShapeDef::*side;
    Value VectorValue::*part;
    Quantity Shape::*compiled_side;
    Quantity QuantityXY::*compiled_part;
    int Size::*view;
};

constexpr Direction along_x = {"x",           &WrapDef::width, &ShapeDef::width, &VectorValue::x,
                               &Shape::width, &QuantityXY::x,  &Size::width};
constexpr Direction along_y = {
    "y", &WrapDef::height, &ShapeDef::height, &VectorValue::y, &Shape::height, &QuantityXY::y, &Size::height};

bool has_own_births(const Emitter& emitter) {
    return !emitter.rate.is(0) || !emitter.bursts.empty();
}

double breadth_of(const Emitter& emitter, const Direction& way, const double* params) {
    const Shape& shape = emitter.shape;
    const auto read = [&](const Quantity& value) { return evaluate_once(value, params, 0); };
    if (!shape.rotation.is(0)) {
        return 0;
    }
    return emitter.def->shape.type == ShapeType::box ? read(shape.*way.compiled_side)
           : emitter.def->shape.type == ShapeType::line
               ? std::abs(read(shape.to.*way.compiled_part) - read(shape.from.*way.compiled_part))
               : 0;
}

void multiply_births(EmitterDef& emitter, double factor) {
    multiply(emitter.rate, factor);
    for (BurstDef& burst : emitter.bursts) {
        multiply(burst.count, factor);
    }
}

void tile_family(Remake& remake, const Family& family, const Direction& way, double scale, Plan& plan) {
    float tile = 0;
    bool has_floor = false;
    for (const std::size_t i : family) {
        const EmitterDef& def = *remake.emitter(i).def;
        tile = std::max(tile, (def.wrap.*way.wrap).value_or(0));
        has_floor = has_floor || (def.collision && def.collision->floor && plan.def.play.own_floor);
    }
    const double view = plan.size.*way.view;
    if (tile == 0 || (has_floor && &way == &along_y)) { // The ground is not to be repeated.
        return;
    }
    const auto falls_short = [&](std::size_t i) {
        return has_own_births(remake.emitter(i)) && breadth_of(remake.emitter(i), way, remake.params()) < 0.99 * tile;
    };
    if (const auto found = std::find_if(family.begin(), family.end(), falls_short); found != family.end()) {
        if (std::fmod(view, std::max(1.0, std::round(tile * scale))) != 0) {
            plan.warn(Problem::ignored, "the frames do not tile in " + std::string(way.name) + ", since the shape of " +
                                            in_quotes(remake.emitter(*found).name) +
                                            " is not a box or a line that spans its wrap of " + number_text(tile));
        }
        return;
    }
    const double factor = view / scale / tile;
    for (const std::size_t i : family) {
        EmitterDef& def = remake.def.emitters[i];
        if (def.wrap.*way.wrap) {
            def.wrap.*way.wrap = static_cast<float>(view / scale);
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
    const double own_scale = evaluate_once(remake.program().scale, remake.params(), 0);
    const double scale = std::min(own_scale * plan.def.play.scale, limits::scale);
    const std::vector<Emitter>& emitters = remake.program().emitters;
    if (scale < 1e-3 || std::none_of(emitters.begin(), emitters.end(), [](const Emitter& it) { return it.wraps; })) {
        return;
    }
    remake.def.scale = own_scale;
    for (const Family& family : remake.families()) {
        tile_family(remake, family, along_x, scale, plan);
        tile_family(remake, family, along_y, scale, plan);
    }
    plan.effect = remake.finish();
}

Diagnostics hasten_weather(Plan& plan, double seconds) {
    constexpr double apart = 4; // Copies that are so many times their size apart do not look like one thing.
    Remake remake(plan);
    Lineages lineages(remake.program(), remake.params());
    // For each emitter: those that are too near their copies, less the rest.
    std::optional<std::map<std::string, int>> crowding;
    for (const Family& family : remake.families()) {
        const double life = lineages.seconds_of_family(family.front());
        if (life < 1.5 * seconds || !std::all_of(family.begin(), family.end(),
                                                 [&](std::size_t i) { return can_be_hastened(remake.emitter(i)); })) {
            continue;
        }
        if (!crowding) {
            Plan trial = plan;
            trial.seek_tick = static_cast<std::int64_t>(std::min(life, longest_warm_up) * plan.tick_rate());
            Shot shot(trial);
            if (!shot.run_to({trial.seek_tick})) {
                return shot.errors();
            }
            crowding.emplace();
            for (const Particle& it : shot.world().particles()) {
                const double gap = std::sqrt(it.velocity.x * it.velocity.x + it.velocity.y * it.velocity.y) * seconds;
                (*crowding)[std::string(it.emitter)] += gap < apart * std::max({it.width, it.height, 1.0F}) ? 1 : -1;
            }
        }
        const auto is_crowded = [&](std::size_t i) {
            return remake.emitter(i).wraps && (*crowding)[remake.emitter(i).name] > 0;
        };
        if (std::none_of(family.begin(), family.end(), is_crowded)) {
            continue;
        }
        for (const std::size_t i : family) {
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
                      in_quotes(remake.emitter(family.front()).name) + (family.size() > 1 ? " and its children" : "") +
                      " goes from " + rough_text(life) + " to " + rough_text(seconds) + ", with more births to match");
    }
    plan.effect = remake.finish();
    return {};
}

} // namespace motes::detail::baking
