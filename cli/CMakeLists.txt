add_executable(motes_cli
    baking.cpp bench.cpp dials.cpp flags.cpp foreign_reader.cpp framing.cpp import.cpp inspect.cpp interruption.cpp
    loading.cpp main.cpp new.cpp outlines.cpp output_file.cpp overlay.cpp own_output.cpp paths.cpp player.cpp progress.cpp
    protection.cpp render.cpp scene.cpp staging.cpp watched_effect.cpp window.cpp workload.cpp)
motes_configure(motes_cli)
set_target_properties(motes_cli PROPERTIES OUTPUT_NAME motes)
target_link_libraries(motes_cli PRIVATE motes::motes motes::gif motes::import motes_tools_sdl)
motes_link(motes_cli PRIVATE CLI11)
# Neither of these can be fetched, so the command does without the one format that each reads.
foreach(library SDL2_image plist)
    motes_find(${library} found)
    if(found)
        string(TOUPPER ${library} upper)
        target_link_libraries(motes_cli PRIVATE ${found})
        target_compile_definitions(motes_cli PRIVATE MOTES_HAS_${upper})
    else()
        message(STATUS "The motes command is built without ${library}, which was not found")
    endif()
endforeach()
motes_include(motes_cli fmt json stb)
target_compile_definitions(motes_cli PRIVATE SDL_MAIN_HANDLED)
