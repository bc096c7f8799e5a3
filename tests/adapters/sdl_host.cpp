// Compiled once for each of SDL2 and SDL3.
#include "fixture.hpp"
#include "hidden_window.hpp"
#include "sdl/version.hpp"

#include <motes/sdl2.hpp>
#include <motes/sdl3.hpp>

#include <cstring>
#include <map>
#include <set>

namespace {
#ifdef MOTES_SDL3
using SdlRenderer = motes::Sdl3Renderer;
using Status = bool;
using VertexColor = SDL_FColor;
using Format = SDL_PixelFormat;
using Access = SDL_TextureAccess;
const std::string library = "sdl3_";
constexpr auto describe = motes::sdl3_texture;
constexpr auto get_clip_rect = SDL_GetRenderClipRect;
constexpr auto set_clip_rect = SDL_SetRenderClipRect;
constexpr auto set_scale = SDL_SetRenderScale;

SDL_Renderer* create_renderer(SDL_Window* window) {
    return SDL_CreateRenderer(window, nullptr);
}
std::string driver_of(SDL_Renderer* renderer) {
    return SDL_GetRendererName(renderer);
}
void read_pixels(SDL_Renderer* renderer, motes::Image& image) {
    SDL_Surface* const read = SDL_RenderReadPixels(renderer, nullptr);
    SDL_ConvertPixels(read->w, read->h, read->format, read->pixels, read->pitch, SDL_PIXELFORMAT_RGBA32,
                      image.pixels.data(), 4 * image.width);
    SDL_DestroySurface(read);
}
#else
using SdlRenderer = motes::Sdl2Renderer;
using Status = int;
using VertexColor = std::conditional_t<SDL_VERSION_ATLEAST(2, 0, 20), SDL_Color, int>;
using Format = Uint32;
using Access = int;
const std::string library = "sdl2_";
constexpr auto describe = motes::sdl2_texture;
constexpr auto get_clip_rect = SDL_RenderGetClipRect;
constexpr auto set_clip_rect = SDL_RenderSetClipRect;
constexpr auto set_scale = SDL_RenderSetScale;

SDL_Renderer* create_renderer(SDL_Window* window) {
    return SDL_CreateRenderer(window, -1, 0);
}
std::string driver_of(SDL_Renderer* renderer) {
    SDL_RendererInfo info;
    SDL_GetRendererInfo(renderer, &info);
    return info.name;
}
void read_pixels(SDL_Renderer* renderer, motes::Image& image) {
    SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, image.pixels.data(), 4 * image.width);
}
#endif

std::set<SDL_Texture*> living_textures;
} // namespace

// The linker sends these three through here, to be counted.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
decltype(SDL_RenderGeometryRaw) __real_SDL_RenderGeometryRaw;
decltype(SDL_CreateTexture) __real_SDL_CreateTexture;
decltype(SDL_DestroyTexture) __real_SDL_DestroyTexture;

Status __wrap_SDL_RenderGeometryRaw(SDL_Renderer* renderer, SDL_Texture* texture, const float* xy, int xy_stride,
                                    const VertexColor* color, int color_stride, const float* uv, int uv_stride,
                                    int vertex_count, const void* indices, int index_count, int index_size) {
    ++motes::test::tally.draws;
    return __real_SDL_RenderGeometryRaw(renderer, texture, xy, xy_stride, color, color_stride, uv, uv_stride,
                                        vertex_count, indices, index_count, index_size);
}

SDL_Texture* __wrap_SDL_CreateTexture(SDL_Renderer* renderer, Format format, Access access, int width, int height) {
    ++motes::test::tally.textures_made;
    return *living_textures.insert(__real_SDL_CreateTexture(renderer, format, access, width, height)).first;
}

void __wrap_SDL_DestroyTexture(SDL_Texture* texture) {
    ++motes::test::tally.textures_freed;
    EXPECT_EQ(living_textures.erase(texture), 1U) << "it went with its renderer";
    __real_SDL_DestroyTexture(texture);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace motes::test {
namespace {

class SdlHost : public FragileHost {
public:
    explicit SdlHost(const std::string& driver)
        : window_(0, [&] { SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver.c_str()); }) {
        if (driver_of(renderer()) != driver) {
            throw std::runtime_error("SDL has no " + driver + " renderer here");
        }
        make_target();
        adapter_.set_log(hear);
    }

    // SDL's OpenGL renderers cannot go on in another context, so a game makes a new one.
    void lose_context() override {
        textures_.clear();
        renderer_.reset();
        renderer_.reset(made_by_sdl(create_renderer(window_.get())));
        make_target();
    }
    // Those for Direct3D keep their textures, but not what was in them.
    void lose_context_and_keep_adapter() override {
        for (SDL_Texture* const texture : living_textures) {
            const Texture size = describe(texture, false);
            const std::vector<Color> junk(static_cast<std::size_t>(size.width * size.height), red);
            SDL_UpdateTexture(texture, nullptr, junk.data(), 4 * size.width);
        }
        SDL_Event reset = {};
        reset.type = detail::device_reset_event;
        SDL_PushEvent(&reset);
    }
    void replace_adapter() override {
        adapter_ = SdlRenderer(renderer());
        adapter_.set_log(hear);
    }

    void clear(Color color) override {
        SDL_SetRenderDrawColor(renderer(), color.r, color.g, color.b, color.a);
        SDL_RenderClear(renderer());
    }

    Diagnostics draw_blurred(const DrawList& list, const Blur& blur) override { return adapter_.draw(list, blur); }
    Diagnostics draw(const DrawList& list) override { return adapter_.draw(list); }
    Diagnostics draw_slice(const DrawList& list, const Slice& slice) override {
        return adapter_.draw_slice(list, slice);
    }

    Image read() override {
        Image image = blank_target();
        read_pixels(renderer(), image);
        return image;
    }

    Texture make_texture(const Image& pixels, bool premultiplied) override {
        SDL_Texture* const texture = textures_.emplace_back(made_by_sdl(SDL_CreateTexture(
            renderer(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, pixels.width, pixels.height)));
        SDL_UpdateTexture(texture, nullptr, pixels.pixels.data(), 4 * pixels.width);
        SDL_SetTextureScaleMode(texture, detail::scale_mode(Filter::nearest));
        return describe(texture, premultiplied);
    }

    void upset_state() override {
        SDL_SetHint("SDL_RENDER_SCALE_QUALITY", "linear"); // SDL3 has no such hint: it is always so.
        SDL_SetRenderDrawColor(renderer(), 1, 2, 3, 4);
        SDL_SetRenderDrawBlendMode(renderer(), SDL_BLENDMODE_MOD);
        for (SDL_Texture* const texture : textures_) {
            SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_MOD);
            SDL_SetTextureColorMod(texture, 5, 6, 7);
            SDL_SetTextureAlphaMod(texture, 8);
            SDL_SetTextureScaleMode(texture, detail::scale_mode(Filter::linear));
        }
    }

    std::vector<long> state() override {
        SDL_BlendMode blend = {};
        Color color;
        SDL_GetRenderDrawBlendMode(renderer(), &blend);
        SDL_GetRenderDrawColor(renderer(), &color.r, &color.g, &color.b, &color.a);
        SDL_Rect clip;
        get_clip_rect(renderer(), &clip);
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
        set_clip_rect(renderer(), &clip);
    }

    SDL_Renderer* renderer() const { return renderer_.get(); }

private:
    void make_target() const {
        living_textures.clear();
        SDL_SetRenderTarget(renderer(),
                            made_by_sdl(SDL_CreateTexture(renderer(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                                          target_width, target_height)));
    }

    HiddenWindow window_;
    std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_{made_by_sdl(create_renderer(window_.get())),
                                                                     SDL_DestroyRenderer};
    SdlRenderer adapter_{renderer()};
    std::vector<SDL_Texture*> textures_;
};

TEST(Sdl, AnAdapterMayOutliveItsRendererAndWindow) {
    World world;
    world.play(load_builtin_effect("rain").value());
    DrawList list;
    world.draw({.width = 99, .height = 99}, list);
    tally = {};
    std::vector<SdlRenderer> adapters;
    {
        const HiddenWindow window(0, [] { SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software"); });
        SDL_Renderer* const renderer = made_by_sdl(create_renderer(window.get()));
        adapters.emplace_back(renderer).draw(list);
        adapters.emplace_back(renderer).draw(list);
        SDL_DestroyRenderer(renderer);
        adapters.pop_back();
    }
    adapters.pop_back();
    EXPECT_TRUE(tally.textures_made == 4 && tally.textures_freed == 0);
}

// While one lives, what SDL makes gets the address of the last thing of its size that was freed.
class RecycledAddresses {
public:
    RecycledAddresses() {
        SDL_GetMemoryFunctions(&allocate, &allocate_zeros, &reallocate, &release);
        SDL_SetMemoryFunctions(allocate, take, move, keep);
    }
    RecycledAddresses(const RecycledAddresses&) = delete;

    ~RecycledAddresses() {
        SDL_SetMemoryFunctions(allocate, allocate_zeros, reallocate, release);
        for (const auto& [size, blocks] : std::exchange(spare, {})) {
            std::for_each(blocks.begin(), blocks.end(), release);
        }
        sizes.clear();
    }

private:
    static void* take(std::size_t count, std::size_t size) {
        std::vector<void*>& blocks = spare[count * size];
        if (blocks.empty()) {
            blocks.push_back(allocate_zeros(count, size));
        }
        void* const block = std::memset(blocks.back(), 0, count * size);
        blocks.pop_back();
        sizes[block] = count * size;
        return block;
    }
    static void* move(void* block, std::size_t size) {
        sizes.erase(block);
        return reallocate(block, size);
    }
    static void keep(void* block) {
        const auto known = sizes.extract(block);
        known ? spare[known.mapped()].push_back(block) : release(block);
    }

    static inline SDL_malloc_func allocate;
    static inline SDL_calloc_func allocate_zeros;
    static inline SDL_realloc_func reallocate;
    static inline SDL_free_func release;
    static inline std::map<void*, std::size_t> sizes;
    static inline std::map<std::size_t, std::vector<void*>> spare;
};

TEST(Sdl, TheOldAdapterSparesTheTexturesOfANewRendererAtTheSameAddresses) {
    const RecycledAddresses recycled;
    SdlHost host("software");
    host.draw(list_of(with(single("")), whole_pixel_views[0]));
    const SDL_Renderer* const old_renderer = host.renderer();
    const std::set<SDL_Texture*> old_textures = living_textures;
    host.lose_context();
    for (int i = 0; i < 8; ++i) {
        host.make_texture({1, 1, {red}}, false);
    }
    ASSERT_EQ(host.renderer(), old_renderer);
    ASSERT_TRUE(
        std::includes(living_textures.begin(), living_textures.end(), old_textures.begin(), old_textures.end()));
    tally = {};
    host.replace_adapter();
    EXPECT_EQ(tally.textures_freed, 0);
}

TEST(Sdl, InSoftwareAtAScaleItMultipliesAndScreensAndSaysOnceThatItCannotSubtract) {
    SdlHost host("software");
    heard.clear();
    const auto corner_after = [&](const std::string& blend) {
        host.clear({100, 100, 200});
        set_scale(host.renderer(), 2, 2);
        const Effect square = single("draw = 'square'\nsize = 200\ncolor = '#ff8000'\nblend = " + blend);
        EXPECT_EQ(host.draw(list_of(with(square), {.width = 80, .height = 60})).empty(), blend != "'subtract'");
        set_scale(host.renderer(), 1, 1);
        return host.read().pixels.back();
    };
    EXPECT_LE(distance(corner_after("'multiply'"), {100, 50, 0}), 1);
    EXPECT_LE(distance(corner_after("'screen'"), {255, 178, 200}), 1);
    EXPECT_EQ(heard.size(), 0U);
    corner_after("'subtract'");
    corner_after("'subtract'");
    ASSERT_EQ(heard.size(), 1U);
    EXPECT_NE(heard[0].message.find("render scale of 1"), std::string::npos);
}

TEST(Sdl, ReadingATextureBackKeepsTheScaleAndClipOfTheGamesTarget) {
    SdlHost host("opengl");
    const Texture block = host.make_texture({1, 1, {white}}, false);
    const Effect light =
        single("draw = 'sprite'\nsprite = 's'\nsize = 200\nblend = 'screen'", "", {.textures = {{"s", block}}});
    host.clear(black);
    set_scale(host.renderer(), 2, 2);
    host.set_clip({5, 5, 10, 20});
    host.draw(list_of(with(light), {.width = 80, .height = 60}));
    set_scale(host.renderer(), 1, 1);
    EXPECT_EQ(lit(host.read()).size(), 20U * 40U);
}

TEST(Sdl, AfterADeviceResetImagesAreUploadedAgain) {
    SdlHost host("opengl");
    const DrawList list = list_of(with(single("draw = 'sprite'\nsprite = 'art'", "", pictures)), whole_pixel_views[0]);
    host.draw(list);
    tally = {};
    SDL_Event reset = {};
    reset.type = detail::device_reset_event;
    SDL_PushEvent(&reset);
    host.draw(list);
    host.draw(list);
    EXPECT_TRUE(tally.textures_made == 1 && tally.textures_freed == 1);
}

HostKind on(const std::string& driver) {
    return {library + driver, [driver] { return std::make_unique<SdlHost>(driver); }};
}

const auto drivers = testing::Values(on("opengl"), on("opengles2"), on("software"));
INSTANTIATE_TEST_SUITE_P(Sdl, Adapter, drivers, name_of_host);
INSTANTIATE_TEST_SUITE_P(Sdl, TexturedAdapter, drivers, name_of_host);
INSTANTIATE_TEST_SUITE_P(Sdl, LostContext, drivers, name_of_host);

} // namespace
} // namespace motes::test
