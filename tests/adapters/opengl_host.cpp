#include "fixture.hpp"
#include "opengl_target.hpp"

#include <motes/opengl.hpp>

#include <map>

namespace motes::test {
namespace {

// A function for the adapter that counts, and then does the real thing.
#define COUNTED(name, counter)                                                                                         \
    {                                                                                                                  \
        "gl" #name, reinterpret_cast<void*>(static_cast<decltype(&gl##name)>([](auto... arguments) {                   \
            ++tally.counter;                                                                                           \
            GL(name)(arguments...);                                                                                    \
        }))                                                                                                            \
    }

void* get_counted_proc_address(const char* name) {
    static const std::map<std::string, void*> counted = {
        COUNTED(DrawArraysInstanced, draws), COUNTED(TexImage2D, textures_made), COUNTED(CopyTexImage2D, textures_made),
        COUNTED(DeleteTextures, textures_freed)};
    return counted.contains(name) ? counted.at(name) : SDL_GL_GetProcAddress(name);
}

class OpenGlHost : public OpenGlTarget<FragileHost> {
public:
    explicit OpenGlHost(bool is_es)
        : OpenGlTarget(is_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE, 3, is_es ? 0 : 3),
          is_es_(is_es) {
        EXPECT_EQ(std::string(reinterpret_cast<const char*>(GL(GetString)(GL_VERSION))).starts_with("OpenGL ES"),
                  is_es);
        adapter.set_log(hear);
    }

    Diagnostics draw_blurred(const DrawList& list, const Blur& blur) override { return adapter.draw(list, blur); }
    Diagnostics draw(const DrawList& list) override {
        Diagnostics errors = adapter.draw(list);
        EXPECT_EQ(GL(GetError)(), GLenum{GL_NO_ERROR});
        return errors;
    }
    Diagnostics draw_slice(const DrawList& list, const Slice& slice) override {
        Diagnostics errors = adapter.draw_slice(list, slice);
        EXPECT_EQ(GL(GetError)(), GLenum{GL_NO_ERROR});
        return errors;
    }

    void lose_context() override { replace_context(false); }
    void replace_adapter() override {
        adapter = OpenGlRenderer::create(get_counted_proc_address).value();
        adapter.set_log(hear);
    }

    Texture make_texture(const Image& pixels, bool premultiplied) override {
        const GLuint name = generated(GL(GenTextures));
        GL(BindTexture)(GL_TEXTURE_2D, name);
        GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        GL(TexImage2D)
        (GL_TEXTURE_2D, 0, GL_RGBA8, pixels.width, pixels.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.pixels.data());
        return opengl_texture(name, pixels.width, pixels.height, premultiplied);
    }

    void upset_state() override {
        for (const GLenum which : switches()) {
            (which == GL_BLEND ? GL(Disable) : GL(Enable))(which);
        }
        if (!is_es_) {
            GL(PrimitiveRestartIndex)(2);
        }
        GL(CullFace)(GL_FRONT_AND_BACK);
        GL(DepthFunc)(GL_NEVER);
        GL(BlendEquationSeparate)(GL_MIN, GL_MAX);
        GL(BlendFuncSeparate)(GL_ZERO, GL_DST_COLOR, GL_SRC_COLOR, GL_DST_ALPHA);
        GL(Enablei)(GL_BLEND, 1);
        GL(BlendEquationSeparatei)(2, GL_FUNC_SUBTRACT, GL_MIN);
        GL(BlendFuncSeparatei)(1, GL_DST_ALPHA, GL_ONE, GL_ZERO, GL_SRC_ALPHA);
        GL(ColorMaski)(3, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
        GL(BindVertexArray)(generated(GL(GenVertexArrays)));
        for (const GLenum target : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
            GL(BindBuffer)(target, generated(GL(GenBuffers)));
        }
        for (const GLenum setting :
             {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS}) {
            GL(PixelStorei)(setting, 8);
        }
        GL(PixelStorei)(GL_PACK_ROW_LENGTH, target_width);
        GL(BindSampler)(0, generated(GL(GenSamplers))); // By default, it needs mipmaps.
        GL(ActiveTexture)(GL_TEXTURE3);
        use_a_program();
    }

    std::vector<long> state() override {
        std::vector<long> all;
        const auto note = [&](const std::vector<GLenum>& settings) {
            for (const GLenum setting : settings) {
                std::array<int, 4> values = {};
                GL(GetIntegerv)(setting, values.data());
                all.insert(all.end(), values.begin(), values.end());
            }
        };
        note(switches());
        note({GL_CURRENT_PROGRAM,
              GL_VERTEX_ARRAY_BINDING,
              GL_ARRAY_BUFFER_BINDING,
              GL_ELEMENT_ARRAY_BUFFER_BINDING,
              GL_PIXEL_UNPACK_BUFFER_BINDING,
              GL_ACTIVE_TEXTURE,
              GL_TEXTURE_BINDING_2D,
              GL_BLEND_EQUATION_RGB,
              GL_BLEND_EQUATION_ALPHA,
              GL_BLEND_SRC_RGB,
              GL_BLEND_DST_RGB,
              GL_BLEND_SRC_ALPHA,
              GL_BLEND_DST_ALPHA,
              GL_UNPACK_ALIGNMENT,
              GL_UNPACK_ROW_LENGTH,
              GL_UNPACK_SKIP_ROWS,
              GL_UNPACK_SKIP_PIXELS,
              GL_VIEWPORT,
              GL_SCISSOR_TEST,
              GL_SCISSOR_BOX,
              GL_FRAMEBUFFER_BINDING,
              GL_READ_FRAMEBUFFER_BINDING,
              GL_PACK_ROW_LENGTH,
              GL_COLOR_WRITEMASK,
              GL_DEPTH_WRITEMASK});
        for (GLuint buffer = 0; buffer < 4; ++buffer) {
            all.push_back(GL(IsEnabledi)(GL_BLEND, buffer));
            for (const GLenum setting :
                 {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB,
                  GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA, GL_COLOR_WRITEMASK}) {
                std::array<int, 4> values = {};
                GL(GetIntegeri_v)(setting, buffer, values.data());
                all.insert(all.end(), values.begin(), values.end());
            }
        }
        int unit = 0;
        GL(GetIntegerv)(GL_ACTIVE_TEXTURE, &unit);
        GL(ActiveTexture)(GL_TEXTURE0);
        note({GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING});
        GL(ActiveTexture)(unit);
        return all;
    }

    void set_clip(const Region& region) override {
        GL(Enable)(GL_SCISSOR_TEST);
        GL(Scissor)(region.x, target_height - region.y - region.height, region.width, region.height);
    }

private:
    std::vector<GLenum> switches() const {
        std::vector<GLenum> all = {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_PRIMITIVE_RESTART, GL_FRAMEBUFFER_SRGB};
        all.resize(is_es_ ? 3 : 5);
        return all;
    }

    void use_a_program() const {
        const std::array source = {is_es_ ? "#version 300 es\n" : "#version 330 core\n", "void main() {}"};
        const GLuint program = GL(CreateProgram)();
        for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
            const GLuint shader = GL(CreateShader)(stage);
            GL(ShaderSource)(shader, 2, source.data(), nullptr);
            GL(CompileShader)(shader);
            GL(AttachShader)(program, shader);
        }
        GL(LinkProgram)(program);
        GL(UseProgram)(program);
    }

    bool is_es_;

public:
    OpenGlRenderer adapter = OpenGlRenderer::create(get_counted_proc_address).value();
};

TEST(OpenGl, TheGamesMatrixPlacesTheView) {
    OpenGlHost host(false);
    World world;
    world.play(compile({.emitters = {{.bursts = {{0, 1}}}}}).value(), {.position = {-3, -2}});
    world.step();
    DrawList list;
    world.draw({.width = 8, .height = 8}, list);
    host.clear({0, 0, 0});
    // One pixel to one, from the bottom left: upside down, as for a texture.
    host.adapter.draw(list, {2.0F / target_width, 0, 0, 0, 0, 2.0F / target_height, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1});
    const std::vector<Color> pixels = host.read().pixels;
    EXPECT_EQ(std::count(pixels.begin(), pixels.end(), Color{}), 1);
    EXPECT_EQ(pixels[(target_height - 1 - 2) * target_width + 1], Color{});
}

TEST(OpenGl, TheGamesMaterialGetsItsValuesItsUniformsAndItsFrame) {
    for (const bool is_es : {false, true}) {
        OpenGlHost host(is_es);
        const Result<unsigned> program = host.adapter.set_material("paint", R"(uniform float blue;
            vec4 motes_material(vec4 texel, vec4 color, vec2 uv, vec4 values) {
                return vec4(values.x, uv.x < 0.5 ? values.w : motes_texel(uv).a, blue, 1.0);
            })");
        ASSERT_TRUE(program) << to_string(program.diagnostics());
        GL(UseProgram)(program.value());
        GL(Uniform1f)(GL(GetUniformLocation)(program.value(), "blue"), 0.2F);
        EXPECT_NE(to_string(host.adapter.set_material("paint", "\nnonsense").diagnostics()).find(":2("),
                  std::string::npos);
        const World world =
            with(emitter("bursts = [{ count = 2 }]\noffset.x = '40 * index - 20'\ndraw = 'square'\nsize = 9\n"
                         "material = { name = 'paint', x = 'index', w = 0.4 }"));
        host.draw(list_of(world, whole_pixel_views[0]));
        EXPECT_EQ(pixel_at(host.read(), -23, 0), (Color{0, 102, 51}));
        EXPECT_EQ(pixel_at(host.read(), 23, 0), (Color{255, 255, 51}));
    }
}

TEST(OpenGl, AMaterialOutlivesItsContextAndTheNewContextsObjectsAreLeftAlone) {
    const std::string green = "vec4 motes_material(vec4 t, vec4 c, vec2 uv, vec4 v) { return vec4(0, 1, 0, 1); }";
    const DrawList list = list_of(with(single("material.name = 'green'")), whole_pixel_views[0]);
    for (const bool shares : {false, true}) {
        OpenGlHost host(false);
        ASSERT_TRUE(host.adapter.set_material("green", green));
        std::optional idle = OpenGlRenderer::create(SDL_GL_GetProcAddress).value();
        ASSERT_TRUE(idle->set_material("green", green));
        host.replace_context(shares);

        std::vector<std::array<GLuint, 5>> own;
        for (int i = 0; i < 20; ++i) {
            own.push_back({GL(CreateProgram)(), GL(CreateShader)(GL_VERTEX_SHADER), generated(GL(GenSamplers)),
                           generated(GL(GenBuffers)), generated(GL(GenVertexArrays))});
            GL(BindBuffer)(GL_ARRAY_BUFFER, own.back()[3]);
            GL(BindVertexArray)(own.back()[4]);
        }
        idle.reset();
        host.clear(black);
        EXPECT_EQ(to_string(host.draw(list)), "");
        EXPECT_EQ(pixel_at(host.read(), 0, 0), (Color{0, 255, 0}));
        EXPECT_TRUE(host.adapter.set_material("green", green));
        host.replace_adapter();
        for (const auto& [program, shader, sampler, buffer, layout] : own) {
            EXPECT_TRUE(GL(IsProgram)(program) && GL(IsShader)(shader) && GL(IsSampler)(sampler) &&
                        GL(IsBuffer)(buffer) && GL(IsVertexArray)(layout));
        }
        EXPECT_EQ(GL(GetError)(), GLenum{GL_NO_ERROR});
    }
}

TEST(OpenGl, WithNoContextItSaysSoAndKeepsWhatItHas) {
    OpenGlHost host(false);
    const DrawList list = list_of(with(single("")), whole_pixel_views[0]);
    SDL_Window* const window = SDL_GL_GetCurrentWindow();
    void* const context = SDL_GL_GetCurrentContext();
    SDL_GL_MakeCurrent(nullptr, nullptr);
    EXPECT_TRUE(to_string(host.adapter.draw(list)).ends_with("no context is current\n"));
    SDL_GL_MakeCurrent(window, context);
    tally = {};
    host.draw(list);
    EXPECT_TRUE(pixel_at(host.read(), 0, 0) == white && tally.textures_made == 0);
    host.replace_adapter();
    EXPECT_EQ(tally.textures_freed, 1);
}

TEST(OpenGl, AnAdvancedBlendEquationIsPutBack) {
    OpenGlHost host(true);
    GL(BlendEquation)(GL_MULTIPLY_KHR);
    ASSERT_EQ(GL(GetError)(), GLenum{GL_NO_ERROR});
    const std::vector<long> before = host.state();
    host.draw(list_of(with(single("")), whole_pixel_views[0]));
    EXPECT_EQ(host.state(), before);
}

TEST(OpenGl, TheManualsMaterialShowsHalfOfTheRows) {
    const std::string page = read_file(MOTES_SOURCE_DIR "/docs/guides/materials.md").value();
    const std::size_t start = page.find("vec4 motes_material");
    OpenGlHost host(false);
    ASSERT_TRUE(host.adapter.set_material("hologram", page.substr(start, page.find("```", start) - start)));
    host.clear(black);
    host.draw(list_of(with(single("draw = 'square'\nsize = 8\nmaterial.name = 'hologram'")), whole_pixel_views[0]));
    EXPECT_EQ(lit(host.read()).size(), 32U);
}

TEST(OpenGl, AWindowTakesLightAndCoverInOneCallAndLooksTheSame) {
    OpenGlHost host(false);
    const DrawList list =
        list_of(scene_of({spray("draw = 'sprite'\nsprite = 'puff'\nsize = 20\ncolor = 3"),
                          spray("draw = 'circle'\nsize = 9\nblend = 'add'\ncolor = 2"), spray("color = 8")}),
                whole_pixel_views[0]);
    const auto drawn = [&] {
        tally = {};
        host.clear(dusk);
        host.draw(list);
        return std::pair(tally.draws, host.read().pixels);
    };
    const auto [calls, wanted] = drawn();
    GL(BindFramebuffer)(GL_FRAMEBUFFER, 0);
    const auto [calls_in_window, found] = drawn();
    EXPECT_TRUE(calls == 3 && calls_in_window == 1);
    EXPECT_TRUE(
        std::equal(found.begin(), found.end(), wanted.begin(), [](Color a, Color b) { return distance(a, b) <= 1; }));
}

TEST(OpenGl, AnImageThatIsTooLargeIsAnErrorInEveryFrameAndIsPrintedOnce) {
    const OpenGlHost host(false);
    const auto with_tiny_textures = [](const char* name) {
        const auto get = static_cast<decltype(&glGetIntegerv)>([](GLenum setting, GLint* value) {
            setting == GL_MAX_TEXTURE_SIZE ? void(*value = 2) : GL(GetIntegerv)(setting, value);
        });
        return std::string_view(name) == "glGetIntegerv" ? reinterpret_cast<void*>(get) : SDL_GL_GetProcAddress(name);
    };
    OpenGlRenderer adapter = OpenGlRenderer::create(with_tiny_textures).value();
    const DrawList list = list_of(with(single("draw = 'sprite'\nsprite = 'art'", "", pictures)), whole_pixel_views[0]);
    testing::internal::CaptureStderr();
    const std::string first = to_string(adapter.draw(list));
    const std::string second = to_string(adapter.draw(list));
    const std::string printed = testing::internal::GetCapturedStderr();
    EXPECT_TRUE(first.find("over 2 pixels") != std::string::npos && second == first);
    EXPECT_TRUE(printed.ends_with(first) && std::count(printed.begin(), printed.end(), '\n') == 1) << printed;
}

TEST(OpenGl, WhatIsMissingIsNamed) {
    const auto without_samplers = [](const char* name) {
        return std::string_view(name) == "glBindSampler" ? nullptr : SDL_GL_GetProcAddress(name);
    };
    const OpenGlHost host(true);
    EXPECT_TRUE(to_string(OpenGlRenderer::create(without_samplers).diagnostics()).ends_with("no glBindSampler\n"));

    SDL_Window* const window = SDL_GL_GetCurrentWindow();
    void* const context = SDL_GL_GetCurrentContext();
    SDL_GL_MakeCurrent(nullptr, nullptr);
    EXPECT_TRUE(to_string(OpenGlRenderer::create(SDL_GL_GetProcAddress).diagnostics()).ends_with("is current\n"));
    SDL_GL_MakeCurrent(window, context);
}

const auto contexts = testing::Values(HostKind{"opengl_core", [] { return std::make_unique<OpenGlHost>(false); }},
                                      HostKind{"opengl_es", [] { return std::make_unique<OpenGlHost>(true); }});
INSTANTIATE_TEST_SUITE_P(OpenGl, Adapter, contexts, name_of_host);
INSTANTIATE_TEST_SUITE_P(OpenGl, LostContext, contexts, name_of_host);
INSTANTIATE_TEST_SUITE_P(OpenGl, TexturedAdapter, contexts, name_of_host);

} // namespace
} // namespace motes::test
