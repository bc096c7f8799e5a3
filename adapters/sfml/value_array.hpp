// Giving a material's values to a shader, although an sf::Vertex has no room for them.
#pragma once

#include <SFML/Window/Context.hpp>

#include <array>

#ifdef _WIN32
#define MOTES_GL_CALL __stdcall
#else
#define MOTES_GL_CALL
#endif

namespace motes::detail::sfml {

/// While one lives, each vertex that SFML draws has these as its eighth set of texture coordinates. SFML uses only the
/// first, but gives the matrices of the next few to a shader's textures.
class ValueArray {
public:
    /// The target must be active, and have shaders.
    explicit ValueArray(const std::array<float, 4>* values) {
        call("glClientActiveTexture", texture_0 + 7);
        call("glTexCoordPointer", 4, single_float, 0, static_cast<const void*>(values));
        call("glEnableClientState", texture_coord_array);
        call("glClientActiveTexture", texture_0);
    }
    ValueArray(const ValueArray&) = delete;

    ~ValueArray() {
        call("glClientActiveTexture", texture_0 + 7);
        call("glDisableClientState", texture_coord_array);
        call("glClientActiveTexture", texture_0);
    }

private:
    static constexpr unsigned single_float = 0x1406;
    static constexpr unsigned texture_coord_array = 0x8078;
    static constexpr unsigned texture_0 = 0x84C0;

    // Through SFML, so that the game need not link OpenGL.
    template <class... Arguments>
    static void call(const char* name, Arguments... arguments) {
        if (const auto function =
                reinterpret_cast<void(MOTES_GL_CALL*)(Arguments...)>(sf::Context::getFunction(name))) {
            function(arguments...);
        }
    }
};

} // namespace motes::detail::sfml
