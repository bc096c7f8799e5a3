#include "support/random_effect.hpp"

#include "effect/easing.hpp"
#include "effect/emitter_fields.hpp"
#include "effect/fields.hpp"
#include "effect/validate.hpp"

#include <cmath>
#include <set>
#include <tuple>

namespace motes::test {
namespace {

using detail::Field;
using detail::FieldType;

// It knows the types of the table, but none of the rules between keys: a change that the validator refuses is undone.
class Maker {
public:
    Maker(Random& random, Temper temper) : random_(random), is_wild_(temper == Temper::wild) {}

    EffectDef make() {
        def_.palette = {color(), color(), color()};
        def_.params = {{"n", 0.5}, {"v", Vec2{1, 0.25F}}, {"c", color()}};
        def_.sprites = {{.name = "dot", .pixels = {"#1|.", ".2|0"}}};
        for (const char* const name : {"a", "b", "c"}) {
            def_.emitters.push_back({.name = name, .rate = random_.between(10, 90), .life = 0.4, .speed = 20});
        }
        for (const Field& field : detail::effect_fields()) {
            // Few tries at a sprite keep to one source, and to the edges of its image.
            for (int round = field.name == "sprite" ? 8 : 1; round > 0 && field.name != "emitter" && !random_.one_in(4);
                 --round) {
                attempt(def_, field);
            }
        }
        for (EmitterDef& emitter : def_.emitters) {
            const std::size_t rarity = random_.one_of({2U, 4U, 8U});
            for (int pass = 0; pass < 2; ++pass) { // Some keys need one that comes after them.
                for (const Field& field : detail::emitter_fields()) {
                    if (random_.one_in(2 * rarity)) {
                        attempt(emitter, field);
                    }
                }
            }
            if (random_.one_in(12)) { // It goes with few other keys.
                attempt(emitter, [&] {
                    emitter = {.name = emitter.name, .let = emitter.let, .bursts = {{.count = 9, .every = 0.3}}};
                    const auto is_beam = [](const Field& field) { return field.name == "beam"; };
                    const Field& beam =
                        *std::find_if(detail::emitter_fields().begin(), detail::emitter_fields().end(), is_beam);
                    fill_table(beam, &emitter.beam.emplace());
                });
            }
            if (random_.one_in(40)) { // Each needs the other.
                attempt(emitter, [&] {
                    emitter.shape = {.type = ShapeType::mask, .image = "dot"};
                    emitter.bursts = {{.per_pixel = true}};
                });
            }
            if (random_.one_in(3)) {
                attempt(emitter, [&] {
                    emitter.draw = random_.one_of({Draw::sprite, Draw::ribbon});
                    emitter.sprite = sprite();
                    if (emitter.draw == Draw::ribbon && random_.one_in(3)) {
                        emitter.blade = {{number({}), 0}, {number({}), number({})}};
                    }
                });
                for (const Field& field : detail::emitter_fields()) { // These need a sprite.
                    if ((field.name == "dissolve" || field.name == "color_map" || field.name == "ribbon") &&
                        random_.one_in(3)) {
                        attempt(emitter, field);
                    }
                }
            }
        }
        return def_;
    }

private:
    template <class Owner, class Change>
    void attempt(Owner& owner, const Change& change) {
        const auto before = std::pair(owner, typed_);
        for (int tries = 0; tries < 4; ++tries) {
            change();
            if (compile(def_, resources_)) {
                return;
            }
            std::tie(owner, typed_) = before;
        }
    }

    template <class Owner>
    void attempt(Owner& owner, const Field& field) {
        attempt(owner, [&] { fill(field, field, field.member.find(&owner, true)); });
    }

    double number(const Field& rules) {
        if (is_wild_ && random_.one_in(4)) {
            const double extreme = random_.one_of({rules.min, rules.max, 0.0, 1e-30, 1e-7, 1e4, -1e4});
            return std::clamp(extreme, rules.min, rules.max);
        }
        const double size = rules.unit == "s" ? 0.6 : rules.unit.empty() || rules.unit == "1/px" ? 3 : 60;
        const double low = std::max(rules.min, -size);
        return random_.between(low, std::min(rules.max, std::max(low, 0.0) + size));
    }

    // Most name an input that few keys can read, and are then undone.
    std::string some_formula(int depth = 2) {
        if (depth == 0 || random_.one_in(4)) {
            return random_.one_in(2)
                       ? random_.one_of({"0.5", "3", "$n", "$v.y", "random()", "k", "m", "time", "index"})
                       : random_.one_of({"t", "age", "life", "x", "y", "vx", "speed", "count", "parent.size"});
        }
        std::string text = random_.one_of({"(_ + _)", "(_ - _)", "_ * _", "(_ < _ ? _ : _)", "sin(90 * _)", "min(_, _)",
                                           "noise(_, _)", "fract(_)", "lerp(_, _, _)", "sqrt(_)", "_ % 3"});
        text = is_wild_ && random_.one_in(3) ? random_.one_of({"_ / _", "pow(_, _)", "exp(_)", "log(_)", "1e9 * _"})
                                             : text;
        for (std::size_t at = text.rfind('_'); at != std::string::npos; at = text.rfind('_')) {
            text.replace(at, 1, some_formula(depth - 1));
        }
        return text;
    }

    // A tame one keeps to the size of a number.
    Number formula_for(const Field& rules) {
        const std::string text = some_formula();
        return formula(std::to_string(number(rules)) + (is_wild_ ? " + " + text : " * clamp(" + text + ", 0.25, 1)"));
    }

    std::string update() {
        std::string text;
        for (std::size_t statements = 1 + random_.below(3); statements > 0; --statements) {
            text += random_.one_of({"x += dt * ", "y -= dt * ", "vx += dt * ", "vy = ", "k += dt * ", "life -= dt * "});
            text += is_wild_ ? some_formula() + "\n" : "clamp(" + some_formula() + ", 0, 2); ";
        }
        return text;
    }

    Number term(const Field& rules) {
        if (random_.one_in(12)) {
            return formula_for(rules);
        }
        return random_.one_in(8) ? param(random_.one_of({"n", "v.x", "v.y"})) * number(rules) : Number(number(rules));
    }

    std::vector<double> times(std::size_t count) {
        std::vector<double> all;
        const bool are_even = random_.one_in(2);
        for (std::size_t i = 0; i < count; ++i) {
            const double nudge = are_even || i == 0 || i + 1 == count ? 0 : random_.between(-0.4, 0.4);
            all.push_back((static_cast<double>(i) + nudge) / static_cast<double>(count - 1));
        }
        return all;
    }

    Choice choice(const Field& rules) {
        switch (random_.below(8)) {
        case 0: return pick({term(rules), term(rules), term(rules)});
        case 1: {
            Choice among = between({term(rules), term(rules), term(rules)});
            among.shares = random_.one_in(2) ? among.shares : std::vector{0.0, random_.between(0.01, 0.49), 1.0};
            return among;
        }
        case 2:
        case 3: return {Distribution::between, {term(rules), term(rules)}};
        default: return term(rules);
        }
    }

    Value value(const Field& rules) {
        if (!random_.one_in(3)) {
            return choice(rules);
        }
        Curve shape = {.over = rules.when != detail::When::emission && random_.one_in(3) ? Over::emitter : Over::life};
        const bool has_ends = random_.one_in(2);
        if (has_ends) {
            shape.from = choice(rules);
            shape.to = choice(rules);
            shape.relative = random_.one_in(4);
        }
        if (has_ends && random_.one_in(2)) {
            shape.easing = static_cast<Easing>(random_.below(detail::easing_names().size()));
        } else {
            for (const double time : times(random_.one_of({2U, 3U, 5U, 20U}))) {
                shape.keys.push_back({time, has_ends ? random_.between(0, 1) : number(rules)});
            }
        }
        shape.over_formula = shape.over == Over::life && random_.one_in(10) ? "0 + " + some_formula() : "";
        return {shape, random_.one_in(3) ? range(0.5, 1) : Choice(1)};
    }

    Color color() {
        const auto byte = [&] { return static_cast<std::uint8_t>(random_.one_in(3) ? 255 : random_.below(256)); };
        return {byte(), byte(), byte(), byte()};
    }

    Swatch swatch() {
        return random_.one_in(2)   ? Swatch(color())
               : random_.one_in(2) ? Swatch(static_cast<int>(random_.below(3)))
                                   : shade("c", random_.one_of({0.0, 0.25, -0.4}));
    }

    Ramp ramp(bool may_run_over_emitter) {
        if (random_.one_in(3)) {
            return {.keys = {{0, swatch()}}};
        }
        Ramp made = {.keys = {}, .stepped = random_.one_in(3)};
        made.over = may_run_over_emitter && random_.one_in(4) ? Over::emitter : Over::life;
        made.over_formula =
            may_run_over_emitter && made.over == Over::life && random_.one_in(6) ? "0 + " + some_formula() : "";
        for (const double time : times(random_.one_of({2U, 3U, 12U}))) {
            made.keys.push_back({time, swatch()});
        }
        return made;
    }

    ColorValue color_value() {
        if (random_.one_in(2)) {
            return ramp(true);
        }
        ColorValue made(random_.one_of({Distribution::between, Distribution::pick}), {ramp(true), ramp(true)});
        made.per_channel = made.distribution == Distribution::between && random_.one_in(2);
        return made;
    }

    SpriteValue sprite() {
        SpriteValue made =
            random_.one_in(2) ? SpriteValue(random_.one_of(def_.sprites).name) : SpriteValue{"sheet", "dot"};
        made.in_turn = made.names.size() > 1 && random_.one_in(2);
        return made;
    }

    std::string text(const Field& field) {
        return field.is_code            ? update()
               : field.name == "effect" ? "part"
               : field.name == "image"  ? "sheet"
               : field.name == "motion" ? "swirl"
               : field.name == "name" || field.name == "description"
                   ? random_.one_of({"x", "y z", "\"quoted\" \\ 'too'", "line\nbreak\t\x01", "caf\xC3\xA9", "$n", "#"})
                   : random_.one_of(def_.emitters).name;
    }

    std::vector<std::string> texts(const Field& field) {
        using Texts = std::vector<std::string>;
        return field.is_picture         ? Texts{"#0.", "..1"}
               : field.name == "frames" ? Texts{"dot", "sheet"}
                                        : Texts{random_.one_of({"life", "speed", "direction", "shape", "color"})};
    }

    void fill_table(const Field& table, void* owner) {
        const bool is_new_type = !table.fields.front().names.empty();
        for (const Field& field : table.fields) {
            const bool is_wanted = field.required || (is_new_type && &field == &table.fields.front()) ||
                                   random_.one_in(table.name == "sprite" ? 4 : 2);
            if (is_wanted && applies(field, table.fields, owner)) {
                fill(field, rules_for(field, &table), field.member.find(owner, true));
            }
        }
    }

    void fill(const Field& field, const Field& rules, void* member) {
        const auto set = [&](auto made) { *static_cast<decltype(made)*>(member) = std::move(made); };
        switch (field.member.type) {
        case FieldType::value: set(value(rules)); break;
        case FieldType::color: set(color_value()); break;
        case FieldType::ramp: set(ramp(false)); break;
        case FieldType::swatch: set(swatch()); break;
        case FieldType::sprite: set(sprite()); break;
        case FieldType::real: set(static_cast<float>(number(rules))); break;
        case FieldType::whole:
            set(static_cast<int>(random_.one_in(8) ? number(rules) : std::abs(number(rules))));
            break;
        case FieldType::boolean: set(true); break;
        case FieldType::text: set(text(field)); break;
        case FieldType::texts: set(texts(field)); break;
        case FieldType::choice: set(static_cast<std::uint8_t>(random_.below(field.names.size()))); break;
        case FieldType::params: def_.params.push_back({"more", number(rules)}); break;
        case FieldType::lets: set(std::vector<LetDef>{{"k", choice(rules)}, {"m", formula_for(rules)}}); break;
        case FieldType::sets:
            set(std::vector<SetDef>{{"size", Value(choice(rules))},
                                    {"tint", random_.one_in(2) ? Swatch(color()) : shade("c", 0.25)},
                                    {"pull", VectorValue{param("v.x"), 3}}});
            break;
        case FieldType::palette: set(std::vector{color(), color(), color(), color()}); break;
        case FieldType::vector:
        case FieldType::table:
            if (field.fields.front().names.empty() || typed_.insert(member).second) {
                fill_table(field, member);
            }
            break;
        case FieldType::list:
            for (std::size_t index = 0, more = field.name == "sprite" ? 1 : 1 + random_.below(2); more > 0; ++index) {
                if (field.item(member, index) == nullptr) {
                    fill_table(field, field.member.item(member, index, true));
                    --more;
                }
            }
            break;
        }
    }

    Random& random_;
    bool is_wild_;
    Resources resources_ = random_resources(Temper::tame);
    EffectDef def_;
    std::set<void*> typed_; // A second type would leave keys behind that no file can hold.
};

} // namespace

EffectDef random_effect(Random& random, Temper temper) {
    return Maker(random, temper).make();
}

Resources random_resources(Temper temper) {
    const Motion swirl = per_particle([temper](MotionParticle p) {
        p.data[0] += p.dt;
        p.vx += p.data[0];
        if (temper == Temper::wild && p.random < 0.3F && p.age > 0.05F) {
            const std::array<float*, 6> places = {&p.x, &p.y, &p.vx, &p.vy, &p.life, &p.data[1]};
            const std::array<float, 5> poisons = {NAN, INFINITY, -INFINITY, 3e38F, -1};
            const auto draw = static_cast<std::size_t>(p.random * 1e5F);
            *places.at(draw % places.size()) = poisons.at(draw % poisons.size());
        }
    });
    Image sheet = {6, 6, std::vector<Color>(36, {200, 90, 9, 160})};
    sheet.pixels[7] = {0, 0, 0, 0};
    const EffectDef part = {.params = {{"size", 2}, {"tint", Color{0, 200, 0}}, {"pull", Vec2{0, 40}}},
                            .emitters = {{.rate = 30,
                                          .life = 0.3,
                                          .speed = 25,
                                          .gravity = {param("pull.x"), param("pull.y")},
                                          .draw = Draw::circle,
                                          .size = formula("clamp($size, 1, 4) * (1 - t)"),
                                          .color = param("tint")}}};
    return {.images = {{"sheet", sheet}}, .motions = {{"swirl", swirl}}, .effects = {{"part", compile(part).value()}}};
}

} // namespace motes::test
