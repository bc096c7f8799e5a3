#include "import/pixi/pixi.hpp"

#include "import/pixi/config.hpp"
#include "import/pixi/formula.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

// As PixiJS counts them: rounding in the subtractions decides whether the last wave comes.
double count_waves(double lifetime, double gap) {
    if (lifetime / gap > 1e5) {
        return std::ceil(lifetime / gap) - 1;
    }
    double waves = 0;
    while ((lifetime -= gap) > 0) {
        ++waves;
    }
    return waves;
}

class PixiImporter {
public:
    PixiImporter(const Entry& table, Job& job)
        : job_(job), root_(&table, job.log), emitter_(job.add_emitter(table.key, table.place)),
          config_(read_pixi_config(root_, job)) {}

    void run() {
        emission();
        launch();
        if (config_.path == nullptr || !follow_path()) {
            speed();
        }
        turn();
        look();
        root_.ignore({"emit", "autoUpdate"}); // Switches for the game.
        root_.report_unread();
    }

private:
    double positive(std::string_view key, double fallback) const {
        return root_.number(key) > 0 ? root_.number(key) : fallback;
    }

    void emission() {
        const Entry& lifetime = root_.require("lifetime");
        if (lifetime.kind == Entry::Kind::scalar) {
            life_ = number_of(lifetime);
        } else {
            const Settings ends(&lifetime, job_.log);
            const double longest = number_of(ends.require(ends.find("max") != nullptr ? "max" : "min"));
            life_ = {ends.number("min", longest), longest};
        }
        emitter_.life = life_.clamped(0, 1e9);
        emitter_.max_particles = whole_count(positive("maxParticles", 1000));
        emitter_.chance = std::min(positive("spawnChance", 1), 1.0);
        emitter_.newest = root_.flag("addAtBack") ? Newest::behind : Newest::front;

        const double gap = positive("frequency", 1);
        const double lasts = positive("emitterLifetime", 0);
        const double waves = std::max(count_waves(lasts, gap), 1.0);
        if (lasts > 0 && lasts <= gap) {
            root_.lose("emitterLifetime",
                       "is over before the first wave, so PixiJS shows nothing; this shows one wave");
        }
        per_wave_ = std::max(1, whole_count(std::ceil(root_.number("particlesPerWave"))));
        if (per_wave_ == 1 || gap < 0.001) {
            emitter_.rate = per_wave_ / gap;
            emitter_.duration =
                lasts > 0 ? std::optional<Value>(std::max((waves - 0.5 / per_wave_) * gap, 0.001)) : std::nullopt;
            return;
        }
        BurstDef& burst = emitter_.bursts.emplace_back(BurstDef{.count = per_wave_});
        if (lasts == 0 || waves > 1) {
            burst.every = gap;
            burst.times = lasts > 0 ? std::optional<Value>(waves) : std::nullopt;
        }
    }

    void launch() {
        const Settings position = root_.table("pos");
        emitter_.offset = {position.number("x") + config_.offset.x, position.number("y") + config_.offset.y};
        emitter_.shape = config_.shape;
        emitter_.outward = config_.launches_outward;
        emitter_.direction = config_.rotation.middle();
        emitter_.spread = config_.rotation.width();
        if (config_.wave) {
            fan_out(*config_.wave);
        }
        if (emitter_.outward && emitter_.direction == Value(0)) {
            emitter_.direction.reset();
        }
    }

    // Each particle of a wave goes `spacing` further round than the last.
    void fan_out(const PixiWave& wave) {
        if (wave.spacing == 0) {
            emitter_.shape = {.type = ShapeType::ring, .radius = std::abs(wave.distance)};
            emitter_.outward = true;
            return;
        }
        for (BurstDef& burst : emitter_.bursts) {
            burst.even = true;
        }
        if (wave.distance == 0) {
            // A range of a whole turn or more has its last birth one step short of its end.
            const double fan = std::abs(wave.spacing) * (per_wave_ - 1);
            const double first = wave.start + config_.rotation.middle() - (wave.spacing < 0 ? fan : 0);
            emitter_.direction = Span(first, first + fan + (fan >= 360 ? std::abs(wave.spacing) : 0)).choice();
            return;
        }
        emitter_.shape = {.type = ShapeType::points};
        emitter_.outward = true;
        for (int k = 0; k < std::min(per_wave_, 1000); ++k) {
            const double degrees = std::fmod(wave.start + k * wave.spacing, 360);
            emitter_.shape.points.push_back({static_cast<float>(std::cos(degrees / degrees_per_radian) * wave.distance),
                                             static_cast<float>(std::sin(degrees / degrees_per_radian) * wave.distance),
                                             static_cast<float>(degrees)});
        }
    }

    void speed() {
        emitter_.gravity = config_.acceleration;
        emitter_.max_speed = config_.max_speed > 0 ? std::optional<Value>(config_.max_speed) : std::nullopt;
        emitter_.speed = fitted_value(config_.speed, config_.speed_factor);
        if (!emitter_.speed.curve) {
            return;
        }
        // PixiJS rescales the velocity in each frame. So 0 has no direction to keep, and less than 0 only trembles.
        const bool starts = config_.speed.at(0) != 0;
        const Value forward = fitted_value(
            mapped(config_.speed, [&](double it) { return starts ? std::max(it, 0.0) : 0; }), config_.speed_factor);
        if (std::exchange(emitter_.speed, forward) != forward) {
            job_.log.note("particles stand still where their speed starts at 0 or is negative, as in PixiJS");
        }
    }

    // The path of a particle of middling life and speed, as curves on `speed` and `direction`.
    bool follow_path() {
        constexpr int steps = 400;
        const double dt = std::max(life_.middle(), 0.001) / steps;
        std::vector<double> times;
        std::vector<Rgba> motion; // Speed, and direction.
        double x = 0;
        double degrees = 0;
        for (int i = 0; i < steps; ++i) {
            times.push_back((i + 0.5) / steps);
            const double dx = config_.speed.at(times.back()) * config_.speed_factor.middle() * dt;
            const std::optional<double> before = evaluate_formula(text_of(*config_.path), x);
            const std::optional<double> after = evaluate_formula(text_of(*config_.path), x += dx);
            if (!before || !after) {
                job_.log.lose(config_.path->place, "the path " + in_quotes(config_.path->text) +
                                                       " cannot be followed, so particles go straight");
                return false;
            }
            degrees += std::remainder(std::atan2(*after - *before, dx) * degrees_per_radian - degrees, 360);
            motion.push_back({std::min(std::hypot(dx, *after - *before) / dt, 1e9), degrees});
        }
        const ColorSignal both = through(times, motion);
        const double heading = config_.rotation.middle();
        path_slope_ = motion[0][1];
        emitter_.speed = fitted_value({[&](double time) { return both.at(time)[0]; }},
                                      config_.speed_factor * (1 / std::max(config_.speed_factor.middle(), 1e-6)));
        emitter_.direction =
            fitted_value({[&](double time) { return both.at(time)[1] + std::remainder(heading, 360); }});
        if (life_.width() > 0 || config_.speed_factor.width() > 0 || config_.wave ||
            std::abs(evaluate_formula(config_.path->text, 0).value_or(0)) > 0.5) {
            job_.log.lose(config_.path->place, "the path is traced from a particle's start, for a middling life and "
                                               "speed; others follow it enlarged or shrunk");
        }
        return true;
    }

    void turn() {
        if (config_.faces_velocity) {
            emitter_.align = Align::velocity;
            return;
        }
        emitter_.spin = config_.spin.choice();
        if (config_.spin_acceleration != 0) {
            emitter_.spin = from_by(config_.spin.choice(), config_.spin_acceleration * life_.middle());
            if (life_.width() > 0.1 * life_.middle()) {
                job_.log.lose(root_.place(), "spin gains as much in every life as it would in a middling one");
            }
        }
        if (config_.fixed_rotation) {
            emitter_.rotation = *config_.fixed_rotation;
        } else if (!emitter_.outward && !config_.wave &&
                   (config_.rotation.width() == 0 || emitter_.speed == Value(0))) {
            emitter_.rotation = config_.rotation.choice();
        } else {
            emitter_.align = Align::launch;
            emitter_.rotation = -path_slope_;
        }
    }

    void look() {
        const PixiClip& first = config_.clips[0];
        double width = 0;
        for (const PixiClip& clip : config_.clips) {
            SpriteDef sprite = {.name = emitter_.name};
            for (const Picture& frame : clip.frames) {
                sprite.frames.push_back(frame.name);
                width = std::max(width, frame.width() / frame.resolution);
            }
            emitter_.sprite.names.push_back(clip.frames.size() > 1 ? job_.add_sprite(sprite, root_.place())
                                                                   : sprite.frames[0]);
            if (clip.frames.size() > 1 && first.rate > 0) {
                emitter_.flipbook = {.rate = first.rate, .loop = first.loops};
            }
            if (clip.rate != first.rate || clip.loops != first.loops) {
                job_.log.lose(root_.place(), "all flipbooks play at the rate of the first, and loop if that does");
            }
        }
        std::vector<std::string>& names = emitter_.sprite.names;
        if (std::equal(names.begin() + 1, names.end(), names.begin())) {
            names.resize(1);
        }
        emitter_.sprite.in_turn = config_.in_turn && names.size() > 1;
        emitter_.size =
            fitted_value(mapped(config_.scale, [](double it) { return std::abs(it); }), config_.scale_factor * width);
        emitter_.color = fitted_ramp(config_.color);
        emitter_.alpha = fitted_value(mapped(config_.alpha, [](double it) { return std::clamp(it, 0.0, 1.0); }));
        emitter_.blend = config_.blend;
    }

    Job& job_;
    Settings root_;
    EmitterDef& emitter_;
    PixiConfig config_;
    Span life_;
    int per_wave_ = 1;
    double path_slope_ = 0; // Where it starts.
};

} // namespace

bool is_pixi_effect(const Entry& table) {
    const auto has = [&](const char* key) { return table.peek(key) != nullptr; };
    const std::array others = {"frequency",    "behaviors", "emitterLifetime",
                               "maxParticles", "spawnType", "startRotation"};
    return std::count_if(others.begin(), others.end(), has) >= (has("lifetime") ? 1 : 2);
}

void import_pixi(const Entry& table, Job& job) {
    PixiImporter(table, job).run();
}

} // namespace motes::importing
