#include "draw/looks.hpp"

namespace motes::detail {

void LookMachine::run(const Block& block) {
    machine_.aim(block);
    machine_.provide(Input::tick_rate, static_cast<float>(scene_.world.sim.tick_rate));
    machine_.provide(Input::camera_x, scene_.camera.center.x);
    machine_.provide(Input::camera_y, scene_.camera.center.y);
    machine_.provide(Input::camera_snaps, scene_.camera.snap ? 1 : 0);

    const auto of_run = [&, runs = scene_.pool().runs.data()](Input input, const auto& value_of) {
        machine_.provide(input, block.pieces, [&](const Piece& piece) { return value_of(runs[piece.run]); });
    };
    of_run(Input::ticks, [](const Run& run) { return run.ticks; });
    of_run(Input::fraction, [](const Run& run) { return run.fraction; });
    of_run(Input::back, [scene = scene_](const Run& run) { return scene.back(run); });

    const auto of_instance = [&, instances = scene_.effect.instances.data()](Input input, const auto& value_of) {
        machine_.provide(input, block.pieces, [&](const Piece& piece) { return value_of(instances[piece.run]); });
    };
    using Of = const InstanceState&;
    of_instance(Input::scale, [](Of it) { return it.scale; });
    of_instance(Input::tint, [](Of it) { return tint_cell(it.tint); });
    of_instance(Input::x, [](Of it) { return it.latest.position.x; });
    of_instance(Input::y, [](Of it) { return it.latest.position.y; });
    of_instance(Input::angle, [](Of it) { return it.angle(it.latest); });
    of_instance(Input::mirror, [](Of it) { return it.mirrored() ? -1.0F : 1.0F; });
    machine_.run();
}

} // namespace motes::detail
