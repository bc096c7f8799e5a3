add_library(motes_busy_scene STATIC busy_scene.cpp crowd_scene.cpp)
motes_configure(motes_busy_scene)
target_link_libraries(motes_busy_scene PUBLIC motes::motes)

# It carries its hashes with it, so that it can run where there are no files.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS golden_hashes.txt)
file(READ golden_hashes.txt hashes)
file(CONFIGURE OUTPUT golden_hashes.inc CONTENT "R\"(@hashes@)\"\n" @ONLY)
add_executable(golden golden.cpp)
motes_configure(golden)
target_include_directories(golden PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(golden PRIVATE motes_busy_scene motes::motes)
if(EMSCRIPTEN)
    target_link_options(golden PRIVATE -sALLOW_MEMORY_GROWTH)
endif()
add_test(NAME golden COMMAND golden)

if(NOT MOTES_BUILD_TOOLS)
    return()
endif()

find_package(Threads REQUIRED)
include(GoogleTest)

add_library(motes_test_support STATIC support.cpp)
motes_configure(motes_test_support)
target_link_libraries(motes_test_support PUBLIC motes::motes GTest::gtest_main)
if(NOT MSVC)
    target_compile_options(motes_test_support PUBLIC -O1) # Quicker to build, and the time is spent in the library.
endif()

add_executable(motes_tests
    axes_test.cpp blur_test.cpp bounds_test.cpp c_header_test.cpp canvas_test.cpp classics_test.cpp colliders_test.cpp
    collision_test.cpp docs_test.cpp draw_test.cpp emission_test.cpp endurance_test.cpp files_test.cpp forces_test.cpp
    groups_test.cpp import_test.cpp instances_test.cpp library_test.cpp like_test.cpp looks_test.cpp memory_test.cpp
    news_test.cpp params_test.cpp property_test.cpp quality_test.cpp random_calls.cpp random_effect.cpp reference.cpp
    reference_test.cpp replay_test.cpp ribbons_test.cpp sampling_test.cpp seek_test.cpp shapes_test.cpp sprites_test.cpp
    stamps_test.cpp stress_test.cpp threads_test.cpp time_test.cpp variety_test.cpp watcher_test.cpp)
motes_configure(motes_tests)
target_include_directories(motes_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(motes_tests PRIVATE MOTES_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SDL_MAIN_HANDLED)
target_link_libraries(motes_tests PRIVATE motes_test_support motes_busy_scene motes::c motes::import motes::sdl2
                      Threads::Threads)
gtest_discover_tests(motes_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

add_subdirectory(fuzz)

add_executable(c_api_test c/features.c c/loading.c c/main.c c/misuse.c)
motes_configure(c_api_test)
target_include_directories(c_api_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(c_api_test PRIVATE motes::c)
add_test(NAME c_api_test COMMAND c_api_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# These draw through Mesa, with no display. Its drivers keep memory until the process ends.
if(LINUX)
    add_executable(adapter_tests adapters/adapters_test.cpp adapters/opengl_host.cpp adapters/sdl2_host.cpp)
    motes_configure(adapter_tests)
    target_link_libraries(adapter_tests PRIVATE motes_test_support motes::opengl motes::sdl2)
    target_link_options(adapter_tests PRIVATE
                        LINKER:--wrap=SDL_RenderGeometryRaw,--wrap=SDL_CreateTexture,--wrap=SDL_DestroyTexture)
    gtest_discover_tests(adapter_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                         PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()

# Each C or C++ block of a page becomes <page>_<n>.inc, which a test compiles and runs.
foreach(page README.md docs/c-api.md docs/collision.md docs/first-effect.md docs/importing.md docs/in-a-game.md
             docs/limits.md docs/looks.md docs/renderers.md docs/time.md)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${page})
    file(READ ${PROJECT_SOURCE_DIR}/${page} text)
    cmake_path(GET page STEM stem)
    set(number 1)
    while(text MATCHES "```cp*\n([^`]*)```(.*)")
        set(code "${CMAKE_MATCH_1}")
        set(text "${CMAKE_MATCH_2}")
        file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${stem}_${number}.inc CONTENT "@code@" @ONLY)
        math(EXPR number "${number} + 1")
    endwhile()
endforeach()
target_include_directories(motes_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The command is tested from outside, with decoders and validators that are not ours.
foreach(script command_test designer_test examples_test godot_pictures_test godot_test images_test import_test
               libgdx_test limits_test new_test pixi_test player_test project_test)
    if(MOTES_PYTHON)
        add_test(NAME ${script} COMMAND ${MOTES_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}.py)
    else()
        add_test(NAME ${script} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: needs Python 3.11 with Pillow and jsonschema")
    endif()
    set_tests_properties(${script} PROPERTIES ENVIRONMENT MOTES_BIN=$<TARGET_FILE_DIR:motes_cli> SKIP_REGULAR_EXPRESSION "^SKIPPED: ")
endforeach()
