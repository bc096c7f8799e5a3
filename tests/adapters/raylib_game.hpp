// A raylib game with a renderer, as the tests see it. It needs an X display.
#pragma once

#include "base/list_facts.hpp"
#include "capi/drawing.hpp"
#include "fixture.hpp"

namespace motes::test {
/// OpenGL's functions, with those that make and free textures counted.
void* counted_function(const char* name);
} // namespace motes::test

#define MOTES_RAYLIB_GET_PROC_ADDRESS motes::test::counted_function
#include <motes/raylib.h>

namespace motes::test {

/// Empties the queue of diagnostics.
inline Diagnostics take_diagnostics() {
    Diagnostics all;
    while (const motes_diagnostic* const said = motes_next_diagnostic()) {
        all.push_back({static_cast<Problem>(said->problem), said->message});
    }
    return all;
}

inline bool has_shaders() {
    return rlGetVersion() != RL_OPENGL_11;
}

/// It draws in a render texture, or in its window. Its renderer is made before that, and outlives it.
class RaylibGame : public FragileHost {
public:
    explicit RaylibGame(bool is_in_window) : is_in_window_(is_in_window) { open(); }
    RaylibGame(const RaylibGame&) = delete;
    ~RaylibGame() override {
        close();
        motes_renderer_destroy(renderer);
        motes_draw_list_destroy(list_);
        motes_blur_destroy(blur_);
    }

    void clear(Color color) override { ClearBackground({color.r, color.g, color.b, color.a}); }

    Diagnostics draw(const DrawList& list) override { return draw_under_its_camera(list, MOTES_RENDER_OPTIONS_INIT); }

    Diagnostics draw_slice(const DrawList& list, const Slice& slice) override {
        const motes_slice part = {sizeof part,
                                  slice.after.has_value(),
                                  slice.up_to.has_value(),
                                  slice.after.value_or(0),
                                  slice.up_to.value_or(0),
                                  slice.min_layer,
                                  slice.max_layer};
        return draw_under_its_camera(list, {sizeof(motes_render_options), &part, {}, false});
    }

    Diagnostics draw_blurred(const DrawList& list, const Blur& blur) override {
        const auto exchange = [&] { std::swap(*capi::blurs().use(blur_.id), const_cast<Blur&>(blur)); };
        exchange();
        Diagnostics errors = draw_under_its_camera(list, {sizeof(motes_render_options), nullptr, blur_, false});
        exchange();
        return errors;
    }

    Image read() override {
        rlDrawRenderBatchActive();
        std::array<int, 4> viewport = {};
        gl.GetIntegerv(MOTES_GL_VIEWPORT, viewport.data());
        const auto [left, bottom, width, height] = viewport;
        Image image = {width, height, std::vector<Color>(static_cast<std::size_t>(width) * height)};
        for (std::ptrdiff_t y = 0; y < height; ++y) {
            gl.ReadPixels(left, bottom + height - 1 - static_cast<int>(y), width, 1, MOTES_GL_RGBA, RL_UNSIGNED_BYTE,
                          &image.pixels[y * width]);
        }
        return image;
    }

    static Texture2D texture_of(const Image& image) {
        return LoadTextureFromImage(
            {const_cast<Color*>(image.pixels.data()), image.width, image.height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
    }

    Texture make_texture(const Image& pixels, bool premultiplied) override {
        textures_.push_back(texture_of(pixels));
        return {motes_rl_handle(textures_.back()), pixels.width, pixels.height, premultiplied, true};
    }

    void upset_state() override {
        gl.BlendFuncSeparate(RL_ZERO, RL_SRC_COLOR, RL_DST_ALPHA, RL_SRC_ALPHA);
        gl.BlendEquationSeparate(RL_FUNC_SUBTRACT, RL_FUNC_REVERSE_SUBTRACT);
        rlDisableColorBlend();
        rlSetCullFace(RL_CULL_FACE_FRONT);
        rlEnableDepthTest();
        for (const Texture2D& texture : textures_) {
            SetTextureFilter(texture, TEXTURE_FILTER_BILINEAR);
            SetTextureWrap(texture, TEXTURE_WRAP_MIRROR_REPEAT);
        }
    }

    std::vector<long> state() override {
        std::vector<long> all;
        for (const unsigned name :
             std::initializer_list<unsigned>{RL_BLEND_SRC_RGB, RL_BLEND_DST_RGB, RL_BLEND_SRC_ALPHA, RL_BLEND_DST_ALPHA,
                                             RL_BLEND_EQUATION_RGB, RL_BLEND_EQUATION_ALPHA, MOTES_GL_BLEND,
                                             MOTES_GL_CULL_FACE, MOTES_GL_DEPTH_TEST, MOTES_GL_FRAMEBUFFER_BINDING}) {
            all.push_back(motes_gl_get(&gl, name));
        }
        for (const Texture2D& texture : textures_) {
            gl.BindTexture(MOTES_GL_TEXTURE_2D, texture.id);
            for (const unsigned name :
                 {RL_TEXTURE_MIN_FILTER, RL_TEXTURE_MAG_FILTER, RL_TEXTURE_WRAP_S, RL_TEXTURE_WRAP_T}) {
                int value = 0;
                gl.GetTexParameteriv(MOTES_GL_TEXTURE_2D, name, &value);
                all.push_back(value);
            }
        }
        return all;
    }

    void set_clip(const Region& region) override { BeginScissorMode(region.x, region.y, region.width, region.height); }

    void lose_context() override {
        close();
        open();
    }
    void replace_adapter() override { motes_renderer_destroy(std::exchange(renderer, motes_raylib_create())); }

    static unsigned gl_error() {
        const unsigned error = reinterpret_cast<unsigned (*)()>(counted_function("glGetError"))();
        // Without vertex arrays, raylib itself names an attribute that is not there for each batch.
        constexpr unsigned invalid_value = 0x501;
        return error == invalid_value && motes_gl_is_es() && !rlEnableVertexArray(0) ? 0 : error;
    }

    motes_renderer renderer = motes_raylib_create();
    motes_gl gl = {};

private:
    void open() {
        SetTraceLogLevel(LOG_WARNING);
        InitWindow(target_width, target_height, "");
        if (!IsWindowReady() || !motes_gl_adopt(&gl, 0)) {
            throw std::runtime_error("raylib has no window");
        }
        gl.DeleteShader(gl.marker); // Only the functions are wanted.
        BeginDrawing();
        if (!is_in_window_) {
            target_ = LoadRenderTexture(target_width, target_height);
            BeginTextureMode(target_);
        }
        while (gl_error() != 0) { // raylib's own.
        }
    }

    void close() {
        if (!is_in_window_) {
            EndTextureMode();
        }
        textures_.clear();
        CloseWindow();
    }

    // The C handle is lent the list. The camera is the one that puts its marks where a Canvas does.
    Diagnostics draw_under_its_camera(const DrawList& list, const motes_render_options& options) {
        const detail::ListFacts& facts = detail::DrawListAccess::facts(list);
        const Vec2 offset = list.origin() + facts.pivot * list.zoom();
        const Vec2 target = list.camera() + facts.pivot;
        capi::lists().use(list_.id)->own = {std::shared_ptr<void>(), const_cast<DrawList*>(&list)};
        BeginMode2D({{offset.x, offset.y}, {target.x, target.y}, -facts.rotation, list.zoom()});
        const bool is_whole = motes_renderer_draw_list(renderer, list_, &options);
        EndMode2D();
        EXPECT_EQ(gl_error(), 0U);
        Diagnostics errors = take_diagnostics();
        std::for_each(errors.begin(), errors.end(), hear);
        return is_whole || !errors.empty() ? errors : Diagnostics{{Problem::unsupported, "as before"}};
    }

    bool is_in_window_;
    RenderTexture2D target_ = {};
    std::vector<Texture2D> textures_;
    motes_draw_list list_ = motes_draw_list_create();
    motes_blur blur_ = motes_blur_create(nullptr);
};

} // namespace motes::test
