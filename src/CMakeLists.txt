motes_add_library(core
    base/color.cpp base/diagnostics.cpp base/exact.cpp base/heap.cpp base/memory.cpp base/pixel_shapes.cpp
    base/text.cpp base/version.cpp
    simd/target.cpp
    effect/atlas.cpp effect/bind.cpp effect/combinations.cpp effect/compile.cpp effect/easing.cpp
    effect/emitter_fields.cpp effect/emitter_names.cpp effect/evaluate.cpp effect/families.cpp effect/fields.cpp
    effect/look_rules.cpp effect/params.cpp effect/pixel_rows.cpp effect/places.cpp effect/preview.cpp
    effect/quantity.cpp effect/reach.cpp effect/soft_shapes.cpp effect/sprites.cpp effect/stages.cpp
    effect/validate.cpp effect/value.cpp
    sim/axes.cpp sim/birth_stages.cpp sim/births.cpp sim/collide.cpp sim/contacts.cpp sim/controls.cpp
    sim/custom_motion.cpp sim/emit.cpp sim/endings.cpp sim/flight.cpp sim/forces.cpp sim/geometry.cpp sim/grid.cpp
    sim/groups.cpp sim/laps.cpp sim/litter.cpp sim/liveness.cpp sim/motion_stages.cpp sim/move.cpp sim/news.cpp
    sim/obstacles.cpp sim/occasions.cpp sim/origin.cpp sim/own_speed.cpp sim/play.cpp sim/pool.cpp sim/replace.cpp
    sim/replay.cpp sim/schedule.cpp sim/seek.cpp sim/shapes.cpp sim/skip.cpp sim/solids.cpp sim/surroundings.cpp
    sim/tick.cpp sim/timing.cpp sim/turbulence.cpp sim/world.cpp
    draw/bounds.cpp draw/draw.cpp draw/draw_list.cpp draw/expand_quads.cpp draw/look_stages.cpp draw/mesh.cpp
    draw/outline_stages.cpp draw/pack_marks.cpp draw/particles.cpp draw/ribbons.cpp draw/wrap_copies.cpp
    raster/bands.cpp raster/blur.cpp raster/blur_kernels.cpp raster/blur_settings.cpp raster/canvas.cpp
    raster/draw_batch.cpp raster/haze.cpp raster/high_color.cpp raster/ink.cpp raster/painter.cpp raster/palette.cpp
    raster/rows.cpp raster/stamp_boxes.cpp raster/stamp_dots.cpp)
if(MOTES_FUZZ) # Highway's assertions are all that needs its library.
    find_package(hwy CONFIG REQUIRED)
    target_link_libraries(motes_core PRIVATE $<BUILD_INTERFACE:hwy::hwy>)
else()
    target_compile_definitions(motes_core PRIVATE HWY_IS_DEBUG_BUILD=0)
endif()
if(NOT MSVC)
    # Columns hold floats and integers alike. Without errno, a square root is one instruction.
    target_compile_options(motes_core PRIVATE -fno-exceptions -fno-rtti -fno-strict-aliasing -fno-math-errno)
endif()

if(MOTES_UNITY_BUILD)
    include(${PROJECT_SOURCE_DIR}/cmake/join_sources.cmake)
    motes_join_sources(motes_core)
endif()

if(MOTES_CORE_ONLY)
    return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/embed_effects.cmake)
motes_embed_effects(${CMAKE_CURRENT_BINARY_DIR}/builtin_effects.inc)
motes_add_library(io
    io/builtin.cpp io/effect_file.cpp io/keys.cpp io/likeness.cpp io/load.cpp io/palette.cpp io/parse.cpp io/png.cpp
    io/read.cpp io/read_params.cpp io/read_values.cpp io/schema.cpp io/syntax_hints.cpp io/watcher.cpp io/write.cpp)
target_include_directories(motes_io PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

motes_add_library(threads threads/pool.cpp)
if(NOT EMSCRIPTEN) # There, threads need special headers from the server, so they are the page's own choice.
    find_package(Threads REQUIRED)
    target_link_libraries(motes_threads PRIVATE Threads::Threads)
endif()

add_library(motes_motes INTERFACE)
add_library(motes::motes ALIAS motes_motes)
set_property(GLOBAL APPEND PROPERTY motes_parts motes)
set_target_properties(motes_motes PROPERTIES EXPORT_NAME motes)
target_link_libraries(motes_motes INTERFACE motes::core motes::io motes::threads)

motes_add_library(bake
    bake/animation.cpp bake/atlas.cpp bake/bake.cpp bake/color_table.cpp bake/film.cpp bake/grid.cpp bake/loop.cpp
    bake/picture.cpp bake/png.cpp bake/sheet.cpp bake/sheet_json.cpp bake/shot.cpp bake/survey.cpp bake/weather.cpp)

set(c_library_type SHARED)
if(EMSCRIPTEN)
    set(c_library_type STATIC)
endif()
# Only the C functions are exported: not even the standard library's templates, which have default visibility.
motes_add_library(c ${c_library_type}
    capi/baking.cpp capi/blurs.cpp capi/diagnostics.cpp capi/drawing.cpp capi/instances.cpp capi/loading.cpp
    capi/surroundings.cpp capi/worlds.cpp)
target_link_libraries(motes_c PRIVATE motes::motes motes::bake)
set_target_properties(motes_c PROPERTIES DEFINE_SYMBOL MOTES_BUILDING_C INTERFACE_COMPILE_FEATURES ""
                                         VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(APPLE)
    target_link_options(motes_c PRIVATE LINKER:-exported_symbol,_motes_*)
elseif(NOT WIN32 AND NOT EMSCRIPTEN)
    target_link_options(motes_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/capi/exports.map)
endif()

motes_add_optional_library(import
    import/decode.cpp import/designer.cpp import/entry.cpp import/finder.cpp import/formula.cpp import/godot.cpp
    import/godot_animation.cpp import/godot_files.cpp import/godot_look.cpp import/godot_motion.cpp
    import/godot_parser.cpp import/godot_resources.cpp import/godot_shapes.cpp import/godot_tree.cpp import/import.cpp
    import/job.cpp import/journal.cpp import/json.cpp import/libgdx.cpp import/libgdx_parser.cpp import/pictures.cpp
    import/pixi.cpp import/pixi_config.cpp import/settings.cpp import/sheet.cpp import/tidy.cpp import/tracing.cpp
    import/xml.cpp)

motes_add_optional_library(gif bake/census.cpp bake/gif.cpp)
