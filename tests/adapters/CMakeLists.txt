# Two versions of one library cannot share a program, so there are several. They draw through Mesa, whose drivers keep
# memory until the process ends.
foreach(suite pixels textures context)
    add_library(adapter_${suite} OBJECT ${suite}_test.cpp)
    motes_configure(adapter_${suite})
    target_link_libraries(adapter_${suite} PUBLIC motes_test_support)
    target_include_directories(adapter_${suite} PRIVATE ${PROJECT_SOURCE_DIR}/adapters)
endforeach()

# The program adapter_tests_<adapter>, in which calls of the COUNTED functions go through its own.
function(motes_test_adapter adapter)
    cmake_parse_arguments(PARSE_ARGV 1 test "NEEDS_DISPLAY" "" "SOURCES;LINK;COUNTED")
    set(program adapter_tests_${adapter})
    if(NOT TARGET motes::${adapter})
        motes_skip_test(${program} "the library of motes::${adapter} was not found")
        return()
    endif()
    add_executable(${program} ${test_SOURCES})
    motes_configure(${program})
    target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/adapters ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${program} PRIVATE adapter_pixels motes::${adapter} ${test_LINK})
    list(TRANSFORM test_COUNTED PREPEND LINKER:--wrap=)
    target_link_options(${program} PRIVATE ${test_COUNTED})
    find_program(MOTES_XVFB_RUN xvfb-run)
    if(NOT test_NEEDS_DISPLAY)
        gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_PREFIX ${adapter}.
                             PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
    elseif(MOTES_XVFB_RUN)
        add_test(NAME ${program} COMMAND ${MOTES_XVFB_RUN} -a -s "-screen 0 640x480x24 -noreset" $<TARGET_FILE:${program}>)
        set_tests_properties(${program} PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
    else()
        motes_skip_test(${program} "needs xvfb-run")
    endif()
endfunction()

set(sdl_calls SDL_RenderGeometryRaw SDL_CreateTexture SDL_DestroyTexture)
find_package(OpenGL REQUIRED)
motes_test_adapter(sdl2 SOURCES sdl_host.cpp opengl_host.cpp guide_host.cpp
                   LINK adapter_textures adapter_context motes::opengl OpenGL::GL COUNTED ${sdl_calls})
if(TARGET adapter_tests_sdl2)
    target_compile_definitions(adapter_tests_sdl2 PRIVATE MOTES_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
motes_test_adapter(sdl3 SOURCES sdl_host.cpp LINK adapter_textures adapter_context COUNTED ${sdl_calls})
if(TARGET adapter_tests_sdl3)
    target_compile_definitions(adapter_tests_sdl3 PRIVATE MOTES_SDL3)
endif()
motes_test_adapter(allegro4 SOURCES allegro4_host.cpp)
motes_test_adapter(allegro5 NEEDS_DISPLAY SOURCES allegro5_host.cpp LINK adapter_textures adapter_context
                   COUNTED al_draw_indexed_prim al_create_bitmap al_destroy_bitmap)
motes_test_adapter(sfml NEEDS_DISPLAY SOURCES sfml_host.cpp LINK adapter_textures adapter_context
                   COUNTED _ZN2sf7Texture6createEjj _ZN2sf7Texture6resizeENS_7Vector2IjEEb _ZN2sf7TextureD1Ev
                           _ZN2sf12RenderTarget4drawEPKNS_6VertexEmNS_13PrimitiveTypeERKNS_12RenderStatesE)
include(raylib.cmake)
