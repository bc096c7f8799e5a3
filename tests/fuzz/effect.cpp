// A libFuzzer target for effect files. What is read must give text that reads back, and what compiles must play and
// draw.
#include "src/effect/sprites/soft_shapes.hpp"

#include <motes/motes.hpp>

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace motes;
    Result<EffectDef> def = parse_effect({reinterpret_cast<const char*>(data), size});
    if (!def) {
        return 0;
    }
    if (parse_effect(to_toml(def.value())).value() != def.value()) {
        std::abort();
    }
    // A long prewarm and the soft shapes are bounded work, but would take most of the fuzzer's time.
    for (EmitterDef& emitter : def.value().emitters) {
        emitter.prewarm = emitter.prewarm == Value(0) ? 0 : 0.04;
    }
    Resources resources = {.motions_optional = true};
    for (const std::string_view name : detail::soft_shape_names()) {
        resources.images[std::string(name)] = {2, 1, {Color{}, Color{9, 9, 9, 9}}};
    }
    if (const Result<Effect> effect = compile(def.value(), resources)) {
        World world({.max_particles = 100});
        world.play(effect.value());
        world.advance(0.06);
        DrawList list;
        world.draw({.width = 16, .height = 16}, list);
        Canvas::create({.width = 16, .height = 16}).value().draw(list);
    }
    return 0;
}
