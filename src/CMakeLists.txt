# What only loads an effect is optimised for size. The rest is left at the game's level: -O2 slows meshes and lines.
if(NOT MSVC)
    set(optimize_for_size $<$<CONFIG:Release,RelWithDebInfo>:-Os>)
endif()

if(NOT MOTES_CORE_ONLY) # It takes longest to compile, so it is started first.
    include(${PROJECT_SOURCE_DIR}/cmake/embed_effects.cmake)
    motes_embed_effects(${CMAKE_CURRENT_BINARY_DIR}/builtin_effects.inc)
    motes_add_library(io
        io/builtin.cpp io/builtin_table.cpp io/effect_file.cpp io/image_cache.cpp io/inheritance.cpp io/keys.cpp
        io/load.cpp io/load_images.cpp io/places.cpp io/missing_file.cpp io/palette.cpp io/parse.cpp io/png.cpp
        io/read.cpp io/read_params.cpp io/read_values.cpp io/schema.cpp io/syntax_hints.cpp io/watcher.cpp io/write.cpp)
    set_source_files_properties(io/builtin_table.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(motes_io PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    target_compile_options(motes_io PRIVATE ${optimize_for_size})
endif()

motes_add_library(core
    base/color.cpp base/diagnostics.cpp base/draw_calls.cpp base/exact.cpp base/heap.cpp base/memory.cpp base/passes.cpp
    base/pixel_shapes.cpp base/ramp_table.cpp base/text.cpp base/turn_marks.cpp base/unicode.cpp base/version.cpp
    simd/functions.cpp simd/target.cpp
    effect/combinations.cpp effect/easing.cpp effect/emitter_fields.cpp effect/emitter_names.cpp effect/fields.cpp
    effect/formula_inputs.cpp effect/formula_lexer.cpp effect/formula_names.cpp effect/formula_parser.cpp
    effect/formula_rules.cpp effect/interaction_rules.cpp effect/look_rules.cpp effect/material_rules.cpp effect/params.cpp effect/preview.cpp
    effect/validate.cpp effect/value.cpp
    effect/sprites/atlas.cpp effect/sprites/digits.cpp effect/sprites/dissolve_order.cpp effect/sprites/flipbook.cpp
    effect/sprites/levels.cpp effect/sprites/pixel_rows.cpp effect/sprites/soft_shapes.cpp effect/sprites/soft_sheet.cpp
    effect/sprites/sprite_library.cpp effect/sprites/stages.cpp effect/sprites/stand_ins.cpp
    compile/assemble.cpp compile/bind.cpp compile/builder.cpp compile/compile.cpp compile/emitter_formulas.cpp
    compile/emitter_settings.cpp compile/features.cpp compile/formula.cpp compile/formula_range.cpp
    compile/formula_tree.cpp compile/includes.cpp compile/key_table.cpp compile/lower.cpp compile/lower_birth.cpp
    compile/lower_collision.cpp compile/lower_color.cpp compile/lower_forces.cpp compile/lower_look.cpp
    compile/lower_shape.cpp compile/lower_step.cpp compile/lower_update.cpp compile/lower_zones.cpp compile/lowering.cpp
    compile/param_row.cpp compile/particle_ranges.cpp compile/program.cpp compile/sampler.cpp compile/shape_table.cpp
    compile/static_bounds.cpp compile/step_lowering.cpp compile/sub_emitter_graph.cpp compile/value_compiler.cpp
    compile/materials.cpp compile/variables.cpp
    vm/call.cpp vm/interpreter.cpp vm/machine.cpp vm/tables.cpp
    sim/world/arguments.cpp sim/world/axes.cpp sim/world/carry_over.cpp sim/world/carry_variables.cpp
    sim/world/controls.cpp sim/world/effect_list.cpp sim/world/emitter_space.cpp sim/world/finish.cpp
    sim/world/groups.cpp sim/world/instance_index.cpp sim/world/instance_velocity.cpp sim/world/invariants.cpp
    sim/world/origin.cpp sim/world/param_notes.cpp sim/world/placement.cpp sim/world/play.cpp sim/world/profile.cpp
    sim/world/replace.cpp sim/world/seek.cpp sim/world/simulation.cpp sim/world/slow_beat.cpp sim/world/snapshot.cpp
    sim/world/speedometer.cpp sim/world/state_hash.cpp sim/world/tick.cpp sim/world/timing.cpp sim/world/world_state.cpp
    sim/storage/blocks.cpp sim/storage/compaction.cpp sim/storage/pool.cpp sim/storage/run_table.cpp
    sim/emission/birth_inputs.cpp sim/emission/burst_times.cpp sim/emission/child_queue.cpp
    sim/emission/emission_event.cpp sim/emission/formula_columns.cpp sim/emission/loop_period.cpp
    sim/emission/manual_emission.cpp sim/emission/rate_integral.cpp sim/emission/schedule.cpp sim/emission/spawn.cpp
    sim/emission/spawn_batch.cpp sim/emission/spawn_jobs.cpp
    sim/motion/ageing.cpp sim/motion/custom_motion.cpp sim/motion/move.cpp sim/motion/stepper.cpp
    sim/collision/box_tree.cpp sim/collision/broad_phase.cpp sim/collision/collide.cpp sim/collision/collider_calls.cpp
    sim/collision/collider_query.cpp sim/collision/collider_set.cpp sim/collision/contact_block.cpp
    sim/collision/contacts.cpp sim/collision/face_solver.cpp sim/collision/geometry.cpp sim/collision/make_collider.cpp
    sim/collision/mover.cpp sim/collision/narrow_phase.cpp sim/collision/shape_data.cpp sim/collision/sleep.cpp
    sim/collision/stand_ins.cpp sim/collision/tile_grid.cpp
    sim/interaction/crowd.cpp sim/interaction/flock.cpp sim/interaction/interact.cpp sim/interaction/matter.cpp
    sim/interaction/matter_solver.cpp sim/interaction/members.cpp sim/interaction/neighbours.cpp
    sim/interaction/regions.cpp sim/interaction/waking.cpp sim/interaction/walls.cpp
    sim/events/event_records.cpp sim/events/event_values.cpp sim/events/find_events.cpp sim/events/particle_event.cpp
    draw/bounds.cpp draw/culler.cpp draw/draw.cpp draw/draw_list.cpp draw/expand_quads.cpp draw/looks.cpp
    draw/measured_ranges.cpp draw/mesh.cpp draw/pack_marks.cpp draw/particles.cpp draw/ranges.cpp draw/ribbon_ends.cpp
    draw/ribbon_heads.cpp draw/ribbon_levels.cpp draw/ribbon_smoothing.cpp draw/ribbons.cpp draw/rungs.cpp draw/strands.cpp
    draw/wrap_copies.cpp draw/finish_quads.cpp draw/gpu_marks.cpp draw/gpu_shaders.cpp draw/grounds.cpp
    draw/pixel_rectangles.cpp draw/ribbon_shapes.cpp draw/sort_marks.cpp draw/ordered_instances.cpp
    raster/canvas/bands.cpp raster/canvas/blender.cpp raster/canvas/canvas.cpp raster/canvas/draw_batch.cpp
    raster/canvas/high_color.cpp raster/canvas/painter.cpp raster/canvas/palette.cpp raster/canvas/rows.cpp
    raster/canvas/stamp_boxes.cpp raster/canvas/stamp_dots.cpp raster/canvas/stamps.cpp raster/canvas/surface.cpp
    raster/canvas/distort.cpp
    raster/post/blur.cpp raster/post/blur_history.cpp raster/post/blur_kernels.cpp raster/post/blur_settings.cpp
    raster/post/coarse.cpp raster/post/compositor.cpp raster/post/drawn_marks.cpp raster/post/islands.cpp
    raster/post/merge.cpp raster/post/pass_picture.cpp raster/post/pass_plan.cpp raster/post/pass_runner.cpp
    raster/post/trails.cpp
    world.cpp)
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

get_target_property(loading_sources motes_core SOURCES)
list(FILTER loading_sources INCLUDE REGEX "^(effect|compile)/")
# Ticks and draws call these.
list(FILTER loading_sources EXCLUDE REGEX "/(formula|formula_range|key_table|particle_ranges|program|static_bounds).cpp")
# These loop over every texel of a sprite.
list(FILTER loading_sources EXCLUDE REGEX "/(atlas|dissolve_order|levels|soft_shapes|stages).cpp")
set(loading_options ${optimize_for_size})
if(MOTES_FUZZ) # Tracing the kernels, or the drawing of sprites, would slow a fuzzer more than guide it.
    set(loading_options -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endif()
set_source_files_properties(${loading_sources} PROPERTIES COMPILE_OPTIONS "${loading_options}")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC pairs a point's x and y by way of the stack, and the narrow phase then waits for those stores.
    set_source_files_properties(sim/collision/collider_query.cpp sim/collision/contacts.cpp sim/collision/geometry.cpp
                                sim/collision/narrow_phase.cpp sim/collision/tile_grid.cpp
                                PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()

if(MOTES_UNITY_BUILD)
    include(${PROJECT_SOURCE_DIR}/cmake/join_sources.cmake)
    motes_join_sources(motes_core)
endif()

if(MOTES_CORE_ONLY)
    return()
endif()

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
    bake/animation.cpp bake/atlas.cpp bake/bake.cpp bake/blank.cpp bake/capture.cpp bake/color_table.cpp bake/grid.cpp
    bake/layout.cpp bake/loop.cpp bake/measure.cpp bake/picture.cpp bake/playback.cpp bake/png.cpp bake/sheet.cpp
    bake/sheet_json.cpp bake/trim.cpp bake/weather.cpp)

# Only the C functions are exported: not even the standard library's templates, which have default visibility.
function(motes_add_c_library name)
    set(type SHARED)
    if(EMSCRIPTEN OR IOS)
        set(type STATIC)
    endif()
    motes_add_library(${name} ${type} ${ARGN})
    set_target_properties(motes_${name} PROPERTIES DEFINE_SYMBOL MOTES_BUILDING_C INTERFACE_COMPILE_FEATURES ""
                                                   VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(APPLE)
        target_link_options(motes_${name} PRIVATE LINKER:-exported_symbol,_motes_*)
    elseif(NOT WIN32 AND NOT EMSCRIPTEN)
        target_link_options(motes_${name} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/capi/exports.map)
    endif()
endfunction()

motes_add_c_library(c
    capi/baking.cpp capi/blurs.cpp capi/calls.cpp capi/colliders.cpp capi/drawing.cpp capi/framing.cpp
    capi/instances.cpp capi/loading.cpp capi/params.cpp capi/renderer.cpp capi/worlds.cpp)
target_include_directories(motes_c PRIVATE ${PROJECT_SOURCE_DIR}/adapters) # For what every renderer shares.
target_link_libraries(motes_c PRIVATE motes::motes motes::bake)
if(EMSCRIPTEN) # A page has to download it. The same for the simulation would cost half as much time again.
    target_compile_options(motes_c PRIVATE ${optimize_for_size})
endif()

set(godot_importer
    import/import.cpp
    import/common/base64.cpp import/common/blank.cpp import/common/curve_fitting.cpp import/common/entry.cpp
    import/common/finder.cpp import/common/gdx_atlas.cpp import/common/import_log.cpp import/common/job.cpp
    import/common/json.cpp import/common/pictures.cpp import/common/settings.cpp import/common/tidy.cpp
    import/godot/animation.cpp import/godot/color_spaces.cpp import/godot/emitter.cpp import/godot/files.cpp
    import/godot/formulas.cpp import/godot/godot.cpp import/godot/launch.cpp import/godot/look.cpp
    import/godot/motion.cpp import/godot/parser.cpp import/godot/resources.cpp import/godot/shapes.cpp
    import/godot/tree.cpp import/godot/velocities.cpp
    import/pixi/sheet.cpp)
motes_add_optional_library(import
    ${godot_importer} import/formats.cpp import/common/decode.cpp import/common/xml.cpp
    import/designer/designer.cpp
    import/libgdx/libgdx.cpp import/libgdx/parser.cpp
    import/pixi/config.cpp import/pixi/formula.cpp import/pixi/pixi.cpp)
if(TARGET motes_import)
    motes_add_c_library(c_import capi/importing.cpp)
    target_link_libraries(motes_c_import PRIVATE motes::import)
endif()
if(MOTES_GODOT_HEADERS)
    add_library(motes_godot_importer STATIC ${godot_importer} import/godot_only.cpp)
    motes_configure(motes_godot_importer)
    motes_include(motes_godot_importer fmt json)
    set_target_properties(motes_godot_importer PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
    target_include_directories(motes_godot_importer PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_options(motes_godot_importer PRIVATE ${optimize_for_size})
    target_link_libraries(motes_godot_importer PUBLIC motes::io)
endif()

motes_add_optional_library(gif bake/color_histogram.cpp bake/gif.cpp)
