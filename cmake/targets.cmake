# Settings that every target of this project shares. None of them reaches a game's own code.
function(motes_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF C_STANDARD 99 C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        # A fused multiply-add rounds once instead of twice, so results would depend on the machine having one.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -fno-fast-math -ffp-contract=off)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict) # GCC 12 warns falsely of any "text" + std::string.
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SIZEOF_VOID_P EQUAL 8)
        # On Windows, GCC spills AVX registers as if the stack were aligned for them, and it is not (GCC bug 54412).
        target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
    if(EMSCRIPTEN AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
        # Its own vectoriser would make the broadcasts that it gets wrong: see safe_to_broadcast in src/simd.
        target_compile_options(${target} PRIVATE -fno-vectorize -fno-slp-vectorize)
    endif()
    if(MOTES_WARNINGS_AS_ERRORS)
        set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ON)
    endif()
endfunction()

# In a game's project, a library is built only if the game links it.
function(motes_add_library name type)
    add_library(motes_${name} ${type} ${ARGN})
    add_library(motes::${name} ALIAS motes_${name})
    motes_configure(motes_${name})
    set_target_properties(motes_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                                   EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
    if(MOTES_ALWAYS_OPTIMIZE) # Unoptimised SIMD wrappers are some twenty times slower.
        target_compile_options(motes_${name} PRIVATE $<$<OR:$<CONFIG:>,$<CONFIG:Debug>>:-O2>)
    endif()
    target_include_directories(motes_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()
