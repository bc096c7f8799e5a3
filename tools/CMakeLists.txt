# Programs that make parts of docs/. `make docs` runs them.
add_executable(write_key_reference write_key_reference.cpp)
motes_configure(write_key_reference)
target_include_directories(write_key_reference PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(write_key_reference PRIVATE motes::motes fmt::fmt)

add_executable(draw_classics draw_classics.cpp)
motes_configure(draw_classics)
target_link_libraries(draw_classics PRIVATE motes::motes motes::bake)

add_executable(film_game film_game.cpp)
motes_configure(film_game)
target_link_libraries(film_game PRIVATE motes::bake SDL2::SDL2)
target_compile_definitions(film_game PRIVATE SDL_MAIN_HANDLED)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/game/tour.txt)
file(STRINGS ${PROJECT_SOURCE_DIR}/examples/game/tour.txt tour)
list(JOIN tour " " tour)

set(images ${PROJECT_SOURCE_DIR}/docs/images)
add_custom_target(docs VERBATIM
    COMMAND ${CMAKE_COMMAND} -E rm -rf frames
    COMMAND ${CMAKE_COMMAND} -E make_directory frames
    COMMAND ${CMAKE_COMMAND} -E env SDL_VIDEODRIVER=dummy $<TARGET_FILE:example_game> ${tour} frames
    COMMAND film_game frames ${images}/game.gif
    COMMAND write_key_reference > ${PROJECT_SOURCE_DIR}/docs/effect-keys.md
    COMMAND motes_cli render sparks --size 256x256 --camera=70,-60 --background 070a18 --time 2 --seconds 3
            -o ${images}/sparks.gif
    COMMAND motes_cli render fireworks --scale 1 --time 2 --seconds 4 -o ${images}/fireworks.gif
    COMMAND motes_cli render fire --size 160x200 --camera=0,-40 --time 1 --seconds 2 -o ${images}/fire.gif
    COMMAND motes_cli render explosion --scale 1 -o ${images}/explosion.gif
    COMMAND motes_cli render explosion --scale 1 --palette pico8 -o ${images}/explosion_pico8.gif
    COMMAND motes_cli render clouds --scale 1 --seed 2 -o ${images}/clouds.png
    COMMAND motes_cli render leaves --size 160x135 --scale 2 --background 24343c -o ${images}/leaves.png
    COMMAND draw_classics ${images}/classics.gif)
