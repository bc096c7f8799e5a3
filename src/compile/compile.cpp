#include "compile/compile.hpp"

#include "compile/bind.hpp"
#include "compile/emitter_settings.hpp"
#include "compile/lower.hpp"
#include "compile/materials.hpp"
#include "compile/sub_emitter_graph.hpp"
#include "effect/emitter_names.hpp"
#include "effect/interaction_rules.hpp"
#include "effect/look_rules.hpp"
#include "effect/sprites/sprite_library.hpp"
#include "effect/validate.hpp"

#include <algorithm>
#include <cassert>

namespace motes {
namespace detail {
namespace {

std::uint64_t id_for(std::string_view name) {
    return Hasher().add(name).value() | 1U;
}

void keep_params(Program& program) {
    const std::vector<Param>& params = program.def.params;
    for (const Param& param : params) {
        std::vector<double>& slots = program.row.defaults;
        slots.resize(slots.size() + slot_count(param.value));
        write_slots(param.value, &slots[slots.size() - slot_count(param.value)]);
        for (const std::string& name : {param.name, param.name + ".x", param.name + ".y"}) {
            if (const std::optional<FoundParam> found = find_param(params, name)) {
                program.params_by_id.emplace_back(ParamId{id_for(name)}, *found);
            }
        }
    }
}

// The rest of the work, once the emitters have been given what their names stand for.
void compile_bound(Program& program) {
    const EffectDef& def = program.def;
    keep_params(program);
    const std::vector<Scope> scopes = scopes_of(program);
    program.scale = ValueCompiler(scopes.back(), program.row).value(def.scale, Field{}, "scale");
    for (std::size_t i = 0; i < program.emitters.size(); ++i) {
        program.emitters[i].def = &def.emitters[i];
        program.emitters[i].original = emitter_name(def, find_original(def, i).value_or(i));
        program.emitters[i].id = {id_for(program.emitters[i].name)};
    }
    std::vector<EmitterFormulas> formulas;
    formulas.reserve(program.emitters.size());
    for (Emitter& emitter : program.emitters) {
        const Scope& scope = scopes[emitter.part.value_or(program.parts.size())];
        keep_settings(program, emitter, formulas.emplace_back(*emitter.def, scope, program.row));
    }
    find_sub_emitter_graphs(program.emitters);
    keep_relations(program, formulas);
    for (std::size_t i = 0; i < formulas.size(); ++i) {
        lower_emitter(program, i, formulas[i]);
    }
}

void bind_emitters(Program& program, const Resources& resources, const SharedImages& images, Report& report) {
    SpriteLibrary library(program.def, resources, images, report);
    MasksByName masks;
    program.emitters.resize(limits::listed(program.def.emitters));
    for (std::size_t i = 0; i < program.emitters.size(); ++i) {
        Emitter& emitter = program.emitters[i];
        emitter.def = &program.def.emitters[i];
        emitter.name = emitter_name(program.def, i);
        if (shows_sprite(*emitter.def) || (emitter.def->draw == Draw::ribbon && emitter.def->ribbon.softness > 0)) {
            bind_sprite(emitter, showing_of(*emitter.def, program.def, !report.failed()), library,
                        key_path("emitter", i), report);
        }
        if (!report.failed()) {
            bind_passes(emitter, program.def);
        }
        if (emitter.def->shape.type == ShapeType::mask && !emitter.def->shape.image.empty()) {
            bind_mask(emitter, masks, library, key_path("emitter", i), report);
        }
        if (!emitter.def->motion.empty()) {
            bind_motion(emitter, resources, key_path("emitter", i), report);
        }
    }
}

} // namespace

Result<Effect> compile_with(const EffectDef& def, const Resources& resources, const SharedImages& images,
                            const IncludedEffects& effects) {
    Report report;
    const auto program = std::make_shared<Program>();
    program->formula_terms = validate(def, report);
    program->def = def;
    std::for_each(program->def.emitters.begin(), program->def.emitters.end(), imply_collision);
    const bool is_as_written =
        def.includes.empty() && std::none_of(def.emitters.begin(), def.emitters.end(), interacts);
    program->written = is_as_written ? nullptr : std::make_shared<const EffectDef>(def);
    bind_emitters(*program, resources, images, report);
    add_includes(*program, resources, effects, report);
    if (!report.failed()) {
        bind_blur(*program);
        compile_bound(*program);
        check_included_tiles(*program, report);
    }
    if (report.failed()) {
        return std::move(report.diagnostics());
    }
    return {EffectAccess::make(program), std::move(report.diagnostics())};
}

Effect recompile(const Effect& effect, const EffectDef& def) {
    const Program& old = *EffectAccess::program(effect);
    assert(def.emitters.size() == old.emitters.size());
    const auto program = std::make_shared<Program>();
    program->def = def;
    program->written = old.written;
    program->parts = old.parts;
    std::transform(old.emitters.begin(), old.emitters.end(), std::back_inserter(program->emitters), bound_like);
    compile_bound(*program);
    return EffectAccess::make(program);
}

} // namespace detail

const EffectDef& Effect::def() const {
    static const EffectDef empty;
    return !program_ ? empty : program_->written ? *program_->written : program_->def;
}

std::span<const EmitterDef> Effect::emitters() const {
    return program_ ? std::span(program_->def.emitters) : std::span<const EmitterDef>();
}

double Effect::blur_lead_in() const {
    double seconds = 0;
    for (std::size_t i = 0; program_ && i < program_->emitters.size(); ++i) {
        const detail::Passes* const passes = program_->emitters[i].passes.get();
        seconds = std::max(seconds, passes != nullptr && passes->blur ? passes->blur->lead_in() : 0);
    }
    return seconds;
}

bool Effect::interacts() const {
    return program_ && program_->has_interaction;
}

bool Effect::has_passes() const {
    const auto has_any = [](const detail::Emitter& emitter) {
        return emitter.passes && emitter.passes->has_more_than_a_blur();
    };
    return program_ && std::any_of(program_->emitters.begin(), program_->emitters.end(), has_any);
}

ParamId Effect::param_id(std::string_view name) const {
    return {detail::find_param(def().params, name) ? detail::id_for(name) : 0};
}

EmitterId Effect::emitter_id(std::string_view name) const {
    return {program_ && detail::find_emitter(program_->def, name) ? detail::id_for(name) : 0};
}

Result<Effect> compile(const EffectDef& def, const Resources& resources) {
    return detail::compile_with(def, resources, {}, {});
}

} // namespace motes
