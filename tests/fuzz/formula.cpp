// A libFuzzer target for formulas. The text is tried in a key of each kind, and what compiles must stay finite.
#include <motes/motes.hpp>

#include <cmath>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace motes;
    const std::string text(reinterpret_cast<const char*>(data), size);
    const auto try_it = [](const EmitterDef& emitter) {
        const EmitterDef parent = {
            .let = {{"k", 2}}, .bursts = {{.count = 2}}, .spawn = {{.on = Trigger::birth, .emitter = "1"}}};
        EffectDef def;
        def.params = {{"n", 0.5}, {"n-m", 3}, {"v", Vec2{1, 2}}};
        def.emitters = {parent, emitter};
        const Result<Effect> effect = compile(def);
        if (!effect) {
            return;
        }
        World world({.max_particles = 40});
        world.play(effect.value());
        world.advance(0.06);
        DrawList list;
        world.draw({.width = 16, .height = 16}, list);
        for (const Particle& it : world.particles()) {
            if (!std::isfinite(it.position.x + it.position.y + it.velocity.x + it.width + it.life)) {
                std::abort();
            }
        }
    };
    const std::vector<LetDef> lets = {{"k", formula("random(-2, 2)")}};
    try_it({.let = lets, .rate = formula(text), .bursts = {{.count = formula(text)}}});
    try_it({.let = {lets[0], {"m", formula(text)}}, .offset = {formula("m"), 0}, .life = formula("m")});
    try_it({.let = lets, .speed = 9, .gravity = {formula(text), 0}, .draw = Draw::square, .size = formula(text)});
    try_it({.let = lets, .speed = 9, .update = text});
    return 0;
}
