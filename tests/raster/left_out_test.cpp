// What a Canvas and a Blur say of the things that they cannot draw, and that they keep no effect alive.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

constexpr View small_view = {.width = 32, .height = 32};

DrawList list_with(const Texture& texture) {
    return list_of(with(single("draw = 'sprite'\nsprite = 's'", "", {.textures = {{"s", texture}}})), small_view);
}

class LeftOut : public testing::Test {
protected:
    LeftOut() { blur.set_log(log); }

    Diagnostics heard;
    std::function<void(const Diagnostic&)> log = [this](const Diagnostic& said) { heard.push_back(said); };
    Canvas canvas = Canvas::create({.width = 32, .height = 32, .log = log}).value();
    Blur blur = Blur::create({}).value();
};

TEST_F(LeftOut, ACanvasTellsOfEachTextureOnceEvenIfItsEffectIsLoadedAgain) {
    for (int frame = 0; frame < 3; ++frame) {
        canvas.draw(list_with({7, 8, 4}));
    }
    ASSERT_EQ(heard.size(), 1U);
    EXPECT_TRUE(heard[0].problem == Problem::unsupported && heard[0].severity == Severity::warning);
    EXPECT_NE(heard[0].message.find("8x4, handle 7"), std::string::npos);
    EXPECT_NE(heard[0].message.find("as an image"), std::string::npos);
    canvas.draw(list_with({8, 8, 4}));
    EXPECT_EQ(heard.size(), 2U);
}

TEST_F(LeftOut, ABlurTellsOnceAndTheCanvasThatShowsItAddsNothing) {
    const DrawList list = list_with({7, 8, 4});
    blur.update(list);
    EXPECT_EQ(heard.size(), 1U);
    blur.clear();
    blur.update(list);
    canvas.draw(list, blur);
    EXPECT_EQ(heard.size(), 1U);
}

TEST_F(LeftOut, ATextureThatAnAdapterCouldReadIsToldOfOnlyIfThePictureIsShownWithoutIt) {
    blur.update(list_with({.handle = 7, .width = 8, .height = 4, .is_read_back = true}));
    EXPECT_EQ(heard.size(), 0U);
    canvas.draw(blur);
    EXPECT_EQ(heard.size(), 1U);
    blur.update(list_with({.handle = 8, .width = 8, .height = 4, .is_read_back = true}));
    EXPECT_EQ(blur.picture().width, small_view.width);
    EXPECT_EQ(heard.size(), 2U);
}

TEST_F(LeftOut, ASpriteThatAlsoHasAnImageIsDrawnInSilenceAndNotKept) {
    std::weak_ptr<const Sprite> sprite;
    {
        const Resources both = {.images = {{"s", {2, 2, std::vector(4, red)}}}, .textures = {{"s", {7, 2, 2}}}};
        const DrawList list = list_of(with(single("draw = 'sprite'\nsprite = 's'", "", both)), small_view);
        sprite = list.batches()[0].sprite;
        blur.update(list);
        canvas.draw(list);
    }
    EXPECT_TRUE(heard.empty() && blur.region().width > 0 && sprite.expired());
}

TEST_F(LeftOut, ABlurTellsOnceOfEachReasonWhyItFailed) {
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_FALSE(blur.update(list_of(World(), {.width = 20000, .height = 2})));
        EXPECT_FALSE(blur.update(list_of(World(), small_view), NAN));
    }
    ASSERT_EQ(heard.size(), 2U);
    EXPECT_TRUE(heard[0].problem == Problem::too_large && heard[1].problem == Problem::out_of_range);
}

TEST_F(LeftOut, ByDefaultItIsPrintedAndAnEmptyLogIsSilent) {
    const DrawList list = list_with({7, 8, 4});
    testing::internal::CaptureStderr();
    Canvas::create({.width = 8, .height = 8}).value().draw(list);
    Blur::create({}).value().update(list);
    Canvas::create({.width = 8, .height = 8, .log = {}}).value().draw(list);
    blur.set_log({});
    blur.update(list);
    const std::string printed = testing::internal::GetCapturedStderr();
    EXPECT_EQ(std::count(printed.begin(), printed.end(), '\n'), 2) << printed;
}

} // namespace
} // namespace motes::test
