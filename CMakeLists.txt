cmake_minimum_required(VERSION 3.25)
project(motes VERSION 0.1.0 DESCRIPTION "A 2D particle engine for games" LANGUAGES C CXX)

include(CMakeDependentOption)
option(MOTES_CORE_ONLY "Build only motes::core, which needs nothing but Highway" OFF)
cmake_dependent_option(MOTES_BUILD_TOOLS "Build motes::bake, the motes command and the examples" ${PROJECT_IS_TOP_LEVEL}
                       "NOT MOTES_CORE_ONLY" OFF)
cmake_dependent_option(MOTES_BUILD_IMPORT "Build motes::import, which the tools need too" OFF
                       "NOT MOTES_CORE_ONLY;NOT MOTES_BUILD_TOOLS" ${MOTES_BUILD_TOOLS})
option(MOTES_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(MOTES_ALWAYS_OPTIMIZE "Optimise motes even in a game's unoptimised builds" ON
                       "NOT PROJECT_IS_TOP_LEVEL;NOT MSVC" OFF)
option(MOTES_FUZZ "Build the libFuzzer targets, with Clang" OFF)
option(MOTES_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endif()

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(src)
if(NOT MOTES_CORE_ONLY)
    add_subdirectory(adapters)
endif()
if(MOTES_BUILD_TOOLS)
    add_subdirectory(cli)
    add_subdirectory(examples)
endif()
if(MOTES_BUILD_TOOLS AND MOTES_BUILD_TESTS)
    add_subdirectory(bench)
    add_subdirectory(tools)
endif()
if(MOTES_BUILD_TESTS AND NOT MOTES_CORE_ONLY)
    enable_testing()
    add_subdirectory(tests)
endif()
