# Settings that every target of this project shares. None of them reaches a game's own code.
function(motes_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF C_STANDARD 99 C_EXTENSIONS OFF
                                               UNITY_BUILD ${MOTES_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj /fp:precise
                               $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        # A fused multiply-add rounds once instead of twice, so results would depend on the machine having one.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -fno-fast-math -ffp-contract=off)
    endif()
    if(NOT MSVC) # An assertion names its file from the project's root, wherever that was built.
        target_compile_options(${target} PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict) # GCC 12 warns falsely of any "text" + std::string.
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND MOTES_UNITY_BUILD) # It takes each joined source for a header.
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SIZEOF_VOID_P EQUAL 8)
        # On Windows, GCC spills AVX registers as if the stack were aligned for them, and it is not (GCC bug 54412).
        target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "^arm" AND CMAKE_SIZEOF_VOID_P EQUAL 4)
        # Highway needs half floats. The notes are of a change in GCC 7.
        target_compile_options(${target} PRIVATE -mfp16-format=ieee -Wno-psabi)
    endif()
    if(EMSCRIPTEN AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
        # Its own vectoriser would make the broadcasts that it gets wrong: see safe_to_broadcast in src/simd.
        target_compile_options(${target} PRIVATE -fno-vectorize -fno-slp-vectorize)
    endif()
    if(MOTES_WARNINGS_AS_ERRORS)
        set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ON)
    endif()
endfunction()

# Adds motes::<name>: static, unless BUILD_SHARED_LIBS is on or the sources start with SHARED. In a game's project, it
# is built only if the game links it.
function(motes_add_library name)
    set(target motes_${name})
    add_library(${target} ${ARGN})
    add_library(motes::${name} ALIAS ${target})
    set_property(GLOBAL APPEND PROPERTY motes_parts ${name})
    motes_configure(${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} EXCLUDE_FROM_ALL ${motes_is_on_demand}
                                               CXX_VISIBILITY_PRESET hidden)
    if(NOT EMSCRIPTEN) # There it would only make the code larger.
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                               PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    motes_facts(${name})
    list(TRANSFORM ${name}_PARTS PREPEND motes:: OUTPUT_VARIABLE others)
    target_link_libraries(${target} PUBLIC ${others})
    if(MOTES_ALWAYS_OPTIMIZE) # Unoptimised SIMD wrappers are some twenty times slower.
        target_compile_options(${target} PRIVATE $<$<OR:$<CONFIG:>,$<CONFIG:Debug>>:-O2>)
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT MOTES_WARNINGS_AS_ERRORS) # The game's choice of warnings is for its own code.
        target_compile_options(${target} PRIVATE -w)
    endif()
    if(NOT MSVC AND NOT EMSCRIPTEN AND NOT name STREQUAL core) # Even in a game that has turned them off.
        target_compile_options(${target} PRIVATE -fexceptions -frtti)
    endif()
    if(BUILD_SHARED_LIBS AND NOT name MATCHES "^c(_import)?$")
        # The parts call on each other's insides, so all of namespace motes is exported. The ABI is each release's own.
        set_target_properties(${target} PROPERTIES
                              CXX_VISIBILITY_PRESET default VISIBILITY_INLINES_HIDDEN ON WINDOWS_EXPORT_ALL_SYMBOLS ON
                              VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION})
        if(LINUX)
            target_compile_options(${target} PRIVATE -fno-semantic-interposition)
            target_link_options(${target} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/exports.map)
        endif()
    endif()
    if(name MATCHES "^c(_import)?$")
        motes_make_standalone(${target})
    endif()
    if(NOT MSVC) # With -ffast-math, GCC 12 would have a shared library flush denormals for its whole process.
        target_link_options(${target} PRIVATE -fno-fast-math)
    endif()
endfunction()

# The same for a part that links a library, but unless it was asked for, it is left out if that is not there.
function(motes_add_optional_library name)
    motes_facts(${name})
    string(TOUPPER ${name} upper)
    foreach(library IN LISTS ${name}_LINKS)
        if(NOT motes_is_on_demand AND NOT MOTES_BUILD_${upper})
            motes_find(${library} found)
            if(NOT found)
                message(STATUS "motes::${name} is left out: ${library} was not found")
                return()
            endif()
        endif()
    endforeach()
    motes_add_library(${name} ${ARGN})
endfunction()

# Has a program or a C library carry its own C++ runtime. MinGW's is on no player's machine, and Apple's is on all.
function(motes_make_standalone target)
    if(MINGW AND NOT BUILD_SHARED_LIBS)
        target_link_options(${target} PRIVATE -static)
    elseif(MOTES_STANDALONE AND LINUX)
        target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections LINKER:--as-needed)
    endif()
    if(MOTES_STANDALONE AND (LINUX OR MINGW)) # CPack does not strip the copy in the LÖVE module.
        target_link_options(${target} PRIVATE $<$<CONFIG:Release>:-s>)
    endif()
endfunction()
