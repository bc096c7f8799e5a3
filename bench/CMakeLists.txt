add_executable(bench_time time.cpp)
motes_configure(bench_time)
target_compile_definitions(bench_time PRIVATE MOTES_FOUNTAIN="${CMAKE_CURRENT_SOURCE_DIR}/fountain.toml")
target_link_libraries(bench_time PRIVATE motes::motes)
motes_include(bench_time fmt)

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(MOTES_PEERS QUIET IMPORTED_TARGET allegro libhwy pixman-1)
endif()
if(NOT MOTES_PEERS_FOUND)
    message(STATUS "bench_frames is left out: it needs pkg-config, Allegro 4, pixman and Highway's library")
    motes_skip_test(bench_checks "bench_frames was left out")
    return()
endif()
add_executable(bench_frames battle.cpp debris.cpp drawing.cpp frames.cpp matter.cpp output.cpp scenes.cpp screens.cpp
               work.cpp peers/allegro4.cpp peers/floor.cpp peers/linked_list.cpp peers/pixman.cpp peers/sdl2.cpp)
motes_configure(bench_frames)
target_include_directories(bench_frames PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(bench_frames PRIVATE MOTES_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}" SDL_MAIN_HANDLED)
target_link_libraries(bench_frames PRIVATE motes::motes motes::opengl motes::sdl2 motes_tools_sdl PkgConfig::MOTES_PEERS)
motes_include(bench_frames fmt json)

# Nothing is timed: each kind of work must pass its own checks, and one that is not done must fail them.
add_test(NAME bench_checks COMMAND bench_frames 0 "fountain live=20000 output=quads threads=2" "stormy live=5000 circles=20"
         "fountain live=20000 as=formulas" "fountain live=20000 as=operations" "fountain live=20000 as=update"
         "fountain live=20000 as=motion" "fountain live=5000 instances=100 away=1" "burst plays=20 live=3400" "floor live=1000" "list live=10000"
         "allegro4 shape=circles marks=500" "sdl2 shape=lines marks=500" "pixman shape=rotated marks=200"
         "battle endless=30 shots=60 live=12500 output=quads" "rain output=canvas" "camps sprites=50 output=quads"
         "debris live=200 on=tiles" "debris live=200 state=free" "debris live=200 state=sliding" "debris live=200 state=riding"
         "matter columns=20" "matter columns=20 state=settled" "matter columns=20 state=free")
add_test(NAME bench_checks_can_fail COMMAND bench_frames 0 "burst plays=20 live=5000")
set_tests_properties(bench_checks PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0) # Allegro keeps some memory.
set_tests_properties(bench_checks_can_fail PROPERTIES PASS_REGULAR_EXPRESSION "failed check: the number of live")

# The counts are those of one compiler.
if(MOTES_PYTHON AND LINUX AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND CMAKE_BUILD_TYPE STREQUAL Release
   AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12[.]" AND NOT CMAKE_CXX_FLAGS)
    add_test(NAME instruction_counts
             COMMAND ${MOTES_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/guard.py $<TARGET_FILE_DIR:bench_frames>)
    motes_allow_skipping(instruction_counts)
endif()
