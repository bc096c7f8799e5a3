#include "support/support.hpp"

#include "sim/world/invariants.hpp"

#include <cmath>

namespace motes::test {

Effect effect_from(const std::string& text, const Resources& resources) {
    return compile(parse_effect(text).value(), resources).value();
}

Effect emitter(const std::string& keys, const std::string& preamble, const Resources& resources) {
    return effect_from(preamble + "\n[[emitter]]\n" + keys, resources);
}

Effect single(const std::string& keys, const std::string& preamble, const Resources& resources) {
    const bool has_life = ("\n" + keys).find("\nlife") != std::string::npos;
    return emitter(keys + "\nbursts = [{ count = 1 }]\n" + (has_life ? "" : "life = 10"), preamble, resources);
}

testing::AssertionResult is_sound(const World& world) {
    const std::vector<std::string_view> broken = detail::broken_invariants(detail::WorldAccess::state(world));
    testing::AssertionResult result(broken.empty());
    for (const std::string_view invariant : broken) {
        result << "It is not so that " << invariant << ". ";
    }
    return result;
}

void run(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
    }
    EXPECT_TRUE(is_sound(world));
}

World with(const Effect& effect, const PlayOptions& options) {
    World world;
    world.play(effect, options);
    world.step();
    return world;
}

DrawList list_of(const World& world, const View& view) {
    DrawList list;
    world.draw(view, list);
    return list;
}

std::vector<Particle> after(const Effect& effect, int ticks, const PlayOptions& options, const WorldDef& def) {
    World world(def);
    world.play(effect, options);
    run(world, ticks);
    return world.particles();
}

std::uint64_t hash_of_marks(const World& world) {
    const DrawList list = list_of(world, {.width = 1000, .height = 1000, .between_ticks = 0.4F});
    std::string bytes;
    for (const Batch& batch : list.batches()) {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const Mark mark = batch[i];
            const std::array numbers = {
                mark.position.x, mark.position.y, mark.tail.x,   mark.tail.y,
                mark.width,      mark.height,     mark.rotation, static_cast<float>(mark.frame)};
            bytes.append(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
            bytes.append(reinterpret_cast<const char*>(&mark.color), sizeof mark.color);
        }
    }
    return std::hash<std::string>()(bytes);
}

Image picture(const World& world, const View& view, Color background, const Selection& selection) {
    DrawList list;
    world.draw(view, list, selection);
    Canvas canvas = Canvas::create({.width = view.width, .height = view.height}).value();
    canvas.clear(background);
    canvas.draw(list);
    return canvas.to_image();
}

Color pixel_at(const Image& image, int x, int y) {
    const int index = (y + image.height / 2) * image.width + x + image.width / 2;
    return image.pixels.at(static_cast<std::size_t>(index));
}

Pixels lit(const Image& image) {
    Pixels pixels;
    for (int y = -(image.height / 2); y < image.height - image.height / 2; ++y) {
        for (int x = -(image.width / 2); x < image.width - image.width / 2; ++x) {
            if (pixel_at(image, x, y) != black) {
                pixels.emplace(x, y);
            }
        }
    }
    return pixels;
}

testing::AssertionResult is_near(Vec2 actual, Complex expected, double tolerance) {
    return testing::AssertionResult(std::abs(point(actual) - expected) <= tolerance)
           << point(actual) << " against " << expected << ", within " << tolerance;
}

std::vector<Particle> of(const std::string& emitter, std::vector<Particle> particles) {
    std::erase_if(particles, [&](const Particle& particle) { return particle.emitter != emitter; });
    return particles;
}

std::vector<Event> events_of(World& world, int ticks) {
    std::vector<Event> events;
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
        events.insert(events.end(), world.events().begin(), world.events().end());
    }
    return events;
}

Spread spread_of(const std::vector<Particle>& particles, const std::function<double(const Particle&)>& measure) {
    Spread spread = {0, 0, HUGE_VAL, -HUGE_VAL};
    double squares = 0;
    for (const Particle& particle : particles) {
        const double value = measure(particle);
        spread.mean += value / static_cast<double>(particles.size());
        squares += value * value / static_cast<double>(particles.size());
        spread.low = std::min(spread.low, value);
        spread.high = std::max(spread.high, value);
    }
    spread.deviation = std::sqrt(std::max(0.0, squares - spread.mean * spread.mean));
    return spread;
}

} // namespace motes::test
