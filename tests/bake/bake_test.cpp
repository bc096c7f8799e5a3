// The baker as a library. Its files are checked from outside, in render_test.py and sheets_test.py.
#include "support/support.hpp"

#include <motes/bake.hpp>

namespace motes::test {
namespace {

std::vector<Image> frames_of(const Animation& animation) {
    std::vector<Image> frames;
    const Diagnostics errors = animation.draw([&](const Image& frame) {
        frames.push_back(frame);
        return true;
    });
    EXPECT_EQ(to_string(errors), "");
    return frames;
}

std::size_t visible_in(const Image& image) {
    return static_cast<std::size_t>(
        std::count_if(image.pixels.begin(), image.pixels.end(), [](Color it) { return it.a > 0; }));
}

bool swallow(std::string_view /*bytes*/) {
    return true;
}

TEST(Bake, FramesAreWhatACanvasDrawsInAGame) {
    const std::span<const Color> pico8 = named_palette("pico8");
    for (const char* name : {"explosion", "boom", "fire", "hail"}) {
        for (const std::vector<Color>& palette : {std::vector<Color>(), std::vector(pico8.begin(), pico8.end())}) {
            const Effect effect = load_builtin_effect(name).value();
            const Color sky = {29, 43, 83};
            const std::vector<Image> timed = frames_of(
                bake(
                    effect,
                    {.size = {{70, 51}}, .time = 0, .fps = 20, .frame_count = 9, .background = sky, .palette = palette})
                    .value());

            World world;
            world.play(effect);
            Canvas canvas =
                Canvas::create({70, 51, palette.empty() ? PixelFormat::rgba8 : PixelFormat::indexed8, palette}).value();
            for (std::size_t tick = 0; tick < 27; ++tick, world.step()) {
                const DrawList list = list_of(world, {.width = 70, .height = 51});
                canvas.clear(sky);
                canvas.draw(list);
                EXPECT_TRUE(tick % 3 != 0 || canvas.to_image().pixels == timed[tick / 3].pixels) << name << tick;
            }
        }
    }
}

TEST(Bake, TheViewOfEveryBuiltInOneShotHoldsAllOfItAndNoMore) {
    for (const BuiltinEffect& builtin : builtin_effects()) {
        const Effect effect = load_builtin_effect(builtin.name).value();
        if (World world; world.timing(world.play(effect)).endless) {
            continue;
        }
        const Animation fitted = bake(effect, {.fps = 10}).value();
        const std::vector<Image> frames = frames_of(fitted);
        const std::vector<Image> roomy =
            frames_of(bake(effect, {.size = {{400, 400}}, .fps = 10, .frame_count = fitted.frame_count + 1}).value());
        std::array<int, 4> box = {200, 200, 200, 200};
        for (std::size_t n = 0; n < frames.size(); ++n) {
            EXPECT_EQ(visible_in(frames[n]), visible_in(roomy[n])) << builtin.name << n;
            for (int i = 0; i < 400 * 400; ++i) {
                if (roomy[n].pixels[static_cast<std::size_t>(i)].a > 0) {
                    box = {std::min(box[0], i % 400), std::min(box[1], i / 400), std::max(box[2], i % 400),
                           std::max(box[3], i / 400)};
                }
            }
        }
        EXPECT_EQ(visible_in(roomy.back()), 0U) << builtin.name;
        EXPECT_EQ(std::pair(fitted.width, fitted.height), std::pair(box[2] - box[0] + 3, box[3] - box[1] + 3))
            << builtin.name;
        EXPECT_EQ(point(fitted.anchor), Complex(201 - box[0], 201 - box[1])) << builtin.name;
    }
}

void expect_shown_ends(const Effect& effect, const BakeDef& def, std::string_view name) {
    const std::vector<Image> frames = frames_of(bake(effect, def).value());
    for (const Image* frame : {&frames.front(), &frames.back()}) {
        EXPECT_NE(frame->pixels, std::vector(frame->pixels.size(), def.background)) << name << " " << frames.size();
    }
    EXPECT_EQ(std::ssize(frames), def.frame_count.value_or(std::ssize(frames))) << name;
}

TEST(Bake, EveryBuiltInOneShotStartsAndEndsOnSomething) {
    for (const BuiltinEffect& builtin : builtin_effects()) {
        const Effect effect = load_builtin_effect(builtin.name).value();
        if (World world; !world.timing(world.play(effect)).endless) {
            expect_shown_ends(effect, {}, builtin.name);
            expect_shown_ends(effect, {.max_size = {{48, 48}}, .frame_count = 7}, builtin.name);
        }
    }
}

TEST(Bake, AOneShotStartsAndEndsOnSomethingWhateverHidesIt) {
    const std::string burst = "bursts = [{ count = 1 }]\ndraw = 'square'\nsize = 6\n";
    const std::string flash = burst + "life = 0.03\n";
    const std::vector<std::string> effects = {
        flash,
        burst + "delay = 2.31",
        burst + "alpha = { curve = [0, 0, 1, 0, 0] }",
        burst + "size_scale = { x = { curve = [0, 0, 1, 0, 0] } }",
        burst + "color = { gradient = ['#000', '#000', '#fff', '#000', '#000'] }\nblend = 'add'",
        burst + "offset = { x = -60 }\ndrift = { x = 120 }",
        burst + "[blur]\nradius = 2\nfade_time = 0.7",
        flash + "[[emitter]]\n" + flash + "delay = 0.71\noffset = { x = 9 }",
        flash + "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 3\ndraw = 'none'"};
    const std::vector<BakeDef> defs = {{},
                                       {.fps = 7},
                                       {.fps = 144},
                                       {.frame_count = 1},
                                       {.frame_count = 4},
                                       {.frame_count = 99},
                                       {.size = {{32, 32}}, .seek = true},
                                       {.max_size = {{24, 24}}},
                                       {.background = black},
                                       {.palette = {black, white}, .dither = false},
                                       {.partial_alpha = false}};
    for (const std::string& keys : effects) {
        for (std::size_t i = 0; i < defs.size(); ++i) {
            expect_shown_ends(emitter(keys), defs[i], keys + "\nwith options " + std::to_string(i));
        }
    }
}

TEST(Bake, ATimeOrALengthThatIsGivenIsKeptAndSoIsAGap) {
    const Effect effect = emitter("bursts = [{ count = 1, every = 0.4, times = 2 }]\nlife = 0.19\ndelay = 0.2");
    const auto pattern = [&](const BakeDef& def) {
        std::string text;
        for (const Image& frame : frames_of(bake(effect, def).value())) {
            text += visible_in(frame) > 0 ? '#' : '.';
        }
        return text;
    };
    EXPECT_EQ(pattern({.fps = 10}), "##..##");
    EXPECT_EQ(pattern({.time = 0.05, .fps = 10}), "..##..##");
    EXPECT_EQ(pattern({.seconds = 0.8, .fps = 10}), "##..##..");
    EXPECT_EQ(pattern({.fps = 10, .frame_count = 3}), "##.");
    EXPECT_EQ(pattern({.fps = 10, .max_seconds = 0.35}), "##");
}

TEST(Bake, BlankFramesAreExplainedOnce) {
    std::string heard;
    BakeDef def = {.world = {.log = [&](const Diagnostic& said) { heard += to_string(said); }}};
    const Result<Animation> measured = bake(single("life = 0.2\nalpha = 0"), def);
    EXPECT_TRUE(write_gif(measured.value(), swallow).empty() && heard.empty());
    ASSERT_EQ(measured.diagnostics().size(), 1U);
    EXPECT_NE(measured.diagnostics()[0].message.find("transparent"), std::string::npos);

    def.play.time_scale = 0;
    EXPECT_TRUE(write_gif(bake(emitter("rate = 9"), def).value(), swallow).empty());
    EXPECT_EQ(heard, "warning: every frame is blank: its time scale is 0, so nothing is born");
}

TEST(Bake, AnEndlessEffectStartsFullAndLeavesATrailIfItMoves) {
    const Effect effect = emitter("rate = 10\nlife = 4.95\nspeed = 20\ndirection = 90");
    for (const Vec2 move : {Vec2{}, Vec2{20, 0}}) {
        const Animation animation = bake(effect, {.move = move, .pan = move}).value();
        EXPECT_EQ(visible_in(frames_of(animation).front()), 49U);
        EXPECT_NEAR(animation.width, move.x * 5 + 3, 3);
        EXPECT_EQ(animation.frame_count, 90);
    }
    EXPECT_EQ(visible_in(frames_of(bake(effect, {.move = {90, 0}, .time = 60, .seconds = 0.1}).value()).front()), 49U);
}

TEST(Bake, OneThatReplacesItsOldestLoopsAsItIs) {
    const Result<Animation> loop =
        bake(emitter("rate = 30\nlife = 5\nspeed = 60\nmax_particles = 10\nwhen_full = 'replace'"),
             {.fps = 5, .loop = true});
    EXPECT_EQ(to_string(loop.diagnostics()), "");
    for (const Image& frame : frames_of(loop.value())) {
        EXPECT_LT(frame.width, 50);
        EXPECT_NEAR(static_cast<double>(visible_in(frame)), 10, 1);
    }
}

TEST(Bake, ALimitThatIsReachedBecomesAChanceInALoop) {
    const Result<Animation> loop = bake(
        emitter(
            "rate = 4000\nlife = [0.5, 1]\nmax_particles = 300\nshape = { type = 'box', width = 300, height = 300 }"),
        {.fps = 5, .loop = true});
    ASSERT_EQ(loop.diagnostics().size(), 1U) << to_string(loop.diagnostics());
    EXPECT_NE(loop.diagnostics()[0].message.find("max_particles"), std::string::npos);
    for (const Image& frame : frames_of(loop.value())) {
        EXPECT_NEAR(static_cast<double>(visible_in(frame)), 300, 50);
    }
}

TEST(Bake, ALoopThatDoesNotJoinSaysSo) {
    const std::string sparks = "rate = 9\nspeed = 9\n[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9999\n";
    const BakeDef def = {.size = {{64, 64}}, .seconds = 1, .loop = true};
    EXPECT_EQ(to_string(bake(emitter(sparks), def).diagnostics()), "");
    EXPECT_NE(to_string(bake(emitter(sparks + "speed = 3"), def).diagnostics()).find("2 pixels differ"),
              std::string::npos);
}

TEST(Bake, ItCanBeCancelledAtAnyPoint) {
    const Effect effect = emitter("rate = 30\nlife = 0.1\nspeed = 50");
    for (int allowed = 0;; allowed += 3) {
        int calls = 0;
        const Result<Animation> animation =
            bake(effect, {.seconds = 0.2, .loop = true, .progress = [&](int, int) { return ++calls <= allowed; }});
        const Diagnostics errors = animation ? write_gif(animation.value(), swallow) : animation.diagnostics();
        if (errors.empty()) {
            EXPECT_TRUE(calls <= allowed && allowed > 30);
            break;
        }
        EXPECT_EQ(errors[0].problem, Problem::cancelled);
        EXPECT_EQ(calls, allowed + 1);
    }
}

TEST(Bake, AFailedWriteIsAnErrorWhereverItFalls) {
    const Animation animation = bake(single("life = 0.1")).value();
    for (const auto write : {write_gif, write_apng}) {
        int writes = 0;
        ASSERT_TRUE(write(animation, [&](std::string_view) { return ++writes > 0; }).empty());
        for (int failing = 1; failing <= writes; ++failing) {
            int done = 0;
            const Diagnostics errors = write(animation, [&](std::string_view) { return ++done != failing; });
            ASSERT_EQ(errors.size(), 1U) << failing;
            EXPECT_EQ(errors[0].problem, Problem::cannot_write);
        }
    }
}

TEST(Bake, BadInputIsAnError) {
    EXPECT_FALSE(bake(Effect()));
    for (const BakeDef& def : std::vector<BakeDef>{{.world = {.tick_rate = 0}},
                                                   {.play = {.params = {{"nope", 1}}}},
                                                   {.camera = {NAN, 0}},
                                                   {.size = {{0, 1}}},
                                                   {.size = {{9000, 1}}, .scale = 2},
                                                   {.max_size = {{1, 1}}},
                                                   {.seconds = NAN},
                                                   {.seconds = 1e6},
                                                   {.max_seconds = 0},
                                                   {.seconds = 601, .loop = true},
                                                   {.seconds = 1, .fps = 1, .frame_count = 1},
                                                   {.move = {1, 0}, .loop = true},
                                                   {.palette = {{0, 0, 0, 0}}},
                                                   {.palette = std::vector<Color>(257)}}) {
        EXPECT_FALSE(bake(emitter("rate = 1"), def));
    }
    const Animation good = bake(single("life = 0.1")).value();
    std::vector<Animation> bad(6, good);
    bad[0].frame_count += 1;
    bad[1].frame_count -= 1;
    bad[2].width += 1;
    bad[3].draw = nullptr;
    bad[4].fps = NAN;
    bad[5].scale = INT32_MAX;
    for (const Animation& animation : bad) {
        EXPECT_FALSE(write_gif(animation, swallow).empty() || write_apng(animation, swallow).empty());
        EXPECT_FALSE(make_sheet({&animation, 1}) || make_sheet({&animation, 1}, {.layout = SheetLayout::atlas}));
    }
    EXPECT_FALSE(make_sheet({}) || make_sheet({&good, 1}, {.padding = -1}) ||
                 make_sheet({&good, 1}, {.cell = {{2, 2}}}));
    Animation lacking = good;
    lacking.palette = {red};
    EXPECT_FALSE(write_apng(lacking, swallow).empty() || write_png({1, 1, {white}}, swallow, lacking.palette).empty());
}

} // namespace
} // namespace motes::test
