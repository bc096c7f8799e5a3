#include "draw/looks.hpp"

namespace motes::detail {

void LookMachine::run(const Block& block) {
    machine_.aim(block);
    if (!machine_.keep_inputs()) {
        provide_inputs(block);
    }
    machine_.run();
}

void LookMachine::provide_inputs(const Block& block) {
    const auto tick_rate = static_cast<float>(scene_.world.sim.tick_rate);
    machine_.provide(Input::tick_rate, tick_rate);
    machine_.provide(Input::tick_length, 1 / tick_rate);
    machine_.provide(Input::camera_x, scene_.camera.center.x);
    machine_.provide(Input::camera_y, scene_.camera.center.y);
    machine_.provide(Input::camera_snaps, scene_.camera.snap ? 1 : 0);

    const auto of_run = [&, runs = scene_.pool().runs.data()](Input input, const auto& value_of) {
        machine_.provide(input, block.clocks(), [&](const Piece& piece) { return value_of(runs[piece.run]); });
    };
    of_run(Input::ticks, [](const Run& run) { return run.ticks; });
    of_run(Input::fraction, [](const Run& run) { return run.fraction; });
    const Scene scene = scene_; // A copy that no store can alias.
    of_run(Input::back, [&](const Run& run) { return scene.back(run); });
    of_run(Input::back_seconds, [&](const Run& run) { return scene.back(run) / tick_rate; });
    of_run(Input::age_offset, [&](const Run& run) { return scene.age_offset(run); });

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
}

} // namespace motes::detail
