// Draws the README's picture: the six classic effects, side by side in one GIF.
#include <motes/bake.hpp>
#include <motes/motes.hpp>

#include <cmath>
#include <fstream>
#include <iostream>
#include <numbers>

namespace {

constexpr int panel_width = 80;
constexpr int panel_height = 60;
constexpr int fps = 30;
constexpr int frames = 4 * fps;

class Panel {
public:
    explicit Panel(std::string name) : name_(std::move(name)), effect_(motes::load_builtin_effect(name_).value()) {
        // Weather is made for a much larger screen, so it is scaled down to suit the panel.
        const bool is_weather = name_ == "rain" || name_ == "snow";
        instance_ = world_.play(effect_, is_weather ? motes::PlayOptions{.scale = 0.3F} : motes::PlayOptions{});
        for (int frame = -frames; frame < 0; ++frame) {
            run(frame);
        }
    }

    void run(int frame) {
        const double turn = 2 * std::numbers::pi * frame / frames;
        const auto point = [](double x, double y) { return motes::Vec2{static_cast<float>(x), static_cast<float>(y)}; };
        if (name_ == "force_field") {
            world_.move(instance_, point(24 * std::sin(turn), 13 * std::sin(2 * turn)));
        } else if (name_ == "fireball") {
            world_.move(instance_, point(10 * std::sin(turn), 12));
        } else if ((name_ == "slime" || name_ == "gem_shards") && frame % 12 == 0) {
            world_.play(effect_, {.position = point(20 * std::sin(3 * turn), -16)});
        }
        world_.advance(1.0 / fps);
    }

    void paint(motes::Color* corner, int pitch) {
        world_.draw({.width = panel_width - 1, .height = panel_height - 1}, list_);
        motes::Canvas canvas = motes::Canvas::create({.width = panel_width - 1,
                                                      .height = panel_height - 1,
                                                      .pixels = corner,
                                                      .pitch = std::ptrdiff_t{4} * pitch})
                                   .value();
        canvas.clear({10, 12, 22});
        canvas.draw(list_);
    }

private:
    std::string name_;
    motes::Effect effect_;
    motes::World world_;
    motes::Instance instance_;
    motes::DrawList list_;
};

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: draw_classics FILE.gif\n";
        return 2;
    }
    constexpr int width = 3 * panel_width + 1;
    constexpr int height = 2 * panel_height + 1;
    const auto draw = [](const motes::FrameSink& take) {
        std::vector<Panel> panels;
        for (const char* name : {"force_field", "fireball", "rain", "gem_shards", "slime", "snow"}) {
            panels.emplace_back(name);
        }
        motes::Image sheet = {width, height, std::vector<motes::Color>(std::size_t{width} * height, {50, 56, 80})};
        for (int frame = 0; frame < frames; ++frame) {
            for (std::size_t i = 0; i < panels.size(); ++i) {
                panels[i].run(frame);
                panels[i].paint(&sheet.pixels[(i / 3 * panel_height + 1) * width + i % 3 * panel_width + 1], width);
            }
            if (!take(sheet)) {
                break;
            }
        }
        return motes::Diagnostics();
    };
    std::ofstream file(argv[1], std::ios::binary);
    const motes::Diagnostics errors = motes::write_gif(
        {.width = width, .height = height, .scale = 3, .frame_count = frames, .fps = fps, .draw = draw},
        [&](std::string_view bytes) { return (file << bytes).good(); });
    std::cerr << to_string(errors);
    return errors.empty() ? 0 : 1;
}
