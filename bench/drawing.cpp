#include "drawing.hpp"

namespace motes::bench {
namespace {

constexpr Color black = {0, 0, 0, 255};

Drawing::Shape shape_named(const std::string& name) {
    constexpr std::array names = {"points", "lines", "circles", "alpha", "additive", "rotated"};
    const auto found = std::find(names.begin(), names.end(), name);
    require(found != names.end(), "a known shape");
    return static_cast<Drawing::Shape>(found - names.begin());
}

Image soft_disc(int side) {
    Image image = {side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double out = std::hypot(2 * x + 1 - side, 2 * y + 1 - side) / side;
            image.pixels.push_back({255, 255, 255, static_cast<std::uint8_t>(255 * std::max(0.0, 1 - out * out))});
        }
    }
    return image;
}

Canvas canvas_on(std::vector<Color>& screen, int threads) {
    return Canvas::create({.width = Drawing::width,
                           .height = Drawing::height,
                           .pixels = screen.data(),
                           .parallel_for = thread_pool(threads)})
        .value();
}

class OnCanvas : public Drawing {
public:
    explicit OnCanvas(const Settings& settings)
        : Drawing(settings), canvas_(canvas_on(screen_, settings.number("threads", 1))) {}

    void frame() override { canvas_.draw(list_); }

private:
    Canvas canvas_;
};

} // namespace

Drawing::Drawing(const Settings& settings)
    : shape_(shape_named(settings.text("shape", "points"))), sprite_(soft_disc(sprite_side)),
      screen_(std::size_t{width} * height, black) {
    World world({.simd = settings.text("simd", "")});
    world.set_quality(static_cast<float>(settings.number("marks", 100000)) / 100000);
    world.play(load("marks", {.images = {{"dot", sprite_}}}));
    world.step();
    const auto layer = static_cast<int>(shape_);
    world.draw({.width = width, .height = height}, list_, {.min_layer = layer, .max_layer = layer});
    const auto on_screen = [&](Vec2 at) { return Vec2{at.x + list_.origin().x, at.y + list_.origin().y}; };
    for (const Batch& batch : list_.batches()) {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const Vec2 head = on_screen(batch[i].position);
            const Vec2 tail = on_screen(batch[i].tail);
            stamps_.push_back({static_cast<int>(head.x), static_cast<int>(head.y), static_cast<int>(tail.x),
                               static_cast<int>(tail.y), head, batch[i].rotation, batch[i].color});
        }
    }
}

std::map<std::string, double> Drawing::check() {
    std::fill(screen_.begin(), screen_.end(), black);
    std::vector<Color> expected = screen_;
    canvas_on(expected, 1).draw(list_);
    frame();
    double light = 0;
    double error = 0;
    for (std::size_t i = 0; i < screen_.size(); ++i) {
        for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
            light += expected[i].*channel;
            error += std::abs(expected[i].*channel - screen_[i].*channel);
        }
    }
    require(error < 0.2 * light, "the picture: off by " + std::to_string(error / light));
    return {{"difference", error / light}};
}

std::unique_ptr<Work> make_canvas(const Settings& settings) {
    return std::make_unique<OnCanvas>(settings);
}

} // namespace motes::bench
