// The blur, against a plain reference, and its time.
#include "raster/plain_colors.hpp"

namespace motes::test {
namespace {

constexpr View blurred_view = {.width = 67, .height = 45};

const char* const droplets = "rate = 200\nlife = [0.2, 0.6]\nspeed = [20, 120]\ndraw = 'circle'\nsize = [1, 7]\n"
                             "color = { between = ['#20104020', '#ffffffff'], per_channel = true }";

// A blur has no edge where the view ends, so its reference goes on past that.
constexpr int beyond = 12;
constexpr View plain_view = {.width = blurred_view.width + 2 * beyond, .height = blurred_view.height + 2 * beyond};

// Every pixel, in doubles, with the whole kernel applied at once.
class PlainBlur {
public:
    PlainBlur(const BlurDef& def, std::vector<double> kernel) : def_(def), kernel_(std::move(kernel)) {}

    void step(const DrawList& list) {
        std::vector<Color> particles(pixels.size(), {0, 0, 0, 0});
        Canvas::create({.width = plain_view.width, .height = plain_view.height, .pixels = particles.data()})
            .value()
            .draw(list);
        const double kept = def_.fade_time > 0 ? std::pow(1.0 / 16, 1 / (60 * def_.fade_time)) : 0;
        std::vector<Rgba> covered(pixels.size());
        for_each_place([&](int x, int y) {
            const int from_x = x - static_cast<int>(def_.drift.x / 60);
            const int from_y = y - static_cast<int>(def_.drift.y / 60);
            const bool is_inside =
                from_x >= 0 && from_x < plain_view.width && from_y >= 0 && from_y < plain_view.height;
            Rgba old = is_inside ? pixels[place(from_x, from_y)] : Rgba{};
            for (double& level : old) {
                level = std::max(level * kept - (1 - kept) / 15, 0.0);
            }
            covered[place(x, y)] = plain_blend(Blend::normal, shares_of(particles[place(x, y)]), old);
        });
        const int radius = def_.radius;
        for_each_place([&](int x, int y) {
            Rgba sum = {};
            for (int tap = 0; tap < (2 * radius + 1) * (2 * radius + 1); ++tap) {
                const auto [down, across] = std::div(tap, 2 * radius + 1);
                const double weight =
                    kernel_.at(static_cast<std::size_t>(down)) * kernel_.at(static_cast<std::size_t>(across));
                for (std::size_t c = 0; c < 4; ++c) {
                    sum[c] += weight * covered[place(x + across - radius, y + down - radius)][c];
                }
            }
            pixels[place(x, y)] = sum;
        });
    }

    static std::size_t place(int x, int y) {
        return static_cast<std::size_t>(std::clamp(y, 0, plain_view.height - 1)) * plain_view.width +
               std::clamp(x, 0, plain_view.width - 1);
    }

    template <class Visit>
    static void for_each_place(const Visit& visit) {
        for (int i = 0; i < plain_view.width * plain_view.height; ++i) {
            visit(i % plain_view.width, i / plain_view.width);
        }
    }

    std::vector<Rgba> pixels = std::vector<Rgba>(std::size_t{plain_view.width} * plain_view.height);

private:
    BlurDef def_;
    std::vector<double> kernel_;
};

std::vector<double> over(double total, std::vector<double> weights) {
    std::transform(weights.begin(), weights.end(), weights.begin(), [&](double weight) { return weight / total; });
    return weights;
}

TEST(Blur, MatchesThePlainReferenceOnEveryInstructionSet) {
    const std::vector<std::pair<BlurDef, std::vector<double>>> cases = {
        {{.radius = 0, .fade_time = 0.3F}, {1}},
        {{.radius = 1, .fade_time = 0.5F, .drift = {60, -120}}, over(4, {1, 2, 1})},
        {{.radius = 2, .fade_time = 0.1F}, over(16, {1, 4, 6, 4, 1})},
        {{.radius = 3}, over(16, {1, 2, 3, 4, 3, 2, 1})}};
    for (const auto& [def, kernel] : cases) {
        std::set<std::vector<std::uint8_t>> outcomes;
        for (const std::string_view simd : simd_names()) {
            World world({.simd = std::string(simd)});
            // They pile up on the edge, so that both views list them all.
            world.play(emitter(std::string(droplets) + "\nupdate = 'x = clamp(x, -32, 32); y = clamp(y, -21, 21)'"));
            Blur blur = Blur::create(def).value();
            PlainBlur plain(def, kernel);
            for (int tick = 0; tick < 130; ++tick) {
                world.step();
                const DrawList list = list_of(world, blurred_view);
                ASSERT_TRUE(blur.update(list));
                if (!outcomes.empty()) {
                    continue;
                }
                plain.step(list_of(world, plain_view));
                for (int i = 0; i < blurred_view.width * blurred_view.height && !HasFailure(); ++i) {
                    const auto [y, x] = std::div(i, blurred_view.width);
                    EXPECT_LE(error_of(blur.picture().pixels[static_cast<std::size_t>(i)],
                                       plain.pixels[PlainBlur::place(x + beyond, y + beyond)]),
                              1.5)
                        << x << "," << y << " at " << tick;
                }
                ASSERT_FALSE(HasFailure()) << blur.def().radius;
            }
            const auto* const bytes = reinterpret_cast<const std::uint8_t*>(blur.picture().pixels.data());
            outcomes.emplace(bytes, bytes + 4 * blur.picture().pixels.size());
            EXPECT_GT(blur.region().width, 30);
        }
        EXPECT_EQ(outcomes.size(), 1U);
    }
}

TEST(Blur, EveryRadiusReachesThatFarAndKeepsTheLight) {
    const World world = with(single("draw = 'square'\nsize = 40"));
    for (int radius = 0; radius <= 32; ++radius) {
        for (const float zoom : {1.0F, 2.0F}) {
            Blur blur = Blur::create({.radius = radius}).value();
            blur.update(list_of(world, {.width = 220, .height = 220, .zoom = zoom}));
            double light = 0;
            for (const Color pixel : blur.picture().pixels) {
                light += pixel.a / 255.0 / zoom / zoom;
            }
            EXPECT_NEAR(light, 1600, 3) << radius;
            EXPECT_LE(blur.region().width, (40 + 2 * radius) * zoom);
            EXPECT_GE(blur.region().width, (40 + 1.5 * radius) * zoom);
        }
    }
}

TEST(Blur, NothingIsLeftOnceItsFadeTimeHasPassed) {
    for (const float fade_time : {0.0F, 0.01F, 0.05F, 0.5F, 3.0F, 10.0F}) {
        World world = with(single("draw = 'square'\nsize = 999\nlife = 0.1"));
        Blur blur = Blur::create({.fade_time = fade_time}).value();
        double last_drawn = 0;
        double last_seen = 0;
        for (int tick = 0; tick < static_cast<int>(60 * fade_time) + 30; ++tick, world.step()) {
            const DrawList list = list_of(world, {.width = 8, .height = 8});
            blur.update(list);
            last_drawn = list.batches().empty() ? last_drawn : list.time();
            last_seen = blur.region().width == 0 ? last_seen : list.time();
        }
        EXPECT_LE(last_seen - last_drawn, fade_time);
        EXPECT_GE(last_seen - last_drawn, 0.9 * fade_time - 1.0 / 59);
        EXPECT_EQ(blur.picture().pixels, std::vector(64, Color{0, 0, 0, 0}));
    }
}

// The picture after 1.5 s, with frames drawn from `first` seconds on. Each is drawn `repeats` times.
std::vector<Color> filmed(const std::string& keys, double fps, double first = 0, int repeats = 1) {
    World world;
    world.play(emitter(keys));
    Blur blur = Blur::create({.fade_time = 0.25F, .drift = {25, -40}}).value();
    for (int frame = 1; frame <= 1.5 * fps; ++frame) {
        world.advance(1 / fps);
        for (int i = 0; i < repeats && frame / fps >= first; ++i) {
            blur.update(list_of(world, blurred_view));
        }
    }
    return blur.picture().pixels;
}

TEST(Blur, FeedbackRunsOnTheWorldsTimeAndNotOnFrames) {
    const std::string still = "bursts = [{ count = 1 }]\nlife = 9\ndraw = 'circle'\nsize = 9\nalpha = 0.2";
    for (const double fps : {10, 30, 144}) {
        EXPECT_EQ(filmed(still, fps), filmed(still, 60)) << fps;
    }
    EXPECT_EQ(filmed(droplets, 60, 0, 3), filmed(droplets, 60));
    EXPECT_EQ(filmed(droplets, 240), filmed(droplets, 60));
}

TEST(Blur, ItsLeadInGivesExactlyWhatAllOfThePastWould) {
    const double lead_in = Blur::create({.fade_time = 0.25F}).value().lead_in();
    EXPECT_EQ(lead_in, 1);
    EXPECT_EQ(filmed(droplets, 60, 1.5 - lead_in), filmed(droplets, 60));
    EXPECT_NE(filmed(droplets, 60, 1.4), filmed(droplets, 60));
}

TEST(Blur, ItsPictureStaysInTheWorldAsTheCameraMovesAndZoomsAndGoesWhenTimeJumps) {
    const DrawList flash = list_of(with(single("draw = 'square'\nsize = 3")), blurred_view);
    Blur blur = Blur::create({.radius = 0, .fade_time = 1}).value();
    blur.update(flash, 5);
    EXPECT_EQ(blur.region(), (Region{32, 21, 3, 3}));
    const DrawList elsewhere = list_of(World(), {.center = {10.5F, -7}, .width = 100, .height = 100});
    blur.update(elsewhere, 5.1);
    EXPECT_EQ(blur.region(), (Region{39, 56, 3, 3}));
    blur.update(list_of(World(), {.center = {10.5F, -7}, .width = 100, .height = 100, .zoom = 3}), 5.05);
    EXPECT_EQ(blur.region(), (Region{17, 68, 9, 9}));
    blur.update(elsewhere, 4);
    EXPECT_EQ(blur.region(), Region{});
    EXPECT_TRUE(blur.update(DrawList()) && !blur.update(flash, NAN));
}

TEST(Blur, TakesItsLayersPlaceOverTheGamesPictureInEveryBlend) {
    const World world =
        with(effect_from("[[emitter]]\nbursts = [{ count = 1 }]\ncolor = '#00f'\nlayer = 1\noffset = { x = 1 }\n"
                         "[[emitter]]\nbursts = [{ count = 1 }]\ncolor = '#f80'\n"
                         "[[emitter]]\nbursts = [{ count = 1 }]\ncolor = '#0a0'\nlayer = -1\noffset = { x = -1 }"));
    constexpr Color game = {90, 100, 110};
    for (const auto& [blend, name] : blend_modes) {
        Blur blur = Blur::create({.blend = blend, .min_layer = 0, .max_layer = 0}).value();
        const DrawList list = list_of(world, blurred_view);
        blur.update(list);
        Canvas canvas = Canvas::create({.width = blurred_view.width, .height = blurred_view.height}).value();
        canvas.clear(game);
        canvas.draw(list, blur);
        const auto expected = [&, mode = blend](double share, Color under) {
            return plain_blend(mode, {share, share * 136 / 255, 0, share}, shares_of(under));
        };
        const Image image = canvas.to_image();
        EXPECT_LE(error_of(pixel_at(image, 0, 0), expected(0.25, game)), 1) << name;
        EXPECT_LE(error_of(pixel_at(image, -1, 0), expected(0.125, {0, 170, 0})), 1) << name;
        EXPECT_TRUE(pixel_at(image, 1, 0) == (Color{0, 0, 255}) && pixel_at(image, 2, 0) == game);
    }
}

TEST(Blur, HeatRunsThroughItsRampInTrueColourAndAll256Indices) {
    std::vector<Color> palette;
    std::vector<Swatch> entries;
    for (int i = 0; i < 256; ++i) {
        palette.push_back({static_cast<std::uint8_t>(i / 2 * 2), 9, 9}); // Pairs look alike.
        entries.emplace_back(i);
    }
    const DrawList list = list_of(with(single("draw = 'circle'\nsize = 20")), blurred_view);
    Blur plain = Blur::create({.radius = 9}).value();
    Blur stepped = Blur::create({.radius = 9, .colors = steps(entries)}, palette).value();
    Blur smooth = Blur::create({.radius = 9, .colors = gradient({Color{200, 0, 0}, Color{0, 0, 100}})}).value();
    Canvas canvas = Canvas::create({blurred_view.width, blurred_view.height, PixelFormat::indexed8, palette}).value();
    for (Blur* blur : {&plain, &stepped, &smooth}) {
        blur->update(list);
    }
    canvas.draw(stepped);
    std::set<int> heats;
    for (std::size_t i = 0; i < plain.picture().pixels.size(); ++i) {
        const auto [y, x] = std::div(static_cast<int>(i), blurred_view.width);
        const int heat = plain.picture().pixels[i].a;
        heats.insert(heat);
        ASSERT_EQ(canvas.row(y)[x], heat);
        const double share = heat / 255.0;
        ASSERT_LE(error_of(smooth.picture().pixels[i],
                           heat == 0 ? Rgba{} : Rgba{(1 - share) * 200 / 255, 0, share * 100 / 255, 1}),
                  0.51);
    }
    EXPECT_GT(heats.size(), 80U);
}

TEST(Blur, AnEffectsOwnFollowsItsInstancesLayer) {
    const Effect fire = load_builtin_effect("fire").value();
    for (const int layer : {0, 5}) {
        Blur blur = Blur::for_effect(fire, layer).value();
        blur.update(list_of(with(fire, {.layer = 5}), blurred_view));
        EXPECT_EQ(blur.region().width > 0, layer == 5);
    }
    EXPECT_FALSE(Blur::for_effect(single("")));
}

TEST(Blur, RefusesWhatItCannotDo) {
    for (const BlurDef& def : std::vector<BlurDef>{{.radius = -1},
                                                   {.radius = 33},
                                                   {.fade_time = NAN},
                                                   {.fade_time = 11},
                                                   {.drift = {INFINITY, 0}},
                                                   {.colors = Ramp{.keys = {}}},
                                                   {.colors = steps({3})},
                                                   {.colors = steps({param("a")})},
                                                   {.colors = Ramp{.keys = {{0.5}, {0.5}}}},
                                                   {.min_layer = 1, .max_layer = 0}}) {
        EXPECT_FALSE(Blur::create(def));
        EXPECT_FALSE(compile({.blur = def, .emitters = {{}}}));
    }
}

} // namespace
} // namespace motes::test
