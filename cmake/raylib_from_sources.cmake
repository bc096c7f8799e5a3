# Debian 12 has no raylib. For motes's own tests and example, scripts/install-packages unpacks its sources and GLFW's.
set(motes_raylib_sources ${PROJECT_SOURCE_DIR}/build/sources/raylib/src)
set(motes_glfw_sources ${PROJECT_SOURCE_DIR}/build/sources/glfw3)
if(NOT EXISTS ${motes_raylib_sources} OR NOT EXISTS ${motes_glfw_sources})
    return()
endif()

function(motes_add_outside_library name)
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
    set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # It is not ours to lint.
    target_compile_options(${name} PRIVATE -w -O2 -fno-strict-aliasing -fno-sanitize=undefined)
endfunction()

file(GLOB sources ${motes_glfw_sources}/src/*.c)
list(FILTER sources EXCLUDE REGEX "/(cocoa|wgl|win32|wl)_[a-z]*[.]c$")
motes_add_outside_library(outside_glfw ${sources})
target_compile_definitions(outside_glfw PRIVATE _GLFW_X11 _DEFAULT_SOURCE)
target_include_directories(outside_glfw SYSTEM PUBLIC ${motes_glfw_sources}/include)
target_link_libraries(outside_glfw PUBLIC -lX11 m ${CMAKE_DL_LIBS}) # SFML 2 has a target called X11.

# A raylib without models or sound, for one version of OpenGL: 33, ES2 or 11.
function(motes_add_raylib name version)
    motes_add_outside_library(${name} ${motes_raylib_sources}/rcore.c ${motes_raylib_sources}/rshapes.c
                              ${motes_raylib_sources}/rtext.c ${motes_raylib_sources}/rtextures.c)
    target_compile_definitions(${name} PUBLIC GRAPHICS_API_OPENGL_${version} PRIVATE PLATFORM_DESKTOP_GLFW _GLFW_X11)
    target_include_directories(${name} SYSTEM PUBLIC ${motes_raylib_sources})
    target_link_libraries(${name} PUBLIC outside_glfw ${ARGN})
endfunction()
motes_add_raylib(raylib 33)
