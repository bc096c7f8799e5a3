# The C API as one WebAssembly file. It has no JavaScript of Emscripten's: web/engine/src/runtime.ts starts it.
add_executable(motes_wasm EXCLUDE_FROM_ALL callbacks.c)
motes_configure(motes_wasm)
set_target_properties(motes_wasm PROPERTIES OUTPUT_NAME motes SUFFIX .wasm)
target_link_libraries(motes_wasm PRIVATE motes::c)

set(header ${PROJECT_SOURCE_DIR}/include/motes/motes.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX MATCHALL "MOTES_API [^(\n]*motes_[a-z0-9_]+" functions "${text}")
list(TRANSFORM functions REPLACE ".* " "_")
# A page has no disk to read or to watch.
list(FILTER functions EXCLUDE REGEX "_motes_watcher_|_motes_load_effect$")
list(JOIN functions "," functions)
target_link_options(motes_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sALLOW_MEMORY_GROWTH
                    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -sEXPORTED_FUNCTIONS=_malloc,_free,${functions})
