#include "compile/lower.hpp"

#include "compile/assemble.hpp"
#include "compile/lower_birth.hpp"
#include "compile/lower_look.hpp"
#include "compile/lower_step.hpp"

namespace motes::detail {
namespace {

template <class Test>
bool has_child(const EmitterSource& source, const Test& test) {
    const std::vector<SubEmitter>& all = source.emitter.sub_emitters;
    return std::any_of(all.begin(), all.end(),
                       [&](const SubEmitter& it) { return test(source.program.emitters[it.child]); });
}

// Those that code outside the routines reads or writes.
ColumnSet columns_for_host(const EmitterSource& source) {
    const EmitterDef& def = *source.emitter.def;
    ColumnSet columns = set_of(Column::x, Column::y) | set_of(Column::age, Column::seed);
    const auto keep = [&](bool is_needed, ColumnSet more) { columns |= is_needed ? more : ColumnSet(); };
    keep(source.has.keeps_velocity, set_of(Column::vx, Column::vy));
    keep(source.has.keeps_angle, set_of(Column::angle));
    keep(def.inherit_color || (def.shape.type == ShapeType::mask && def.shape.colored), set_of(Column::own_tint));
    keep(def.ground == Ground::birth, set_of(Column::birth_y));
    keep(def.ground == Ground::floor, set_of(Column::floor));
    keep(def.draw == Draw::ribbon, set_of(Column::strand));
    keep(source.emitter.has_blade, set_of(Column::blade_x, Column::blade_y));
    keep(has_child(source, [](const Emitter& child) { return child.def->draw == Draw::ribbon; }),
         set_of(Column::period_index));
    keep(source.emitter.records_events,
         set_of(Column::has_event, Column::start_vy) | set_of(Column::previous_x, Column::previous_y));
    keep(source.emitter.records_events && source.has.absorbs, set_of(Column::arrived));
    keep(source.has.keeps_contact && !def.matter, set_of(Column::rest_key, Column::rest_cone));
    keep(def.matter.has_value(), set_of(Column::previous_x, Column::previous_y) |
                                     set_of(Column::contact, Column::rest_key) | set_of(Column::push_x, Column::calm));
    keep(def.matter && source.has.keeps_flow, set_of(Column::flow_x, Column::flow_y));
    keep(def.matter && def.collision->floor, set_of(Column::floor));
    keep(source.has.tells_of_hits,
         set_of(Column::hit_age, Column::hit_count) | set_of(Column::hit_what, Column::hit_normal_y));
    keep(source.emitter.motion != nullptr, set_of(Column::data, data_column(motion_data_count - 1)));
    return columns;
}

bool reads_burst(const Formula& formula) {
    const bool is_it =
        formula.kind == Formula::Kind::input && (formula.which == static_cast<int>(FormulaInput::index) ||
                                                 formula.which == static_cast<int>(FormulaInput::count));
    return is_it || std::any_of(formula.operands.begin(), formula.operands.end(), reads_burst);
}

// A reload works out afresh the parts of formulas that are stored, so it needs what they were made from.
ColumnSet columns_for_reloads(const Emitter& emitter) {
    ColumnSet columns;
    for (std::size_t k = 0; k < emitter.variables.size(); ++k) {
        if (const Variable& it = emitter.variables[k]; it.name.empty() && emitter.has(variable_column(k))) {
            columns |= reads_burst(it.definition) ? set_of(Column::index, Column::count) : ColumnSet();
            columns |= it.definition.depends(on_emitter) ? set_of(Column::emitter_progress) : ColumnSet();
            columns |= emitter.def->per_cycle.empty() ? ColumnSet() : set_of(Column::cycle_seed);
            columns |= variables_in(it.definition, emitter.variables);
        }
    }
    return columns;
}

} // namespace

void lower_emitter(Program& program, std::size_t index, const EmitterFormulas& of) {
    Emitter& emitter = program.emitters[index];
    const EmitterDef& def = *emitter.def;
    const Features has(program, index, of);
    const EmitterSource source = {program, emitter, of, has};

    const auto is_ribbon_behind = [&](const Emitter& child) {
        return std::count(child.ribbon_parents.begin(), child.ribbon_parents.end(), index) > 0;
    };
    const auto inherits_color = [](const Emitter& child) { return child.def->inherit_color; };
    const auto lower_if = [&](bool is_needed, Dataflow (*lower)(const EmitterSource&)) {
        return is_needed ? assemble(lower(source), {}) : Routine();
    };
    emitter.look = lower_if(emitter.def->draw != Draw::none, lower_look);
    emitter.describe = lower_if(true, lower_describe);
    emitter.locate = lower_if(has_child(source, is_ribbon_behind), lower_locate);
    emitter.event =
        lower_if(emitter.def->events != EventsDef() || has_child(source, inherits_color) || !emitter.exports.empty(),
                 lower_event);
    emitter.depth = lower_if(emitter.has_parallax, lower_depth);

    // A column is kept if a look reads it, or if a step reads it to work out one that is kept.
    constexpr ColumnSet optional = manual_columns | staging_columns;
    emitter.columns |= columns_for_host(source);
    emitter.columns |= (emitter.look.columns_read | emitter.describe.columns_read | emitter.depth.columns_read |
                        emitter.event.columns_read) &
                       ~optional;
    const Dataflow step = lower_step(source, def.matter ? Stepping::forces_only : Stepping::whole);
    const Dataflow first_step = def.matter ? lower_step(source, Stepping::whole) : Dataflow();
    for (ColumnSet known; known != emitter.columns;) {
        known = emitter.columns;
        emitter.columns |= (columns_read(step, known) | columns_read(first_step, known)) & ~optional;
    }
    emitter.columns |= columns_for_reloads(emitter);
    emitter.step = assemble(step, emitter.columns);
    emitter.first_step = def.matter ? assemble(first_step, emitter.columns) : Routine();

    // What a step sets without reading needs no value at birth.
    ColumnSet at_birth = emitter.columns;
    for (const Dataflow::Store& store : (def.matter ? first_step : step).stores) {
        at_birth = emitter.step_for(true).reads(store.column) ? at_birth : at_birth & ~set_of(store.column);
    }
    at_birth |= emitter.has_head_start ? set_of(Column::head_start) : ColumnSet();
    emitter.birth = assemble(lower_birth(source, at_birth), at_birth);
    emitter.reads_progress = emitter.has(Column::emitter_progress) || emitter.birth.reads(Column::emitter_progress);
    emitter.staged_columns = static_cast<std::uint8_t>(
        (emitter.columns | emitter.birth.columns_read | manual_columns | staging_columns).size());
    if (!has.is_spawned && !has.moves_births_unaided && !has.update_moves && !emitter.interacts()) {
        emitter.static_bounds = static_bounds_of(emitter, of, program.row.defaults.data());
    }
}

} // namespace motes::detail
