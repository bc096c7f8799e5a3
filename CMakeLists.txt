cmake_minimum_required(VERSION 3.25)
project(motes VERSION 0.1.0 DESCRIPTION "A 2D particle engine for games" LANGUAGES C CXX)

include(CMakeDependentOption)
option(MOTES_CORE_ONLY "Build only motes::core, which needs nothing but Highway" OFF)
cmake_dependent_option(MOTES_BUILD_TOOLS "Build motes::bake and the motes command" ${PROJECT_IS_TOP_LEVEL}
                       "NOT MOTES_CORE_ONLY" OFF)
option(MOTES_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(MOTES_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(src)
if(MOTES_BUILD_TOOLS)
    add_subdirectory(cli)
endif()
if(MOTES_BUILD_TOOLS AND MOTES_BUILD_TESTS)
    add_subdirectory(tools)
endif()
if(MOTES_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
