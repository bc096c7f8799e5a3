// An OpenGL context with a framebuffer to draw on, and no display.
#pragma once

#include "hidden_window.hpp"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

#define GL(name) reinterpret_cast<decltype(&gl##name)>(SDL_GL_GetProcAddress("gl" #name))

namespace motes::test {

inline GLuint generated(void (*generate)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

/// `Base` is a kind of Host.
template <class Base>
class OpenGlTarget : public Base {
public:
    OpenGlTarget(SDL_GLprofile profile, int major, int minor)
        : window_(SDL_WINDOW_OPENGL, [&] {
              SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile);
              SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
              SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
          }) {
        make_framebuffer();
    }

    /// The new one shares the old one's objects, or else comes after it has gone.
    void replace_context(bool shares) {
        if (!shares) {
            context_.reset();
        }
        SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, shares ? 1 : 0);
        context_.reset(made_by_sdl(SDL_GL_CreateContext(window_.get())));
        SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, 0);
        make_framebuffer();
    }

    void clear(Color color) override {
        const auto unit = [](int channel) { return static_cast<float>(channel) / 255; };
        GL(ClearColor)(unit(color.r), unit(color.g), unit(color.b), unit(color.a));
        GL(Clear)(GL_COLOR_BUFFER_BIT);
    }

    Image read() override {
        Image image = blank_target();
        for (std::ptrdiff_t y = 0; y < target_height; ++y) {
            GL(ReadPixels)
            (0, static_cast<int>(target_height - 1 - y), target_width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
             image.pixels.data() + y * target_width);
        }
        return image;
    }

private:
    static void make_framebuffer() {
        GL(BindFramebuffer)(GL_FRAMEBUFFER, generated(GL(GenFramebuffers)));
        for (const auto& [attachment, format] :
             {std::pair{GL_COLOR_ATTACHMENT0, GL_RGBA8}, {GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16}}) {
            const GLuint buffer = generated(GL(GenRenderbuffers));
            GL(BindRenderbuffer)(GL_RENDERBUFFER, buffer);
            GL(RenderbufferStorage)(GL_RENDERBUFFER, format, target_width, target_height);
            GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        }
        GL(Viewport)(0, 0, target_width, target_height);
    }

    HiddenWindow window_;
    std::unique_ptr<void, void (*)(void*)> context_{made_by_sdl(SDL_GL_CreateContext(window_.get())),
                                                    SDL_GL_DeleteContext};
};

} // namespace motes::test
