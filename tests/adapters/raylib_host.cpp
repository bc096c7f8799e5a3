// raylib in the tests that every adapter shares. The program is linked once for each version of OpenGL.
#include "raylib_game.hpp"

// The linker sends the last two through here, to be counted.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
void* glfwGetProcAddress(const char* name);
decltype(rlDrawRenderBatch) __real_rlDrawRenderBatch;
decltype(rlSetTexture) __real_rlSetTexture;

void __wrap_rlDrawRenderBatch(rlRenderBatch* batch) {
    ++motes::test::tally.draws;
    __real_rlDrawRenderBatch(batch);
}

// Vertex by vertex, a draw sets its texture and then unsets it.
void __wrap_rlSetTexture(unsigned id) {
    static bool is_set = false;
    is_set = !is_set;
    motes::test::tally.draws += is_set ? 1 : 0;
    __real_rlSetTexture(id);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace motes::test {
namespace {

void* real_function(const char* name) {
    return has_shaders() ? rlGetProcAddress(name) : glfwGetProcAddress(name);
}

void make_textures(int count, unsigned* names) {
    tally.textures_made += count;
    reinterpret_cast<decltype(&make_textures)>(real_function("glGenTextures"))(count, names);
}

void free_textures(int count, const unsigned* names) {
    tally.textures_freed += count;
    reinterpret_cast<decltype(&free_textures)>(real_function("glDeleteTextures"))(count, names);
}

// With OpenGL 1.1, raylib has no render textures.
const auto targets = testing::Values(HostKind{"raylib", [] { return std::make_unique<RaylibGame>(!has_shaders()); }});
INSTANTIATE_TEST_SUITE_P(Raylib, Adapter, targets, name_of_host);
INSTANTIATE_TEST_SUITE_P(Raylib, TexturedAdapter, targets, name_of_host);
INSTANTIATE_TEST_SUITE_P(Raylib, LostContext, targets, name_of_host);

} // namespace

void* counted_function(const char* name) {
    const std::string_view wanted = name;
    return wanted == "glGenTextures"      ? reinterpret_cast<void*>(make_textures)
           : wanted == "glDeleteTextures" ? reinterpret_cast<void*>(free_textures)
                                          : real_function(name);
}

} // namespace motes::test
