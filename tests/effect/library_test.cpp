// What every built-in effect promises.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

constexpr View about_origin = {.width = 256, .height = 256};
constexpr Color clear = {0, 0, 0, 0};

// Sixths of a second fall on a tick at 30, 60 and 144 Hz alike.
std::vector<Image> capture(const Effect& effect, int tick_rate = 60, const PlayOptions& options = {},
                           const std::vector<int>& waits_in_30ths = {5, 5, 5, 15}) {
    World world({.tick_rate = static_cast<double>(tick_rate)});
    world.play(effect, options);
    std::vector<Image> frames;
    for (const int wait : waits_in_30ths) {
        run(world, wait * tick_rate / 30);
        frames.push_back(picture(world, about_origin, clear));
    }
    return frames;
}

int count_pixels(const std::vector<Image>& frames, const std::function<bool(Color)>& that) {
    std::ptrdiff_t count = 0;
    for (const Image& frame : frames) {
        count += std::count_if(frame.pixels.begin(), frame.pixels.end(), that);
    }
    return static_cast<int>(count);
}

// The share of the paint that is in another place, seen in cells of 32 px.
double unlikeness(const std::vector<Image>& some, const std::vector<Image>& others) {
    std::map<std::array<std::size_t, 3>, int> excess;
    double paint = 0;
    for (std::size_t frame = 0; frame < some.size(); ++frame) {
        for (std::size_t i = 0; i < some[frame].pixels.size(); ++i) {
            const auto amount = [](Color it) { return it.r + it.g + it.b + it.a; };
            const int one = amount(some[frame].pixels[i]);
            const int other = amount(others[frame].pixels[i]);
            paint += one + other;
            if (one != other) {
                excess[{frame, i / 256 / 32, i % 256 / 32}] += one - other;
            }
        }
    }
    double moved = 0;
    for (const auto& [cell, amount] : excess) {
        moved += std::abs(amount);
    }
    return moved / paint;
}

TEST(Library, HalfIsPixelArtWithNoPixelPartlyCovered) {
    std::size_t pixel_art = 0;
    for (const BuiltinEffect& builtin : builtin_effects()) {
        const Effect effect = load_builtin_effect(builtin.name).value();
        const std::vector<Image> frames = capture(effect);
        const bool is_hard = count_pixels(frames, [](Color it) { return it.a % 255 != 0; }) == 0;
        pixel_art += is_hard ? 1 : 0;
        const std::vector<Color>& palette = effect.def().palette;
        const auto strays = [&](Color it) {
            return it != clear && std::count(palette.begin(), palette.end(), it) == 0;
        };
        EXPECT_TRUE(palette.empty() || count_pixels(frames, strays) == 0) << builtin.name;
    }
    EXPECT_GE(builtin_effects().size(), 36U);
    EXPECT_EQ(2 * pixel_art, builtin_effects().size());
}

class EachBuiltin : public testing::TestWithParam<std::string> {
protected:
    Effect effect = load_builtin_effect(GetParam()).value();
};

TEST_P(EachBuiltin, IsDescribedCommentedAndShort) {
    const std::string_view text = find_builtin_effect(GetParam()).value().text;
    EXPECT_EQ(to_string(load_builtin_effect(GetParam()).diagnostics()), "");
    EXPECT_TRUE(effect.def().description.size() > 10 && effect.def().description.size() <= 80);
    EXPECT_NE(text.find("# "), std::string::npos);
    EXPECT_LE(std::count(text.begin(), text.end(), '\n'), 125);
}

TEST_P(EachBuiltin, ShowsAboutItsOriginWithinASecondOnDarkAndOnLight) {
    const std::vector<Image> frames = capture(effect);
    for (const int background : {20, 228}) {
        const auto stands_out = [&](Color it) {
            const auto change = [&](int channel) { return std::abs(channel - background * it.a / 255); };
            return std::max({change(it.r), change(it.g), change(it.b)}) > 24;
        };
        // Its grey is fixed, and is meant for a dark sky.
        EXPECT_EQ(count_pixels(frames, stands_out) > 40, GetParam() != "rain" || background == 20) << background;
    }
}

TEST_P(EachBuiltin, HasTwoOrThreeParametersThatEachChangeThePicture) {
    const std::vector<Param>& params = effect.def().params;
    EXPECT_TRUE(params.size() == 2 || params.size() == 3);
    const std::vector waits = {1, 4, 5, 5, 15}; // A flash can be over in a tenth of a second.
    const std::vector<Image> usual = capture(effect, 60, {}, waits);
    for (const Param& param : params) {
        const auto* const number = std::get_if<double>(&param.value);
        const ParamValue other = number != nullptr ? ParamValue(*number * 0.5 + 9) : Color{90, 20, 160};
        EXPECT_GT(unlikeness(capture(effect, 60, {.params = {{param.name, other}}}, waits), usual), 0.001)
            << param.name;
    }
}

TEST_P(EachBuiltin, LooksTheSameAt30And60And144Ticks) {
    // A random walk spreads as far at any rate, but by another path.
    EffectDef def = effect.def();
    for (EmitterDef& emitter : def.emitters) {
        emitter.jitter = 0;
    }
    const Effect steady = compile(def).value();
    const std::vector<Image> usual = capture(steady);
    for (const int tick_rate : {30, 144}) {
        EXPECT_LT(unlikeness(capture(steady, tick_rate), usual), 0.025) << tick_rate;
    }
}

std::vector<std::string> builtin_names() {
    std::vector<std::string> names;
    for (const BuiltinEffect& builtin : builtin_effects()) {
        names.emplace_back(builtin.name);
    }
    return names;
}

INSTANTIATE_TEST_SUITE_P(Library, EachBuiltin, testing::ValuesIn(builtin_names()),
                         [](const auto& test) { return test.param; });

} // namespace
} // namespace motes::test
