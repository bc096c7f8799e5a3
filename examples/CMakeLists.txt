function(motes_add_example name)
    cmake_parse_arguments(PARSE_ARGV 1 example "" "" "SOURCES;LINK")
    add_executable(example_${name} ${example_SOURCES})
    motes_configure(example_${name})
    target_link_libraries(example_${name} PRIVATE ${example_LINK})
    target_compile_definitions(example_${name} PRIVATE SDL_MAIN_HANDLED)
    add_dependencies(examples example_${name})
endfunction()

add_custom_target(examples)
motes_add_example(canvas SOURCES canvas.cpp LINK motes::motes)
motes_add_example(c SOURCES c99.c LINK motes::c)
motes_add_example(sdl2 SOURCES sdl2.cpp LINK motes::motes motes::sdl2)
motes_add_example(opengl SOURCES opengl.cpp LINK motes::motes motes::opengl SDL2::SDL2)
motes_add_example(game
    SOURCES game/art.cpp game/game.cpp game/level.cpp game/main.cpp game/paint.cpp game/particles.cpp game/script.cpp
    LINK motes::motes motes::sdl2)
target_compile_definitions(example_game PRIVATE ROOT_FOLDER="${PROJECT_SOURCE_DIR}/")
