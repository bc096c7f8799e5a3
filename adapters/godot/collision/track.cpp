#include "godot/collision/track.hpp"

#include "godot/scene.hpp"

#include <utility>

namespace motes::godot {

Track::Track(Object node) {
    listener_.connect(node, "tree_exited", [this](const Variant&) { is_lost_ = true; });
}

Track::Move Track::follow(Object node, const Moment& moment) {
    if (moment.between_ticks && !std::exchange(is_watched_, true) && !is_in_editor()) {
        moment.jumps.watch(node);
    }
    const Transform now = global_transform_of(node);
    const bool is_jump = std::exchange(is_lost_, false) || (now != latest_ && moment.jumps.includes(node));
    // The server moves its bodies before any signal tells of a tick, so where one began is worked out afterwards.
    const auto ticks = static_cast<float>(moment.ticks - std::exchange(ticks_, moment.ticks));
    if (is_jump || !moment.between_ticks) {
        at_last_tick_ = now;
    } else if (ticks > 0) {
        at_last_tick_ = ticks > 1 ? shown_between(node, latest_, now, 1 - 1 / ticks) : latest_;
    }
    latest_ = now;
    return {shown_between(node, at_last_tick_, now, moment.between_ticks.value_or(1)), is_jump};
}

} // namespace motes::godot
