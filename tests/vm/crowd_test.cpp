// Instances share blocks however they differ, so each must come out the same as it does alone, to the bit.
#include "support/random_effect.hpp"
#include "support/support.hpp"

namespace motes::test {
namespace {

// One instance, and what the game does to it.
struct Member {
    PlayOptions options;
    int start = 0;
    int pause = 0; // For a few ticks from this one on.
    int seek = 0;
    Vec2 velocity;
    float spin = 0;
    Instance handle = {};

    void play_tick(World& world, const Effect& effect, int tick) {
        if (tick == start) {
            handle = world.play(effect, options);
        }
        const auto elapsed = static_cast<float>(tick - start);
        world.move(handle, {options.position.x + velocity.x * elapsed, options.position.y + velocity.y * elapsed});
        world.set_rotation(handle, options.rotation + spin * elapsed);
        world.set_paused(handle, tick >= pause && tick < pause + 6);
        if (tick == seek) {
            world.seek(handle, 0.3);
        }
    }
};

Member random_member(Random& random, std::uint64_t seed) {
    const auto up_to = [&](int most) { return static_cast<int>(random.below(static_cast<std::size_t>(most))); };
    const auto within = [&](int reach) { return static_cast<float>(up_to(2 * reach) - reach); };
    Member member = {.options = {.position = {within(200), within(200)},
                                 .rotation = random.one_of({0.0F, 90.0F, 213.5F}),
                                 .scale = random.one_of({1.0F, 0.7F, 1.9F})},
                     .start = up_to(12),
                     .pause = up_to(80),
                     .seek = up_to(120),
                     .velocity = random.one_of({Vec2{}, Vec2{1.5F, -0.5F}}),
                     .spin = random.one_of({0.0F, 2.5F})};
    member.options.flip_x = up_to(2) == 0;
    member.options.tint = random.one_of({Color{}, Color{255, 90, 200, 255}, Color{255, 255, 255, 128}});
    member.options.time_scale = random.one_of({1.0F, 1.0F, 0.37F, 2.0F});
    member.options.seed = seed;
    if (up_to(2) == 0) {
        member.options.params = {{"n", random.one_of({0.25, 0.75})}, {"c", Color{10, 200, 90, 255}}};
    }
    return member;
}

std::vector<float> numbers_of(const World& world, Instance instance) {
    std::vector<float> numbers;
    for (const Particle& it : world.particles()) {
        if (it.instance == instance) {
            numbers.insert(numbers.end(),
                           {static_cast<float>(it.id % 65536), it.position.x, it.position.y, it.velocity.x,
                            it.velocity.y, it.age, it.life, it.width, it.height, it.rotation, it.r, it.g, it.b, it.a});
        }
    }
    return numbers;
}

std::vector<float> marks_of(const World& world, const Selection& selection) {
    DrawList list;
    world.draw({.width = 700, .height = 700, .between_ticks = 0.4F}, list, selection);
    std::vector<float> numbers;
    for (const Batch& batch : list.batches()) {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const Mark it = batch[i];
            numbers.insert(numbers.end(),
                           {it.position.x, it.position.y, it.tail.x, it.tail.y, it.width, it.height, it.rotation,
                            it.along, static_cast<float>(it.frame), static_cast<float>(it.palette_index.value_or(-1))});
            for (const std::uint8_t channel : {it.color.r, it.color.g, it.color.b, it.color.a}) {
                numbers.push_back(channel);
            }
        }
    }
    return numbers;
}

// The drift of each is a value of its run that is stored for each particle.
TEST(Crowd, AStepWritesNothingPastItsBlock) {
    const Effect effect = emitter("bursts = [{ count = 8 }]\ndrift = { x = 10 }\nevents = { death = true }");
    World world;
    std::vector<Instance> instances;
    for (const float scale : {1.0F, 2.0F, 3.0F}) {
        instances.push_back(world.play(effect, {.scale = scale}));
    }
    world.step();
    world.set_paused(instances[2], true);
    world.step();
    for (const Particle& particle : world.particles()) {
        EXPECT_EQ(particle.velocity.x, 10 * world.scale(particle.instance));
    }
}

TEST(Crowd, EachInstanceOfAnyEffectMatchesItselfAlone) {
    constexpr int ticks = 45;
    std::size_t compared = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        Random random(seed);
        EffectDef def = random_effect(random, Temper::tame);
        for (std::size_t e = 0; e < def.emitters.size(); ++e) {
            EmitterDef& emitter = def.emitters[e];
            emitter.layer = static_cast<int>(e);
            // The world's budget, and the limit on the copies of tiles, would tie the instances together.
            emitter.max_particles = 300;
            emitter.matter = std::nullopt; // These two are meant to.
            emitter.flock = std::nullopt;
            for (std::optional<float>* const side : {&emitter.wrap.width, &emitter.wrap.height}) {
                *side = *side ? std::optional(**side + 900) : std::nullopt;
            }
        }
        for (std::size_t i = 0; i < def.includes.size(); ++i) { // Each has one emitter.
            def.includes[i].layer = static_cast<int>(def.emitters.size() + i);
        }
        const Effect effect = compile(def, random_resources(Temper::tame)).value();
        std::vector<Member> members;
        while (members.size() < 7) {
            members.push_back(random_member(random, members.size()));
        }
        World crowd;
        for (int tick = 0; tick < ticks; ++tick) {
            for (Member& member : members) {
                member.play_tick(crowd, effect, tick);
            }
            run(crowd, 1);
        }
        // An emitter's marks come instance by instance, in the order that they were played.
        std::stable_sort(members.begin(), members.end(),
                         [](const Member& a, const Member& b) { return a.start < b.start; });
        std::vector<std::vector<float>> layers(effect.emitters().size());
        for (const Member& member : members) {
            Member twin = member;
            twin.handle = {};
            World alone;
            for (int tick = 0; tick < ticks; ++tick) {
                twin.play_tick(alone, effect, tick);
                alone.step();
            }
            const std::vector<float> expected = numbers_of(alone, twin.handle);
            ASSERT_EQ(numbers_of(crowd, member.handle), expected) << seed << to_toml(def);
            compared += expected.size();
            for (int layer = 0; layer < static_cast<int>(layers.size()); ++layer) {
                const std::vector<float> marks = marks_of(alone, {layer, layer});
                std::vector<float>& all = layers[static_cast<std::size_t>(layer)];
                all.insert(all.end(), marks.begin(), marks.end());
            }
        }
        for (int layer = 0; layer < static_cast<int>(layers.size()); ++layer) {
            ASSERT_EQ(marks_of(crowd, {layer, layer}).size(), layers[static_cast<std::size_t>(layer)].size()) << seed;
            ASSERT_EQ(marks_of(crowd, {layer, layer}), layers[static_cast<std::size_t>(layer)]) << seed << to_toml(def);
        }
    }
    EXPECT_GT(compared, 100000U);
}

} // namespace
} // namespace motes::test
