#include "compile/compile.hpp"

#include "compile/bind.hpp"
#include "compile/program.hpp"
#include "compile/stages.hpp"
#include "effect/emitter_fields.hpp"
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

bool is_per_cycle(const EmitterDef& def, std::string_view key) {
    return std::any_of(def.per_cycle.begin(), def.per_cycle.end(),
                       [&](const std::string& outer) { return is_within(key, outer); });
}

// Compiles every value of an emitter by the rules of its row, and hands each out once.
class Values {
public:
    Values(const EmitterDef& def, const EffectDef& effect) {
        const auto compile = [&](FieldType type, const Field& rules, const void* member, const std::string& key) {
            if (type == FieldType::value) {
                const Value& value = *static_cast<const Value*>(member);
                const bool is_launch = rules.when == When::launch;
                const bool is_late =
                    rules.when == When::life || (is_launch && value.curve && value.curve->over == Over::life);
                const bool is_early = rules.when == When::birth || is_launch || member == &def.life;
                Dependencies unused;
                Dependencies& needs = is_late ? through_life : is_early ? at_birth : unused;
                compiled_[member] = compile_value(value, rules, key, effect, needs);
                compiled_[member].per_cycle = is_per_cycle(def, key);
            }
        };
        for_each_setting(emitter_fields(), &def, "", compile);
    }

    /// One that is unset, or is for another type, is 0.
    CompiledValue operator()(const Value& value) {
        gave_life_curve = gave_life_curve || compiled_[&value].follows_life();
        return std::move(compiled_[&value]);
    }
    CompiledValue operator()(const std::optional<Value>& value) { return value ? (*this)(*value) : CompiledValue{}; }
    template <class Vector>
    requires requires(Vector vector) { vector.x; }
    CompiledVector operator()(const Vector& vector) { return {(*this)(vector.x), (*this)(vector.y)}; }
    ForceTarget operator()(const std::optional<VectorValue>& position, const VectorValue& offset) {
        return {position ? std::optional((*this)(*position)) : std::nullopt, (*this)(offset)};
    }

    Dependencies at_birth;
    Dependencies through_life;
    bool gave_life_curve = false;

private:
    std::map<const void*, CompiledValue> compiled_;
};

void compile_births(Emitter& emitter, Values& of, const EffectDef& effect) {
    const EmitterDef& def = *emitter.def;
    emitter.rate = of(def.rate);
    emitter.distance_rate = of(def.distance_rate);
    emitter.delay = of(def.delay);
    emitter.duration = of(def.duration);
    emitter.pause = of(def.pause);
    emitter.chance = of(def.chance);
    emitter.prewarm = of(def.prewarm);
    for (const BurstDef& burst : def.bursts) {
        emitter.bursts.push_back({of(burst.time), of(burst.count), of(burst.every), of(burst.times)});
    }
    emitter.life = of(def.life);
    emitter.head_start = of(def.head_start);
    emitter.offset = of(def.offset);

    Shape& shape = emitter.shape;
    shape.radius = of(def.shape.radius);
    shape.inner_radius = of(def.shape.inner_radius);
    shape.width = of(def.shape.width);
    shape.height = of(def.shape.height);
    shape.direction = of(def.shape.direction);
    shape.spread = of(def.shape.spread);
    shape.rotation = of(def.shape.rotation);
    shape.per_cycle = is_per_cycle(def, "shape");
    shape.from = of(def.shape.from);
    shape.to = of(def.shape.to);
    if (def.shape.type == ShapeType::polyline || def.shape.type == ShapeType::points) {
        shape.table = std::make_shared<ShapeTable>(shape_table_of(def.shape));
    }

    emitter.speed = of(def.speed);
    emitter.direction = def.direction || def.outward
                            ? of(def.direction)
                            : compile_value(range(0, 360), Field{}, "direction", effect, of.at_birth);
    emitter.direction.per_cycle = is_per_cycle(def, "direction");
    emitter.spread = of(def.spread);
    emitter.cone_per_cycle = is_per_cycle(def, "spread");
    emitter.launch_scale = of(def.launch_scale);
    emitter.inherit_velocity = of(def.inherit_velocity);
    emitter.rotation = of(def.rotation);
}

void compile_motion(Emitter& emitter, Values& of) {
    const EmitterDef& def = *emitter.def;
    // These are read at a step's ends, and all the rest at its middle.
    emitter.orbit_radius = of(def.orbit.radius);
    emitter.wobble_amplitude = of(def.wobble.amplitude);
    emitter.wobble_frequency = of(def.wobble.frequency);
    emitter.wobble_phase = of(def.wobble.phase);

    of.gave_life_curve = false;
    emitter.gravity = of(def.gravity);
    emitter.drag = of(def.drag);
    emitter.deceleration = of(def.deceleration);
    emitter.max_speed = of(def.max_speed);
    emitter.linear_acceleration = of(def.linear_acceleration);
    emitter.radial_acceleration = of(def.radial_acceleration);
    emitter.tangential_acceleration = of(def.tangential_acceleration);
    emitter.orbit_speed = of(def.orbit.angular_speed);
    emitter.orbit_phase = of(def.orbit.phase);
    emitter.orbit_scale = of(def.orbit.scale);
    for (const ForceDef& force : def.forces) {
        emitter.forces.push_back({&force, of(force.position, force.offset), of(force.strength), of(force.angular_speed),
                                  of(force.radius), of(force.absorb)});
    }
    if (def.homing) {
        emitter.home = of(def.homing->position, def.homing->offset);
        emitter.homing_start = of(def.homing->start);
    }
    emitter.drift = of(def.drift);
    emitter.wind = of(def.wind);
    emitter.turbulence_speed = of(def.turbulence.speed);
    emitter.turbulence_size = of(def.turbulence.size);
    emitter.jitter = of(def.jitter);
    emitter.spin = of(def.spin);
    if (def.collision) {
        emitter.bounce = of(def.collision->bounce);
        emitter.friction = of(def.collision->friction);
        emitter.scatter = of(def.collision->scatter);
        emitter.min_hit_speed = of(def.collision->min_speed);
        emitter.collision_radius = of(def.collision->radius);
        emitter.floor = of(def.collision->floor);
        emitter.shelter = of(def.collision->shelter);
    }
    emitter.reads_mid_life = of.gave_life_curve;
}

void compile_look(Emitter& emitter, Values& of, const EffectDef& effect) {
    const EmitterDef& def = *emitter.def;
    const Flipbook* const book = emitter.flipbook.get();
    const bool is_soft = book != nullptr && book->is_soft;
    emitter.filter =
        book != nullptr ? def.filter.value_or(is_soft ? Filter::linear : Filter::nearest) : Filter::nearest;
    const Vec2 box = book != nullptr ? book->box : Vec2{1, 1};
    emitter.size = def.size ? of(def.size) : CompiledValue{.constant = def.draw == Draw::ribbon ? box.y : box.x};
    emitter.proportion = def.draw == Draw::sprite ? box.y / box.x : 1;
    if (def.draw == Draw::sprite && def.equal_frames && !book->proportions.empty()) {
        emitter.proportion = *std::max_element(book->proportions.begin(), book->proportions.end());
    }
    emitter.height = of(def.height);
    emitter.size_scale = of(def.size_scale);
    emitter.pivot = of(def.pivot);
    emitter.stretch = of(def.stretch);
    emitter.streak = of(def.streak);
    emitter.first_frame = of(def.flipbook.start);
    emitter.frame_rate = of(def.flipbook.rate);
    emitter.frame_cycles = of(def.flipbook.cycles);
    emitter.alpha = of(def.alpha);
    emitter.parallax = of(def.parallax);
    const ColorScaleDef& scale = def.color_scale;
    emitter.color = {compile_color(def.color, "color", effect, of.through_life),
                     of(def.hue),
                     {of(scale.r), of(scale.g), of(scale.b), of(scale.a)}};
    emitter.color.gradients.per_cycle = is_per_cycle(def, "color");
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

void compile_values(Emitter& emitter, const EffectDef& effect) {
    const EmitterDef& def = *emitter.def;
    Values of(def, effect);
    compile_births(emitter, of, effect);
    compile_motion(emitter, of);
    for (const SpawnDef& spawn : def.spawn) {
        const auto child = static_cast<std::uint32_t>(find_emitter(effect, spawn.emitter).value_or(0));
        emitter.sub_emitters.push_back({&spawn, child, of(spawn.count), of(spawn.rate), of(spawn.chance),
                                        salt_of(key_path("spawn", emitter.sub_emitters.size()))});
    }
    compile_look(emitter, of, effect);

    emitter.birth_params = std::move(of.at_birth.params);
    emitter.life_params = std::move(of.through_life.params);
    emitter.reads_progress = of.at_birth.emitter_progress || of.through_life.emitter_progress;
    emitter.columns = of.through_life.emitter_progress ? set_of(Column::emitter_progress) : 0;
}

// The rest of the work, once the emitters have been given what their names stand for.
void compile_bound(Program& program) {
    const EffectDef& def = program.def;
    for (const Param& param : def.params) {
        std::vector<double>& slots = program.default_params;
        slots.resize(slots.size() + slot_count(param.value));
        write_slots(param.value, &slots[slots.size() - slot_count(param.value)]);
    }
    Dependencies unused;
    program.scale = compile_value(def.scale, Field{}, "scale", def, unused);
    for (std::size_t i = 0; i < program.emitters.size(); ++i) {
        program.emitters[i].original = emitter_name(def, find_original(def, i).value_or(i));
    }
    for (Emitter& emitter : program.emitters) {
        compile_values(emitter, def);
        pair_up_sub_emitters(emitter.sub_emitters, program.emitters);
    }
    choose_stages(program.emitters, program.default_params.data());
}

} // namespace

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
        emitter.shape.table = old[i].shape.table;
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
    using namespace detail;
    Report report;
    validate(def, report);

    const auto program = std::make_shared<Program>();
    program->def = def;
    SpriteLibrary library(def, resources, report);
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

} // namespace motes
