include_directories(${CMAKE_CURRENT_SOURCE_DIR})

add_library(motes_busy_scene STATIC determinism/busy_scene.cpp determinism/crowd_scene.cpp determinism/materials_scene.cpp
            determinism/matter_scene.cpp determinism/terrain_scene.cpp)
motes_configure(motes_busy_scene)
target_link_libraries(motes_busy_scene PUBLIC motes::motes)

# It carries its hashes with it, so that it can run where there are no files.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS determinism/golden_hashes.txt)
file(READ determinism/golden_hashes.txt hashes)
file(CONFIGURE OUTPUT golden_hashes.inc CONTENT "R\"(@hashes@)\"\n" @ONLY)
add_executable(golden determinism/golden.cpp)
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

add_library(motes_test_support STATIC support/support.cpp)
motes_configure(motes_test_support)
target_include_directories(motes_test_support PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(motes_test_support PUBLIC motes::motes)
motes_link(motes_test_support PUBLIC GTest)
if(NOT MSVC)
    target_compile_options(motes_test_support PUBLIC -O1) # Quicker to build, and the time is spent in the library.
endif()

add_executable(motes_tests
    bake/bake_test.cpp capi/c_header_test.cpp compile/formula_property_test.cpp compile/formulas_test.cpp
    compile/parent_values_test.cpp compile/update_test.cpp
    compile/lowering_test.cpp compile/params_test.cpp determinism/replay_test.cpp draw/beams_test.cpp
    draw/bounds_test.cpp draw/draw_test.cpp draw/looks_test.cpp draw/ribbons_test.cpp draw/selection_test.cpp
    effect/classics_test.cpp effect/library_test.cpp effect/sprites/sprites_test.cpp import/import_test.cpp
    io/files_test.cpp io/formula_errors_test.cpp io/image_cache_test.cpp io/includes_test.cpp io/like_test.cpp
    io/watcher_test.cpp project/docs_test.cpp raster/canvas/canvas_test.cpp raster/canvas/formats_test.cpp
    raster/canvas/sampling_test.cpp raster/canvas/stamps_test.cpp raster/left_out_test.cpp raster/post/blur_test.cpp
    sim/collision/colliders_test.cpp sim/collision/collision_test.cpp sim/collision/own_floor_test.cpp
    sim/collision/moving_test.cpp sim/collision/shapes_test.cpp sim/collision/sleep_test.cpp
    sim/collision/weather_test.cpp sim/emission/emission_test.cpp sim/emission/period_test.cpp
    sim/emission/quality_test.cpp sim/emission/shapes_test.cpp sim/events/events_test.cpp sim/motion/forces_test.cpp
    sim/motion/zones_test.cpp sim/property_test.cpp sim/reference.cpp sim/reference_test.cpp
    sim/storage/memory_test.cpp sim/stress_test.cpp sim/world/axes_test.cpp sim/world/endurance_test.cpp
    sim/world/following_test.cpp sim/world/groups_test.cpp sim/world/instances_test.cpp sim/world/invariants_test.cpp
    sim/world/lifetimes_test.cpp sim/world/profile_test.cpp sim/world/replace_test.cpp sim/world/seek_test.cpp
    sim/world/time_test.cpp support/plain_formula.cpp support/random_calls.cpp support/random_effect.cpp
    draw/materials_test.cpp draw/sorting_test.cpp draw/steadiness_test.cpp raster/post/compositor_test.cpp
    threads/threads_test.cpp vm/crowd_test.cpp vm/variety_test.cpp sim/interaction/bodies_test.cpp
    sim/interaction/flock_test.cpp sim/interaction/grain_test.cpp sim/interaction/liquid_test.cpp)
motes_configure(motes_tests)
set_target_properties(motes_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 9) # So that an edit does not rebuild them all.
target_include_directories(motes_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(motes_tests PRIVATE MOTES_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SDL_MAIN_HANDLED)
target_link_libraries(motes_tests PRIVATE motes_test_support motes_busy_scene motes::gif motes::c motes::import
                      motes::sdl2 Threads::Threads)
gtest_discover_tests(motes_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

add_subdirectory(fuzz)

add_executable(cost_cases costs/cost_cases.cpp)
motes_configure(cost_cases)
target_link_libraries(cost_cases PRIVATE motes::motes motes::bake)

add_executable(c_api_test
    capi/c/baking.c capi/c/features.c capi/c/importing.c capi/c/loading.c capi/c/main.c capi/c/misuse.c
    capi/c/renderer.c)
motes_configure(c_api_test)
set_target_properties(c_api_test PROPERTIES UNITY_BUILD OFF) # C is quick to compile, and they share names.
target_include_directories(c_api_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(c_api_test PRIVATE motes::c motes::c_import)
add_test(NAME c_api_test COMMAND c_api_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# The programs that releases have promised to keep working. Today's headers must not even draw a warning from them.
function(motes_add_frozen_program name source)
    string(REGEX MATCH "^[^_]*" release ${name})
    add_executable(${name} ${release}/programs/${source})
    target_link_libraries(${name} PRIVATE ${ARGN})
    if(NOT MSVC)
        target_compile_options(${name} PRIVATE -O0 -Wall -Wextra -Werror)
    endif()
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${release})
endfunction()
motes_add_frozen_program(v1_definitions definitions.cpp motes::motes)
motes_add_frozen_program(v1_game game.cpp motes::motes)
motes_add_frozen_program(v1_tools tools.cpp motes::gif motes::import)
motes_add_frozen_program(v1_c game.c motes::c)
motes_add_frozen_program(v1_c_binary game.c motes::c)
target_include_directories(v1_c_binary BEFORE PRIVATE v1/include)
motes_add_frozen_program(v1.1_c game.c motes::c)
add_library(v1_adapters OBJECT v1/programs/adapters.cpp)
target_include_directories(v1_adapters PRIVATE ${PROJECT_SOURCE_DIR}/adapters/include)
target_link_libraries(v1_adapters PRIVATE motes::core)

if(LINUX AND NOT BUILD_SHARED_LIBS)
    add_subdirectory(adapters)
endif()

# Each C or C++ block of a page becomes <page>_<n>.inc, which a test compiles and runs.
foreach(page guides/baking.md guides/c-api.md guides/collision.md guides/formulas.md guides/importing.md
             guides/in-a-game.md guides/looks.md guides/matter.md guides/raylib.md guides/renderers.md guides/time.md
             guides/writing-an-adapter.md reference/limits.md tutorials/first-effect.md)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/${page})
    file(READ ${PROJECT_SOURCE_DIR}/docs/${page} text)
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
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS *_test.py)
list(FILTER scripts EXCLUDE REGEX "/(addon|godot4|package|subproject)_test[.]py$")
# These need Linux, and what they test is run by other programs, where a sanitizer cannot follow.
if(NOT LINUX OR NOT TARGET motes_love OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
    list(FILTER scripts EXCLUDE REGEX "/(ci|costs|engines|installed|love|processors)_test[.]py$")
endif()
foreach(path IN LISTS scripts)
    cmake_path(GET path STEM script)
    if(MOTES_PYTHON)
        add_test(NAME ${script} COMMAND ${MOTES_PYTHON} -B ${path})
        set_tests_properties(${script} PROPERTIES ENVIRONMENT
                             "MOTES_BIN=$<TARGET_FILE_DIR:motes_cli>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
        motes_allow_skipping(${script})
    else()
        motes_skip_test(${script} "needs Python 3.11 with Pillow and jsonschema")
    endif()
endforeach()

if(TARGET motes_godot)
    add_executable(godot_reference adapters/godot/reference.cpp)
    motes_configure(godot_reference)
    target_link_libraries(godot_reference PRIVATE motes::motes)
endif()
