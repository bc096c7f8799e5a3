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
target_include_directories(motes_test_support PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(motes_test_support PUBLIC motes::motes)
motes_link(motes_test_support PUBLIC GTest)
if(NOT MSVC)
    target_compile_options(motes_test_support PUBLIC -O1) # Quicker to build, and the time is spent in the library.
endif()

add_executable(motes_tests
    axes_test.cpp bake_test.cpp blur_test.cpp bounds_test.cpp c_header_test.cpp canvas_test.cpp classics_test.cpp
    colliders_test.cpp collision_test.cpp docs_test.cpp draw_test.cpp emission_test.cpp endurance_test.cpp files_test.cpp
    forces_test.cpp formats_test.cpp groups_test.cpp import_test.cpp instances_test.cpp invariants_test.cpp library_test.cpp like_test.cpp
    looks_test.cpp memory_test.cpp news_test.cpp params_test.cpp period_test.cpp property_test.cpp quality_test.cpp
    random_calls.cpp random_effect.cpp reference.cpp reference_test.cpp replay_test.cpp ribbons_test.cpp sampling_test.cpp
    seek_test.cpp shapes_test.cpp sprites_test.cpp stamps_test.cpp stress_test.cpp threads_test.cpp time_test.cpp
    variety_test.cpp watcher_test.cpp)
motes_configure(motes_tests)
set_target_properties(motes_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 9) # So that an edit does not rebuild them all.
target_include_directories(motes_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(motes_tests PRIVATE MOTES_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SDL_MAIN_HANDLED)
target_link_libraries(motes_tests PRIVATE motes_test_support motes_busy_scene motes::gif motes::c motes::import
                      motes::sdl2 Threads::Threads)
gtest_discover_tests(motes_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

add_subdirectory(fuzz)

add_executable(c_api_test c/baking.c c/features.c c/loading.c c/main.c c/misuse.c)
motes_configure(c_api_test)
set_target_properties(c_api_test PROPERTIES UNITY_BUILD OFF) # C is quick to compile, and they share names.
target_include_directories(c_api_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(c_api_test PRIVATE motes::c)
add_test(NAME c_api_test COMMAND c_api_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# The programs of release 1.0. Today's headers must not even draw a warning from them.
function(motes_add_frozen_program name source)
    add_executable(${name} v1/programs/${source})
    target_link_libraries(${name} PRIVATE ${ARGN})
    if(NOT MSVC)
        target_compile_options(${name} PRIVATE -O0 -Wall -Wextra -Werror)
    endif()
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/v1)
endfunction()
motes_add_frozen_program(v1_definitions definitions.cpp motes::motes)
motes_add_frozen_program(v1_game game.cpp motes::motes)
motes_add_frozen_program(v1_tools tools.cpp motes::gif motes::import)
motes_add_frozen_program(v1_c game.c motes::c)
motes_add_frozen_program(v1_c_binary game.c motes::c)
target_include_directories(v1_c_binary BEFORE PRIVATE v1/include)
add_library(v1_adapters OBJECT v1/programs/adapters.cpp)
target_include_directories(v1_adapters PRIVATE ${PROJECT_SOURCE_DIR}/adapters/include)
target_link_libraries(v1_adapters PRIVATE motes::core)

if(LINUX AND NOT BUILD_SHARED_LIBS)
    add_subdirectory(adapters)
endif()

# Each C or C++ block of a page becomes <page>_<n>.inc, which a test compiles and runs.
foreach(page docs/baking.md docs/c-api.md docs/collision.md docs/first-effect.md docs/importing.md docs/in-a-game.md
             docs/limits.md docs/looks.md docs/renderers.md docs/time.md docs/writing-an-adapter.md)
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
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
list(TRANSFORM scripts REPLACE "[.]py$" "")
list(REMOVE_ITEM scripts subproject_test)
# These need Linux, and what they test is run by other programs, where a sanitizer cannot follow.
if(NOT LINUX OR NOT TARGET motes_love OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
    list(REMOVE_ITEM scripts ci_test engines_test installed_test love_test processors_test)
endif()
foreach(script IN LISTS scripts)
    if(MOTES_PYTHON)
        add_test(NAME ${script} COMMAND ${MOTES_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}.py)
        set_tests_properties(${script} PROPERTIES ENVIRONMENT MOTES_BIN=$<TARGET_FILE_DIR:motes_cli>)
        motes_allow_skipping(${script})
    else()
        motes_skip_test(${script} "needs Python 3.11 with Pillow and jsonschema")
    endif()
endforeach()
