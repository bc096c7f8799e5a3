#include "workload.hpp"

#include "scene.hpp"

#include <chrono>
#include <cmath>

namespace motes::cli {
namespace {

// They stay near enough to meet the colliders of the effect's preview.
constexpr float scatter = 32;
constexpr float stride = 16;

} // namespace

Workload::Workload(std::vector<Effect> effects, int instances, const SceneFlags& flags)
    : effects_(std::move(effects)), count_(effects_.size() * static_cast<std::size_t>(instances)),
      options_(play_options(flags)), tick_rate_(flags.tick_rate), random_(static_cast<std::uint32_t>(flags.seed)) {
    WorldDef def = world_def(flags, refusals_);
    def.max_particles = 50000000;
    def.max_instances = count_;
    world_ = World(def);
    // One effect's colliders would be in the way of the others.
    set_up_scene(world_, effects_.size() == 1 ? effects_[0] : Effect(), flags);
    while (actors_.size() < effects_.size() && refusals_.empty()) {
        play_the_next();
    }
    if (!refusals_.empty()) {
        throw BadInput(refusals_);
    }
}

void Workload::step() {
    // They all start within the first second.
    const double seconds = static_cast<double>(world_.stats().ticks + 1) / tick_rate_;
    while (static_cast<double>(actors_.size()) < std::min(seconds, 1.0) * static_cast<double>(count_)) {
        play_the_next();
    }
    const Vec2 way = {stride * static_cast<float>(std::cos(2 * seconds)),
                      stride * static_cast<float>(std::sin(2 * seconds))};
    for (const std::size_t mover : movers_) {
        world_.move(actors_[mover].instance, moved(actors_[mover].home, way, 1));
    }
    world_.step();
    for (const Instance finished : world_.finished()) {
        play(actor_of_.extract(finished.id).mapped());
    }
}

bool Workload::warm_up() {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    double earlier_peak = 0;
    for (int window = 0; window < 1200; ++window) {
        const bool have_all_started = actors_.size() == count_;
        double peak = 0;
        for (int tick = 0; tick < std::ceil(tick_rate_ / 2); ++tick) {
            step();
            peak = std::max(peak, static_cast<double>(world_.stats().particles));
        }
        if (have_all_started && earlier_peak > 0 && peak <= earlier_peak * 1.001) {
            return true;
        }
        if (have_all_started && std::chrono::steady_clock::now() > deadline) {
            break;
        }
        earlier_peak = peak;
    }
    return false;
}

// It is a tile if an effect has one, since a larger view would repeat it.
View Workload::view() const {
    constexpr int widest = 100000;
    View view = {.center = options_.position};
    for (const Effect& effect : effects_) {
        for (const EmitterDef& emitter : effect.emitters()) {
            view.width = std::max(view.width, static_cast<int>(emitter.wrap.width.value_or(0)));
            view.height = std::max(view.height, static_cast<int>(emitter.wrap.height.value_or(0)));
        }
    }
    view.width = view.width == 0 ? widest : std::min(view.width, widest);
    view.height = view.height == 0 ? widest : std::min(view.height, widest);
    return view;
}

float Workload::between(float low, float high) {
    return std::uniform_real_distribution(low, high)(random_);
}

void Workload::play(std::size_t actor) {
    PlayOptions options = options_;
    if (actor >= effects_.size()) {
        options.position = moved(options.position, {between(-1, 1), between(-1, 1)}, scatter);
        options.rotation = between(0, 360);
        options.scale = std::min(options.scale * between(0.7F, 1.4F), 10000.0F);
        options.flip_x = random_() % 2 == 0;
        options.tint = random_() % 4 == 0 ? Color{255, static_cast<std::uint8_t>(between(128, 255)), 200} : Color{};
    }
    actors_[actor] = {world_.play(effects_[actor % effects_.size()], options), options.position};
    actor_of_[actors_[actor].instance.id] = actor;
}

void Workload::play_the_next() {
    const std::size_t actor = actors_.size();
    actors_.emplace_back();
    play(actor);
    if (actor / effects_.size() % 2 == 1) {
        movers_.push_back(actor);
    }
}

} // namespace motes::cli
