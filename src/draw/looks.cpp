#include "draw/looks.hpp"

#include "sim/world/emitter_space.hpp"

namespace motes::detail {
namespace {

// A longer time would show particles sliding, and a shorter one would thin the stream out more.
constexpr float ticks_to_fall_behind = 3;

} // namespace

Vec2 Scene::lag_of(std::size_t instance) const {
    const InstanceState& state = effect.instances[instance];
    const Run& run = pool().runs[instance];
    if (!state.is_moving() || run.step == 0 || run.manual_count > 0) {
        return {};
    }
    const Pose drawn = pose_of(state);
    const Pose shown = between(state.tick_start, state.tick_end, 1 - back(run) / run.ticks);
    if (drawn.rotation == shown.rotation) {
        return drawn.position - shown.position;
    }
    const auto middle = [&](const Formula& axis) {
        const Interval range = range_of(axis, effect.params_of(instance));
        return to_float((range.low + range.high) / 2);
    };
    const Vec2 offset = {middle(emitter().offset.x), middle(emitter().offset.y)};
    return space_of(state, drawn).point_to_world(offset) - space_of(state, shown).point_to_world(offset);
}

// As a first step begins, what it bears is unborn or has yet to fade in, and a new effect would show a frame late. So
// the very start of that step is never shown, and a run whose first birth comes later in it is shown at its end.
float Scene::back_in_first_step(const Run& run) const {
    constexpr float earliest = 1.0F / 8;
    const bool begins_late =
        run.live > 0 && pool().columns_at(run.first)[Column::age][0] + run.fraction < 0.999F * run.ticks;
    return begins_late ? 0 : run.ticks * (1 - std::max(between_ticks, earliest));
}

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

    const std::span<const Piece> clocks = scene_.hurries_newcomers() ? block.pieces : block.clocks();
    const auto of_run = [&, runs = scene_.pool().runs.data()](Input input, const auto& value_of) {
        machine_.provide(input, clocks, [&](const Piece& piece) { return value_of(runs[piece.run]); });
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
    of_instance(Input::x, [&](Of it) { return scene.pose_of(it).position.x; });
    of_instance(Input::y, [&](Of it) { return scene.pose_of(it).position.y; });
    of_instance(Input::angle, [&](Of it) { return it.angle(scene.pose_of(it)); });
    of_instance(Input::shifted_x, [](Of it) { return it.shifted.x; });
    of_instance(Input::shifted_y, [](Of it) { return it.shifted.y; });
    of_instance(Input::mirror, [](Of it) { return it.mirrored() ? -1.0F : 1.0F; });
    provide_lag(block);
}

void LookMachine::provide_lag(const Block& block) {
    if (!scene_.effect.is_moving || scene_.chooser == Chooser::nothing) {
        for (const Input unused : {Input::lag_x, Input::lag_y, Input::lag_fade}) {
            machine_.provide(unused, 0);
        }
        return;
    }
    bool lags = false;
    machine_.provide(Input::lag_x, block.pieces, [&](const Piece& piece) {
        const Vec2 lag = scene_.lag_of(piece.run);
        lags = lags || lag != Vec2{};
        return lag.x;
    });
    if (!lags) {
        machine_.provide(Input::lag_y, 0);
        machine_.provide(Input::lag_fade, 0);
        return;
    }
    machine_.provide(Input::lag_y, block.pieces, [&](const Piece& piece) { return scene_.lag_of(piece.run).y; });
    machine_.provide(Input::lag_fade, block.pieces, [&](const Piece& piece) {
        const bool is_still = scene_.lag_of(piece.run) == Vec2{};
        return is_still ? 0 : 1 / (ticks_to_fall_behind * scene_.pool().runs[piece.run].ticks);
    });
}

} // namespace motes::detail
