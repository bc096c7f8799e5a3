#include "art.hpp"

#include "level.hpp"

#include <array>
#include <string_view>

namespace game {
namespace {

// Each digit is an entry of the palette. 6 and 13 are kept for the weather, so that it reads against anything.
// clang-format off
constexpr std::array<std::string_view, 16> sheet = {
    // wizard   striding slime    squashed gem      grass    earth    bedrock  brick    wall
      "...ee... ...ee... ........ ........ ........ bbbbbbbb 44444444 42444424 fff4fff4 22202220",
      "..e88... ..e88... ........ ........ .77ee88. 3bb3bbb3 44444244 24242242 f444f444 22202220",
      ".e88888. .e88888. ..bbbb.. ........ 7e7ee882 33433b33 42444444 22422222 44424442 22202220",
      "..f0f0.. ..f0f0.. .babbbb. .bbbbbb. eeeee882 44444344 44444444 22222242 22222222 00000000",
      "..ff77.. ..ff77.. bb0bb0bb bab0bb0b .ee8882. 44244444 44442244 22222222 f4fff4ff 20222022",
      ".88877f. .88877f. bb0bb0bb bbb0bb0b ..e882.. 44444424 44444444 24222222 44f444f4 20222022",
      ".88887.. 888887.. bbbbbbb3 bbbbbbb3 ...82... 44444444 24444442 22222022 42444244 20222022",
      "..4..4.. .4....4. .333333. 33333333 ........ 42444444 44424444 22022222 22222222 00000000",
    // plank    lava top lava     torch    tree top tree     tuft     gem pip  no gem
      "99999999 ........ 88888888 ........ ...3.... ..3333.. ........ 7ee88... 00000...",
      "44444444 aa....aa 88888888 ..5995.. ...b3... .b33333. ........ ee882... 00000...",
      "2.2222.2 99aaaa99 89888888 ...44... ..b33... b3333333 ........ .e82.... .000....",
      "........ 89999998 88888898 ...42... ..3333.. 33333030 ........ ..2..... ..0.....",
      "........ 88888888 88888888 ...42... .b3333.. .033300. ........ ........ ........",
      "........ 88988888 88828888 ...42... ...333.. ...42... .....a.. ........ ........",
      "........ 88888988 88888888 ...42... ..b3333. ...42... .b...3.. ........ ........",
      "........ 88888888 28888828 ...42... .b333330 ..4422.. .3b.b3.. ........ ........",
};
// clang-format on
constexpr std::size_t pictures_in_a_row = 10;

} // namespace

SDL_Color palette_color(int index) {
    const motes::Color color = motes::named_palette("pico8")[static_cast<std::size_t>(index)];
    return {color.r, color.g, color.b, color.a};
}

motes::Image image_of(Picture picture) {
    const auto index = static_cast<std::size_t>(picture);
    motes::Image image = {tile_size, tile_size};
    for (std::size_t y = 0; y < tile_size; ++y) {
        const std::string_view line = sheet[index / pictures_in_a_row * tile_size + y];
        for (const char digit : line.substr(index % pictures_in_a_row * (tile_size + 1), tile_size)) {
            const SDL_Color color = digit == '.' ? SDL_Color{} : palette_color(digit - (digit < 'a' ? '0' : 'a' - 10));
            image.pixels.push_back({color.r, color.g, color.b, color.a});
        }
    }
    return image;
}

SDL_Texture* make_atlas(SDL_Renderer* renderer) {
    constexpr int count = static_cast<int>(Picture::empty_pip) + 1;
    SDL_Texture* const atlas =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, count * tile_size, tile_size);
    for (int picture = 0; picture < count; ++picture) {
        const SDL_Rect place = {picture * tile_size, 0, tile_size, tile_size};
        SDL_UpdateTexture(atlas, &place, image_of(static_cast<Picture>(picture)).pixels.data(), 4 * tile_size);
    }
    SDL_SetTextureBlendMode(atlas, SDL_BLENDMODE_BLEND);
    return atlas;
}

} // namespace game
