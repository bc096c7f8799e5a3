// No cause is guessed. The particles tell how far they get towards being seen, and the frames are then drawn again with
// one thing changed at a time, until something shows.
#include "bake/blank.hpp"

#include "bake/animation.hpp"
#include "bake/capture.hpp"
#include "bake/measure.hpp"
#include "bake/playback.hpp"
#include "compile/program.hpp"

#include <cmath>
#include <utility>

namespace motes::detail::baking {
namespace {

// After so many births that leave no live particle, it is no use to wait for one.
constexpr std::uint64_t most_failed_births = 100000;

// In order: a particle that has one of these obstacles has none of those before it.
enum class Obstacle : std::uint8_t { not_alive, not_drawn, transparent, no_size, out_of_view, other };

class BlankInquiry {
public:
    explicit BlankInquiry(Plan plan) : plan_(std::move(plan)), emitters_(plan_.effect.emitters()) {
        plan_.def.world.log = {};
    }

    std::string cause() {
        survey_frames();
        switch (obstacle_) {
        case Obstacle::not_alive: return why_none_is_alive();
        case Obstacle::not_drawn: return R"(the only live particles have draw = "none")";
        case Obstacle::transparent: return "the particles are transparent: their alpha, or that of their colour, is 0";
        case Obstacle::no_size: return "the particles have a size of 0";
        case Obstacle::out_of_view: return out_of_view();
        case Obstacle::other: break;
        }
        return why_none_shows();
    }

    const Diagnostics& errors() const { return errors_; }

private:
    void note(const Diagnostics& errors) { errors_ = errors_.empty() ? errors : errors_; }

    std::string time_of(double tick) const { return rough_text(tick / plan_.tick_rate()) + " s"; }

    const EmitterDef& emitter_of(const Particle& particle) const {
        for (std::size_t i = 0; i < emitters_.size(); ++i) {
            if (EffectAccess::program(plan_.effect)->emitters[i].name == particle.emitter) {
                return emitters_[i];
            }
        }
        return emitters_.front();
    }

    Obstacle obstacle_of(const Particle& it, const EmitterDef& emitter, Vec2 camera) const {
        const float reach = std::max(it.width, it.height) / 2 + 1;
        const bool is_outside = std::abs(it.position.x - camera.x) - reach > static_cast<float>(plan_.size.width) / 2 ||
                                std::abs(it.position.y - camera.y) - reach > static_cast<float>(plan_.size.height) / 2;
        const bool has_size = emitter.draw != Draw::pixel && emitter.draw != Draw::streak;
        return emitter.draw == Draw::none                                                ? Obstacle::not_drawn
               : it.a < 0.5F / 255                                                       ? Obstacle::transparent
               : has_size && std::min(it.width, it.height) <= 0                          ? Obstacle::no_size
               : is_outside && emitter.wrap == WrapDef() && emitter.parallax == Value(1) ? Obstacle::out_of_view
                                                                                         : Obstacle::other;
    }

    // Finds the particle that comes nearest to being seen.
    void survey_frames() {
        Playback playback(plan_);
        for (int frame = 0; frame < plan_.frame_count && obstacle_ != Obstacle::other &&
                            playback.report(frame, plan_.frame_count) && playback.run_to(plan_.moment_of(frame));
             ++frame) {
            const Vec2 camera = plan_.camera_at(plan_.moment_of(frame));
            const EmitterDef* emitter = nullptr;
            std::string_view name;
            for (const Particle& particle : playback.world().particles()) {
                if (emitter == nullptr || particle.emitter != name) {
                    emitter = &emitter_of(particle);
                    name = particle.emitter;
                }
                if (const Obstacle obstacle = obstacle_of(particle, *emitter, camera); obstacle > obstacle_) {
                    obstacle_ = obstacle;
                    witness_ = particle;
                }
            }
        }
        note(playback.errors());
    }

    std::string why_none_is_alive() {
        const auto all = [&](const auto& test) { return std::all_of(emitters_.begin(), emitters_.end(), test); };
        if (all([](const EmitterDef& it) { return it.rate == Value(0) && it.bursts.empty(); })) {
            if (all([](const EmitterDef& it) { return it.distance_rate == Value(0); })) {
                return "no emitter has a `rate` or `bursts`";
            }
            if (plan_.def.move == Vec2{}) {
                return "the effect emits only by `distance_rate`, and it does not move";
            }
        }
        if (plan_.def.play.time_scale == 0) {
            return "its time scale is 0, so nothing is born";
        }
        return when_some_are_alive();
    }

    // Plays on past the frames, and from well before them.
    std::string when_some_are_alive() {
        const auto first = static_cast<double>(plan_.first_tick);
        const double last = first + plan_.moment_of(plan_.frame_count - 1).later;
        const double reach = std::ceil(longest_one_shot * plan_.tick_rate());
        Plan plan = plan_;
        plan.seek_tick = static_cast<std::int64_t>(std::max(0.0, first - reach));
        Playback playback(plan);
        const World& world = playback.world();
        const auto attempts = [&] { return world.stats().births + world.stats().dropped_births; };
        std::optional<double> before;
        std::uint64_t attempts_before = 0;
        for (auto tick = static_cast<double>(plan.seek_tick);
             tick < last + reach && (tick <= last || attempts() - attempts_before < most_failed_births) &&
             playback.report(0, plan.frame_count) && playback.run_to({0, tick}) && world.alive(playback.instance());
             ++tick) {
            if (world.stats().particles == 0) {
                continue;
            }
            if (tick < first) {
                before = tick;
                attempts_before = attempts();
                continue;
            }
            return tick <= last ? "the particles live only between frames; more frames a second would show them"
                   : before     ? "no particle is alive between " + time_of(*before) + " and " + time_of(tick)
                                : "the first particle is not born until " + time_of(tick);
        }
        note(playback.errors());
        const bool is_over = !world.alive(playback.instance());
        if (before) {
            return (is_over ? "the effect is over by then: its last particle dies at "
                            : "no particle is alive after ") +
                   time_of(*before + 1);
        }
        if (is_over && plan.seek_tick > 0) {
            return "the effect is over by then";
        }
        if (attempts() > 0) {
            return world.stats().births > 0 ? "each particle misses its `chance`, or dies in the tick of its birth"
                                            : "`max_particles` or the world's budget turns every birth away";
        }
        return is_over ? "nothing is born: each `rate` and each burst's `count` comes to 0"
                       : "nothing is born for minutes: the `rate` is too low, or a `delay` too long";
    }

    std::string out_of_view() const {
        const auto place = [](Vec2 it) { return rough_text(it.x) + "," + rough_text(it.y); };
        return "the particles are out of view: one is at " + place(witness_.position) + ", and the view is " +
               size_text(plan_.size.width, plan_.size.height) + " around " + place(plan_.camera_at({plan_.first_tick}));
    }

    bool shows() {
        const Result<std::optional<int>> found = errors_.empty() ? find_shown_frame(plan_, 0, End::first) : errors_;
        note(found.diagnostics());
        return found && found.value();
    }

    // Each change stays for those after it, since several things can be in the way.
    std::string why_none_shows() {
        BakeDef& def = plan_.def;
        const Color background = background_of(def);
        if (!std::exchange(def.partial_alpha, true) && shows()) {
            return "all is less than half opaque, which a GIF drops; an APNG keeps it";
        }
        def.background = background;
        if (!std::exchange(def.palette, {}).empty() && shows()) {
            return "the palette rounds all that is drawn to the background";
        }
        for (const Color other : {Color{0, 0, 0}, Color{255, 255, 255}}) {
            def.background = other;
            if (other != background && shows()) {
                return hidden_by(background) + "; give it another background";
            }
        }
        def.background = clear;
        if (plan_.has_blur() && std::exchange(def.blur, false) && shows()) {
            return "the blur leaves too little of it to see";
        }
        const std::string outside = out_of_view();
        note(errors_.empty() ? fit_view_roughly(plan_) : errors_);
        return shows() ? outside : why_it_leaves_no_mark();
    }

    std::string hidden_by(Color background) const {
        if (plan_.darkens() && background == Color{0, 0, 0}) {
            return "what multiplies or subtracts cannot darken a black background";
        }
        if (plan_.lightens() && background == Color{255, 255, 255}) {
            return "what adds or screens cannot lighten a white background";
        }
        return plan_.darkens() || plan_.lightens() ? "its blend mode leaves that background as it is"
                                                   : "its colour cannot be told from the background's";
    }

    std::string why_it_leaves_no_mark() const {
        const EmitterDef& emitter = emitter_of(witness_);
        if (emitter.distortion) {
            return "a distortion only bends what is behind it, and a plain background looks the same when bent";
        }
        if (emitter.merge) {
            return "the particles are too small or faint to merge into a body; lower `merge.radius` or "
                   "`merge.threshold`";
        }
        const float least = std::min({witness_.r, witness_.g, witness_.b});
        const float most = std::max({witness_.r, witness_.g, witness_.b});
        const bool is_multiplied = emitter.blend == Blend::multiply;
        if (emitter.blend != Blend::normal && (is_multiplied ? 1 - least : most) * witness_.a < 1.0F / 255) {
            return is_multiplied ? "multiplying by white changes nothing; give the particles a `color`"
                                 : "the particles are black, which changes nothing in their blend mode";
        }
        if (emitter.draw != Draw::pixel && std::min(witness_.width, witness_.height) < 1) {
            return "the particles are too small to cover a pixel: one is " + rough_text(witness_.width) + " by " +
                   rough_text(witness_.height);
        }
        return emitter.draw == Draw::ribbon   ? "a ribbon needs at least two particles that are apart"
               : emitter.draw == Draw::sprite ? "the sprite is transparent, or too faint at that alpha"
                                              : "the particles are too faint to change a pixel";
    }

    Plan plan_;
    std::span<const EmitterDef> emitters_;
    Obstacle obstacle_ = Obstacle::not_alive;
    Particle witness_;
    Diagnostics errors_;
};

} // namespace

Result<std::string> explain_blank(const Plan& plan) {
    BlankInquiry inquiry(plan);
    const std::string cause = inquiry.cause();
    if (!inquiry.errors().empty()) {
        return inquiry.errors();
    }
    return (plan.frame_count == 1 ? "the picture is blank: " : "every frame is blank: ") + cause;
}

} // namespace motes::detail::baking
