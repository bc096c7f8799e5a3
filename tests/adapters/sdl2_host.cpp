#include "hidden_window.hpp"

#include <motes/sdl2.hpp>

#include <gtest/gtest.h>

// The linker sends these three through here, to be counted.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
decltype(SDL_RenderGeometryRaw) __real_SDL_RenderGeometryRaw;
decltype(SDL_CreateTexture) __real_SDL_CreateTexture;
decltype(SDL_DestroyTexture) __real_SDL_DestroyTexture;

int __wrap_SDL_RenderGeometryRaw(SDL_Renderer* renderer, SDL_Texture* texture, const float* xy, int xy_stride,
                                 const SDL_Color* color, int color_stride, const float* uv, int uv_stride,
                                 int vertex_count, const void* indices, int index_count, int index_size) {
    ++motes::test::tally.draws;
    return __real_SDL_RenderGeometryRaw(renderer, texture, xy, xy_stride, color, color_stride, uv, uv_stride,
                                        vertex_count, indices, index_count, index_size);
}

SDL_Texture* __wrap_SDL_CreateTexture(SDL_Renderer* renderer, Uint32 format, int access, int width, int height) {
    ++motes::test::tally.textures_made;
    return __real_SDL_CreateTexture(renderer, format, access, width, height);
}

void __wrap_SDL_DestroyTexture(SDL_Texture* texture) {
    ++motes::test::tally.textures_freed;
    __real_SDL_DestroyTexture(texture);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace motes::test {
namespace {

class Sdl2Host : public Host {
public:
    explicit Sdl2Host(const std::string& driver)
        : window_(0, [&] { SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver.c_str()); }) {
        SDL_RendererInfo info;
        SDL_GetRendererInfo(renderer(), &info);
        if (info.name != driver) {
            throw std::runtime_error("SDL has no " + driver + " renderer here");
        }
        SDL_SetRenderTarget(renderer(),
                            made_by_sdl(SDL_CreateTexture(renderer(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                                          target_width, target_height)));
    }

    void clear(Color color) override {
        SDL_SetRenderDrawColor(renderer(), color.r, color.g, color.b, color.a);
        SDL_RenderClear(renderer());
    }

    Diagnostics draw(const DrawList& list) override { return adapter_.draw(list); }

    Image read() override {
        Image image = {target_width, target_height, std::vector<Color>(std::size_t{target_width} * target_height)};
        SDL_RenderReadPixels(renderer(), nullptr, SDL_PIXELFORMAT_RGBA32, image.pixels.data(), 4 * target_width);
        return image;
    }

    Texture make_texture(const Image& pixels, bool premultiplied) override {
        SDL_Texture* const texture = textures_.emplace_back(made_by_sdl(SDL_CreateTexture(
            renderer(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, pixels.width, pixels.height)));
        SDL_UpdateTexture(texture, nullptr, pixels.pixels.data(), 4 * pixels.width);
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
        return sdl2_texture(texture, premultiplied);
    }

    void upset_state() override {
        SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
        SDL_SetRenderDrawColor(renderer(), 1, 2, 3, 4);
        SDL_SetRenderDrawBlendMode(renderer(), SDL_BLENDMODE_MOD);
        for (SDL_Texture* const texture : textures_) {
            SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_MOD);
            SDL_SetTextureColorMod(texture, 5, 6, 7);
            SDL_SetTextureAlphaMod(texture, 8);
            SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
        }
    }

    std::vector<long> state() override {
        SDL_BlendMode blend = {};
        Color color;
        SDL_GetRenderDrawBlendMode(renderer(), &blend);
        SDL_GetRenderDrawColor(renderer(), &color.r, &color.g, &color.b, &color.a);
        SDL_Rect clip;
        SDL_RenderGetClipRect(renderer(), &clip);
        std::vector<long> all = {blend,   color.r, color.g, color.b,
                                 color.a, clip.x,  clip.w,  reinterpret_cast<long>(SDL_GetRenderTarget(renderer()))};
        for (SDL_Texture* const texture : textures_) {
            SDL_GetTextureBlendMode(texture, &blend);
            SDL_GetTextureColorMod(texture, &color.r, &color.g, &color.b);
            SDL_GetTextureAlphaMod(texture, &color.a);
            SDL_ScaleMode filter = {};
            SDL_GetTextureScaleMode(texture, &filter);
            all.insert(all.end(), {blend, color.r, color.g, color.b, color.a, filter});
        }
        return all;
    }

    void set_clip(const Region& region) override {
        const SDL_Rect clip = {region.x, region.y, region.width, region.height};
        SDL_RenderSetClipRect(renderer(), &clip);
    }

private:
    SDL_Renderer* renderer() const { return renderer_.get(); }

    HiddenWindow window_;
    std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_{
        made_by_sdl(SDL_CreateRenderer(window_.get(), -1, 0)), SDL_DestroyRenderer};
    Sdl2Renderer adapter_{renderer()};
    std::vector<SDL_Texture*> textures_;
};

TEST(Sdl2, AnAdapterMayOutliveItsRendererAndWindow) {
    World world;
    world.play(load_builtin_effect("rain").value());
    DrawList list;
    world.draw({.width = 99, .height = 99}, list);
    tally = {};
    std::vector<Sdl2Renderer> adapters;
    {
        const HiddenWindow window(0, [] { SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software"); });
        SDL_Renderer* const renderer = made_by_sdl(SDL_CreateRenderer(window.get(), -1, 0));
        adapters.emplace_back(renderer).draw(list);
        adapters.emplace_back(renderer).draw(list);
        SDL_DestroyRenderer(renderer);
        adapters.pop_back();
    }
    adapters.pop_back();
    EXPECT_TRUE(tally.textures_made == 4 && tally.textures_freed == 0);
}

} // namespace

std::unique_ptr<Host> make_sdl2_host(const std::string& driver) {
    return std::make_unique<Sdl2Host>(driver);
}

} // namespace motes::test
