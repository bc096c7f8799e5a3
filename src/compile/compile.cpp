#include "compile/compile.hpp"

#include "compile/bind.hpp"
#include "compile/lower.hpp"
#include "compile/sub_emitter_graph.hpp"
#include "effect/emitter_names.hpp"
#include "effect/look_rules.hpp"
#include "effect/sprites/sprite_library.hpp"
#include "effect/validate.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

namespace motes {
namespace detail {
namespace {

std::uint64_t id_for(std::string_view name) {
    return Hasher().add(name).value() | 1U;
}

void keep_params(Program& program) {
    const std::vector<Param>& params = program.def.params;
    for (const Param& param : params) {
        std::vector<double>& slots = program.default_params;
        slots.resize(slots.size() + slot_count(param.value));
        write_slots(param.value, &slots[slots.size() - slot_count(param.value)]);
        for (const std::string& name : {param.name, param.name + ".x", param.name + ".y"}) {
            if (const std::optional<FoundParam> found = find_param(params, name)) {
                program.params_by_id.emplace_back(ParamId{id_for(name)}, *found);
            }
        }
    }
}

void keep_targets(Program& program, const EmitterDef& def, const EmitterFormulas& of) {
    const auto keep = [&](const std::optional<VectorValue>& position) {
        for (const bool is_y : {false, true}) {
            const std::optional<ParamSlot> source =
                position ? of(is_y ? position->y : position->x).first_slot() : std::nullopt;
            if (position && program.find_target_axis(source, is_y) == nullptr) {
                program.target_axes.push_back({source, is_y, static_cast<ParamSlot>(program.default_params.size())});
                program.default_params.push_back(0);
            }
        }
    };
    for (const ForceDef& force : def.forces) {
        keep(force.position);
    }
    if (def.homing) {
        keep(def.homing->position);
    }
}

void keep_floor(const Program& program, Emitter& emitter, const EmitterFormulas& of) {
    if (emitter.def->collision) {
        emitter.floor = of(emitter.def->collision->floor);
    }
    for (const auto& [id, param] : program.params_by_id) {
        emitter.floor_params |= param.slot == emitter.floor.first_slot() ? std::uint64_t{1} << param.index : 0;
    }
}

// What it takes for births to keep up with an instance that moves.
void keep_following(Program& program, std::size_t index) {
    Emitter& emitter = program.emitters[index];
    if (emitter.follows_instance) {
        return;
    }
    if (emitter.inherits_velocity) {
        program.meters = std::max<std::size_t>(program.meters, first_offset_meter);
        if (emitter.offset.x.depends(on_params) || emitter.offset.y.depends(on_params)) {
            emitter.offset_meter = program.meters++;
        }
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
    emitter.catches_up = is_stream && !is_born_elsewhere && !emitter.wraps && emitter.draw != Draw::ribbon;
}

void keep_schedule(Emitter& emitter, const EmitterFormulas& of, const EffectDef& effect) {
    const EmitterDef& def = *emitter.def;
    emitter.rate = of(def.rate);
    emitter.distance_rate = of(def.distance_rate);
    emitter.delay = of(def.delay);
    emitter.duration = of(def.duration);
    emitter.pause = of(def.pause);
    emitter.prewarm = of(def.prewarm);
    for (const BurstDef& burst : def.bursts) {
        emitter.bursts.push_back({of(burst.time), of(burst.count), of(burst.every), of(burst.times)});
    }
    const auto can_move = [](const Burst& burst) {
        return burst.time.depends(on_params) || burst.every.depends(on_params) || burst.times.depends(on_params);
    };
    emitter.emits_by_distance = !emitter.distance_rate.is(0);
    emitter.only_bursts = !def.duration && emitter.rate.is(0) && !emitter.emits_by_distance &&
                          std::none_of(emitter.bursts.begin(), emitter.bursts.end(), can_move);
    emitter.max_particles = def.max_particles;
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

void keep_space(Emitter& emitter, const EmitterFormulas& of) {
    const EmitterDef& def = *emitter.def;
    emitter.wraps = def.wrap.width || def.wrap.height;
    emitter.follows_instance = def.space == Space::local;
    emitter.rotates_with_instance = emitter.follows_instance && !emitter.wraps;
    emitter.offset = of(def.offset);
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
    emitter.draw = def.draw;
    emitter.blend = def.blend;
    emitter.newest = def.newest;
    emitter.layer = def.layer;
    emitter.has_frames = def.draw == Draw::sprite && book->sprite->frames.size() > 1;
    const bool is_soft = book != nullptr && book->is_soft;
    emitter.filter =
        book != nullptr ? def.filter.value_or(is_soft ? Filter::linear : Filter::nearest) : Filter::nearest;
    const Vec2 box = book != nullptr ? book->box : Vec2{1, 1};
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

// The rest of the work, once the emitters have been given what their names stand for.
void compile_bound(Program& program) {
    const EffectDef& def = program.def;
    keep_params(program);
    program.scale = compile_value(def.scale, Field{}, "scale", def);
    for (std::size_t i = 0; i < program.emitters.size(); ++i) {
        program.emitters[i].original = emitter_name(def, find_original(def, i).value_or(i));
        program.emitters[i].id = {id_for(program.emitters[i].name)};
    }
    std::vector<EmitterFormulas> formulas;
    for (Emitter& emitter : program.emitters) {
        const EmitterFormulas& of = formulas.emplace_back(*emitter.def, def);
        keep_schedule(emitter, of, def);
        keep_space(emitter, of);
        keep_outline(emitter, of);
        keep_floor(program, emitter, of);
        keep_targets(program, *emitter.def, of);
        pair_up_sub_emitters(emitter.sub_emitters, program.emitters);
    }
    find_sub_emitter_graphs(program.emitters);
    for (std::size_t i = 0; i < formulas.size(); ++i) {
        keep_following(program, i);
        lower_emitter(program, i, formulas[i]);
    }
}

} // namespace

Result<Effect> compile_with(const EffectDef& def, const Resources& resources, const SharedImages& images) {
    Report report;
    validate(def, report);

    const auto program = std::make_shared<Program>();
    program->def = def;
    SpriteLibrary library(def, resources, images, report);
    MasksByName masks;
    program->emitters.resize(limits::listed(def.emitters));
    for (std::size_t i = 0; i < program->emitters.size(); ++i) {
        Emitter& emitter = program->emitters[i];
        emitter.def = &program->def.emitters[i];
        emitter.name = emitter_name(def, i);
        if (shows_sprite(*emitter.def)) {
            bind_sprite(emitter, library, key_path("emitter", i), report);
        }
        if (emitter.def->shape.type == ShapeType::mask && !emitter.def->shape.image.empty()) {
            bind_mask(emitter, masks, library, key_path("emitter", i), report);
        }
        if (!emitter.def->motion.empty()) {
            bind_motion(emitter, resources, key_path("emitter", i), report);
        }
    }
    if (report.failed()) {
        return std::move(report.diagnostics());
    }

    compile_bound(*program);
    return {EffectAccess::make(program), std::move(report.diagnostics())};
}

Effect recompile(const Effect& effect, const EffectDef& def) {
    const std::vector<Emitter>& old = EffectAccess::program(effect)->emitters;
    assert(def.emitters.size() == old.size());
    const auto program = std::make_shared<Program>();
    program->def = def;
    program->emitters.resize(old.size());
    for (std::size_t i = 0; i < old.size(); ++i) {
        Emitter& emitter = program->emitters[i];
        emitter.def = &program->def.emitters[i];
        emitter.name = old[i].name;
        emitter.flipbook = old[i].flipbook;
        emitter.shape_table = old[i].shape_table;
        emitter.motion = old[i].motion;
    }
    compile_bound(*program);
    return EffectAccess::make(program);
}

} // namespace detail

const EffectDef& Effect::def() const {
    static const EffectDef empty;
    return program_ ? program_->def : empty;
}

ParamId Effect::param_id(std::string_view name) const {
    return {detail::find_param(def().params, name) ? detail::id_for(name) : 0};
}

EmitterId Effect::emitter_id(std::string_view name) const {
    return {detail::find_emitter(def(), name) ? detail::id_for(name) : 0};
}

Result<Effect> compile(const EffectDef& def, const Resources& resources) {
    return detail::compile_with(def, resources, {});
}

} // namespace motes
