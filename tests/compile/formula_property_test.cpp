// Random formulas, in each of the ways that the engine reads one, against a plain evaluator in doubles.
#include "compile/formula_range.hpp"
#include "compile/program.hpp"
#include "support/plain_formula.hpp"
#include "support/support.hpp"

namespace motes::test {
namespace {

constexpr int formulas_tried = 1500;
const std::vector<Param> formula_params = {{"p", 2.5}, {"q-r", -3}, {"v", Vec2{0.75F, 40}}};
const FormulaInputs param_inputs = {{"$p", 2.5}, {"$q-r", -3}, {"$v.x", 0.75}, {"$v.y", 40}};

// Counts those that could be judged.
struct Judge {
    int judged = 0;
    int all = 0;

    void expect(const PlainFormula& made, const FormulaInputs& inputs, double found) {
        ASSERT_TRUE(std::isfinite(found)) << made.text;
        const Reckoning wanted = made.evaluate(inputs);
        all += 1;
        if (wanted.error < 0.01 * (1 + std::abs(wanted.value))) {
            judged += 1;
            ASSERT_NEAR(found, wanted.value, wanted.error + std::abs(wanted.value) * 2e-7 + 1e-11) << made.text;
        }
    }
};

TEST(FormulaProperty, ParticlesAgreeWithThePlainEvaluatorAndStayWithinTheRange) {
    Random random(1);
    Judge judge;
    for (int n = 0; n < formulas_tried && !HasFatalFailure(); ++n) {
        const PlainFormula made =
            random_formula(random, {"index", "index", "age", "t", "k", "$p", "$q-r", "$v.x"}, 1 + n % 4);
        EmitterDef emitter = {.let = {{"k", formula("index * 1.25 - 9")}}, .bursts = {{.count = 16}}, .life = 2};
        emitter.update = "x = " + made.text;
        const Effect effect = compile({.params = formula_params, .emitters = {emitter}}).value();
        const detail::Program& program = *detail::EffectAccess::program(effect);
        const detail::Interval range = range_of(program.emitters[0].update[0].value, program.row.defaults.data());
        for (const Particle& particle : after(effect, 16)) {
            FormulaInputs inputs = param_inputs;
            inputs.insert({{"index", particle.id}, {"age", 0.25}, {"t", 0.125}, {"k", particle.id * 1.25 - 9}});
            judge.expect(made, inputs, particle.position.x);
            const double x = particle.position.x;
            const double slack = 1e-4 * (1 + std::abs(x));
            EXPECT_TRUE(std::abs(x) == 1e9 || (x >= range.low - slack && x <= range.high + slack)) << made.text;
        }
    }
    EXPECT_GT(judge.judged, judge.all * 3 / 4);
}

TEST(FormulaProperty, SoDoesWhatIsWorkedOutForAnEmitterOrAsItIsLoaded) {
    Random random(2);
    Judge judge;
    for (int n = 0; n < formulas_tried && !HasFatalFailure(); ++n) {
        const PlainFormula made = random_formula(random, {"$p", "$q-r", "$v.x", "$v.y"}, 1 + n % 4);
        const Effect effect =
            compile({.params = formula_params, .emitters = {{.bursts = {{}}, .offset = {formula(made.text), 0}}}})
                .value();
        const detail::Program& program = *detail::EffectAccess::program(effect);
        judge.expect(made, param_inputs, evaluate_once(program.emitters[0].offset.x, program.row.defaults.data()));
        judge.expect(made, param_inputs, after(effect, 1).at(0).position.x);
    }
    EXPECT_GT(judge.judged, judge.all * 3 / 4);
}

TEST(FormulaProperty, EveryInstructionSetGivesTheSameBits) {
    Random random(3);
    for (int n = 0; n < 150; ++n) {
        const auto some = [&] {
            return random_formula(random, {"index", "x", "1e9", "1e-9", "noise(index / 3, y)", "random(-9, 9)"}, 4)
                .text;
        };
        const std::string update = "x = " + some() + "; y = " + some();
        const Effect effect = compile({.emitters = {{.bursts = {{.count = 40}}, .update = update}}}).value();
        std::set<std::uint64_t> hashes;
        for (const std::string_view simd : simd_names()) {
            World world({.simd = std::string(simd)});
            world.play(effect);
            run(world, 3);
            hashes.insert(world.hash());
        }
        ASSERT_EQ(hashes.size(), 1U) << update;
    }
}

} // namespace
} // namespace motes::test
