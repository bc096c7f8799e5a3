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
    for (const Param& param : def.params) {
        std::vector<double>& slots = program.default_params;
        slots.resize(slots.size() + slot_count(param.value));
        write_slots(param.value, &slots[slots.size() - slot_count(param.value)]);
    }
    program.scale = compile_value(def.scale, Field{}, "scale", def);
    for (std::size_t i = 0; i < program.emitters.size(); ++i) {
        program.emitters[i].original = emitter_name(def, find_original(def, i).value_or(i));
    }
    std::vector<EmitterFormulas> formulas;
    for (Emitter& emitter : program.emitters) {
        const EmitterFormulas& of = formulas.emplace_back(*emitter.def, def);
        keep_schedule(emitter, of, def);
        keep_space(emitter, of);
        keep_outline(emitter, of);
        pair_up_sub_emitters(emitter.sub_emitters, program.emitters);
    }
    find_sub_emitter_graphs(program.emitters);
    for (std::size_t i = 0; i < formulas.size(); ++i) {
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

Result<Effect> compile(const EffectDef& def, const Resources& resources) {
    return detail::compile_with(def, resources, {});
}

} // namespace motes
