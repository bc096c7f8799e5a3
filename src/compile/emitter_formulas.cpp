#include "compile/emitter_formulas.hpp"

#include "effect/emitter_fields.hpp"
#include "effect/formula_rules.hpp"

namespace motes::detail {

EmitterFormulas::EmitterFormulas(const EmitterDef& def, const Scope& own_scope, ParamRow& row)
    : scope(own_scope), place(own_scope.place), def_(def), row_(row), is_let_compiled_(def.let.size()) {
    for (const LetDef& let : def.let) {
        variables.push_back({let.name});
    }
    const std::vector<Statement> statements = parse_statements(def.update, scope.params).value();
    for (const Statement& statement : statements) {
        assigns_life_ = assigns_life_ || statement.target.name == "life";
        for (Variable& variable : variables) {
            variable.is_assigned = variable.is_assigned || variable.name == statement.target.name;
        }
    }
    for (std::size_t let = 0; let < def.let.size(); ++let) {
        dependencies |= let_named(let, Timing::birth).dependencies;
    }
    for_each_setting(emitter_fields(), &def, "",
                     [&](FieldType type, const Field& rules, const void* member, const std::string& key) {
                         compile_setting(type, rules, member, key);
                     });
    compile_update(statements);
    direction_ = def.direction || def.outward ? (*this)(def.direction)
                                              : compiler_for(Timing::birth).value(range(0, 360), Field{}, "direction");
    direction_.per_cycle = is_per_cycle("direction");
}

const Formula& EmitterFormulas::operator()(const Value& value) const {
    const auto found = by_member_.find(&value);
    return found != by_member_.end() ? found->second : zero_;
}

bool EmitterFormulas::is_per_cycle(std::string_view key) const {
    return detail::is_per_cycle(def_, key);
}

void EmitterFormulas::change_places(const std::function<void(Formula&)>& change) {
    const auto visit = [&](Formula& formula) {
        place_dependencies |= formula.dependencies;
        change(formula);
    };
    visit(place.x);
    visit(place.y);
    for_each_setting(emitter_fields(), &def_, "",
                     [&](FieldType type, const Field& /*rules*/, const void* member, const std::string& key) {
                         if (type == FieldType::value &&
                             (is_within(key, "offset") || is_within(key, "shape") || is_within(key, "blade.to"))) {
                             visit(by_member_.at(member));
                         }
                     });
}

EmitterFormulas::Timing EmitterFormulas::timing_of(const Field& rules, std::string_view key) {
    if (is_within(key, "speed") || is_within(key, "direction")) {
        return Timing::launch;
    }
    return rules.when == When::life || rules.when == When::launch || rules.when == When::parent ? Timing::life
                                                                                                : Timing::birth;
}

ValueCompiler EmitterFormulas::compiler_for(Timing timing) {
    return {scope, row_, [this, timing](const std::string& name) { return named(name, timing); }};
}

void EmitterFormulas::compile_setting(FieldType type, const Field& rules, const void* member, const std::string& key) {
    if (type == FieldType::value && !is_within(key, "let")) {
        const Value& value = *static_cast<const Value*>(member);
        by_member_[member] = finished(compiler_for(timing_of(rules, key)).value(value, rules, key), rules, key);
    } else if (type == FieldType::color) {
        const auto& color = *static_cast<const ColorValue*>(member);
        for (std::size_t i = 0; i < color.ramps.size(); ++i) {
            const Ramp& ramp = color.ramps[i];
            by_member_[&ramp] = finished(
                compiler_for(Timing::life).position(ramp.over, ramp.over_formula, over_key(color, key, i)), rules, key);
        }
    }
}

Formula EmitterFormulas::finished(Formula formula, const Field& rules, std::string_view key) {
    dependencies |= formula.dependencies;
    if (rules.when == When::life && formula.depends(on_text)) {
        store_fixed_parts(formula, is_per_cycle(key), variables);
    }
    formula.per_cycle = is_per_cycle(key);
    return formula;
}

void EmitterFormulas::compile_update(const std::vector<Statement>& statements) {
    for (const Statement& statement : statements) {
        const std::string key = key_path("update", update.size());
        const auto compiled = [&](const Postfix& terms) {
            return finished(compiler_for(Timing::life).terms(terms, key),
                            {.name = {}, .member = {}, .when = When::life}, key);
        };
        Postfix whole = statement.value;
        if (statement.operation) {
            whole.insert(whole.begin(), statement.target);
            whole.push_back({.kind = FormulaTerm::Kind::operation, .operation = *statement.operation, .operands = 2});
        }
        Assignment& made = update.emplace_back(Assignment{named(statement.target.name, Timing::life)});
        const bool is_place = statement.target.name == "x" || statement.target.name == "y";
        if (is_place && (statement.operation == Operation::add || statement.operation == Operation::subtract)) {
            made.sign = statement.operation == Operation::add ? 1 : -1;
        }
        made.value = compiled(made.sign != 0 ? statement.value : whole);
        dependencies |= on_text;
    }
}

Formula EmitterFormulas::named(const std::string& name, Timing timing) {
    for (std::size_t let = 0; let < def_.let.size(); ++let) {
        if (def_.let[let].name == name) {
            return let_named(let, timing);
        }
    }
    if (const std::optional<FormulaInput> input = find_input(name)) {
        return input_named(*input, timing);
    }
    const std::size_t variable = variable_named(name);
    variables[variable].is_from_parent = true;
    variables[variable].definition.dependencies = on_particle;
    return leaf_of(variable);
}

Formula EmitterFormulas::input_named(FormulaInput input, Timing timing) {
    const Reads what = formula_inputs()[static_cast<std::size_t>(input)].reads;
    if (timing == Timing::launch && (what == reads::time || what == reads::place)) {
        const std::size_t variable =
            variable_named(std::string(formula_inputs()[static_cast<std::size_t>(input)].name));
        variables[variable].definition = input_named(input, Timing::birth);
        return leaf_of(variable);
    }
    reads_newborn =
        reads_newborn || (timing != Timing::life && (what & (reads::life | reads::place | reads::velocity)) != 0);
    const bool is_fixed = what == reads::birth || (what == reads::life && (!assigns_life_ || timing == Timing::launch));
    const unsigned changes = timing != Timing::birth && !is_fixed ? on_life : 0;
    if (input != FormulaInput::time) {
        return from_input(input, changes | (input == FormulaInput::t ? 0 : on_particle));
    }
    Formula time = from_input(input, changes | on_time);
    return scope.delay.is(0) ? time : apply_operation(Operation::subtract, {time, scope.delay});
}

Formula EmitterFormulas::let_named(std::size_t index, Timing timing) {
    if (!is_let_compiled_[index]) {
        const std::string key = key_path("let", def_.let[index].name);
        Formula definition = compiler_for(Timing::birth).value(def_.let[index].value, Field{}, key);
        definition.per_cycle = is_per_cycle(key);
        variables[index].is_stored = variables[index].is_assigned || is_worth_storing(definition);
        variables[index].definition = std::move(definition);
        is_let_compiled_[index] = true;
    }
    if (!variables[index].is_assigned && variables[index].definition.is_constant()) {
        return variables[index].definition;
    }
    Formula leaf = leaf_of(index);
    if (variables[index].is_assigned && timing != Timing::birth) {
        leaf.operands.clear();
        leaf.dependencies |= on_particle | (timing == Timing::life ? on_life : 0);
    }
    return leaf;
}

std::size_t EmitterFormulas::variable_named(const std::string& name) {
    const auto is_it = [&](const Variable& it) { return it.name == name; };
    const auto index =
        static_cast<std::size_t>(std::find_if(variables.begin(), variables.end(), is_it) - variables.begin());
    if (index == variables.size()) {
        variables.push_back({name});
    }
    return index;
}

Formula EmitterFormulas::leaf_of(std::size_t variable) const {
    return variable_leaf(variables[variable], variable);
}

} // namespace motes::detail
