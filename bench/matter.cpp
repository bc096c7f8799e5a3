// The step of matter in a tank: water that is kept moving, sand that has settled, and the same particles falling
// freely.
#include "work.hpp"

#include <motes/io.hpp>
#include <motes/threads.hpp>

namespace motes::bench {
namespace {

constexpr int tank_rows = 50;
constexpr float spacing = 4;
constexpr float tank_depth = tank_rows * spacing * 0.866F;

class Tank : public Work {
public:
    explicit Tank(const Settings& settings)
        : state_(settings.text("state", "flowing")), columns_(settings.number("columns", 200)),
          width_(spacing * static_cast<float>(columns_)),
          world_({.simd = settings.text("simd", ""), .parallel_for = thread_pool(settings.number("threads", 1))}) {
        const std::map<std::string, std::string> keys = {
            {"flowing", "gravity = { y = 500 }\nmatter = { type = 'liquid' }"},
            {"settled", "gravity = { y = 500 }\nmatter = { type = 'grain' }"},
            {"free", "gravity = { x = 1e-9, y = 1e-9 }"}};
        require(keys.contains(state_), "a known state");
        const std::array<Vec2, 4> walls = {{{0, -9000}, {0, 0}, {width_, 0}, {width_, -9000}}};
        world_.add_collider({Chain{walls}});
        const Instance instance =
            world_.play(load_effect_text("[[emitter]]\nlife = 1e5\n" + keys.at(state_)).value(), {.keep_alive = true});
        for (int row = 0; row < tank_rows; ++row) {
            for (int column = 0; column < columns_; ++column) {
                const float x = static_cast<float>(column) + (row % 2 == 0 ? 0.25F : 0.75F);
                world_.emit_particle(
                    instance, "0",
                    {.position = Vec2{x * spacing, -2 - tank_depth * static_cast<float>(row) / tank_rows}});
            }
        }
        for (int tick = 0; tick < (state_ == "settled" ? 1800 : 120); ++tick) {
            Tank::frame();
        }
    }

    // Water is stirred all along the tank, which also mixes up the order of its particles.
    void frame() override {
        for (int x = 0; state_ == "flowing" && world_.stats().ticks % 60 == 1 && x < columns_; x += 200) {
            world_.blast(
                {.position = {spacing * static_cast<float>(x), -tank_depth}, .radius = 200, .velocity = {200, 0}});
        }
        world_.step();
    }

    std::size_t count() const override { return world_.stats().particles; }

    std::map<std::string, double> check() override {
        const auto all = static_cast<std::size_t>(columns_) * tank_rows;
        require(world_.count_in({{0, -9000}, {width_, 0}}) == all, "all are in the tank");
        require(is_near(static_cast<double>(world_.count_in({{0, -tank_depth / 2}, {width_, 0}})),
                        static_cast<double>(all) / 2, 0.15),
                "they keep their volume");
        const std::vector<Particle> particles = world_.particles();
        const auto is_still = [](const Particle& it) { return it.velocity == Vec2{}; };
        require(std::ranges::all_of(particles, is_still) == (state_ == "settled"), "only what has settled is still");
        return {};
    }

private:
    std::string state_;
    int columns_;
    float width_;
    World world_;
};

} // namespace

std::unique_ptr<Work> make_matter(const Settings& settings) {
    return std::make_unique<Tank>(settings);
}

} // namespace motes::bench
