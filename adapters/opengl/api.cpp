#include "opengl/api.hpp"

#include <string>
#include <string_view>

namespace motes::detail::gl {
namespace {

bool has_extension(const Api& gl, std::string_view name) {
    for (unsigned i = 0, count = gl.get(num_extensions); i < count; ++i) {
        if (const unsigned char* const each = gl.GetStringi(extensions, i);
            each != nullptr && name == reinterpret_cast<const char*>(each)) {
            return true;
        }
    }
    return false;
}

// What ends the names of the functions that give one draw buffer its own factors, or null if there are none.
const char* suffix_of_indexed_blending(const Api& gl) {
    if (10 * gl.get(major_version) + gl.get(minor_version) >= (gl.is_es ? 32U : 40U)) {
        return "";
    }
    if (!gl.is_es) {
        return has_extension(gl, "GL_ARB_draw_buffers_blend") ? "ARB" : nullptr;
    }
    return has_extension(gl, "GL_OES_draw_buffers_indexed")   ? "OES"
           : has_extension(gl, "GL_EXT_draw_buffers_indexed") ? "EXT"
                                                              : nullptr;
}

} // namespace

const char* Api::load(const GetProcAddress& get_proc_address) {
    const char* missing = nullptr;
    const auto find = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(get_proc_address(name));
        missing = function == nullptr ? name : missing;
    };
#define MOTES_FIND(Returns, name, ...) find(name, "gl" #name);
    MOTES_GL_FUNCTIONS(MOTES_FIND)
#undef MOTES_FIND
    return missing;
}

// A loader may give an address for any name at all, so only those that the context has are asked for.
void Api::load_indexed(const GetProcAddress& get_proc_address) {
    const auto find = [&]<class Function>(Function& function, const char* name, const char* suffix) {
        if (suffix != nullptr) {
            function = reinterpret_cast<Function>(get_proc_address((std::string(name) + suffix).c_str()));
        }
    };
    const char* const of_factors = suffix_of_indexed_blending(*this);
    const char* const of_switches = is_es ? of_factors : "";
    find(Enablei, "glEnablei", of_switches);
    find(Disablei, "glDisablei", of_switches);
    find(ColorMaski, "glColorMaski", of_switches);
    find(BlendEquationi, "glBlendEquationi", of_factors);
    find(BlendEquationSeparatei, "glBlendEquationSeparatei", of_factors);
    find(BlendFuncSeparatei, "glBlendFuncSeparatei", of_factors);
}

void Api::set_blending(bool on) const {
    if (Enablei != nullptr && Disablei != nullptr) {
        (on ? Enablei : Disablei)(blend, 0);
    } else {
        (on ? Enable : Disable)(blend);
    }
}

// An advanced equation, such as GL_MULTIPLY_KHR, can only be set for both at once.
void Api::set_blend_equations(Enum color, Enum alpha) const {
    if (color == alpha) {
        BlendEquationi != nullptr ? BlendEquationi(0, color) : BlendEquation(color);
    } else {
        BlendEquationSeparatei != nullptr ? BlendEquationSeparatei(0, color, alpha)
                                          : BlendEquationSeparate(color, alpha);
    }
}

void Api::set_blend_factors(const std::array<Enum, 4>& factors) const {
    const auto [source, target, source_alpha, target_alpha] = factors;
    BlendFuncSeparatei != nullptr ? BlendFuncSeparatei(0, source, target, source_alpha, target_alpha)
                                  : BlendFuncSeparate(source, target, source_alpha, target_alpha);
}

void Api::set_color_mask(const std::array<int, 4>& mask) const {
    const auto [r, g, b, a] = mask;
    ColorMaski != nullptr ? ColorMaski(0, r != 0, g != 0, b != 0, a != 0) : ColorMask(r != 0, g != 0, b != 0, a != 0);
}

} // namespace motes::detail::gl
