// The player: one effect at a time, under the mouse and keys.
#include "commands.hpp"
#include "dials.hpp"
#include "outlines.hpp"
#include "scene.hpp"
#include "staging.hpp"
#include "watched_effect.hpp"
#include "window.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>

namespace motes::cli {
namespace {

using Stopwatch = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr double key_speed = 300;   // Window pixels a second.
constexpr double replay_wait = 0.4; // After a one-shot has finished.
constexpr Color grey = {170, 170, 170};

class Player {
public:
    Player(std::vector<WatchedEffect> effects, SceneFlags flags)
        : effects_(std::move(effects)), flags_(std::move(flags)), staging_(effects_[0].effect(), flags_),
          window_(first_window_size(staging_.preview.size.width, 800),
                  first_window_size(staging_.preview.size.height, 600)),
          canvas_(staging_.make_canvas(1, 1)) {
        select(0);
    }

    void run() {
        const Stopwatch::time_point start = Stopwatch::now();
        Stopwatch::time_point previous = start;
        while (handle_events() && !(flags_.seconds && Seconds(previous - start).count() >= *flags_.seconds)) {
            const Stopwatch::time_point now = Stopwatch::now();
            frame(flags_.fps ? 1 / *flags_.fps : Seconds(now - previous).count());
            previous = now;
            std::this_thread::sleep_until(now + Seconds(1 / flags_.fps.value_or(250))); // In case there is no vsync.
        }
    }

private:
    int first_window_size(int view, int least) const {
        return std::min(4096, std::max(view * staging_.preview.scale, flags_.size ? 1 : least));
    }

    WatchedEffect& watched() { return effects_[current_]; }
    int scale() const { return staging_.preview.scale; }

    void select(std::size_t index) {
        current_ = index;
        dials_ = {};
        dials_.load(watched().effect().def());
        for (const Param& param : flags_.params) {
            dials_.set(param);
        }
        window_.set_title(watched().name() + " - motes");
        is_steered_ = false;
        restart();
    }

    void restart() {
        refusals_.clear();
        world_ = World(world_def(flags_, refusals_));
        set_up_scene(world_, watched().effect(), flags_);
        staging_ = Staging(watched().effect(), flags_);
        time_ = 0;
        skipped_ = 0;
        follow_preview();
        start_instance();
        fit_canvas();
        const double start = std::round(flags_.time.value_or(0) * flags_.tick_rate) / flags_.tick_rate;
        staging_.lead_up_to(start, [&](double time) -> const DrawList& {
            step_to(time);
            return draw();
        });
        step_to(start);
    }

    void seek(double time) {
        time_ = time;
        follow_preview();
        if (!world_.alive(instance_)) {
            start_instance();
        }
        world_.teleport(instance_, position_);
        world_.seek(instance_, time);
    }

    // Pauses, and goes so many ticks forward or back.
    void scrub(double ticks) {
        is_paused_ = true;
        seek(std::max(0.0, world_.time(instance_) + ticks / flags_.tick_rate));
        staging_.compositor.clear();
    }

    void step_to(double time) {
        if (flags_.seek && time_ == 0) {
            seek(time);
            skipped_ = time;
        }
        for (double tick = std::round(time_ * flags_.tick_rate); tick < std::round(time * flags_.tick_rate);) {
            time_ = ++tick / flags_.tick_rate;
            follow_preview();
            world_.move(instance_, position_);
            world_.step();
        }
    }

    const DrawList& draw() {
        world_.draw({.center = camera_, .width = canvas_.width(), .height = canvas_.height(), .blur = staging_.blurs},
                    list_);
        return list_;
    }

    void fit_canvas() {
        const SDL_Point window = window_.size();
        const int width = std::max(1, (window.x + scale() - 1) / scale());
        const int height = std::max(1, (window.y + scale() - 1) / scale());
        if (width != canvas_.width() || height != canvas_.height()) {
            canvas_ = staging_.make_canvas(width, height);
        }
    }

    void start_instance() {
        PlayOptions options = play_options(flags_);
        options.position = position_;
        options.params = dials_.changed();
        options.velocity = is_steered_ ? Vec2{} : staging_.preview.move;
        stop_at_.reset();
        instance_ = world_.play(watched().effect(), options);
        idle_ = 0;
    }

    // Until the user takes over, the emitter and the camera move as the preview says.
    void follow_preview() {
        if (!is_steered_) {
            position_ = moved(flags_.at, staging_.preview.move, time_);
            camera_ = moved(staging_.preview.camera, staging_.preview.pan, time_);
        }
    }

    Vec2 world_point(int x, int y) const {
        const auto along = [&](int pixel, float camera, int size) {
            const int cell = pixel / scale() - size / 2;
            return std::floor(camera) + static_cast<float>(cell) + 0.5F;
        };
        return {along(x, camera_.x, canvas_.width()), along(y, camera_.y, canvas_.height())};
    }

    bool handle_events() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
                return false;
            }
            if (event.type == SDL_KEYDOWN) {
                handle_key(event.key.keysym);
            } else if (event.type == SDL_MOUSEWHEEL) {
                turn_dial(event.wheel.y);
            } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) {
                is_steered_ = true;
                position_ = world_point(event.button.x, event.button.y);
                world_.teleport(instance_, position_);
                idle_ = replay_wait;
            } else if (event.type == SDL_MOUSEMOTION && (event.motion.state & SDL_BUTTON_LMASK) != 0) {
                position_ = world_point(event.motion.x, event.motion.y);
            } else if (event.type == SDL_MOUSEMOTION && event.motion.state != 0) {
                is_steered_ = true;
                const Vec2 drag = {static_cast<float>(event.motion.xrel), static_cast<float>(event.motion.yrel)};
                camera_ = moved(camera_, drag, -1.0 / scale());
            }
        }
        return true;
    }

    void handle_key(const SDL_Keysym& key) {
        const bool shift = (key.mod & KMOD_SHIFT) != 0;
        switch (key.sym) {
        case SDLK_SPACE: is_paused_ = !is_paused_; break;
        case SDLK_r: restart(); break;
        case SDLK_COMMA: scrub(shift ? -flags_.tick_rate : -1); break;
        case SDLK_PERIOD: scrub(shift ? flags_.tick_rate : 1); break;
        case SDLK_h: shows_text_ = !shows_text_; break;
        case SDLK_n: select((current_ + 1) % effects_.size()); break;
        case SDLK_p: select((current_ + effects_.size() - 1) % effects_.size()); break;
        case SDLK_TAB: dials_.select_next(shift ? -1 : 1); break;
        case SDLK_PLUS:
        case SDLK_KP_PLUS:
        case SDLK_EQUALS: turn_dial(1); break;
        case SDLK_KP_MINUS:
        case SDLK_MINUS: turn_dial(-1); break;
        default: break;
        }
    }

    void turn_dial(int notches) {
        if (const Param* param = dials_.turn(notches)) {
            world_.set_param(instance_, param->name, param->value);
        }
    }

    void steer_with_arrows(double dt) {
        const Uint8* const keys = SDL_GetKeyboardState(nullptr);
        const Vec2 way = {static_cast<float>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
                          static_cast<float>(keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP])};
        if (way != Vec2{}) {
            is_steered_ = true;
            Vec2& steered = (SDL_GetModState() & KMOD_SHIFT) != 0 ? camera_ : position_;
            steered = moved(steered, way, key_speed / scale() * dt);
        }
    }

    void reload_if_saved() {
        const Effect old_effect = watched().effect();
        if (watched().poll()) {
            staging_ = Staging(watched().effect(), flags_);
            dials_.load(watched().effect().def());
            world_.replace(old_effect, watched().effect());
            // One that was endless would outlast the edit, but a one-shot must finish to be replayed.
            const Timing timing = world_.timing(instance_);
            stop_at_ = timing.endless ? std::nullopt : std::optional(timing.settled_at);
        }
    }

    void simulate(double dt) {
        time_ += dt;
        const PreviewDef& preview = staging_.preview;
        const bool runs_away = !is_steered_ && !flags_.move && preview.move != preview.pan && preview.move != Vec2{};
        if (runs_away && time_ > preview.seconds.value_or(3)) {
            time_ = 0;
            follow_preview();
            world_.teleport(instance_, position_);
        }
        follow_preview();
        if (stop_at_ && world_.time(instance_) >= *stop_at_) {
            world_.stop(instance_);
        }
        idle_ = world_.alive(instance_) ? 0 : idle_ + dt;
        if (idle_ >= replay_wait) {
            start_instance();
        }
        world_.move(instance_, position_);
        world_.advance(dt);
    }

    void frame(double dt) {
        reload_if_saved();
        steer_with_arrows(dt);
        fit_canvas();

        // Each cost is a running mean, steady enough to read.
        Stopwatch::time_point start = Stopwatch::now();
        const auto record = [&](double& mean) {
            const Stopwatch::time_point end = Stopwatch::now();
            mean += (Seconds(end - std::exchange(start, end)).count() * 1000 - mean) / 16;
        };
        if (!is_paused_) {
            simulate(dt);
        }
        record(step_ms_);
        draw();
        record(list_ms_);
        const Image picture = staging_.paint(canvas_, list_, skipped_ + list_.time());
        record(canvas_ms_);
        window_.show(picture, scale(), outlines(), status(), problems_or_help());
        refusals_.clear();
    }

    // Of the preview's colliders, in the window's pixels.
    std::vector<std::vector<SDL_FPoint>> outlines() {
        std::vector<std::vector<SDL_FPoint>> lines;
        for (const ColliderDef& collider : colliders_of(watched().effect(), flags_)) {
            std::vector<SDL_FPoint>& line = lines.emplace_back();
            for (const Vec2 corner : outline_of(collider)) {
                const Vec2 shown = (corner - list_.camera() + list_.origin()) * static_cast<float>(scale());
                line.push_back({shown.x, shown.y});
            }
            line.push_back(line.at(0));
        }
        return lines;
    }

    std::vector<TextLine> status() {
        if (!shows_text_) {
            return {};
        }
        const std::string place = effects_.size() > 1 ? fmt::format("  ({} of {})", current_ + 1, effects_.size()) : "";
        const std::string pause = is_paused_ ? fmt::format("  paused at {:.3f} s", world_.time(instance_)) : "";
        std::vector<TextLine> lines = {{fmt::format("{}{}{}", watched().name(), place, pause)},
                                       {fmt::format("{} live   step {:.2f} ms   list {:.2f} ms   canvas {:.2f} ms",
                                                    world_.stats().particles, step_ms_, list_ms_, canvas_ms_),
                                        grey}};
        const std::vector<TextLine> dials = dials_.lines();
        lines.insert(lines.end(), dials.begin(), dials.end());
        return lines;
    }

    std::vector<TextLine> problems_or_help() {
        constexpr std::size_t most_shown = 5;
        std::vector<TextLine> lines;
        for (const Diagnostics* diagnostics : {&watched().diagnostics(), &std::as_const(refusals_)}) {
            for (Diagnostic diagnostic : *diagnostics) {
                diagnostic.file.erase(0, diagnostic.file.find_last_of("/\\") + 1);
                const bool is_error = diagnostic.severity == Severity::error;
                lines.push_back({to_string(diagnostic), is_error ? Color{255, 110, 100} : Color{255, 190, 80}});
            }
        }
        lines.resize(std::min(lines.size(), most_shown));
        if (lines.empty() && shows_text_) {
            lines = {{"Drag, arrows: move   Right-drag, Shift+arrows: pan", grey},
                     {"Tab, +, -: parameters   N, P: next, previous", grey},
                     {"Space: pause   , and .: scrub   R: restart   H: hide", grey}};
        }
        return lines;
    }

    std::vector<WatchedEffect> effects_;
    std::size_t current_ = 0;
    SceneFlags flags_;
    Staging staging_;
    Window window_;
    Canvas canvas_;
    DrawList list_;
    Diagnostics refusals_;
    World world_;
    Instance instance_;
    Dials dials_;
    Vec2 position_;
    Vec2 camera_;
    double time_ = 0;
    double skipped_ = 0;            // By --seek, so that the world has not counted it.
    std::optional<double> stop_at_; // On the instance's clock.
    double idle_ = 0;
    double step_ms_ = 0;
    double list_ms_ = 0;
    double canvas_ms_ = 0;
    bool is_steered_ = false;
    bool is_paused_ = false;
    bool shows_text_ = true;
};

// With several effects, a --set need fit only one of them.
void check_params(const std::vector<WatchedEffect>& effects, const SceneFlags& flags) {
    for (const Param& param : flags.params) {
        Diagnostics refusals;
        World world(world_def(flags, refusals));
        for (const WatchedEffect& watched : effects) {
            world.play(watched.effect(), {.params = {param}});
        }
        if (refusals.size() == effects.size()) {
            throw BadInput(Diagnostics{refusals.front()});
        }
    }
}

} // namespace

void play(const std::vector<std::string>& effects, const SceneFlags& flags) {
    std::vector<WatchedEffect> watched;
    watched.reserve(effects.size());
    for (const std::string& name : effects) {
        watched.emplace_back(name, flags);
    }
    check_params(watched, flags);
    Player(std::move(watched), flags).run();
}

} // namespace motes::cli
