# Programs that make parts of docs/. `make docs` runs them.
add_executable(write_key_reference write_key_reference.cpp)
motes_configure(write_key_reference)
target_include_directories(write_key_reference PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(write_key_reference PRIVATE motes::motes fmt::fmt)

add_executable(draw_classics draw_classics.cpp)
motes_configure(draw_classics)
target_link_libraries(draw_classics PRIVATE motes::motes motes::bake)

add_custom_target(docs
    COMMAND write_key_reference > ${PROJECT_SOURCE_DIR}/docs/effect-keys.md
    COMMAND draw_classics ${PROJECT_SOURCE_DIR}/docs/images/classics.gif)
