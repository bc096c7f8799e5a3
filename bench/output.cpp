#include "output.hpp"

#include <motes/opengl.hpp>
#include <motes/sdl2.hpp>

#include <SDL.h>
#include <SDL_opengl.h>

namespace motes::bench {
namespace {

class NoOutput : public Output {
public:
    void draw(const DrawList& /*list*/, const Slice& /*slice*/) override {}
};

class MeshOutput : public Output {
public:
    explicit MeshOutput(const Allocator& allocator) : mesh_(allocator) {}

    void draw(const DrawList& list, const Slice& slice) override {
        for (const DrawCall& call : compositor_.compose(list, {.slice = slice, .is_opaque = true})) {
            require(mesh_.build_call(list, call), "there is room for the vertices");
            calls += 1;
            vertices += mesh_.vertices().size();
        }
    }

private:
    Compositor compositor_;
    Mesh mesh_;
};

class CanvasOutput : public Output {
public:
    void draw(const DrawList& list, const Slice& slice) override { canvas_.draw_slice(list, slice); }
    void end_frame() override { canvas_.clear({0, 0, 0}); }

private:
    Canvas canvas_ = Canvas::create({.width = full_screen.width, .height = full_screen.height}).value();
};

using Window = std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)>;

Window make_window(bool is_core) {
    require(SDL_Init(SDL_INIT_VIDEO) == 0, "SDL starts");
    SDL_GL_ResetAttributes();
    if (is_core) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    }
    Window window(
        SDL_CreateWindow("", 0, 0, full_screen.width, full_screen.height, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN),
        SDL_DestroyWindow);
    require(window != nullptr, "there is a window");
    return window;
}

class SdlOutput : public Output {
public:
    void draw(const DrawList& list, const Slice& slice) override {
        require(adapter_.draw_slice(list, slice).empty(), "SDL draws it all");
    }
    void end_frame() override { SDL_RenderFlush(renderer_.get()); }

private:
    Window window_ = make_window(false);
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_ = {
        SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_ACCELERATED), SDL_DestroyRenderer};
    Sdl2Renderer adapter_ = Sdl2Renderer(renderer_.get());
};

class OpenGlOutput : public Output {
public:
    OpenGlOutput() = default;
    OpenGlOutput(const OpenGlOutput&) = delete;
    ~OpenGlOutput() override { SDL_GL_MakeCurrent(window_.get(), context_.get()); }

    void draw(const DrawList& list, const Slice& slice) override {
        SDL_GL_MakeCurrent(window_.get(), context_.get());
        require(adapter_.draw_slice(list, slice).empty(), "OpenGL draws it all");
    }
    void end_frame() override { reinterpret_cast<decltype(&glFlush)>(SDL_GL_GetProcAddress("glFlush"))(); }

private:
    Window window_ = make_window(true);
    std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context_ = {SDL_GL_CreateContext(window_.get()),
                                                                       SDL_GL_DeleteContext};
    OpenGlRenderer adapter_ = OpenGlRenderer::create(SDL_GL_GetProcAddress).value();
};

} // namespace

std::unique_ptr<Output> make_output(const Settings& settings, const Allocator& allocator) {
    const std::string name = settings.text("output", "list");
    if (name == "quads") {
        return std::make_unique<MeshOutput>(allocator);
    }
    if (name == "canvas") {
        return std::make_unique<CanvasOutput>();
    }
    if (name == "sdl2") {
        return std::make_unique<SdlOutput>();
    }
    if (name == "opengl") {
        return std::make_unique<OpenGlOutput>();
    }
    require(name == "list", "a known output");
    return std::make_unique<NoOutput>();
}

} // namespace motes::bench
