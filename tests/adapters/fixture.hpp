// The scenes that every adapter draws through its real library, and how the pixels are compared with a Canvas's.
#pragma once

#include "host.hpp"
#include "support/support.hpp"

#include <cmath>

namespace motes::test {

inline constexpr Color dusk = {40, 30, 70};
inline constexpr Color daylight = {210, 230, 250};
inline constexpr Color nothing = {0, 0, 0, 0};

inline const std::vector<View> whole_pixel_views = {
    {.width = target_width, .height = target_height},
    {.center = {-17.3F, 9.8F}, .width = target_width, .height = target_height, .zoom = 3, .between_ticks = 0.4F},
    {.center = {5.5F, -3.25F}, .width = target_width, .height = target_height, .zoom = 2}};
inline const std::vector<View> fractional_views = {
    {.center = {7.37F, -4.11F}, .width = target_width, .height = target_height, .zoom = 1.7F, .snap = false},
    {.center = {-2.5F, 3}, .width = target_width, .height = target_height, .zoom = 0.5F},
    {.center = {0.5F, 0.25F}, .width = target_width, .height = target_height, .zoom = 2, .snap = false}};

// Lopsided, with holes, so that any flip or shift shows.
inline Image pixel_art(int width, int height) {
    Image image = {width, height};
    for (int i = 0; i < width * height; ++i) {
        image.pixels.push_back(i % 7 == 3 ? nothing : named_palette("pico8")[static_cast<std::size_t>(1 + i % 15)]);
    }
    return image;
}

inline Image glow() {
    Image image = {32, 32};
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 32; ++x) {
            const double fade = std::max(0.0, 1 - std::hypot(x - 15.5, y - 15.5) / 16);
            image.pixels.push_back({255, static_cast<std::uint8_t>(8 * x), static_cast<std::uint8_t>(255 - 4 * y),
                                    static_cast<std::uint8_t>(255 * fade)});
        }
    }
    return image;
}

inline Image premultiplied(Image image) {
    std::transform(image.pixels.begin(), image.pixels.end(), image.pixels.begin(), premultiply);
    return image;
}

inline const Resources pictures = {.images = {{"art", pixel_art(5, 4)}, {"glow", glow()}}};

inline const std::string top_of_file = R"(palette = 'pico8'
[[sprite]]
name = 'blink'
pixels = ['89a | c. | 1234', '.b# | ce | 5..6']
[[sprite]]
name = 'puffs'
frames = ['glow', 'ring', 'spark']
)";

inline const std::array<std::string, 5> blends = {"'normal'", "'add'", "'multiply'", "'screen'", "'subtract'"};

inline Effect spray(const std::string& keys, const Resources& resources = pictures) {
    return emitter("rate = 40\nlife = 2\nspeed = [5, 60]\n" + keys, top_of_file, resources);
}

// Each effect plain, and again moved and mirrored.
inline World scene_of(const std::vector<Effect>& effects) {
    World world;
    for (const Effect& effect : effects) {
        world.play(effect);
        world.play(effect, {.position = {-20.6F, 11.2F}, .flip_x = true});
    }
    run(world, 32);
    for (const Effect& effect : effects) {
        for (const float x : {-20.0F, -8.0F, 4.0F}) { // So that one-shots are still alive.
            world.play(effect, {.position = {x, -3}});
        }
    }
    run(world, 8);
    return world;
}

inline int distance(Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

inline std::vector<Color> as_stored(const Canvas& canvas) {
    const auto* const first = reinterpret_cast<const Color*>(canvas.row(0));
    return {first, first + std::ptrdiff_t{canvas.width()} * canvas.height()};
}

// How far a picture is from the Canvas's.
struct Difference {
    int drawn = 0;    // Pixels that the Canvas changed.
    int unequal = 0;  // Pixels that differ at all,
    int outliers = 0; // and by more than the tolerance.
    int total = 0;    // The sum of each pixel's worst channel.
};
inline constexpr int tolerance = 3;

class Adapter : public testing::TestWithParam<HostKind> {
protected:
    void SetUp() override {
        host = GetParam().make();
        tally = {};
        heard.clear();
    }

    /// SDL's software renderer. See sdl2.hpp for what it cannot do.
    static bool is_software() { return GetParam().name.ends_with("_software"); }

    Image render(const World& world, const View& view, Color background) {
        world.draw(view, list);
        host->clear(background);
        EXPECT_EQ(to_string(host->draw(list)), "");
        return host->read();
    }

    Difference against_canvas(const Image& found, Color background,
                              Region clip = {0, 0, target_width, target_height}) const {
        const auto drawn_within = [&](Region region) {
            Canvas canvas = Canvas::create(host->like_target()).value();
            canvas.clear(unpremultiply(background));
            canvas.set_clip(region);
            canvas.draw(list);
            return host->like_target().format == PixelFormat::rgba8 ? as_stored(canvas) : canvas.to_image().pixels;
        };
        const std::vector<Color> wanted = drawn_within(clip);
        const Color blank = drawn_within({})[0];
        Difference difference;
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            const int most = distance(wanted[i], found.pixels[i]);
            difference.drawn += wanted[i] != blank ? 1 : 0;
            difference.unequal += most > 0 ? 1 : 0;
            difference.total += most;
            difference.outliers += most > tolerance ? 1 : 0;
        }
        return difference;
    }

    void expect_exact(const World& world, const std::vector<View>& views) {
        for (const View& view : views) {
            const Difference difference = against_canvas(render(world, view, dusk), dusk);
            EXPECT_GT(difference.drawn, 10) << "zoom " << view.zoom;
            EXPECT_EQ(difference.unequal, 0) << "zoom " << view.zoom;
        }
    }

    // A GPU rounds each blend in its own way, and may settle a near tie between texels, or on an edge, otherwise.
    void expect_close(const World& world, Color background) {
        for (const std::vector<View>* views : {&whole_pixel_views, &fractional_views}) {
            for (const View& view : *views) {
                const Difference difference = against_canvas(render(world, view, background), background);
                if (!GetParam().issues_calls) { // It is a Canvas, on which what is faint may be dithered thin.
                    EXPECT_TRUE(difference.drawn > 100 && difference.unequal == 0) << "zoom " << view.zoom;
                    continue;
                }
                EXPECT_GT(difference.drawn, 200) << "zoom " << view.zoom;
                EXPECT_LE(difference.outliers, difference.drawn / 50) << "zoom " << view.zoom;
                EXPECT_LE(difference.total, difference.drawn * 3 / 2) << "zoom " << view.zoom;
            }
        }
    }

    std::unique_ptr<Host> host;
    DrawList list;
};

/// One that has textures, and a game's render state to respect.
class TexturedAdapter : public Adapter {
protected:
    TexturedHost& game() const { return dynamic_cast<TexturedHost&>(*host); }
};

class LostContext : public Adapter {
protected:
    FragileHost& game() const { return dynamic_cast<FragileHost&>(*host); }
};

inline std::string name_of_host(const testing::TestParamInfo<HostKind>& test) {
    return test.param.name;
}

} // namespace motes::test
