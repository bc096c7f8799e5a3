#include "compile/emitter_settings.hpp"

#include "compile/particle_ranges.hpp"
#include "effect/emitter_names.hpp"

#include <algorithm>
#include <tuple>

namespace motes::detail {
namespace {

// A place in the world stays where it is when the origin shifts.
FormulaXY target_at(Program& program, const FormulaXY& position) {
    const auto along = [&](const Formula& axis, bool is_y) {
        if (program.find_target_axis(axis.first_slot(), is_y) == nullptr) {
            program.target_axes.push_back({axis.first_slot(), is_y, program.row.add_slot()});
        }
        Formula shifted = axis + from_term({.slot = program.find_target_axis(axis.first_slot(), is_y)->shift});
        shifted.per_cycle = axis.per_cycle;
        return shifted;
    };
    return {along(position.x, false), along(position.y, true)};
}

void keep_targets(Program& program, Emitter& emitter, const EmitterFormulas& of) {
    const EmitterDef& def = *emitter.def;
    const auto keep = [&](const auto& target) {
        if (target.position) {
            target_at(program, of(*target.position));
        }
    };
    std::for_each(def.forces.begin(), def.forces.end(), keep);
    if (def.homing) {
        keep(*def.homing);
    }
    std::for_each(def.zones.begin(), def.zones.end(), keep);
    if (def.beam) {
        const auto end_at = [&](const VectorValue& end) {
            const auto in_part = [&](const Formula& place, const Value& axis) {
                Formula local = place + emitter.scale * of(axis);
                local.per_cycle = of(axis).per_cycle;
                return local;
            };
            return emitter.follows_instance
                       ? FormulaXY{in_part(emitter.place.x, end.x), in_part(emitter.place.y, end.y)}
                       : target_at(program, of(end));
        };
        emitter.beam = {def.beam->from ? std::optional(end_at(*def.beam->from)) : std::nullopt, end_at(def.beam->to),
                        of(def.beam->along), of(def.beam->across)};
    }
}

// A gauge's reading is added to its setting, for as long as a birth nudges the moment.
void add_gauges(Program& program, EmitterFormulas& of) {
    program.meters = std::max<std::size_t>(program.meters, first_gauge_meter);
    of.change_places([&](Formula& setting) {
        if (setting.depends(on_params)) {
            program.gauges.push_back({setting, program.row.add_slot()});
            program.meters += 1;
            const bool per_cycle = setting.per_cycle;
            setting =
                std::move(setting) + Formula{Formula::Kind::nudge} * from_term({.slot = program.gauges.back().slot});
            setting.per_cycle = per_cycle;
        }
    });
}

void keep_floor(const Program& program, Emitter& emitter, const EmitterFormulas& of) {
    if (emitter.def->collision) {
        emitter.floor = of(emitter.def->collision->floor);
    }
    for (const auto& [id, param] : program.params_by_id) {
        emitter.floor_params |= param.slot == emitter.floor.first_slot() ? std::uint64_t{1} << param.index : 0;
    }
}

void keep_interaction(Emitter& emitter, const EmitterFormulas& of) {
    const EmitterDef& def = *emitter.def;
    if (const std::optional<MatterDef>& it = def.matter) {
        emitter.matter = std::make_shared<const Matter>(Matter{of(it->spacing), of(it->viscosity), of(it->friction),
                                                               of(it->cohesion), of(it->weight), of(it->stiffness),
                                                               of(def.gravity), of(def.collision->min_speed)});
        emitter.interaction_group = Hasher().add(it->group).value() | 1U;
    } else if (def.flock) {
        const FlockDef& flock = *def.flock;
        const auto or_sights = [&](const std::optional<Value>& value, double sights) {
            return value ? of(value) : of(flock.sight) * from_term({sights});
        };
        emitter.flock = std::make_shared<const Flock>(Flock{
            of(flock.sight), or_sights(flock.spacing, 0.4), or_sights(flock.speed, 1.5), or_sights(flock.range, 2),
            of(flock.separation), of(flock.alignment), of(flock.cohesion), of(flock.avoidance)});
        emitter.interaction_group = flock.group.empty() ? 0 : Hasher().add("flock", flock.group).value() | 1U;
    }
}

// What it takes for births to keep up with an instance that moves.
void keep_following(Program& program, std::size_t index) {
    Emitter& emitter = program.emitters[index];
    if (emitter.follows_instance) {
        return;
    }
    bool is_stream = !emitter.rate.is(0) || emitter.emits_by_distance;
    bool is_born_elsewhere = false;
    for (const Emitter& parent : program.emitters) {
        for (const SubEmitter& it : parent.sub_emitters) {
            const bool is_trail = parent.follows_instance && it.def->on == Trigger::path;
            is_stream = is_stream || (it.child == index && is_trail);
            is_born_elsewhere = is_born_elsewhere || (it.child == index && !is_trail);
        }
    }
    // A ribbon has a head to reach the instance with.
    emitter.catches_up =
        is_stream && !is_born_elsewhere && !emitter.wraps && emitter.draw != Draw::ribbon && !emitter.beam;
}

void keep_schedule(Emitter& emitter, const EmitterFormulas& of, const EffectDef& effect) {
    const EmitterDef& def = *emitter.def;
    emitter.rate = of(def.rate);
    emitter.distance_rate = of(def.distance_rate);
    emitter.delay = of.scope.delay + of(def.delay);
    emitter.duration = of(def.duration);
    emitter.pause = of(def.pause);
    emitter.prewarm = of(def.prewarm);
    emitter.part_delay = of.scope.delay;
    for (const BurstDef& burst : def.bursts) {
        Formula count = of(burst.count);
        if (burst.per_pixel) {
            count = kept_within(apply_operation(Operation::round, {count}) *
                                    from_term({static_cast<double>(emitter.shape_table->x.size())}),
                                0, limits::number);
        }
        emitter.bursts.push_back({of(burst.time), std::move(count), of(burst.every), of(burst.times)});
    }
    const auto can_move = [](const Burst& burst) {
        return burst.time.depends(on_params) || burst.every.depends(on_params) || burst.times.depends(on_params);
    };
    emitter.emits_by_distance = !emitter.distance_rate.is(0);
    emitter.only_bursts = !def.duration && emitter.rate.is(0) && !emitter.emits_by_distance &&
                          std::none_of(emitter.bursts.begin(), emitter.bursts.end(), can_move);
    emitter.max_particles = def.max_particles;
    emitter.replaces_oldest = def.max_particles && def.when_full == WhenFull::replace;
    emitter.keeps_all = def.beam || def.flipbook.frame;
    emitter.irregularity = def.irregularity;
    for (const SpawnDef& spawn : def.spawn) {
        const auto child = static_cast<std::uint32_t>(find_emitter(effect, spawn.emitter).value_or(0));
        emitter.sub_emitters.push_back({&spawn, child, of(spawn.count), of(spawn.rate), of(spawn.chance),
                                        salt_of(key_path("spawn", emitter.sub_emitters.size()))});
    }
    emitter.life = of(def.life);
    emitter.has_head_start = !of(def.head_start).is(0);
    emitter.inherits_velocity = !of(def.inherit_velocity).is(0);
    emitter.records_events = def.events != EventsDef() || !def.spawn.empty();
}

void keep_space(const Program& program, Emitter& emitter, const EmitterFormulas& of) {
    const EmitterDef& def = *emitter.def;
    emitter.wraps = def.wrap.width || def.wrap.height;
    emitter.follows_instance = def.space == Space::local;
    emitter.rotates_with_instance = emitter.follows_instance && !emitter.wraps;
    emitter.scale = of.scope.scale;
    emitter.place = of.scope.place;
    const auto scaled = [&](const Formula& length) { return length.is(0) ? length : emitter.scale * length; };
    const auto from_to = [&](const Value& from, const Value& to) {
        return scaled(apply_operation(Operation::subtract, {of(to), of(from)}));
    };
    const FormulaXY tip = def.blade ? of(def.blade->to) : FormulaXY();
    emitter.offset = {emitter.place.x + scaled(of(def.offset.x) + tip.x),
                      emitter.place.y + scaled(of(def.offset.y) + tip.y)};
    emitter.has_blade = def.blade && def.draw == Draw::ribbon;
    if (def.blade) {
        emitter.blade = {from_to(def.blade->to.x, def.blade->from.x), from_to(def.blade->to.y, def.blade->from.y)};
    }
    const double scale = evaluate_once(emitter.scale, program.row.defaults.data());
    const auto side = [&](std::optional<float> size) {
        return size ? static_cast<float>(std::clamp(*size * scale, 1e-3, 1e6)) : 0;
    };
    emitter.tile = {side(def.wrap.width), side(def.wrap.height)};
    if (const ShapeDef& shape = def.shape; of(shape.rotation).is(0) && shape.type == ShapeType::box) {
        emitter.breadth = {scaled(of(shape.width)), scaled(of(shape.height))};
    } else if (of(shape.rotation).is(0) && shape.type == ShapeType::line) {
        emitter.breadth = {from_to(shape.from.x, shape.to.x), from_to(shape.from.y, shape.to.y)};
    }
    emitter.drift = of(def.drift);
    emitter.parallax = of(def.parallax);
    emitter.has_parallax = !emitter.parallax.is(1);
    if (def.shape.type == ShapeType::polyline || def.shape.type == ShapeType::points) {
        emitter.shape_table = std::make_shared<ShapeTable>(shape_table_of(def.shape));
    }
}

void keep_outline(Emitter& emitter, const EmitterFormulas& of) {
    const EmitterDef& def = *emitter.def;
    const Flipbook* const book = emitter.flipbook.get();
    emitter.palette = of.scope.palette;
    emitter.draw = def.draw;
    emitter.blend = def.blend;
    emitter.newest = def.newest;
    emitter.layer = def.layer;
    emitter.has_frames =
        book != nullptr && (book->levels || (def.draw == Draw::sprite && book->sprite->frames.size() > 1));
    emitter.filter = book != nullptr ? book->filter : Filter::nearest;
    emitter.adds_light = !of(def.additive).is(0) && def.blend == Blend::normal && !def.merge && !def.distortion &&
                         !(emitter.passes && emitter.passes->blur);
    emitter.has_material = def.material.has_value();
    emitter.reshapes_ribbons = def.draw == Draw::ribbon && (def.ribbon.tile || def.ribbon.turns == Turns::round);
    const Vec2 box = book != nullptr && !def.sprite.names.empty() ? book->box : Vec2{1, 1};
    emitter.size = def.size ? of(def.size) : Formula{.term = {def.draw == Draw::ribbon ? box.y : box.x}};
    emitter.proportion = def.draw == Draw::sprite ? box.y / box.x : 1;
    if (def.draw == Draw::sprite && def.equal_frames && !book->proportions.empty()) {
        emitter.proportion = *std::max_element(book->proportions.begin(), book->proportions.end());
    }
    emitter.height = of(def.height);
    emitter.size_scale = of(def.size_scale);
    emitter.pivot = of(def.pivot);
    emitter.stretch = of(def.stretch);
    emitter.streak = of(def.streak);
}

// Sub-emitters that are alike, and are spawned alike, get the same children.
void pair_up_sub_emitters(std::vector<SubEmitter>& sub_emitters, const std::vector<Emitter>& emitters) {
    for (auto sub_emitter = sub_emitters.begin(); sub_emitter != sub_emitters.end(); ++sub_emitter) {
        const auto is_twin = [&](const SubEmitter& other) {
            const auto has_paired = [&](const SubEmitter& it) {
                return it.child == sub_emitter->child && it.salt == other.salt;
            };
            const auto terms = [](const SpawnDef& it) {
                return std::tie(it.on, it.count, it.even, it.rate, it.chance);
            };
            return emitters[other.child].original == emitters[sub_emitter->child].original &&
                   std::none_of(sub_emitters.begin(), sub_emitter, has_paired) &&
                   terms(*other.def) == terms(*sub_emitter->def);
        };
        const auto twin = std::find_if(sub_emitters.begin(), sub_emitter, is_twin);
        if (twin != sub_emitter) {
            *sub_emitter = {sub_emitter->def, sub_emitter->child, twin->count, twin->rate, twin->chance, twin->salt};
        }
    }
}

// Returns its place among the parent's exports.
std::size_t export_from(Emitter& parent, const Formula& value) {
    const auto is_it = [&](const Formula& it) { // Only the time of a part is not a leaf.
        return it.kind == value.kind && it.which == value.which && it.term == value.term;
    };
    const auto place = static_cast<std::size_t>(std::find_if(parent.exports.begin(), parent.exports.end(), is_it) -
                                                parent.exports.begin());
    if (place == parent.exports.size()) {
        parent.exports.push_back(value);
    }
    return place;
}

void export_leaves(Emitter& parent, const Formula& formula) {
    if (formula.kind == Formula::Kind::input || formula.kind == Formula::Kind::variable) {
        export_from(parent, formula);
        return;
    }
    for (const Formula& operand : formula.operands) {
        export_leaves(parent, operand);
    }
}

void keep_exports(Program& program, Emitter& parent, EmitterFormulas& of) {
    for (SubEmitter& sub_emitter : parent.sub_emitters) {
        for (const Formula* const own : {&sub_emitter.count, &sub_emitter.rate, &sub_emitter.chance}) {
            export_leaves(parent, *own);
        }
        const std::vector<Variable>& wanted = program.emitters[sub_emitter.child].variables;
        for (std::size_t k = 0; k < wanted.size(); ++k) {
            if (wanted[k].is_from_parent) {
                const Formula value = of.for_child(std::string(parent_value_in(wanted[k].name).value_or("")));
                sub_emitter.gifts.push_back({export_from(parent, value), k});
                of.dependencies |= value.dependencies;
            }
        }
    }
}

void keep_time(Program& program, Emitter& emitter, const EmitterFormulas& of) {
    emitter.has_formulas = (of.dependencies & on_text) != 0;
    if ((of.dependencies & on_time) != 0) {
        emitter.prewarm_slot = program.row.add_slot();
        emitter.time_repeats = std::any_of(program.emitters.begin(), program.emitters.end(), [&](const Emitter& it) {
            return it.graph == emitter.graph && it.is_endless();
        });
    }
}

} // namespace

void keep_settings(Program& program, Emitter& emitter, EmitterFormulas& of) {
    keep_schedule(emitter, of, program.def);
    program.has_late_prewarms |= !emitter.prewarm.is(0) && !emitter.part_delay.is(0);
    keep_space(program, emitter, of);
    keep_outline(emitter, of);
    keep_floor(program, emitter, of);
    keep_targets(program, emitter, of);
    keep_interaction(emitter, of);
    program.has_interaction |= emitter.interacts();
    pair_up_sub_emitters(emitter.sub_emitters, program.emitters);
    if (emitter.inherits_velocity && !emitter.follows_instance) {
        add_gauges(program, of);
    }
    emitter.variables = of.variables;
    emitter.update = of.update;
}

void keep_relations(Program& program, std::span<EmitterFormulas> formulas) {
    for (std::size_t i = 0; i < formulas.size(); ++i) {
        keep_following(program, i);
        keep_exports(program, program.emitters[i], formulas[i]);
        keep_time(program, program.emitters[i], formulas[i]);
    }
    find_ranges_in_parents(program.emitters);
}

} // namespace motes::detail
