add_executable(motes_cli
    baking.cpp bench.cpp dials.cpp flags.cpp framing.cpp import.cpp inspect.cpp interruption.cpp loading.cpp main.cpp
    new.cpp outlines.cpp output_file.cpp overlay.cpp own_output.cpp paths.cpp player.cpp progress.cpp protection.cpp
    render.cpp scene.cpp staging.cpp watched_effect.cpp window.cpp workload.cpp)
motes_configure(motes_cli)
set_target_properties(motes_cli PROPERTIES OUTPUT_NAME motes)
target_link_libraries(motes_cli PRIVATE motes::motes motes::gif motes::import motes_tools_sdl)
motes_link(motes_cli PRIVATE CLI11)
motes_include(motes_cli fmt json stb)
target_compile_definitions(motes_cli PRIVATE SDL_MAIN_HANDLED)
