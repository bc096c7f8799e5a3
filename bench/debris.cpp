// The step of particles that collide: falling freely, at rest, sliding, or riding on a platform.
#include "work.hpp"

#include <motes/io.hpp>

namespace motes::bench {
namespace {

constexpr float ground = 256;

class Debris : public Work {
public:
    explicit Debris(const Settings& settings)
        : state_(settings.text("state", "resting")), live_(settings.number("live", 50000)),
          world_({.simd = settings.text("simd", "")}) {
        require(state_ == "free" || state_ == "resting" || state_ == "sliding" || state_ == "riding", "a known state");
        // The free ones fall too slowly ever to land, and the sliding ones never to reach the ground's end.
        const std::string text =
            "[[emitter]]\nbursts = [{ count = " + std::to_string(live_) + " }]\nlife = 1e5\n" +
            "shape = { type = 'box', width = 1500, height = 200 }\nspeed = 1e-3\ngravity = { y = " +
            (state_ == "free" ? "1e-6" : "900") +
            " }\ncollision = { type = 'slide', friction = " + (state_ == "sliding" ? "0" : "1") + " }";
        const std::string on = settings.text("on", "box");
        const std::vector<std::uint8_t> cells = tiles();
        ground_ = world_.add_collider(
            on == "box" ? platform()
                        : ColliderDef{TileGrid{cells.data(), 1, 120, 68, 0, {-960, -544}, {16, 16}, {}, true}});
        world_.play(load_effect_text(text).value());
        for (int tick = 0; tick < 70; ++tick) {
            Debris::frame();
        }
    }

    void frame() override {
        if (state_ == "riding") {
            sway_ += 0.01F;
            world_.set_collider(ground_, platform());
        }
        world_.step();
    }

    std::size_t count() const override { return world_.stats().particles; }

    std::map<std::string, double> check() override {
        require(count() == static_cast<std::size_t>(live_), "the number of live particles");
        for (const Particle& particle : world_.particles()) {
            require((std::abs(particle.position.y - ground) < 0.1F) == (state_ != "free"),
                    "they are on the ground, or above it");
            require((particle.velocity == Vec2{}) == (state_ == "resting"), "only those at rest are still");
        }
        return {};
    }

private:
    static std::vector<std::uint8_t> tiles() {
        std::vector<std::uint8_t> cells(std::size_t{120} * 50);
        cells.resize(std::size_t{120} * 68, 1);
        return cells;
    }

    ColliderDef platform() const { return {Box{{30 * std::sin(sway_), ground + 20}, {4000, 40}}}; }

    std::string state_;
    int live_;
    World world_;
    Collider ground_;
    float sway_ = 0;
};

} // namespace

std::unique_ptr<Work> make_debris(const Settings& settings) {
    return std::make_unique<Debris>(settings);
}

} // namespace motes::bench
