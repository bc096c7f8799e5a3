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
    const bool is_in_step =
        state.latest == state.tick_end && (between_ticks == 1 || state.tick_start == state.tick_end);
    if (is_in_step || run.step == 0) {
        return {};
    }
    // A particle that the game has placed must be drawn there.
    if (run.manual_count > 0 && in_ticks(state.age - state.age_at_emission) < (ticks_to_fall_behind + 1) * run.ticks) {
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
// the very start of that step is never shown, and a run that has births later in it is shown at its end.
float Scene::back_in_first_step(const Run& run) const {
    constexpr float earliest = 1.0F / 8;
    const bool has_late_births =
        run.live > 0 && pool().columns_at(run.first)[Column::age][run.used - 1] + run.fraction < 0.999F * run.ticks;
    return has_late_births ? 0 : run.ticks * (1 - std::max(between_ticks, earliest));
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

    // Each choice is made once for the block, since most need neither a moment nor a pose of their own.
    const auto provide_clocks = [&, runs = scene_.pool().runs.data()](std::span<const Piece> pieces, const auto& back) {
        const auto of_run = [&](Input input, const auto& value_of) {
            machine_.provide(input, pieces, [&](const Piece& piece) { return value_of(runs[piece.run]); });
        };
        of_run(Input::ticks, [](const Run& run) { return run.ticks; });
        of_run(Input::fraction, [](const Run& run) { return run.fraction; });
        of_run(Input::back, back);
        of_run(Input::back_seconds, [&](const Run& run) { return back(run) / tick_rate; });
        of_run(Input::age_offset, [&](const Run& run) { return run.fraction - back(run); });
    };
    if (scene_.hurries_newcomers()) {
        provide_clocks(block.pieces, [&](const Run& run) { return scene_.back(run); });
    } else {
        provide_clocks(block.clocks(),
                       [share = 1 - scene_.between_ticks](const Run& run) { return run.ticks * share; });
    }

    const auto of_instance = [&, instances = scene_.effect.instances.data()](Input input, const auto& value_of) {
        machine_.provide(input, block.pieces, [&](const Piece& piece) { return value_of(instances[piece.run]); });
    };
    using Of = const InstanceState&;
    const auto provide_pose = [&](const auto& pose_of) {
        of_instance(Input::x, [&](Of it) { return pose_of(it).position.x; });
        of_instance(Input::y, [&](Of it) { return pose_of(it).position.y; });
        of_instance(Input::angle, [&](Of it) { return it.angle(pose_of(it)); });
    };
    if (scene_.chooser == Chooser::view && scene_.effect.is_moving) {
        provide_pose([&](Of it) { return scene_.pose_of(it); });
    } else {
        provide_pose([](Of it) { return it.latest; });
    }
    machine_.provide(Input::time, block.pieces, [&](const Piece& piece) {
        return to_float(scene_.world.sim.time_of(scene_.effect, scene_.emitter_index, piece.run));
    });
    of_instance(Input::scale, [](Of it) { return it.scale; });
    of_instance(Input::tint, [](Of it) { return tint_cell(it.tint); });
    of_instance(Input::mirror, [](Of it) { return it.mirrored() ? -1.0F : 1.0F; });
    of_instance(Input::shifted_x, [](Of it) { return it.shifted.x; });
    of_instance(Input::shifted_y, [](Of it) { return it.shifted.y; });
    if (machine_.routine().reads(Input::lag_fade)) {
        provide_lag(block);
    }
}

void LookMachine::provide_lag(const Block& block) {
    struct Lag {
        float x, y, fade;
    };
    std::array<Lag, block_size> all;
    all[0] = {};
    const bool may_lag = scene_.effect.is_moving && scene_.chooser != Chooser::nothing;
    for (std::size_t k = 0; may_lag && k < block.pieces.size(); ++k) {
        const std::size_t run = block.pieces[k].run;
        const Vec2 way = scene_.lag_of(run);
        all[k] = {way.x, way.y, way == Vec2{} ? 0 : 1 / (ticks_to_fall_behind * scene_.pool().runs[run].ticks)};
    }
    const std::span<const Lag> lags(all.data(), may_lag ? block.pieces.size() : 1);
    machine_.provide(Input::lag_x, lags, [](const Lag& it) { return it.x; });
    machine_.provide(Input::lag_y, lags, [](const Lag& it) { return it.y; });
    machine_.provide(Input::lag_fade, lags, [](const Lag& it) { return it.fade; });
}

} // namespace motes::detail
