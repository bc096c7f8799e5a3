// The fountain as games have long written it: an object on the heap for each particle, in a list, with virtual calls.
#include "work.hpp"

#include <list>
#include <numbers>
#include <random>

namespace motes::bench {
namespace {

constexpr float dt = 1.0F / 60;

struct Sprite {
    float x, y, size, angle;
    Color color;
};

class Actor {
public:
    virtual ~Actor() = default;
    /// Returns false once it has died.
    virtual bool update() = 0;
    virtual Sprite look() const = 0;
};

class Drop : public Actor {
public:
    explicit Drop(std::minstd_rand& random) {
        const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
        const float speed = between(50, 250);
        const float direction = between(0, 2 * std::numbers::pi_v<float>);
        velocity_ = {speed * std::cos(direction), speed * std::sin(direction)};
        life_ = between(1, 2);
        angle_ = between(0, 360);
        spin_ = between(-172, 172);
    }

    bool update() override {
        velocity_ = {velocity_.x - 0.5F * velocity_.x * dt, velocity_.y + (200 - 0.5F * velocity_.y) * dt};
        position_ = {position_.x + velocity_.x * dt, position_.y + velocity_.y * dt};
        angle_ += spin_ * dt;
        age_ += dt;
        return age_ < life_;
    }

    Sprite look() const override {
        const auto ramp = [t = 2 * age_ / life_](float first, float middle, float last) {
            return t < 1 ? first + (middle - first) * t : middle + (last - middle) * (t - 1);
        };
        const auto byte = [](float value) { return static_cast<std::uint8_t>(value); };
        return {
            position_.x, position_.y, ramp(4, 16, 2), angle_,
            Color{byte(ramp(255, 255, 128)), byte(ramp(255, 128, 0)), byte(ramp(128, 0, 0)), byte(ramp(255, 204, 0))}};
    }

private:
    Vec2 position_;
    Vec2 velocity_;
    float age_ = 0, life_, angle_, spin_;
};

class LinkedList : public Work {
public:
    explicit LinkedList(double live) : live_(live) {
        for (int tick = 0; tick < 300; ++tick) { // Until the heap is as shuffled as it is in a game.
            update();
        }
    }

    void frame() override {
        update();
        sprites_.clear();
        for (const std::unique_ptr<Actor>& actor : actors_) {
            sprites_.push_back(actor->look());
        }
    }
    std::size_t count() const override { return sprites_.size(); }

    std::map<std::string, double> check() override {
        double depth = 0;
        for (const Sprite& sprite : sprites_) {
            depth += sprite.y / static_cast<double>(count());
        }
        require(is_near(static_cast<double>(count()), live_, 0.03), "the number of live particles");
        require(is_near(depth, fountain_depth(), 0.1), "the mean depth");
        return {};
    }

private:
    void update() {
        for (due_ += live_ / 1.5 * dt; due_ >= 1; due_ -= 1) {
            actors_.push_back(std::make_unique<Drop>(random_));
        }
        actors_.remove_if([](const std::unique_ptr<Actor>& actor) { return !actor->update(); });
    }

    double live_;
    double due_ = 0;
    std::minstd_rand random_;
    std::list<std::unique_ptr<Actor>> actors_;
    std::vector<Sprite> sprites_;
};

} // namespace

std::unique_ptr<Work> make_linked_list(const Settings& settings) {
    return std::make_unique<LinkedList>(settings.number("live", 100000));
}

} // namespace motes::bench
