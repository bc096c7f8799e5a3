# The C API as WebAssembly. It has no JavaScript of Emscripten's: web/engine/src/runtime.ts starts it.
set(header ${PROJECT_SOURCE_DIR}/include/motes/motes.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX MATCHALL "MOTES_API [^(\n]*motes_[a-z0-9_]+" functions "${text}")
list(TRANSFORM functions REPLACE ".* " "_")
# A page has no disk to read or to watch.
list(FILTER functions EXCLUDE REGEX "_motes_watcher_|_motes_load_effect$")
# These do for an interpreter what JavaScript does itself.
list(FILTER functions EXCLUDE REGEX "_(set_file|wanted_file|read_back|get_call|copy_region|draw_frames)$")
list(FILTER functions EXCLUDE REGEX "_motes_(fill_quad_indices|unpremultiply|bleed_edges)")

# Makes NAME.wasm, which exports `functions`. The linker leaves out all that those do not reach.
function(motes_add_wasm name)
    set(target ${name}_wasm)
    add_executable(${target} EXCLUDE_FROM_ALL callbacks.c ${ARGN})
    motes_configure(${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)
    target_link_libraries(${target} PRIVATE motes::c)
    list(JOIN functions "," functions)
    target_link_options(${target} PRIVATE -Os --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sALLOW_MEMORY_GROWTH
                        -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
                        -sEXPORTED_FUNCTIONS=_malloc,_free,${functions})
endfunction()

motes_add_wasm(motes)
list(FILTER functions EXCLUDE REGEX "_motes_(bake|animation_|write_|effect_keys)")
motes_add_wasm(core no_builtins.cpp)
target_link_libraries(core_wasm PRIVATE motes::io)
