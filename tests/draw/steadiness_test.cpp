// What is drawn small must not flicker as it moves, and what is drawn large must stay smooth.
#include "support/support.hpp"

namespace motes::test {
namespace {

double red_in(const Image& image) {
    double sum = 0;
    for (const Color pixel : image.pixels) {
        sum += pixel.r;
    }
    return sum;
}

// The least and the most light that it gives as it drifts.
std::pair<double, double> light_while_drifting(const Effect& effect, float zoom = 1) {
    World world = with(effect);
    std::vector<double> lights;
    for (int frame = 0; frame < 60; ++frame) {
        world.step();
        lights.push_back(red_in(picture(world, {.width = 96, .height = 96, .zoom = zoom})));
    }
    const auto [least, most] = std::minmax_element(lights.begin(), lights.end());
    return {*least, *most};
}

const std::string drifting = "speed = 5\ndirection = 25\ndraw = 'sprite'\nblend = 'add'\n";

TEST(Steadiness, ASoftShapeGivesTheLightOfItsAreaAtEverySize) {
    for (const std::string shape : {"glow", "spark", "ring", "disc", "needle", "swirl"}) {
        const std::string keys = std::string(drifting).append("sprite = '").append(shape).append("'\nsize = ");
        const double at_own_size = light_while_drifting(single(keys + "64")).second;
        for (const double size : {2.0, 2.7, 3.0, 4.0, 5.5, 5.7, 8.0, 11.0, 11.5, 16.0, 23.0, 40.0, 46.0}) {
            SCOPED_TRACE(testing::Message() << shape << " at " << size);
            const auto [least, most] = light_while_drifting(single(keys + std::to_string(size)));
            const double wanted = at_own_size * size * size / (64 * 64);
            EXPECT_LT(most, 1.25 * least);
            EXPECT_NEAR((least + most) / 2, wanted, 0.1 * wanted + 4);
        }
    }
}

TEST(Steadiness, SoDoesOneThatIsStretchedTurnedOrZoomedOut) {
    for (const auto& [keys, zoom] : {std::pair("size = 60\nheight = 2.5\nrotation = 3", 1.0F), {"size = 40", 0.1F}}) {
        const auto [least, most] = light_while_drifting(single(drifting + "sprite = 'spark'\n" + keys), zoom);
        EXPECT_TRUE(least > 20 && most < 1.25 * least) << keys << ": " << least << " to " << most;
    }
    EXPECT_GT(light_while_drifting(single(drifting + "sprite = 'glow'\nsize = 1")).first, 0);
}

TEST(Steadiness, SoDoesAnImageOfTheGamesWithFineDetail) {
    for (const auto& [width, height] : {std::pair(50, 30), {600, 360}}) {
        Image stripes = {width, height};
        for (int i = 0; i < width * height; ++i) {
            stripes.pixels.push_back(i % 5 == 0 ? white : black);
        }
        const Effect effect =
            single(drifting + "sprite = 's'\nfilter = 'linear'\nsize = 10", "", {.images = {{"s", stripes}}});
        const auto [least, most] = light_while_drifting(effect);
        EXPECT_NEAR(least, 10 * 6 * 255 / 5.0, 250) << width;
        EXPECT_NEAR(most, 10 * 6 * 255 / 5.0, 250) << width;
    }
}

// Every fifth row is white.
Resources ruled(bool is_a_texture) {
    Image rows = {40, 60};
    for (int i = 0; i < 40 * 60; ++i) {
        rows.pixels.push_back(i / 40 % 5 == 0 ? white : black);
    }
    Resources resources = {.images = {{"s", rows}}};
    if (is_a_texture) {
        resources.textures["s"] = {7, 40, 60};
    }
    return resources;
}

TEST(Steadiness, ATextureOfTheGamesGivesWayToItsImageOnlyWhileItIsSmall) {
    const Effect effect = single(drifting + "sprite = 's'\nfilter = 'linear'\nsize = 8", "", ruled(true));
    const auto [least, most] = light_while_drifting(effect);
    EXPECT_NEAR(least, 8 * 12 * 255 / 5.0, 250);
    EXPECT_NEAR(most, 8 * 12 * 255 / 5.0, 250);
    const World world = with(effect);
    DrawList list;
    for (const float zoom : {1.0F, 5.0F}) {
        world.draw({.width = 96, .height = 96, .zoom = zoom}, list);
        EXPECT_EQ(list.batches()[0].sprite->texture.has_value(), zoom == 5);
    }
}

TEST(Steadiness, AThinRibbonGivesTheLightOfItsArea) {
    const std::string ribbon = "bursts = [{ count = 5, even = true }]\nlife = 9\ndraw = 'ribbon'\nblend = 'add'\n"
                               "speed = 2\ndirection = 90\nshape = { type = 'line', from.x = -20, to.x = 20 }\n";
    for (const bool is_a_texture : {false, true}) {
        for (const double size : {0.5, 2.0, 3.0, 7.0, 12.0}) {
            const std::string keys = ribbon + "sprite = 's'\nfilter = 'linear'\nsize = " + std::to_string(size);
            const auto [least, most] = light_while_drifting(emitter(keys, "", ruled(is_a_texture)));
            const double wanted = 40 * size * 255 / 5;
            EXPECT_NEAR(least, wanted, 0.12 * wanted) << size;
            EXPECT_NEAR(most, wanted, 0.12 * wanted) << size;
        }
    }
    const double wide = light_while_drifting(emitter(ribbon + "sprite = 'spark'\nsize = 64")).second;
    const auto [least, most] = light_while_drifting(emitter(ribbon + "sprite = 'spark'\nsize = 2"));
    EXPECT_NEAR(least, wide / 32, wide / 250);
    EXPECT_NEAR(most, wide / 32, wide / 250);
}

TEST(Steadiness, RibbonsOfOneBatchEachHaveTheirOwnFrameInAMesh) {
    const Effect effect = emitter("bursts = [{ count = 2, even = true }]\nlife = 9\ndraw = 'ribbon'\nsize = 64\n"
                                  "shape = { type = 'line', to.x = 20 }\nsprite = 'glow'");
    World world = with(effect);
    world.play(effect, {.scale = 0.1F});
    world.step();
    DrawList list;
    world.draw({.width = 96, .height = 96}, list);
    ASSERT_EQ(list.batches().size(), 1U);
    const Batch& batch = list.batches()[0];
    EXPECT_NE(batch[0].frame, batch[2].frame);
    Mesh mesh;
    ASSERT_TRUE(mesh.build(list, list.batches()));
    for (const std::size_t ribbon : {0U, 1U}) {
        EXPECT_NEAR(mesh.vertices()[4 * ribbon].v * static_cast<float>(batch.sprite->image.height),
                    batch.sprite->frames[batch[2 * ribbon].frame].y, 0.01);
    }
}

TEST(Steadiness, ARingIsAsRoundAt500PixelsAsItsFormula) {
    const Image image =
        picture(with(single("draw = 'sprite'\nsprite = 'ring'\nsize = 500")), {.width = 512, .height = 512});
    double worst = 0;
    for (int y = 0; y < 512; ++y) {
        for (int x = 0; x < 512; ++x) {
            const double outside = std::hypot(x - 255.5, y - 255.5) / (250 * 63.0 / 64) - 0.84;
            const double widths = outside / (outside > 0 ? 0.05 : 0.09);
            worst =
                outside < 0.09
                    ? std::max(worst, std::abs(pixel_at(image, x - 256, y - 256).r - 255 * std::exp2(-widths * widths)))
                    : worst;
        }
    }
    EXPECT_LT(worst, 3);
}

TEST(Steadiness, NothingOnTheGridBlinksWhenTheViewIsZoomedOut) {
    for (const std::string look :
         {"", "draw = 'circle'\nsize = 2", "draw = 'square'\nsize = 1", "draw = 'streak'\nstreak = 0.01"}) {
        for (const float zoom : {0.9F, 0.5F, 0.25F, 0.01F}) {
            World world = with(single("speed = 20\ndirection = 30\n" + look));
            for (int frame = 0; frame < 40; ++frame) {
                world.step();
                const Pixels seen = lit(picture(world, {.width = 64, .height = 64, .zoom = zoom}));
                const Vec2 at = world.particles()[0].position;
                ASSERT_TRUE(!seen.empty() && seen.size() <= 4) << look << " at " << zoom;
                EXPECT_NEAR(seen.begin()->first, at.x * zoom, 2.5);
            }
        }
    }
}

TEST(Steadiness, AFaintCircleIsBlendedOnceWhenTheViewIsZoomedOut) {
    const Image image =
        picture(with(single("draw = 'circle'\nsize = 40\nalpha = 0.4")), {.width = 64, .height = 64, .zoom = 0.25F});
    EXPECT_NEAR(static_cast<double>(lit(image).size()), 25 * std::numbers::pi, 8);
    EXPECT_EQ(red_in(image), 102.0 * static_cast<double>(lit(image).size()));
}

} // namespace
} // namespace motes::test
