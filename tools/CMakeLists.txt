# Programs that make parts of docs/. `make docs` runs them.
add_executable(write_key_reference write_key_reference.cpp)
motes_configure(write_key_reference)
target_include_directories(write_key_reference PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(write_key_reference PRIVATE motes::motes)
motes_include(write_key_reference fmt)

add_executable(draw_classics draw_classics.cpp)
motes_configure(draw_classics)
target_link_libraries(draw_classics PRIVATE motes::motes motes::gif)

add_executable(draw_formulas draw_formulas.cpp)
motes_configure(draw_formulas)
target_link_libraries(draw_formulas PRIVATE motes::motes motes::bake)

add_executable(draw_materials draw_materials.cpp)
motes_configure(draw_materials)
target_link_libraries(draw_materials PRIVATE motes::motes motes::bake)

add_executable(capture_game capture_game.cpp)
motes_configure(capture_game)
target_link_libraries(capture_game PRIVATE motes::gif motes_tools_sdl)
target_compile_definitions(capture_game PRIVATE SDL_MAIN_HANDLED)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/game/tour.txt)
file(STRINGS ${PROJECT_SOURCE_DIR}/examples/game/tour.txt tour)
list(JOIN tour " " tour)

set(images ${PROJECT_SOURCE_DIR}/docs/images)
add_custom_target(docs VERBATIM
    COMMAND ${CMAKE_COMMAND} -E rm -rf frames
    COMMAND ${CMAKE_COMMAND} -E make_directory frames
    COMMAND ${CMAKE_COMMAND} -E env SDL_VIDEODRIVER=dummy $<TARGET_FILE:example_game> ${tour} frames
    COMMAND capture_game frames ${images}/game.gif
    COMMAND write_key_reference > ${PROJECT_SOURCE_DIR}/docs/reference/effect-keys.md
    COMMAND ${MOTES_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/make_gallery.py $<TARGET_FILE:motes_cli>
    COMMAND motes_cli render explosion --size 256x256 --palette pico8 -o ${images}/explosion_pico8.gif
    COMMAND motes_cli render ${CMAKE_CURRENT_SOURCE_DIR}/soft_shapes.toml -o ${images}/soft_shapes.png
    COMMAND motes_cli render explosion --sheet --frames 16 --max-size 64x64 --columns 8 --background 505868 -o sheet.png
    COMMAND ${CMAKE_COMMAND} -E copy sheet.png ${images}
    COMMAND draw_formulas ${PROJECT_SOURCE_DIR}/examples/formulas ${images}/formulas.png
    COMMAND draw_materials ${PROJECT_SOURCE_DIR}/examples/materials ${images}/materials.png
    COMMAND ${MOTES_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/draw_matter.py $<TARGET_FILE:motes_cli>
            ${PROJECT_SOURCE_DIR}/examples/matter ${images}/matter.png
    COMMAND draw_classics ${images}/classics.gif)
