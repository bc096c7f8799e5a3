// What an author is told of a formula that is wrong.
#include "support/support.hpp"

namespace motes::test {
namespace {

struct FormulaMistake {
    std::string text; // An @ marks where the error must point, and is then taken out.
    Problem problem;
    std::string words;
};

void expect_mistake(const FormulaMistake& mistake) {
    std::string text = "params = { radius = 1, wind = { x = 1 }, glow = '#fff' }\n[[emitter]]\n" + mistake.text + "\n";
    const std::size_t at = text.find('@');
    text.erase(at, 1);
    const std::string_view before = std::string_view(text).substr(0, at);
    const std::string_view in_line = before.substr(before.rfind('\n') + 1);
    const Result<Effect> effect = load_effect_text(text);
    ASSERT_FALSE(effect) << mistake.text;
    ASSERT_EQ(effect.diagnostics().size(), 1U) << mistake.text << "\n" << to_string(effect.diagnostics());
    const Diagnostic& found = effect.diagnostics()[0];
    SCOPED_TRACE(mistake.text + "\n" + to_string(found));
    EXPECT_EQ(found.problem, mistake.problem);
    EXPECT_EQ(found.line, 1 + std::count(before.begin(), before.end(), '\n'));
    EXPECT_EQ(found.column,
              1 + std::count_if(in_line.begin(), in_line.end(), [](char c) { return (c & 0xC0) != 0x80; }));
    EXPECT_NE(found.message.find(mistake.words), std::string::npos);
}

TEST(FormulaErrors, EachPointsToItsPlaceAndSuggestsACure) {
    using enum Problem;
    const std::vector<FormulaMistake> mistakes = {
        {"alpha = '1 - @sped / 9'", unknown_name, R"(column 5: unknown name "sped"; did you mean "speed"?)"},
        {"alpha = '2 * @radius'", unknown_name, "write $radius"},
        {"alpha = '1 + @$radios'", unknown_name, R"(did you mean "radius"?)"},
        {"let = { k = 1 }\nalpha = '1 + @$k'", unknown_name, "without the $"},
        {"alpha = '1 + @$wind'", wrong_type, "$wind.x or $wind.y"},
        {"alpha = '1 + @$glow'", wrong_type, "is a colour"},
        {"alpha = '@size / 4'", unknown_name, "name the value with `let`"},
        {"alpha = 'sin(2 * @pi * t)'", unknown_name, "degrees"},
        {"alpha = '@Math.sin(t)'", unknown_name, R"(did you mean "sin"?)"},
        {"alpha = '@mix(0, 1, t)'", unknown_name, "lerp("},
        {"alpha = '@lerp(0, 1)'", syntax, "lerp(from, to, share)"},
        {"alpha = '@random(5)'", syntax, "random(low, high)"},
        {"alpha = 't @^ 2'", syntax, "pow("},
        {"alpha = '2@t'", syntax, "write *"},
        {"alpha = '0@,5'", syntax, "point"},
        {"alpha = '50@%'", syntax, "0.5"},
        {"alpha = 't > 0 @&& t < 1'", syntax, "`and`"},
        {"alpha = '0 < t @< 1'", syntax, "chained"},
        {"alpha = 't @= 1'", syntax, "=="},
        {"alpha = 'sin@(t * (1 + t)'", syntax, "never closed"},
        {"alpha = 't ? 1@'", syntax, "the :"},
        {"alpha = '1 +@'", syntax, "at the end"},
        {"alpha = '@1.2.3 * t'", syntax, "not a number"},
        {"alpha = 't * @1e99'", out_of_range, "within"},
        {"alpha = { from = [0, '1 + @tt'], to = 0 }", unknown_name, "alpha.from[1]"},
        {"alpha = { curve = [0, '@tt'] }", unknown_name, "alpha.curve[1]"},
        {"alpha = { curve = [0, 1], over = '@emiter' }", unknown_name, R"("emitter"?)"},
        {"color = { pick = ['#fff', { gradient = ['#000', '#fff'], over = '@sped' }] }", unknown_name, "speed"},
        {"let = { \"\xC3\xA9\" = 1 }\nalpha = '\xC3\xA9 \xC3\x97 @q9'", unknown_name, "column 5"},
        {"offset.x = '5 * @t'", unsupported, "is read at birth"},
        {"rate = '@speed'", unsupported, "it can read parameters, time"},
        {"delay = '@time'", unsupported, "once for each cycle"},
        {"speed = '@vx'", unsupported, "gives a particle its velocity"},
        {"alpha = '@dt'", unsupported, "only `update` can"},
        {"layer = '1 + @$radius'", unsupported, "fixed when the effect is loaded"},
        {"let = { fade = '1 - @t' }", unsupported, "assign it in `update`"},
        {"let = { k = 'x' }\noffset.x = '@k'", unsupported, "depends on"},
        {"let = { n = 'random(1, 5)' }\nrate = '@n'", unsupported, R"("let.n")"},
        {"let = { a = 'b', b = '1 + c', c = '@a' }", unsupported, "a needs b needs c needs a"},
        {"let = { speed = @1 }", duplicate_name, "an input"},
        {"let = { sin = @1 }", duplicate_name, "a function"},
        {"let = { a-b = @1 }", syntax, "letters"},
        {"alpha = '@parent.size'", unknown_name, "no parent"},
        {"spawn = [{ on = 'death', emitter = '1' }]\n[[emitter]]\nalpha = '@parent.sise'", unknown_name, R"("size"?)"},
        {"update = 'x += 1; @size = 2'", unknown_name, "can be assigned"},
        {"update = 'x += 1 @y += 1'", syntax, "; or a new line"},
        {"update = '@$radius = 2'", syntax, "only the game"},
        {"update = '''\n  x += 1\n  y += @qq\n'''", unknown_name, "line 2, column 8"},
        {"update = \"\"\"x += 1\r\n\ty += @qq\"\"\"", unknown_name, "line 2"},
        {R"(update = "x += 1\ny += @qq")", unknown_name, "line 2"},
        {"alpha = '''1 + @qq'''", unknown_name, "column 5"},
        {"motion = @'x += sin(age)'", wrong_type, "use `update`"},
        {"gravity = @'100 * t'", wrong_type, "{ x = "},
    };
    for (const FormulaMistake& mistake : mistakes) {
        expect_mistake(mistake);
    }
}

TEST(FormulaErrors, WhatIsPastALimitIsRefused) {
    const auto repeated = [](const std::string& part, int times) {
        std::string text;
        for (int n = 0; n < times; ++n) {
            text += part;
        }
        return text;
    };
    std::string doubling = "let.a0 = 'index'\n";
    std::string many_lets;
    for (int n = 1; n < 47; ++n) {
        doubling +=
            "let.a" + std::to_string(n) + " = 'a" + std::to_string(n - 1) + " * a" + std::to_string(n - 1) + "'\n";
        many_lets += "let.a" + std::to_string(n) + " = 1\nlet.b" + std::to_string(n) + " = 1\n";
    }
    const std::string heavy = "'" + repeated("(t*t+t*t)+", 50) + "t'";
    for (const std::string& keys :
         {"alpha = '" + repeated("t + ", 200000) + "t'",
          "alpha = '" + repeated("(", 2000) + "t" + repeated(")", 2000) + "'", "alpha = '" + repeated("-", 4000) + "t'",
          "alpha = '" + repeated("t+", 1000) + "t'", doubling, many_lets,
          "alpha = { pick = [" + repeated(heavy + ",", 30) + "] }",
          "alpha = { pick = [" + repeated(heavy + ",", 10) + "] }\n" + repeated("[[emitter]]\nlike = '0'\n", 30)}) {
        const Result<Effect> effect = load_effect_text("[[emitter]]\n" + keys);
        ASSERT_FALSE(effect) << keys.substr(0, 50);
        EXPECT_EQ(effect.diagnostics()[0].problem, Problem::too_large) << to_string(effect.diagnostics()[0]);
    }
    EXPECT_EQ(after(single("alpha = { pick = [" + repeated(heavy + ",", 19) + "] }"), 2).size(), 1U);
}

TEST(FormulaErrors, ASubtractionThatLooksLikeARangeGetsAWarning) {
    const Result<Effect> effect = load_effect_text("[[emitter]]\nspeed = '10-20'");
    ASSERT_EQ(effect.diagnostics().size(), 1U);
    EXPECT_EQ(effect.diagnostics()[0].problem, Problem::ambiguous_range);
}

TEST(FormulaErrors, InCodeThePlaceIsWithinTheFormula) {
    const Result<Effect> effect = compile({.emitters = {{.alpha = formula("1 - tt")}}});
    ASSERT_EQ(effect.diagnostics().size(), 1U);
    EXPECT_EQ(effect.diagnostics()[0].key, "emitter[0].alpha");
    EXPECT_EQ(effect.diagnostics()[0].column, 5);
}

} // namespace
} // namespace motes::test
