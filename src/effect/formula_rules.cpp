#include "effect/formula_rules.hpp"

#include "effect/emitter_fields.hpp"
#include "effect/emitter_names.hpp"
#include "effect/formula_inputs.hpp"
#include "effect/formula_names.hpp"
#include "effect/formula_parser.hpp"
#include "effect/params.hpp"

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

Reads reads_of(FormulaInput input) {
    return formula_inputs()[static_cast<std::size_t>(input)].reads;
}

// What a formula, or part of one, comes to with its `let` names written out.
struct Summary {
    Reads reads = 0;
    std::size_t terms = 0;
    std::size_t depth = 0;

    void add(const Summary& other) {
        reads |= other.reads;
        terms = std::min(terms + other.terms, limits::terms_in_effect + 1);
        depth = std::max(depth, other.depth);
    }
};

// Checks the formulas of one emitter, or those that are outside any.
class FormulaChecker {
public:
    FormulaChecker(std::span<const Param> params, FormulaTally& tally, Report& report)
        : params_(params), tally_(tally), report_(report) {}

    void check_emitter(const EffectDef& def, std::size_t index) {
        emitter_ = &def.emitters[index];
        path_ = key_path("emitter", index);
        if (const std::optional<std::size_t> model = find_emitter(def, emitter_->like)) {
            model_ = &def.emitters[*model];
        }
        const std::string name = emitter_name(def, index);
        for (const EmitterDef& other : std::span(def.emitters).first(limits::listed(def.emitters))) {
            const std::span spawns = std::span(other.spawn).first(limits::listed(other.spawn));
            if (std::any_of(spawns.begin(), spawns.end(), [&](const SpawnDef& it) { return it.emitter == name; })) {
                parents_.push_back(&other);
            }
        }
        const Result<std::vector<Statement>> update = parse_statements(emitter_->update, params_);
        for (const Statement& statement : update.value_or({})) {
            if (const std::optional<std::size_t> let = find_let(*emitter_, statement.target.name)) {
                lets_[*let].is_assigned = true;
            }
        }
        const std::size_t before = tally_.terms;
        check_lets();
        for_each_setting(emitter_fields(), emitter_, "",
                         [&](FieldType type, const Field& rules, const void* member, const std::string& key) {
                             if (!is_within(key, "let")) {
                                 check_setting(type, rules, member, key);
                             }
                         });
        check_update(update);
        if (tally_.terms - before > limits::terms_in_emitter) {
            report_.error(Problem::too_large, path_, too_many_terms("its formulas have", limits::terms_in_emitter));
        }
    }

    void check_setting(FieldType type, const Field& rules, const void* member, const std::string& key) {
        const auto check = [&](const std::string& text, const std::string& own_key) {
            tally_.terms += check_formula({text, own_key, reach_of(rules, key)}).terms;
        };
        if (type == FieldType::value) {
            for_each_formula(*static_cast<const Value*>(member), key, check);
        } else if (type == FieldType::color) {
            const auto& color = *static_cast<const ColorValue*>(member);
            for (std::size_t i = 0; i < limits::listed(color.ramps); ++i) {
                if (!color.ramps[i].over_formula.empty()) {
                    check(color.ramps[i].over_formula, over_key(color, key, i));
                }
            }
        }
    }

    // Where a formula stands.
    struct Site {
        std::string_view text;
        std::string_view key;
        KeyReach reach;
    };

    Summary check_formula(const Site& site) {
        if (report_.full() || tally_.terms > limits::terms_in_effect) {
            return {};
        }
        const Result<Postfix> parsed = parse_formula(site.text, params_);
        if (!parsed) {
            add(site.key, parsed.diagnostics()[0]);
        }
        return parsed ? check_terms(parsed.value(), site) : Summary();
    }

    static std::string too_many_terms(const std::string& subject, std::size_t most) {
        return subject + " more than " + std::to_string(most) +
               " numbers, names and operations, counting each `let` wherever it is used";
    }

private:
    struct Let {
        enum class State : std::uint8_t { unseen, open, checked };

        State state = State::unseen;
        bool is_assigned = false;
        Summary summary;
    };

    void add(std::string_view key, const Diagnostic& error) {
        Diagnostic keyed = about_key(key_path(path_, key), error.problem, error.message);
        keyed.line = error.line;
        keyed.column = error.column;
        report_.add(std::move(keyed));
    }

    Summary fail(const Site& site, const FormulaTerm& term, Problem problem, const std::string& message) {
        add(site.key, formula_error(site.text, term.at, problem, message));
        return {};
    }

    void check_lets() {
        const Rules rules = {path_, report_};
        rules.fail_if(emitter_->let.size() > limits::lets, Problem::too_large, "let",
                      "more than " + std::to_string(limits::lets) + " names");
        for (std::size_t i = 0; i < std::min(emitter_->let.size(), limits::lets); ++i) {
            const std::string& name = emitter_->let[i].name;
            const std::string key = key_path("let", name);
            const std::optional<FormulaInput> input = find_input(name);
            const bool is_input = (input && reads_of(*input) != reads::look) || name == "parent";
            rules.fail_if(!is_formula_name(name), Problem::syntax, key,
                          "a name is made of letters, digits and _, starts with a letter, and is not an operator");
            rules.fail_if(is_input || find_function(name) != nullptr, Problem::duplicate_name, key,
                          in_quotes(name) + " is already the name of " + (is_input ? "an input" : "a function") +
                              "; choose another, such as " + in_quotes(name + "0"));
            rules.fail_if(find_let(*emitter_, name) != i, Problem::duplicate_name, key, "is defined twice");
            tally_.terms += summary_of_let(i).terms;
        }
    }

    Summary summary_of_let(std::size_t index) {
        Let& let = lets_[index];
        if (let.state != Let::State::unseen) {
            return let.summary;
        }
        let.state = Let::State::open;
        open_lets_.push_back(index);
        const Value& value = emitter_->let[index].value;
        const std::string key = key_path("let", emitter_->let[index].name);
        const auto is_random = [](const Choice& choice) { return choice.distribution != Distribution::fixed; };
        const bool draws =
            is_random(value.base) || (value.curve && (is_random(value.curve->from) || is_random(value.curve->to)));
        const bool runs = value.curve && value.curve->over_formula.empty();
        Summary summary = {static_cast<Reads>((draws ? reads::chance : 0) | (runs ? reads::progress : 0))};
        for_each_formula(value, key, [&](const std::string& text, const std::string& own_key) {
            summary.add(check_formula({text, own_key, reach_of({.name = {}, .member = {}, .when = When::birth}, key)}));
        });
        if (draws || value.curve) {
            summary.terms += 4 + (value.curve ? value.curve->keys.size() : value.base.numbers.size());
            summary.depth += 4;
        }
        // The lets that it reads have passed on no chance but `own_chance`.
        if ((summary.reads & reads::chance) != 0) {
            summary.reads ^= reads::chance;
            summary.reads |= is_per_cycle(*emitter_, key) ? 0 : reads::own_chance;
        }
        open_lets_.pop_back();
        let.state = Let::State::checked;
        return let.summary = summary;
    }

    void check_update(const Result<std::vector<Statement>>& update) {
        if (!update) {
            add("update", update.diagnostics()[0]);
            return;
        }
        const Site site = {emitter_->update, "update", reach_of({}, "update")};
        std::vector<std::string_view> targets = {"x", "y", "vx", "vy", "life"};
        add_let_names(*emitter_, targets);
        for (const Statement& statement : update.value()) {
            const std::string& name = statement.target.name;
            if (std::find(targets.begin(), targets.end(), name) == targets.end()) {
                fail(site, statement.target, Problem::unknown_name,
                     "only x, y, vx, vy, life and the `let` names can be assigned, not " + in_quotes(name) +
                         (name == "speed" ? "; change vx and vy, or use `drag`"
                          : find_input(name) || closest(name, targets).empty()
                              ? "; keep a value of your own under a `let` name, which other keys can then read"
                              : suggest(name, targets)));
            }
            tally_.terms += check_terms(statement.value, site).terms + 2;
        }
    }

    Summary check_terms(const Postfix& terms, const Site& site) {
        std::vector<Summary> stack;
        for (const FormulaTerm& term : terms) {
            Summary made = term.kind == FormulaTerm::Kind::param  ? check_param(term, site)
                           : term.kind == FormulaTerm::Kind::name ? check_name(term, site)
                                                                  : check_operation(term, site);
            for (std::size_t k = 0; k < term.operands; ++k) {
                made.add(stack.back());
                stack.pop_back();
            }
            stack.push_back({made.reads, made.terms + 1, made.depth + 1});
            if (stack.back().terms > limits::terms_in_formula) {
                return fail(site, term, Problem::too_large, too_many_terms("it has", limits::terms_in_formula));
            }
            if (stack.back().depth > limits::formula_depth) {
                return fail(site, term, Problem::too_large,
                            "it is more than " + std::to_string(limits::formula_depth) + " operations deep");
            }
        }
        return stack.back();
    }

    Summary checked_read(const FormulaTerm& term, const Site& site, const std::string& name, Reads reads) {
        if ((reads & ~site.reach.directly) == 0) {
            return {reads};
        }
        const bool is_in_let = is_within(site.key, "let");
        const bool can_keep = !is_in_let && (reads & ~site.reach.through_lets) == 0;
        return fail(site, term, Problem::unsupported,
                    cannot_read(site, in_quotes(name)) +
                        (reads == reads::step ? "; only `update` can"
                         : can_keep           ? "; for its value at the birth, name it with `let`"
                         : is_in_let          ? "; write that part in the key that needs it, or assign it in `update`"
                                              : readable_inputs(site.reach.directly, "; it can read ")));
    }

    static std::string cannot_read(const Site& site, const std::string& what) {
        return "this " + std::string(site.reach.why) + ", so it cannot read " + what;
    }

    Summary check_operation(const FormulaTerm& term, const Site& site) {
        if (term.operation == Operation::noise) { // It differs between instances, as parameters do.
            return checked_read(term, site, "noise", reads::params);
        }
        return term.operation == Operation::random ? checked_read(term, site, "random", reads::chance) : Summary();
    }

    Summary check_param(const FormulaTerm& term, const Site& site) {
        const std::string whole = term.name.substr(0, term.name.find('.'));
        tally_.params.insert(whole);
        const std::optional<FoundParam> found = find_param(params_, term.name);
        if (found && std::holds_alternative<double>(found->value)) {
            return checked_read(term, site, "$" + term.name, reads::params);
        }
        if (const std::optional<FoundParam> named = find_param(params_, whole)) {
            return fail(site, term, Problem::wrong_type,
                        "the parameter " + in_quotes(whole) + " is " + std::string(kind_of(named->value)) +
                            (std::holds_alternative<Vec2>(named->value) ? "; write $" + whole + ".x or $" + whole + ".y"
                             : std::holds_alternative<Color>(named->value) ? ", where a number is needed"
                                                                           : ", and has no parts"));
        }
        const bool is_plain_name = emitter_ != nullptr && (find_let(*emitter_, whole) || find_input(whole));
        return fail(site, term, Problem::unknown_name,
                    "unknown parameter " + in_quotes(whole) +
                        (is_plain_name     ? "; write " + whole + " without the $, or define it under [params]"
                         : params_.empty() ? "; define it under [params]"
                                           : suggest(whole, param_names(params_))));
    }

    Summary check_name(const FormulaTerm& term, const Site& site) {
        if (const std::optional<std::size_t> let =
                emitter_ != nullptr ? find_let(*emitter_, term.name) : std::nullopt) {
            return check_let_use(term, site, *let);
        }
        if (const std::optional<FormulaInput> input = find_input(term.name); input && reads_of(*input) != reads::look) {
            return checked_read(term, site, term.name, reads_of(*input));
        }
        if (const std::optional<std::string_view> value = parent_value_in(term.name)) {
            check_parent_value(term, site, *value);
            return checked_read(term, site, term.name, reads::birth);
        }
        return fail(site, term, Problem::unknown_name,
                    "unknown name " + in_quotes(term.name) +
                        hint_for_unknown(term.name, {params_, emitter_, model_, site.key, site.reach.directly}));
    }

    Summary check_let_use(const FormulaTerm& term, const Site& site, std::size_t index) {
        if (lets_[index].state == Let::State::open) {
            std::string cycle;
            for (auto it = std::find(open_lets_.begin(), open_lets_.end(), index); it != open_lets_.end(); ++it) {
                cycle += emitter_->let[*it].name + " needs ";
            }
            return fail(site, term, Problem::unsupported,
                        "these names form a cycle: " + cycle + term.name +
                            "; for a value that follows from its own last one, assign it in `update`");
        }
        const Summary summary = summary_of_let(index);
        const auto beyond = static_cast<Reads>((summary.reads | (lets_[index].is_assigned ? reads::assigned : 0)) &
                                               ~site.reach.through_lets);
        if (beyond == 0) {
            return summary;
        }
        const auto input = std::find_if(formula_inputs().begin(), formula_inputs().end(),
                                        [&](const InputInfo& it) { return (it.reads & beyond) != 0; });
        return fail(site, term, Problem::unsupported,
                    cannot_read(site, in_quotes(term.name)) +
                        (input != formula_inputs().end() ? ", which depends on something like " + in_quotes(input->name)
                         : (beyond & reads::own_chance) != 0
                             ? ", which is drawn for each particle; to draw it once, list the random `let` in "
                               "`per_cycle`, as in " +
                                   in_quotes("let." + term.name)
                         : beyond == reads::assigned ? ", which `update` changes"
                                                     : ", which is a curve"));
    }

    void check_parent_value(const FormulaTerm& term, const Site& site, std::string_view value) {
        if (parents_.empty()) {
            fail(site, term, Problem::unknown_name, "there is no parent, because no emitter's `spawn` names this one");
        }
        const std::optional<FormulaInput> input = find_input(value);
        const bool is_input = input && reads_of(*input) != reads::step;
        for (const EmitterDef* const parent : parents_) {
            if (is_input && find_let(*parent, value)) {
                fail(site, term, Problem::duplicate_name,
                     in_quotes(term.name) + " could be the parent's own " + std::string(value) +
                         ", or its `let` of that name; rename the `let`");
                return;
            }
            if (!is_input && !find_let(*parent, value)) {
                std::vector<std::string_view> names = input_names(reads::step);
                add_let_names(*parent, names);
                fail(site, term, Problem::unknown_name,
                     (parents_.size() > 1 ? "one of the parents has no " : "the parent has no ") + in_quotes(value) +
                         suggest(value, names));
                return;
            }
        }
        if (parent_values_.emplace(value).second && parent_values_.size() == limits::parent_values + 1) {
            fail(site, term, Problem::too_large,
                 "an emitter can read at most " + std::to_string(limits::parent_values) + " of its parent's values");
        }
    }

    std::span<const Param> params_;
    FormulaTally& tally_;
    Report& report_;

    const EmitterDef* emitter_ = nullptr;
    const EmitterDef* model_ = nullptr; // That it is `like`.
    std::string path_;
    std::vector<const EmitterDef*> parents_;
    std::array<Let, limits::lets> lets_ = {};
    std::vector<std::size_t> open_lets_;
    std::set<std::string, std::less<>> parent_values_;
};

} // namespace

FormulaTally check_formulas(const EffectDef& def, Report& report) {
    FormulaTally tally;
    FormulaChecker outside(def.params, tally, report);
    for (const Field& field : effect_fields()) {
        if (field.in(&def) != &def.emitters) {
            for_each_setting({&field, 1}, &def, "",
                             [&](FieldType type, const Field& rules, const void* member, const std::string& key) {
                                 outside.check_setting(type, rules, member, key);
                             });
        }
    }
    for (std::size_t i = 0; i < limits::listed(def.emitters) && tally.terms <= limits::terms_in_effect; ++i) {
        FormulaChecker(def.params, tally, report).check_emitter(def, i);
    }
    if (tally.terms > limits::terms_in_effect) {
        report.error(Problem::too_large, "",
                     FormulaChecker::too_many_terms("the formulas of this effect have", limits::terms_in_effect));
    }
    return tally;
}

void check_constant_formula(std::string_view text, std::span<const Param> params, std::string_view key,
                            Report& report) {
    FormulaTally tally;
    FormulaChecker(params, tally, report).check_formula({text, key, reach_of({}, "")});
}

bool is_per_cycle(const EmitterDef& emitter, std::string_view key) {
    return std::any_of(emitter.per_cycle.begin(), emitter.per_cycle.end(),
                       [&](const std::string& outer) { return is_within(key, outer); });
}

} // namespace motes::detail
