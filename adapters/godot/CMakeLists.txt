# The target motes_godot_addon puts the whole addon in MOTES_GODOT_ADDON. Builds for several systems can share that.
set(MOTES_GODOT_ADDON ${PROJECT_BINARY_DIR}/addons/motes CACHE PATH "Where the Godot addon is put")

add_library(motes_godot MODULE
    binding/classes.cpp binding/variant.cpp
    collision/cells.cpp collision/figure.cpp collision/jumps.cpp collision/outline.cpp collision/piece.cpp
    collision/polygons.cpp collision/solids.cpp collision/tiles.cpp collision/track.cpp
    drawing/cameras.cpp drawing/item.cpp drawing/mark_sheet.cpp drawing/meshes.cpp drawing/painter.cpp
    drawing/shaders.cpp drawing/textures.cpp
    editor.cpp effect_format.cpp effect_resource.cpp entry.cpp params.cpp particles_class.cpp particles_node.cpp
    playback.cpp project_files.cpp stage.cpp weather.cpp)
motes_configure(motes_godot)
target_include_directories(motes_godot PRIVATE ..)
target_include_directories(motes_godot SYSTEM PRIVATE ${MOTES_GODOT_HEADERS})
target_link_libraries(motes_godot PRIVATE motes_godot_importer)

# It is named as addon/motes.gdextension expects, and needs no C++ runtime beside it.
string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" processor)
set(architecture x86_64)
if(processor MATCHES "^(aarch64|arm64)$")
    set(architecture arm64)
endif()
if(APPLE)
    set(name macos.dylib)
    target_link_options(motes_godot PRIVATE LINKER:-exported_symbol,_motes_godot_init)
elseif(WIN32)
    set(name windows.${architecture}.dll)
    target_link_options(motes_godot PRIVATE $<$<BOOL:${MINGW}>:-static -s>)
else()
    set(name linux.${architecture}.so)
    target_link_options(motes_godot PRIVATE -static-libstdc++ -static-libgcc $<$<CONFIG:Release>:-s> LINKER:--gc-sections
                        LINKER:--no-undefined LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
set_target_properties(motes_godot PROPERTIES CXX_VISIBILITY_PRESET hidden)

add_custom_target(motes_godot_addon ALL VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/addon ${MOTES_GODOT_ADDON}
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/LICENSE ${MOTES_GODOT_ADDON}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:motes_godot> ${MOTES_GODOT_ADDON}/bin/motes.${name})
add_dependencies(motes_godot_addon motes_godot)
