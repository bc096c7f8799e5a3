// A busy game's frame: many different effects, each instance with its own place, turn, size and start. The effects in
// battle/ are copies that never change, so that the figures of different releases can be compared.
#include "output.hpp"
#include "tally.hpp"

#include <filesystem>
#include <random>
#include <set>

namespace motes::bench {
namespace {

class Battle : public Work {
public:
    explicit Battle(const Settings& settings)
        : actor_count_(static_cast<std::size_t>(settings.number("endless", 300))),
          shots_a_frame_(settings.number("shots", 600) / 60.0), live_(settings.number("live", 125000)),
          random_(static_cast<unsigned>(settings.number("seed", 1))),
          world_({.max_particles = 20000000,
                  .allocator = tally_.allocator(),
                  .simd = settings.text("simd", ""),
                  .parallel_for = thread_pool(settings.number("threads", 1))}),
          list_(tally_.allocator()), output_(make_output(settings, tally_.allocator())) {
        std::set<std::string> names;
        for (const auto& file : std::filesystem::directory_iterator(MOTES_BENCH_DIR "/battle")) {
            names.insert(file.path().stem().string());
        }
        for (const std::string& name : names) {
            const Effect effect = load("battle/" + name);
            World trial;
            (trial.timing(trial.play(effect)).endless ? endless_ : one_shots_).push_back(effect);
        }
        while (frames_ < warm_up_frames) {
            play_a_frame();
        }
        tally_.calls = live_sum_ = marks_sum_ = output_->calls = output_->vertices = 0;
    }

    void frame() override { play_a_frame(); }
    std::size_t count() const override { return world_.stats().particles; }

    std::map<std::string, double> check() override {
        const auto mean_of = [&](std::size_t sum) {
            return static_cast<double>(sum) / static_cast<double>(frames_ - warm_up_frames);
        };
        const double live = mean_of(live_sum_);
        require(is_near(live, live_, 0.25), "the number of live particles");
        require(world_.stats().dropped_births == 0, "no birth is dropped");
        require(std::all_of(actors_.begin(), actors_.end(), [&](const Actor& it) { return world_.alive(it.instance); }),
                "the endless effects go on");
        // Some are unseen or out of view, and a point of a ribbon can make more than one.
        require(is_near(mean_of(marks_sum_), live, 0.4), "about a mark for each particle");
        return {{"allocations", mean_of(tally_.calls)},
                {"marks", mean_of(marks_sum_) / live},
                {"calls", mean_of(output_->calls)},
                {"vertices", mean_of(output_->vertices) / live},
                {"bytes", static_cast<double>(world_.stats().bytes) / live},
                {"instances", static_cast<double>(world_.stats().instances)}};
    }

private:
    static constexpr std::size_t warm_up_frames = 360;
    // A blur is the renderer's own work, and earlier releases left it to the game.
    static constexpr View view = {.width = full_screen.width, .height = full_screen.height, .blur = false};

    struct Actor {
        Instance instance;
        Vec2 home;
        float phase;
        bool moves;
    };

    // The standard's distributions differ between libraries.
    float between(float low, float high) { return low + (high - low) * static_cast<float>(random_() >> 8U) * 0x1p-24F; }

    PlayOptions any_options() {
        PlayOptions options = {.position = {between(-900, 900), between(-500, 500)},
                               .rotation = between(0, 360),
                               .scale = between(0.7F, 1.4F),
                               .flip_x = random_() % 2 == 0};
        if (random_() % 4 == 0) {
            options.tint = {255, static_cast<std::uint8_t>(128 + random_() % 128), 200, 255};
        }
        return options;
    }

    void play_a_frame() {
        // The endless ones start in the course of the first second.
        while (actors_.size() < actor_count_ && actors_.size() * 60 <= actor_count_ * frames_) {
            const PlayOptions options = any_options();
            const Effect& effect = endless_[actors_.size() % endless_.size()];
            actors_.push_back({world_.play(effect, options), options.position, between(0, 6), random_() % 2 == 0});
        }
        for (shots_due_ += shots_a_frame_; shots_due_ >= 1; --shots_due_) {
            const Effect& effect = one_shots_[random_() % one_shots_.size()];
            world_.play(effect, any_options());
        }
        for (const Actor& actor : actors_) {
            if (actor.moves) {
                const float angle = actor.phase + static_cast<float>(frames_) / 40;
                world_.move(actor.instance, {actor.home.x + 40 * std::cos(angle), actor.home.y + 40 * std::sin(angle)});
            }
        }
        world_.advance(1.0 / 60);
        world_.draw(view, list_);
        output_->draw(list_, {});
        output_->end_frame();
        frames_ += 1;
        live_sum_ += count();
        for (const Batch& batch : list_.batches()) {
            marks_sum_ += batch.size();
        }
    }

    std::size_t actor_count_;
    double shots_a_frame_;
    double live_;
    std::mt19937 random_;
    Tally tally_;
    World world_;
    DrawList list_;
    std::unique_ptr<Output> output_;
    std::vector<Effect> endless_;
    std::vector<Effect> one_shots_;
    std::vector<Actor> actors_;
    std::size_t frames_ = 0;
    std::size_t live_sum_ = 0; // These two are over the frames since the warm-up.
    std::size_t marks_sum_ = 0;
    double shots_due_ = 0;
};

} // namespace

std::unique_ptr<Work> make_battle(const Settings& settings) {
    return std::make_unique<Battle>(settings);
}

} // namespace motes::bench
