// What must hold of any effect and any calls. Under the sanitizers, these also show that none reaches undefined
// behaviour. MOTES_SEEDS=5000 tries that many of each instead.
#include "compile/program.hpp"
#include "effect/fields.hpp"
#include "support/random_calls.hpp"
#include "support/random_effect.hpp"
#include "support/support.hpp"

#include <cstdlib>

namespace motes::test {
namespace {

void for_each_seed(unsigned usual, const std::function<void(unsigned, Random&)>& check) {
    const char* const wanted = std::getenv("MOTES_SEEDS");
    for (unsigned seed = 0; seed < (wanted != nullptr ? std::stoul(wanted) : usual); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Random random(seed);
        check(seed, random);
    }
}

Temper temper_of(unsigned seed) {
    return seed % 2 == 0 ? Temper::tame : Temper::wild;
}

void collect_keys(std::span<const detail::Field> fields, std::set<std::string>& keys) {
    for (const detail::Field& field : fields) {
        keys.insert(std::string(field.name));
        collect_keys(field.fields, keys);
    }
}

TEST(Property, AnyEffectReadsBackAsItWasWritten) {
    std::set<std::string> written;
    for_each_seed(220, [&](unsigned seed, Random& random) {
        const EffectDef def = random_effect(random, temper_of(seed));
        const std::string text = to_toml(def);
        const Result<EffectDef> read = parse_effect(text);
        ASSERT_TRUE(read) << to_string(read.diagnostics()) << text;
        EXPECT_TRUE(read.value() == def) << text << "\nread as\n" << to_toml(read.value());
        for (std::size_t at = text.find(" = "); at != std::string::npos; at = text.find(" = ", at + 1)) {
            const std::size_t start = text.find_last_of(" .\n", at - 1) + 1;
            written.insert(text.substr(start, at - start));
        }
        for (std::size_t at = text.find("\n["); at != std::string::npos; at = text.find("\n[", at + 1)) {
            const std::size_t start = text.find_first_not_of("[\n", at);
            written.insert(text.substr(start, text.find(']', start) - start));
        }
    });
    // Defaults are not written, so this shows that the generator reaches every key.
    std::set<std::string> keys;
    collect_keys(detail::effect_fields(), keys);
    for (const std::string& key : keys) {
        EXPECT_EQ(written.count(key), 1U) << key;
    }
}

TEST(Property, OnlyARangeIsTheSameBackwards) {
    EXPECT_TRUE(range(8, 2) == range(2, 8));
    EXPECT_FALSE(range(8, 2) == range(2, 9) || pick({8, 2}) == pick({2, 8}) ||
                 between({1, 2, 4}) == between({4, 2, 1}));
}

TEST(Property, EveryInstructionSetAgreesOnAnyCallsToAnyEffects) {
    std::uint64_t births = 0;
    for_each_seed(30, [&](unsigned seed, Random& random) {
        std::vector<Effect> effects;
        for (const Temper temper : {Temper::tame, temper_of(seed)}) {
            EffectDef def = random_effect(random, temper);
            for (EmitterDef& emitter : def.emitters) {
                emitter.prewarm = emitter.prewarm == Value(0) ? 0 : 0.11; // An hour of it is bounded, but slow.
            }
            effects.push_back(compile(def, random_resources(temper)).value());
        }
        const std::vector<std::string_view> names = simd_names();
        const Outcome expected = make_random_calls(effects, seed, 300, names[0]);
        births += expected.births;
        for (const std::string_view simd : std::span(names).subspan(1)) {
            EXPECT_TRUE(make_random_calls(effects, seed, 300, simd) == expected) << simd;
        }
    });
    EXPECT_GT(births, 10000U);
}

TEST(Property, NoMarkLiesBeyondItsEmittersStaticBounds) {
    int checked = 0;
    for_each_seed(120, [&](unsigned /*seed*/, Random& random) {
        EffectDef def = random_effect(random, Temper::tame);
        def.scale = 1;
        for (std::size_t e = 0; e < def.emitters.size(); ++e) {
            def.emitters[e].layer = static_cast<int>(e);
        }
        for (std::size_t i = 0; i < def.includes.size(); ++i) { // Each has one emitter.
            def.includes[i].layer = static_cast<int>(def.emitters.size() + i);
        }
        const Effect effect = compile(def, random_resources(Temper::tame)).value();
        const std::vector<detail::Emitter>& emitters = detail::EffectAccess::program(effect)->emitters;
        if (std::none_of(emitters.begin(), emitters.end(),
                         [](const detail::Emitter& it) { return it.static_bounds; })) {
            return;
        }
        const float time_scale = random.one_of({1.0F, 20.0F});
        World world({.max_particles = 2000});
        world.set_wind({30, -40});
        world.play(effect, {.rotation = 30, .scale = 2, .time_scale = time_scale});
        for (int look = 0; look < 8; ++look) {
            run(world, 15);
            const DrawList list = list_of(world, {.width = 100000, .height = 100000, .between_ticks = 0.1F});
            for (const Batch& batch : list.batches()) {
                const std::optional<detail::StaticBounds>& static_bounds =
                    emitters[static_cast<std::size_t>(batch.layer)].static_bounds;
                for (std::size_t i = 0; i < batch.size() && static_bounds; ++i) {
                    const Mark mark = batch[i];
                    const double outline =
                        batch.kind == MarkKind::quads ? std::hypot(mark.width, mark.height) / 2 : mark.width / 2;
                    ASSERT_LE(std::max(std::abs(point(mark.position)), std::abs(point(mark.tail))) + outline,
                              static_bounds->distance(2, 50, time_scale / 60) + 3)
                        << to_toml(def);
                    checked += 1;
                }
            }
        }
    });
    EXPECT_GT(checked, 1000);
}

TEST(Property, SeekingAndRollingBackEqualPlayingForAnyEffect) {
    int compared = 0;
    for_each_seed(60, [&](unsigned /*seed*/, Random& random) {
        EffectDef def = random_effect(random, Temper::tame);
        for (EmitterDef& emitter : def.emitters) {
            emitter.max_particles = emitter.max_particles ? std::optional(1000000) : std::nullopt;
        }
        const Effect effect = compile(def, random_resources(Temper::tame)).value();
        const WorldDef settings = {.tick_rate = random.one_of({20.0, 60.0}), .max_particles = 20000};
        const int ticks = 100 + static_cast<int>(random.below(400));
        World played(settings);
        played.play(effect);
        for (int tick = 0; tick < ticks && played.stats().dropped_births == 0; ++tick) {
            played.step();
        }
        if (played.stats().dropped_births > 0) {
            return; // A full pool is history.
        }
        World other(settings);
        other.seek(other.play(effect), ticks / settings.tick_rate);
        ASSERT_TRUE(is_sound(other)) << to_toml(def);
        ASSERT_EQ(other.hash(), played.hash()) << to_toml(def);
        Snapshot snapshot;
        other.save(snapshot);
        run(other, 7);
        other.restore(snapshot);
        ASSERT_TRUE(is_sound(other)) << to_toml(def);
        run(other, 20);
        run(played, 20);
        EXPECT_EQ(other.hash(), played.hash()) << to_toml(def);
        compared += played.stats().particles > 0 ? 1 : 0;
    });
    EXPECT_GT(compared, 30);
}

TEST(Property, WithAPeriodAnyEffectRepeatsAndCanBeSought) {
    int compared = 0;
    for_each_seed(60, [&](unsigned /*seed*/, Random& random) {
        EffectDef def = random_effect(random, Temper::tame);
        for (EmitterDef& emitter : def.emitters) {
            emitter.max_particles = std::nullopt;
            emitter.matter = std::nullopt; // These two never repeat.
            emitter.flock = std::nullopt;
        }
        const Effect effect = compile(def, random_resources(Temper::tame)).value();
        const WorldDef settings = {.tick_rate = random.one_of({20.0, 23.5}), .max_particles = 20000};
        const PlayOptions options = {.period_ticks = 1 + static_cast<int>(random.below(90))};
        World played(settings);
        const Timing timing = played.timing(played.play(effect, options));
        const int ticks = static_cast<int>(timing.settled_at * settings.tick_rate) + 1;
        for (int tick = 0; tick < ticks && played.stats().dropped_births == 0; ++tick) {
            played.step();
        }
        const std::uint64_t first = hash_of_marks(played);
        run(played, options.period_ticks);
        if (played.stats().dropped_births > 0) {
            return;
        }
        ASSERT_EQ(hash_of_marks(played), first) << options.period_ticks << to_toml(def);
        World sought(settings);
        sought.seek(sought.play(effect, options), (ticks + options.period_ticks) / settings.tick_rate);
        EXPECT_TRUE(is_sound(sought)) << to_toml(def);
        EXPECT_EQ(sought.hash(), played.hash()) << options.period_ticks << to_toml(def);
        compared += played.stats().particles > 0 ? 1 : 0;
    });
    EXPECT_GT(compared, 15);
}

} // namespace
} // namespace motes::test
