# An adapter sees only the public headers, as a game's own would.
function(motes_add_adapter name)
    motes_add_optional_library(${name} ${ARGN})
    if(TARGET motes_${name})
        target_include_directories(motes_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    endif()
endfunction()

motes_add_adapter(opengl opengl/api.cpp opengl/objects.cpp opengl/program.cpp opengl/renderer.cpp)
motes_add_adapter(allegro4 allegro4/renderer.cpp)
motes_add_adapter(allegro5 allegro5/renderer.cpp)
motes_add_adapter(sfml sfml/camera.cpp sfml/renderer.cpp)
motes_add_adapter(sdl2 sdl/overlay.cpp sdl/painter.cpp sdl/sdl2.cpp)
motes_add_adapter(sdl3 sdl/overlay.cpp sdl/painter.cpp sdl/sdl3.cpp)
if(TARGET motes_sdl3)
    target_compile_definitions(motes_sdl3 PRIVATE MOTES_SDL3)
endif()

# It is only headers, so it is installed even where there is no raylib.
add_library(motes_raylib INTERFACE)
add_library(motes::raylib ALIAS motes_raylib)
set_property(GLOBAL APPEND PROPERTY motes_parts raylib)
set_target_properties(motes_raylib PROPERTIES EXPORT_NAME raylib)
target_include_directories(motes_raylib INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(motes_raylib INTERFACE motes::c)

# Its C library must be whole in one file.
if(NOT motes_is_on_demand AND NOT BUILD_SHARED_LIBS AND NOT EMSCRIPTEN)
    add_subdirectory(love)
endif()

if(MOTES_GODOT_HEADERS)
    add_subdirectory(godot)
endif()
