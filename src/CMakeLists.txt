motes_add_library(core STATIC
    base/diagnostics.cpp base/exact.cpp base/heap.cpp base/memory.cpp base/pixel_shapes.cpp base/types.cpp
    simd/target.cpp
    effect/atlas.cpp effect/combinations.cpp effect/compile.cpp effect/easing.cpp effect/emitter_fields.cpp
    effect/evaluate.cpp effect/fields.cpp effect/look_rules.cpp effect/params.cpp effect/pixel_rows.cpp
    effect/places.cpp effect/quantity.cpp effect/reach.cpp effect/soft_shapes.cpp effect/sprites.cpp effect/stages.cpp
    effect/validate.cpp effect/value.cpp
    sim/axes.cpp sim/birth_stages.cpp sim/births.cpp sim/collide.cpp sim/compaction.cpp sim/contacts.cpp
    sim/controls.cpp sim/custom_motion.cpp sim/emit.cpp sim/endings.cpp sim/flight.cpp sim/forces.cpp sim/geometry.cpp
    sim/grid.cpp sim/groups.cpp sim/litter.cpp sim/motion_stages.cpp sim/move.cpp sim/news.cpp sim/obstacles.cpp
    sim/occasions.cpp sim/origin.cpp sim/own_speed.cpp sim/play.cpp sim/pool.cpp sim/replay.cpp sim/schedule.cpp
    sim/seek.cpp sim/shapes.cpp sim/skip.cpp sim/solids.cpp sim/surroundings.cpp sim/tick.cpp sim/turbulence.cpp
    sim/world.cpp
    draw/bounds.cpp draw/draw.cpp draw/draw_list.cpp draw/expand_quads.cpp draw/look_stages.cpp draw/mesh.cpp
    draw/outline_stages.cpp draw/pack_marks.cpp draw/particles.cpp draw/ribbons.cpp draw/tiles.cpp
    raster/bands.cpp raster/blur.cpp raster/blur_kernels.cpp raster/canvas.cpp raster/draw_batch.cpp raster/haze.cpp
    raster/ink.cpp raster/painter.cpp raster/palette.cpp raster/rows.cpp raster/stamp_boxes.cpp raster/stamp_dots.cpp)
target_link_libraries(motes_core PRIVATE motes_highway)
target_compile_definitions(motes_core PRIVATE MOTES_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
    # Columns hold floats and integers alike. Without errno, a square root is one instruction.
    target_compile_options(motes_core PRIVATE -fno-exceptions -fno-rtti -fno-strict-aliasing -fno-math-errno)
endif()

# A unity build joins the files of each folder, but not those of kernels, which include themselves.
set_target_properties(motes_core PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources motes_core SOURCES)
foreach(source IN LISTS sources)
    file(STRINGS ${source} is_kernel REGEX "foreach_target")
    if(NOT is_kernel)
        cmake_path(GET source PARENT_PATH folder)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endif()
endforeach()

if(MOTES_CORE_ONLY)
    return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/embed_effects.cmake)
motes_embed_effects(${CMAKE_CURRENT_BINARY_DIR}/builtin_effects.inc)
motes_add_library(io STATIC
    io/builtin.cpp io/likeness.cpp io/load.cpp io/parse.cpp io/png.cpp io/read.cpp io/read_params.cpp
    io/read_values.cpp io/schema.cpp
    io/watcher.cpp io/write.cpp)
target_include_directories(motes_io PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(motes_io PUBLIC motes::core PRIVATE motes_toml motes_fmt motes_stb)

motes_add_library(threads STATIC threads/pool.cpp)
target_link_libraries(motes_threads PUBLIC motes::core)
if(NOT EMSCRIPTEN) # There, threads need special headers from the server, so they are the page's own choice.
    find_package(Threads REQUIRED)
    target_link_libraries(motes_threads PRIVATE Threads::Threads)
endif()

add_library(motes_motes INTERFACE)
add_library(motes::motes ALIAS motes_motes)
target_link_libraries(motes_motes INTERFACE motes::core motes::io motes::threads)

set(c_library_type SHARED)
if(EMSCRIPTEN)
    set(c_library_type STATIC)
endif()
# Only the C functions are exported: not even the standard library's templates, which have default visibility.
motes_add_library(c ${c_library_type}
    capi/blurs.cpp capi/diagnostics.cpp capi/drawing.cpp capi/instances.cpp capi/loading.cpp capi/surroundings.cpp
    capi/worlds.cpp)
target_link_libraries(motes_c PRIVATE motes::motes)
set_target_properties(motes_c PROPERTIES DEFINE_SYMBOL MOTES_BUILDING_C INTERFACE_COMPILE_FEATURES c_std_99
                                         VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(APPLE)
    target_link_options(motes_c PRIVATE LINKER:-exported_symbol,_motes_*)
elseif(NOT WIN32 AND NOT EMSCRIPTEN)
    target_link_options(motes_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/capi/exports.map)
endif()

if(MOTES_BUILD_IMPORT)
    motes_add_library(import STATIC
        import/decode.cpp import/designer.cpp import/entry.cpp import/finder.cpp import/formula.cpp import/godot.cpp
        import/godot_files.cpp import/godot_look.cpp import/godot_parser.cpp import/godot_resources.cpp
        import/godot_shapes.cpp import/godot_tree.cpp import/import.cpp import/job.cpp import/journal.cpp import/json.cpp
        import/libgdx.cpp import/libgdx_parser.cpp import/pictures.cpp import/pixi.cpp import/pixi_config.cpp
        import/settings.cpp import/sheet.cpp import/tidy.cpp import/tracing.cpp import/xml.cpp)
    target_link_libraries(motes_import PUBLIC motes::io PRIVATE motes_fmt motes_stb nlohmann_json::nlohmann_json
                          pugixml::pugixml TIFF::TIFF ZLIB::ZLIB)
endif()

if(MOTES_BUILD_TOOLS)
    motes_add_library(bake STATIC bake/gif.cpp bake/picture.cpp bake/png.cpp)
    target_link_libraries(motes_bake PUBLIC motes::core PRIVATE GIF::GIF motes_stb)
endif()
