#include "effect/program.hpp"
#include "effect/sprites.hpp"
#include "effect/validate.hpp"

#include <algorithm>

namespace motes {
namespace detail {
namespace {

// Emitters that name one sprite share it.
using SpritesByName = std::map<std::string, std::shared_ptr<const Sprite>>;

void bind_sprite(Emitter& emitter, SpritesByName& made, const Resources& resources, const std::string& path,
                 Report& report) {
    std::shared_ptr<const Sprite>& shared = made[emitter.def->sprite];
    if (!shared) {
        Result<Sprite> sprite = make_sprite(emitter.def->sprite, resources);
        for (const Diagnostic& error : sprite.diagnostics()) {
            report.error(error.problem, key_path(path, "sprite"), error.message);
        }
        shared = sprite ? std::make_shared<Sprite>(std::move(sprite).value()) : nullptr;
    }
    emitter.sprite = shared;
}

void bind_motion(Emitter& emitter, const Resources& resources, const std::string& path, Report& report) {
    const std::string& name = emitter.def->motion;
    if (const auto found = resources.motions.find(name); found != resources.motions.end() && found->second) {
        emitter.motion = found->second;
    } else if (resources.motions_optional) {
        report.warning(Problem::ignored, key_path(path, "motion"),
                       in_quotes(name) + " is the game's own code, and is left out here");
    } else {
        report.error(Problem::unknown_name, key_path(path, "motion"),
                     "unknown motion " + in_quotes(name) +
                         (resources.motions.empty() ? "; add it to Resources::motions"
                                                    : suggest(name, names_in(resources.motions))));
    }
}

void compile_values(Emitter& emitter, const EffectDef& effect) {
    const EmitterDef& def = *emitter.def;
    Needs for_schedule;
    Needs at_birth;
    Needs through_life;
    std::map<const void*, Quantity> compiled;
    const auto compile = [&](FieldType type, const Field& rules, const void* member, const std::string& key) {
        const bool for_particle = rules.when == When::birth || member == &def.life;
        Needs& needs = rules.when == When::life ? through_life : for_particle ? at_birth : for_schedule;
        if (type == FieldType::value) {
            compiled[member] = compile_value(*static_cast<const Value*>(member), rules, key, effect, needs);
        }
    };
    for_each_setting(emitter_fields(), &def, "", compile);
    const auto of = [&](const Value& value) { return std::move(compiled[&value]); };
    const auto of_vector = [&](const VectorValue& vector) { return QuantityXY{of(vector.x), of(vector.y)}; };

    emitter.rate = of(def.rate);
    emitter.delay = of(def.delay);
    emitter.duration = def.duration ? of(*def.duration) : Quantity{};
    emitter.prewarm = of(def.prewarm);
    for (const BurstDef& burst : def.bursts) {
        emitter.bursts.push_back({of(burst.time), of(burst.count)});
    }
    emitter.life = of(def.life);
    emitter.offset = of_vector(def.offset);
    emitter.radius = of(def.shape.radius);
    emitter.width = of(def.shape.width);
    emitter.height = of(def.shape.height);
    emitter.speed = of(def.speed);
    emitter.direction = of(def.direction);
    emitter.spread = of(def.spread);
    emitter.launch_scale = of_vector(def.launch_scale);
    emitter.rotation = of(def.rotation);
    emitter.gravity = of_vector(def.gravity);
    emitter.drag = of(def.drag);
    emitter.drift = of_vector(def.drift);
    emitter.jitter = of(def.jitter);
    emitter.wobble_amplitude = of_vector(def.wobble.amplitude);
    emitter.wobble_frequency = of(def.wobble.frequency);
    emitter.wobble_phase = of(def.wobble.phase);
    emitter.spin = of(def.spin);
    const float natural_size = emitter.sprite ? static_cast<float>(emitter.sprite->region.width) : 1;
    emitter.size = def.size ? of(*def.size) : Quantity{.constant = natural_size};
    emitter.streak = of(def.streak);
    emitter.alpha = of(def.alpha);
    emitter.parallax = of(def.parallax);
    emitter.color = compile_color(def.color, "color", effect, through_life);

    emitter.ring_salt = salt_of("shape.angle");
    emitter.box_x_salt = salt_of("shape.x");
    emitter.box_y_salt = salt_of("shape.y");
    emitter.cone_salt = salt_of("spread.place");
    emitter.walk_salt = salt_of("jitter.step");
    emitter.motion_salt = salt_of("motion");

    emitter.birth_params = std::move(at_birth.params);
    emitter.life_params = std::move(through_life.params);
    emitter.reads_progress = at_birth.emitter_progress || through_life.emitter_progress;
    emitter.columns = through_life.emitter_progress ? set_of(Column::emitter_progress) : 0;
}

void choose_stages(Emitter& emitter) {
    const EmitterDef& def = *emitter.def;
    const auto add = [](auto& list, auto stage, bool needed = true) {
        if (needed) {
            list.push_back(stage);
        }
    };
    emitter.wraps = def.wrap.width || def.wrap.height;
    emitter.follows_instance = def.space == Space::local;
    emitter.turns_with_instance = emitter.follows_instance && !emitter.wraps;
    emitter.spin_changes = emitter.spin.follows_life() || emitter.spin.reads_params;

    const bool has_angle =
        !emitter.spin.is(0) || !emitter.rotation.is(0) || def.draw == Draw::square || def.draw == Draw::sprite;
    const bool leaves_its_line = emitter.motion || !emitter.jitter.is(0) || !emitter.wobble_amplitude.is(0);
    const bool forces_follow_life = emitter.gravity.x.follows_life() || emitter.gravity.y.follows_life() ||
                                    emitter.drag.follows_life() || emitter.jitter.follows_life() ||
                                    emitter.spin.follows_life();

    add(emitter.birth, BirthStage::life);
    add(emitter.birth, BirthStage::offset, !emitter.offset.is(0));
    add(emitter.birth, BirthStage::ring, def.shape.type == ShapeType::ring);
    add(emitter.birth, BirthStage::box, def.shape.type == ShapeType::box);
    add(emitter.birth, BirthStage::launch, !emitter.speed.is(0));
    add(emitter.birth, BirthStage::place);

    add(emitter.force, ForceStage::remember, leaves_its_line);
    add(emitter.force, ForceStage::custom, emitter.motion != nullptr);
    add(emitter.force, ForceStage::mid_life, forces_follow_life);
    add(emitter.force, ForceStage::gravity, !emitter.gravity.is(0));
    add(emitter.force, ForceStage::drag, !emitter.drag.is(0));
    add(emitter.force, ForceStage::drift, !emitter.drift.is(0));

    add(emitter.integrate, IntegrateStage::travel);
    add(emitter.integrate, IntegrateStage::jitter, !emitter.jitter.is(0));
    add(emitter.integrate, IntegrateStage::wobble, !emitter.wobble_amplitude.is(0));
    add(emitter.integrate, IntegrateStage::spin, emitter.spin_changes);
    add(emitter.integrate, IntegrateStage::wrap, emitter.wraps);

    add(emitter.look, LookStage::position);
    add(emitter.look, LookStage::size);
    add(emitter.look, LookStage::angle); // The game can give any particle an angle.
    add(emitter.look, LookStage::color);
    add(emitter.look, LookStage::tail, def.draw == Draw::streak);
    add(emitter.look, LookStage::parallax, !emitter.parallax.is(1));

    emitter.columns |= set_of(Column::angle) - 1; // All that are not optional.
    emitter.columns |= has_angle ? set_of(Column::angle) : 0;
    emitter.columns |= leaves_its_line ? set_of(Column::previous_x) | set_of(Column::previous_y) : 0;
    emitter.columns |= emitter.motion ? set_of(Column::data) * ((1U << motion_data_count) - 1) : 0;
}

} // namespace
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
    SpritesByName sprites;
    program->emitters.resize(std::min(def.emitters.size(), limits::list_entries));
    for (std::size_t i = 0; i < program->emitters.size(); ++i) {
        Emitter& emitter = program->emitters[i];
        emitter.def = &program->def.emitters[i];
        emitter.name = emitter_name(def, i);
        if (emitter.def->draw == Draw::sprite && !emitter.def->sprite.empty()) {
            bind_sprite(emitter, sprites, resources, key_path("emitter", i), report);
        }
        if (!emitter.def->motion.empty()) {
            bind_motion(emitter, resources, key_path("emitter", i), report);
        }
    }
    if (report.failed()) {
        return std::move(report.diagnostics());
    }

    for (const Param& param : def.params) {
        std::vector<double>& slots = program->default_params;
        slots.resize(slots.size() + slot_count(param.value));
        write_slots(param.value, &slots[slots.size() - slot_count(param.value)]);
    }
    for (Emitter& emitter : program->emitters) {
        compile_values(emitter, program->def);
        choose_stages(emitter);
    }
    return {EffectAccess::make(program), std::move(report.diagnostics())};
}

} // namespace motes
