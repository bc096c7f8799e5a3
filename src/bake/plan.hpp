// All that decides an animation's frames. `bake` fills one in, step by step.
#pragma once

#include "bake/picture.hpp"
#include "compile/program.hpp"

#include <algorithm>
#include <cstdint>

namespace motes::detail::baking {

inline constexpr double longest_warm_up = 600; ///< Seconds.
inline constexpr double longest_one_shot = 120;
/// A loop that changes a setting by more than this share says so.
inline constexpr double notable_change = 0.05;

/// A time in ticks. The two parts are kept apart so that moments a whole number of ticks apart round alike.
struct Moment {
    std::int64_t tick = 0;
    double later = 0;
};

struct Plan {
    Effect effect;
    BakeDef def; ///< Its `camera`, `play.scale` and `play.period_ticks` are as they have been worked out.
    Size size = {1, 1};
    std::int64_t first_tick = 0; ///< Of frame 0.
    std::int64_t zero_tick = 0;  ///< When the effect and the camera are where `def` puts them.
    std::int64_t seek_tick = 0;  ///< Up to here, time is jumped over rather than played.
    double ticks_per_frame = 0;
    int frame_count = 0;
    double fps = 0;
    Diagnostics warnings = {};

    double tick_rate() const { return def.world.tick_rate; }
    Moment moment_of(int frame) const { return {first_tick, frame * ticks_per_frame}; }
    Vec2 position_at(Moment moment) const { return moved(def.play.position, def.move, moment); }
    Vec2 camera_at(Moment moment) const { return moved(def.camera, def.pan, moment); }
    Vec2 moved(Vec2 start, Vec2 velocity, Moment moment) const {
        const double time = (static_cast<double>(moment.tick - zero_tick) + moment.later) / tick_rate();
        return {static_cast<float>(start.x + velocity.x * time), static_cast<float>(start.y + velocity.y * time)};
    }

    std::span<const Emitter> emitters() const {
        const auto& program = EffectAccess::program(effect);
        return program ? std::span<const Emitter>(program->emitters) : std::span<const Emitter>();
    }
    /// Null unless the emitter is seen through one.
    const BlurDef* blur_of(const Passes* passes) const {
        return def.blur && passes != nullptr && passes->blur ? &passes->blur->def : nullptr;
    }
    /// The longest of any blur's.
    double fade_time() const {
        double longest = 0;
        for (const Emitter& emitter : emitters()) {
            const BlurDef* const blur = blur_of(emitter.passes.get());
            longest = std::max<double>(longest, blur != nullptr ? blur->fade_time : 0);
        }
        return longest;
    }
    bool has_blur() const {
        return std::any_of(emitters().begin(), emitters().end(),
                           [&](const Emitter& it) { return blur_of(it.passes.get()) != nullptr; });
    }

    /// Whether anything is laid on the picture in one of those ways. What is blurred has the blur's blend mode.
    bool uses(std::initializer_list<Blend> blends) const {
        const auto is_one = [&](Blend blend) { return std::find(blends.begin(), blends.end(), blend) != blends.end(); };
        return std::any_of(emitters().begin(), emitters().end(), [&](const Emitter& it) {
            const BlurDef* const blur = blur_of(it.passes.get());
            return it.draw != Draw::none && (is_one(blur != nullptr ? blur->blend : it.blend) ||
                                             ((it.adds_light || it.def->bloom) && is_one(Blend::add)));
        });
    }
    bool lightens() const { return uses({Blend::add, Blend::screen}); }
    bool darkens() const { return uses({Blend::multiply, Blend::subtract}); }

    void warn(Problem problem, std::string message) {
        warnings.push_back({.problem = problem, .message = std::move(message), .severity = Severity::warning});
    }
};

} // namespace motes::detail::baking
