if(NOT TARGET outside_glfw)
    motes_skip_test(adapter_tests_raylib "needs the sources of raylib and GLFW, which scripts/install-packages unpacks")
    return()
endif()
if(NOT MOTES_XVFB_RUN)
    motes_skip_test(adapter_tests_raylib "needs xvfb-run")
    return()
endif()
motes_add_raylib(raylib_es2 ES2 GLESv2)
motes_add_raylib(raylib_gl11 11 OpenGL::GL)

function(motes_test_raylib name program)
    cmake_parse_arguments(PARSE_ARGV 2 test "" "" "ARGUMENTS;ENVIRONMENT")
    add_test(NAME ${name} COMMAND ${MOTES_XVFB_RUN} -a -s "-screen 0 640x480x24 -noreset" $<TARGET_FILE:${program}>
                                  ${test_ARGUMENTS})
    set_property(TEST ${name} PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0 ${test_ENVIRONMENT})
endfunction()

# As in a game, it is compiled without knowing raylib's version of OpenGL. It has the C API linked in, so that it can
# lend a C handle the shared tests' lists.
add_library(raylib_host OBJECT raylib_host.cpp raylib_test.cpp)
motes_configure(raylib_host)
target_include_directories(raylib_host PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/adapters/include)
target_include_directories(raylib_host SYSTEM PRIVATE ${motes_raylib_sources})
target_link_libraries(raylib_host PUBLIC motes_test_support motes::bake)
target_link_options(raylib_host INTERFACE LINKER:--wrap=rlDrawRenderBatch LINKER:--wrap=rlSetTexture)
foreach(library raylib raylib_es2 raylib_gl11)
    add_executable(adapter_tests_${library} $<TARGET_OBJECTS:motes_c>)
    target_link_libraries(adapter_tests_${library} PRIVATE raylib_host adapter_pixels adapter_textures adapter_context
                          ${library})
endforeach()
motes_test_raylib(adapter_tests_raylib adapter_tests_raylib)
# raylib's shader for OpenGL ES has medium precision, for which Mesa takes 16 bits if the processor can convert those.
set(full_precision GALLIUM_OVERRIDE_CPU_CAPS=sse4.1)
motes_test_raylib(adapter_tests_raylib_es2 adapter_tests_raylib_es2 ENVIRONMENT ${full_precision})
motes_test_raylib(adapter_tests_raylib_es2_without_vertex_arrays adapter_tests_raylib_es2
                  ARGUMENTS --gtest_filter=Raylib.*:RaylibWithShaders.*
                  ENVIRONMENT ${full_precision} MESA_EXTENSION_OVERRIDE=-GL_OES_vertex_array_object)
motes_test_raylib(adapter_tests_raylib_gl11 adapter_tests_raylib_gl11 ARGUMENTS --gtest_filter=-RaylibWithShaders.*)

# These two find OpenGL's functions in the two ways that the header does by default.
foreach(library raylib raylib_gl11)
    add_executable(guide_${library} raylib_guide.c)
    motes_configure(guide_${library})
    target_include_directories(guide_${library} PRIVATE ${PROJECT_SOURCE_DIR}/adapters/include
                               ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(guide_${library} PRIVATE motes::c ${library})
    motes_test_raylib(guide_${library} guide_${library})
endforeach()

add_executable(bench_raylib ${PROJECT_SOURCE_DIR}/bench/raylib.c)
motes_configure(bench_raylib)
target_link_libraries(bench_raylib PRIVATE motes::raylib)
