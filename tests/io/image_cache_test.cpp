// Loads that share their options, and so the images that they decode.
#include "io/image_cache.hpp"
#include "support/support.hpp"

#include <motes/bake.hpp>

#include <thread>

namespace motes::test {
namespace {

std::string png_of(Color color) {
    std::string bytes;
    const auto append = [&](std::string_view more) {
        bytes += more;
        return true;
    };
    EXPECT_TRUE(write_png({1, 1, {color}}, append).empty());
    return bytes;
}

Color color_of_dot(const LoadOptions& options, const std::string& path) {
    const std::string text = "[[emitter]]\nbursts = [{ count = 1 }]\ndraw = 'sprite'\nsprite = 'dot.png'";
    return list_of(with(load_effect_text(text, path, options).value()), {.width = 8, .height = 8})
        .batches()[0]
        .sprite->image.pixels[0];
}

TEST(ImageCache, EachLoadSeesItsOwnFileAsItIsNow) {
    std::map<std::string, std::string> files = {{"a/dot.png", png_of(red)}, {"b/dot.png", png_of(white)}};
    LoadOptions options = {.reader = [&](const std::string& path) -> Result<std::string> { return files.at(path); }};
    for (int round = 0; round < 3; ++round) {
        EXPECT_EQ(color_of_dot(options, "a/e.toml"), red);
        EXPECT_EQ(color_of_dot(options, "b/e.toml"), white);
    }
    files["a/dot.png"] = png_of(black);
    std::thread other([&] { EXPECT_EQ(color_of_dot(options, "a/e.toml"), black); });
    EXPECT_EQ(color_of_dot(options, "a/e.toml"), black);
    other.join();
    options.image_cache = nullptr;
    EXPECT_EQ(color_of_dot(options, "b/e.toml"), white);
}

TEST(ImageCache, ItKeepsWhatIsSharedAndLetsGoOfWhatIsNot) {
    detail::ImageCache cache;
    const std::string bytes = png_of(red);
    const auto decode = [&](const std::string& path) { return std::weak_ptr(cache.decode(path, bytes).value()); };
    const auto atlas = decode("atlas");
    EXPECT_EQ(decode("atlas").lock(), atlas.lock());
    const auto own = decode("own");
    decode("another");
    EXPECT_TRUE(own.expired() && !atlas.expired());
    EXPECT_FALSE(cache.decode("atlas", "no longer a picture"));
}

} // namespace
} // namespace motes::test
