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

add_custom_target(docs VERBATIM
    COMMAND ${CMAKE_COMMAND} -E rm -rf frames
    COMMAND ${CMAKE_COMMAND} -E make_directory frames
    COMMAND ${CMAKE_COMMAND} -E env SDL_VIDEODRIVER=dummy $<TARGET_FILE:example_game> ${tour} frames
    COMMAND film_game frames ${PROJECT_SOURCE_DIR}/docs/images/game.gif
    COMMAND write_key_reference > ${PROJECT_SOURCE_DIR}/docs/effect-keys.md
    COMMAND motes_cli render sparks --size 256x256 --camera=70,-60 --background 070a18 --time 2 --seconds 3
            -o ${PROJECT_SOURCE_DIR}/docs/images/sparks.gif
    COMMAND motes_cli render fireworks --scale 1 --time 2 --seconds 4 -o ${PROJECT_SOURCE_DIR}/docs/images/fireworks.gif
    COMMAND draw_classics ${PROJECT_SOURCE_DIR}/docs/images/classics.gif)
