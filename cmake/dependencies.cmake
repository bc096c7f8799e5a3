# Each library is taken from the system if it is installed there, and otherwise fetched at a pinned release.
include_guard()
include(FetchContent)

# Provides `target`, through find_package(`package`) or the library's own CMake project. Further arguments are
# NAME=VALUE options for that project.
function(motes_require package target repository tag)
    if(NOT TARGET ${target})
        find_package(${package} CONFIG QUIET GLOBAL)
    endif()
    if(TARGET ${target})
        return()
    endif()
    message(STATUS "${package} is not installed: fetching ${repository} at ${tag}")
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    foreach(setting IN LISTS ARGN)
        string(REPLACE "=" ";" setting ${setting})
        set(${setting})
    endforeach()
    FetchContent_Declare(${package} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} SYSTEM)
    FetchContent_MakeAvailable(${package})
endfunction()

# Fetches a library that has no CMake project, and sets `folder` to its sources.
function(motes_fetch_sources name url tag folder)
    message(STATUS "${name} is not installed: fetching ${url} at ${tag}")
    FetchContent_Declare(${name} GIT_REPOSITORY ${url} GIT_TAG ${tag})
    FetchContent_MakeAvailable(${name})
    set(${folder} ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# A build for one instruction set needs only the headers, which a cross build can name.
set(MOTES_HIGHWAY_HEADERS "" CACHE PATH "A folder that holds hwy/. Builds for the compiler's own instruction set only.")
add_library(motes_highway INTERFACE)
if(MOTES_HIGHWAY_HEADERS)
    target_include_directories(motes_highway SYSTEM INTERFACE ${MOTES_HIGHWAY_HEADERS})
    target_compile_definitions(motes_highway INTERFACE HWY_COMPILE_ONLY_STATIC)
else()
    if(NOT TARGET hwy)
        motes_require(hwy hwy::hwy google/highway 1.0.3 HWY_ENABLE_CONTRIB=OFF HWY_ENABLE_EXAMPLES=OFF
                      HWY_ENABLE_TESTS=OFF HWY_ENABLE_INSTALL=OFF)
    endif()
    target_link_libraries(motes_highway INTERFACE $<IF:$<TARGET_EXISTS:hwy::hwy>,hwy::hwy,hwy>)
endif()

if(NOT MOTES_CORE_ONLY)
    motes_require(tomlplusplus tomlplusplus::tomlplusplus marzer/tomlplusplus v3.3.0)
    # Only the headers: src/io/parse.hpp compiles the library with options of its own.
    get_target_property(toml_headers tomlplusplus::tomlplusplus INTERFACE_INCLUDE_DIRECTORIES)
    add_library(motes_toml INTERFACE)
    target_include_directories(motes_toml SYSTEM INTERFACE ${toml_headers})
    motes_require(fmt fmt::fmt fmtlib/fmt 9.1.0)
    find_path(MOTES_STB_HEADERS stb_image.h PATH_SUFFIXES stb)
    if(NOT MOTES_STB_HEADERS)
        motes_fetch_sources(stb https://github.com/nothings/stb.git 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55
                            MOTES_STB_HEADERS)
    endif()
    add_library(motes_stb INTERFACE)
    target_include_directories(motes_stb SYSTEM INTERFACE ${MOTES_STB_HEADERS})
endif()

if(MOTES_BUILD_TOOLS)
    motes_require(CLI11 CLI11::CLI11 CLIUtils/CLI11 v2.1.2)
    motes_require(SDL2 SDL2::SDL2 libsdl-org/SDL release-2.26.5 SDL_TEST=OFF)
    find_package(GIF 5.2 QUIET)
    if(NOT TARGET GIF::GIF)
        motes_fetch_sources(giflib https://git.code.sf.net/p/giflib/code 5.2.1 giflib)
        add_library(motes_giflib STATIC ${giflib}/egif_lib.c ${giflib}/gif_err.c ${giflib}/gif_hash.c
                    ${giflib}/gifalloc.c ${giflib}/openbsd-reallocarray.c ${giflib}/quantize.c)
        target_include_directories(motes_giflib SYSTEM PUBLIC ${giflib})
        add_library(GIF::GIF ALIAS motes_giflib)
    endif()
endif()

if(MOTES_BUILD_TESTS AND MOTES_BUILD_TOOLS)
    motes_require(GTest GTest::gtest_main google/googletest release-1.12.1 INSTALL_GTEST=OFF BUILD_GMOCK=OFF)
endif()
