// The Canvas's quick ways with small marks, and its bands, against its general way of drawing one mark.
#include "raster/canvas/painter.hpp"
#include "raster/plain_colors.hpp"

namespace motes::test {
namespace {

constexpr int canvas_width = 93;
constexpr int canvas_height = 71;
constexpr detail::Cells canvas_clip = {3, 2, canvas_width - 5, canvas_height - 4};

const std::string sprites = "[[sprite]]\nname = 'odd'\npixels = ['#1.23', '45678', '.9ab#']\npalette = 'pico8'\n"
                            "[[sprite]]\nname = 'two'\npixels = ['12|#.', '34|56']\npalette = 'pico8'\n";

const std::vector<std::string> stamped_looks = {
    "",
    "draw = 'circle'\nsize = [0, 40]",
    "draw = 'streak'\nspeed = [0, 3000]\nsize = { pick = [0, 0.3, 1, 1, 1, 1.4, 1.5] }",
    "draw = 'streak'\nspeed = [9000, 30000]",
    "draw = 'streak'\nspeed = { pick = [120, 240, 360, 600] }\ndirection = { pick = [27, 63, 117, 153, 207, 333] }",
    "draw = 'square'\nsize = { pick = [1, 2, 2.5, 7, 16, 33] }\nheight = { pick = [1, 4, 5.25] }",
    "draw = 'square'\nsize = [2, 9]\nrotation = { pick = [0, 0, 90, 33] }",
    "draw = 'sprite'\nsprite = 'odd'\nsize = { pick = [5, 5, 10] }\nsize_scale.x = { pick = [1, 1, -1] }",
    "draw = 'sprite'\nsprite = 'two'\nsize = 2\nflipbook = { start = [0, 1] }",
    "draw = 'sprite'\nsprite = 'wide'\nsize = 32",
};

std::vector<std::uint8_t> speckled(std::size_t bytes) {
    std::vector<std::uint8_t> pixels(bytes);
    for (std::size_t i = 0; i < bytes; ++i) {
        pixels[i] = static_cast<std::uint8_t>(i * 37 % 16 * (i % 4 == 3 ? 1 : 0) + i * 7 % 13);
    }
    return pixels;
}

void compare(const DrawList& list, PixelFormat format, const std::string& keys) {
    const std::span<const Color> pico8 = named_palette("pico8");
    const std::ptrdiff_t pitch = (format == PixelFormat::rgba8 ? 4 : 1) * canvas_width + 1; // Rows are not aligned.
    std::vector<std::uint8_t> found = speckled(static_cast<std::size_t>(pitch * canvas_height));
    std::vector<std::uint8_t> expected = found;
    const std::ptrdiff_t top_row = pitch * (canvas_height - 1);

    Canvas canvas = Canvas::create({canvas_width,
                                    canvas_height,
                                    format,
                                    {pico8.begin(), pico8.end()},
                                    found.data() + top_row,
                                    -pitch,
                                    false,
                                    thread_pool(2)})
                        .value();
    canvas.set_clip({canvas_clip.left, canvas_clip.top, canvas_clip.right - canvas_clip.left,
                     canvas_clip.bottom - canvas_clip.top});
    canvas.draw(list);

    const detail::PaletteMatcher palette({pico8.begin(), pico8.end()});
    detail::Surface surface = {canvas_width,
                               canvas_height,
                               format,
                               false,
                               expected.data() + top_row,
                               -pitch,
                               canvas_clip,
                               detail::Target::baseline,
                               &palette};
    const Batch& batch = list.batches()[0];
    detail::Painter painter(surface, batch, list.origin(), list.zoom());
    for (std::size_t i = 0; i < batch.size(); ++i) {
        painter.draw_mark(i);
    }
    ASSERT_TRUE(expected != speckled(expected.size())) << keys;
    ASSERT_TRUE(found == expected) << keys << "\n"
                                   << detail::DrawListAccess::simd(list)
                                   << (format == PixelFormat::rgba8 ? "" : ", indexed");
}

TEST(Stamps, GiveThePaintersPixelsInEveryBlendFormatAndInstructionSet) {
    Image wide = {32, 3};
    for (int i = 0; i < 96; ++i) {
        wide.pixels.push_back({static_cast<std::uint8_t>(i), 200, static_cast<std::uint8_t>(255 - 2 * i),
                               static_cast<std::uint8_t>(5 * i)});
    }
    for (const std::string& look : stamped_looks) {
        for (const auto& [blend, blend_name] : blend_modes) {
            std::string keys = "bursts = [{ count = 700 }]\nshape = { type = 'box', width = 130, height = 110 }\n"
                               "color = { between = ['#101010', '#ffffff'], per_channel = true }\n"
                               "alpha = { pick = [0.03, 0.6, 1] }\nblend = ";
            keys.append(blend_name).append("\n").append(look);
            const Effect effect = emitter(keys, sprites, {.images = {{"wide", wide}}});
            for (const std::string_view simd : simd_names()) {
                World world({.simd = std::string(simd)});
                world.play(effect);
                world.step();
                const DrawList list = list_of(world, {.width = canvas_width, .height = canvas_height});
                compare(list, PixelFormat::rgba8, keys);
                if (blend == Blend::normal) {
                    compare(list, PixelFormat::indexed8, keys);
                }
            }
        }
    }
}

} // namespace
} // namespace motes::test
