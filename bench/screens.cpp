// Two frames that fill the screen: a downpour, and a scene from above whose particles go among the game's sprites.
#include "output.hpp"

namespace motes::bench {
namespace {

class Screen : public Work {
public:
    explicit Screen(const Settings& settings)
        : output_(make_output(settings)), sprites_(settings.number("sprites", 0)) {
        if (settings.kind() == "rain") {
            world_.play(load_builtin_effect("rain").value(), {.params = {{"rate", 2400}}});
        } else {
            const Effect effect = load("camp");
            for (int i = 0; i < camps; ++i) {
                const Vec2 place = {static_cast<float>(i * 617 % 1800 - 900), static_cast<float>(i * 389 % 960 - 460)};
                world_.play(effect, {.position = place});
            }
        }
        for (int tick = 0; tick < 180; ++tick) {
            world_.step();
        }
    }

    void frame() override {
        world_.step();
        world_.draw(full_screen, list_, {.sort = sprites_ > 0 ? Sort::particles : Sort::none});
        std::optional<float> drawn;
        for (int sprite = 0; sprite < sprites_; ++sprite) {
            const float y = static_cast<float>(full_screen.height) *
                            (static_cast<float>(sprite) / static_cast<float>(sprites_) - 0.5F);
            output_->draw(list_, {.after = std::exchange(drawn, y), .up_to = y});
        }
        output_->draw(list_, {.after = drawn});
        output_->end_frame();
    }

    std::size_t count() const override {
        std::size_t marks = 0;
        for (const Batch& batch : list_.batches()) {
            marks += batch.size();
        }
        return marks;
    }

    std::map<std::string, double> check() override {
        require(is_near(static_cast<double>(count()), 20000, 0.1), "the number of marks");
        return {};
    }

private:
    static constexpr int camps = 200;

    std::unique_ptr<Output> output_;
    int sprites_;
    World world_;
    DrawList list_;
};

} // namespace

std::unique_ptr<Work> make_screen(const Settings& settings) {
    return std::make_unique<Screen>(settings);
}

} // namespace motes::bench
