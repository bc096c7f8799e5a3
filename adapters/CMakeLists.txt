# An adapter sees only the public headers, as a game's own would.
function(motes_add_adapter name)
    motes_add_library(${name} STATIC ${ARGN})
    target_include_directories(motes_${name} PUBLIC include)
    target_link_libraries(motes_${name} PUBLIC motes::core)
endfunction()

motes_add_adapter(opengl opengl/program.cpp opengl/renderer.cpp)

# It must draw with the game's own copy of SDL, so none is fetched for it.
if(NOT TARGET SDL2::SDL2)
    find_package(SDL2 2.0.18 CONFIG QUIET)
endif()
if(TARGET SDL2::SDL2)
    motes_add_adapter(sdl2 sdl2/overlay.cpp sdl2/renderer.cpp)
    target_link_libraries(motes_sdl2 PUBLIC SDL2::SDL2)
endif()
