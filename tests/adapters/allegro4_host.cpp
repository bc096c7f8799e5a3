// Pixels are written and read only through Allegro's own functions.
#include "fixture.hpp"

#include <motes/allegro4.hpp>

#include <allegro.h>

#include <cerrno>

namespace motes::test {
namespace {

using Bitmap = std::unique_ptr<BITMAP, void (*)(BITMAP*)>;

Bitmap owned(BITMAP* bitmap) {
    return {bitmap, destroy_bitmap};
}

// As Allegro's 6 bits a channel come back.
std::vector<Color> palette_of_the_game() {
    std::vector<Color> palette(named_palette("pico8").begin(), named_palette("pico8").end());
    for (int i = 0; palette.size() < PAL_SIZE; ++i) {
        palette.push_back({static_cast<std::uint8_t>(i % 6 * 51), static_cast<std::uint8_t>(i / 6 % 8 * 36),
                           static_cast<std::uint8_t>(i / 48 * 63)});
    }
    for (Color& color : palette) {
        for (std::uint8_t* const channel : {&color.r, &color.g, &color.b}) {
            *channel = static_cast<std::uint8_t>(_rgb_scale_6[*channel / 4]);
        }
    }
    return palette;
}

// A graphics driver picks the order of the channels when it starts.
void start_allegro(bool is_red_high) {
    install_allegro(SYSTEM_NONE, &errno, nullptr);
    _rgb_r_shift_16 = is_red_high ? 11 : 0;
    _rgb_b_shift_16 = 11 - _rgb_r_shift_16;
    _rgb_r_shift_32 = is_red_high ? 16 : 0;
    _rgb_b_shift_32 = 16 - _rgb_r_shift_32;
    PALETTE entries;
    for (std::size_t i = 0; const Color color : palette_of_the_game()) {
        entries[i++] = {static_cast<unsigned char>(color.r / 4), static_cast<unsigned char>(color.g / 4),
                        static_cast<unsigned char>(color.b / 4), 0};
    }
    select_palette(entries);
}

// Its target is part of a larger bitmap.
class Allegro4Host : public Host {
public:
    Allegro4Host(int depth, bool is_red_high) : depth_(depth) {
        start_allegro(is_red_high);
        whole_ = owned(create_bitmap_ex(depth, target_width + 7, target_height + 5));
        target_ = owned(create_sub_bitmap(whole_.get(), 3, 2, target_width, target_height));
    }

    BITMAP* target() const { return target_.get(); }

    CanvasDef like_target() const override {
        const PixelFormat format = depth_ == 8    ? PixelFormat::indexed8
                                   : depth_ == 16 ? PixelFormat::rgb565
                                                  : PixelFormat::rgba8;
        return {target_width, target_height, format, palette_};
    }

    void clear(Color color) override {
        Canvas blank = Canvas::create(like_target()).value();
        blank.clear(color);
        clear_to_color(target(),
                       depth_ == 8 ? *blank.row(0) : makeacol_depth(depth_, color.r, color.g, color.b, color.a));
    }

    Diagnostics draw(const DrawList& list) override { return adapter_.draw(target(), list); }
    Diagnostics draw_slice(const DrawList& list, const Slice& slice) override {
        return adapter_.draw_slice(target(), list, slice);
    }

    Image read() override {
        Image image = {target_width, target_height};
        for (int y = 0; y < target_height; ++y) {
            for (int x = 0; x < target_width; ++x) {
                const int pixel =
                    depth_ == 32 ? static_cast<int>(_getpixel32(target(), x, y)) : getpixel(target(), x, y);
                image.pixels.push_back({static_cast<std::uint8_t>(getr_depth(depth_, pixel)),
                                        static_cast<std::uint8_t>(getg_depth(depth_, pixel)),
                                        static_cast<std::uint8_t>(getb_depth(depth_, pixel)),
                                        static_cast<std::uint8_t>(depth_ == 32 ? geta32(pixel) : 255)});
            }
        }
        return image;
    }

private:
    int depth_;
    std::vector<Color> palette_ = palette_of_the_game();
    Bitmap whole_ = owned(nullptr);
    Bitmap target_ = owned(nullptr);
    Allegro4Renderer adapter_;
};

DrawList square_of(const std::string& color) {
    return list_of(with(single("draw = 'square'\nsize = 200\ncolor = " + color, "palette = 'pico8'")),
                   whole_pixel_views[0]);
}

TEST(Allegro4, AtEveryDepthAColourIsAllegrosOwnAndOnlyTheClipIsDrawnOn) {
    for (const int depth : {8, 15, 16, 24, 32}) {
        Allegro4Host host(depth, true);
        const int behind = makecol_depth(depth, 41, 173, 255);
        clear_to_color(host.target(), behind);
        set_clip_rect(host.target(), 10, 20, 29, 24);
        EXPECT_TRUE(host.draw(square_of("9")).empty());
        int drawn = 0;
        int untouched = 0;
        for (int i = 0; i < target_width * target_height; ++i) {
            const int pixel = getpixel(host.target(), i % target_width, i / target_width);
            drawn += (pixel & 0xFFFFFF) == makecol_depth(depth, 255, 163, 0) ? 1 : 0;
            untouched += pixel == behind ? 1 : 0;
        }
        EXPECT_EQ(drawn, 100) << depth;
        EXPECT_EQ(untouched, target_width * target_height - 100) << depth;
    }
}

TEST(Allegro4, ItFollowsTheCurrentPaletteUnlessItIsGivenOne) {
    Allegro4Host host(8, true);
    Allegro4Renderer given({.palette = {named_palette("pico8").begin(), named_palette("pico8").end()}});
    host.draw(square_of("9"));
    EXPECT_EQ(getpixel(host.target(), 0, 0), 9);
    PALETTE faded = {};
    faded[200] = {63, 40, 0, 0};
    select_palette(faded);
    host.draw(square_of("9"));
    EXPECT_EQ(getpixel(host.target(), 0, 0), 200);
    given.draw(host.target(), square_of("9"));
    EXPECT_EQ(getpixel(host.target(), 0, 0), 9);
}

TEST(Allegro4, OneAdapterServesBitmapsThatComeAndGo) {
    start_allegro(true);
    Allegro4Renderer adapter;
    const DrawList list = square_of("'#ff0000'");
    for (int round = 0; round < 30; ++round) {
        const int depth = 16 + round % 2 * 16;
        const Bitmap bitmap = owned(create_bitmap_ex(depth, 1 + round % 7, 1 + round % 3));
        clear_bitmap(bitmap.get());
        adapter.draw(bitmap.get(), list);
        EXPECT_EQ(getr_depth(depth, getpixel(bitmap.get(), bitmap->w - 1, bitmap->h - 1)), 255);
    }
    EXPECT_FALSE(adapter.draw(nullptr, list).empty());
}

TEST(Allegro4, ABlurIsDrawnAndATextureIsRefused) {
    Allegro4Host host(32, true);
    const Effect fire = load_builtin_effect("fire").value();
    World world = with(fire);
    run(world, 60);
    const DrawList list = list_of(world, whole_pixel_views[0]);
    Blur blur = Blur::for_effect(fire).value();
    blur.update(list);
    Canvas canvas = Canvas::create(host.like_target()).value();
    canvas.draw(list, blur);
    host.clear(nothing);
    Allegro4Renderer().draw(host.target(), list, blur);
    EXPECT_TRUE(host.read().pixels == as_stored(canvas) && lit(canvas.to_image()).size() > 100);

    const Effect textured = single("draw = 'sprite'\nsprite = 's'", "", {.textures = {{"s", {1, 8, 8}}}});
    EXPECT_NE(to_string(host.draw(list_of(with(textured), whole_pixel_views[0]))).find("image"), std::string::npos);
}

TEST(Allegro4, EachErrorIsPrintedOnce) {
    const Allegro4Host host(32, true);
    Allegro4Renderer adapter;
    const Effect textured = single("draw = 'sprite'\nsprite = 's'", "", {.textures = {{"s", {1, 8, 8}}}});
    const DrawList list = list_of(with(textured), whole_pixel_views[0]);
    testing::internal::CaptureStderr();
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_EQ(adapter.draw(host.target(), list).size() + adapter.draw(nullptr, list).size(), 2U);
    }
    const std::string printed = testing::internal::GetCapturedStderr();
    EXPECT_EQ(std::count(printed.begin(), printed.end(), '\n'), 2) << printed;
}

TEST(Allegro4, ABitmapBecomesAnImageWithItsMaskColourClear) {
    start_allegro(true);
    for (const int depth : {8, 15, 16, 24, 32}) {
        const Bitmap bitmap = owned(create_bitmap_ex(depth, 2, 1));
        clear_to_color(bitmap.get(), bitmap_mask_color(bitmap.get()));
        putpixel(bitmap.get(), 1, 0, makecol_depth(depth, 255, 0, 0));
        const Image image = allegro4_image(bitmap.get());
        EXPECT_EQ(image.pixels, (std::vector<Color>{nothing, {255, 0, 0}})) << depth;
        putpixel(bitmap.get(), 1, 0, makeacol_depth(depth, 255, 0, 0, 77));
        EXPECT_EQ(allegro4_image(bitmap.get(), true).pixels[1].a, depth == 32 ? 77 : 255);
    }
}

HostKind at(int depth, bool is_red_high) {
    return {"allegro4_" + std::to_string(depth) + (is_red_high ? "_rgb" : "_bgr"),
            [=] { return std::make_unique<Allegro4Host>(depth, is_red_high); }, false};
}

INSTANTIATE_TEST_SUITE_P(Allegro4, Adapter,
                         testing::Values(at(8, true), at(16, true), at(16, false), at(32, true), at(32, false)),
                         name_of_host);

} // namespace
} // namespace motes::test
