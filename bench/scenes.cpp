// motes itself, through its public API and on effects from files.
#include "tally.hpp"
#include "work.hpp"

#include <numeric>

namespace motes::bench {
namespace {

constexpr int tile_side = 16;
constexpr int map_columns = 120;
constexpr int map_rows = 68;

// A screen of a platform game about the origin: ground from 256 px down, and ledges of six tiles in the air.
std::vector<std::uint8_t> make_map() {
    std::vector<std::uint8_t> cells;
    for (int row = -map_rows / 2; row < map_rows / 2; ++row) {
        for (int column = 0; column < map_columns; ++column) {
            const bool is_ledge = std::abs(row) % 12 == 9 && (column + 2 * std::abs(row)) % 24 < 6;
            cells.push_back(row >= 16 || is_ledge ? 1 : 0);
        }
    }
    return cells;
}

// The fountain can be written `as` formulas, or be given more to do. That moves its particles only sideways.
Effect effect_for(const Settings& settings) {
    const std::string as = settings.text("as", "keys");
    if (as == "keys" || as == "formulas") {
        return load(settings.kind() + (as == "keys" ? "" : "_formulas"));
    }
    EffectDef def = load(settings.kind()).def();
    EmitterDef& drops = def.emitters[0];
    if (as == "operations") {
        drops.gravity.x = formula("abs(y) * 0.1 - x * t + min(vx, 40) * 0.3 + 20 * sin(y)");
    } else if (as == "update") {
        drops.update = "vx -= 4 * x * dt; x += 9 * age * dt";
    } else {
        require(as == "motion", "a known way to write it");
        drops.motion = "spring";
    }
    const Motion spring = per_particle([](MotionParticle p) {
        p.vx -= 4 * p.x * p.dt;
        p.x += 9 * p.age * p.dt;
    });
    return compile(def, {.motions = {{"spring", spring}}}).value();
}

class Scene : public Work {
public:
    explicit Scene(const Settings& settings)
        : kind_(settings.kind()), output_(settings.text("output", "list")), effect_(effect_for(settings)),
          live_(settings.number("live", 100000)), plays_(settings.number("plays", 0)),
          world_({.max_particles = 20000000,
                  .allocator = tally_.allocator(),
                  .simd = settings.text("simd", ""),
                  .parallel_for = thread_pool(settings.number("threads", 1))}),
          list_(tally_.allocator()), mesh_(tally_.allocator()), is_in_view_(settings.number("away", 0) == 0) {
        view_.center.x = is_in_view_ ? 0 : 1e6;
        lay_colliders(settings.number("circles", 0));
        const int instances = plays_ > 0 ? 0 : settings.number("instances", 1);
        for (int i = 0; i < instances; ++i) {
            world_.play(effect_, {.params = {{"rate", live_ / 1.5 / instances}}});
            if (i * 10 / instances !=
                (i + 1) * 10 / instances) { // So that they do not all give birth in the same ticks.
                world_.step();
            }
        }
        for (int tick = 0; tick < 200; ++tick) {
            tick < 180 && plays_ == 0 ? world_.step() : step_and_draw(true);
        }
        tally_.calls = 0;
    }

    void frame() override {
        step_and_draw(output_ != "list-only");
        frames_ += 1;
    }

    std::size_t count() const override { return world_.stats().particles; }

    std::map<std::string, double> check() override {
        const double allocations = static_cast<double>(tally_.calls) / frames_;
        const auto live = static_cast<double>(count());
        const double bytes = static_cast<double>(world_.stats().bytes) / std::max(live, 1.0);
        require(is_near(live, live_, 0.03), "the number of live particles");
        world_.draw(view_, list_);
        std::size_t marks = 0;
        double depth = 0;
        float deepest = 0;
        for (const Batch& batch : list_.batches()) {
            marks += batch.size();
            depth += std::accumulate(batch.y.begin(), batch.y.end(), 0.0);
            deepest = std::max(deepest, *std::max_element(batch.y.begin(), batch.y.end()));
        }
        require(marks == (is_in_view_ ? count() : 0), "a mark for each particle in view");
        require(output_ != "quads" || mesh_.vertices().size() == 4 * marks, "four vertices for each mark");
        require(kind_ != "fountain" || marks == 0 || is_near(depth / live, fountain_depth(), 0.1), "the mean depth");
        // Without the map, many would fall further.
        require(kind_ != "stormy" || deepest <= 16 * tile_side + 1, "the ground stops them");
        return {{"allocations", allocations}, {"bytes", bytes}};
    }

private:
    void lay_colliders(int circles) {
        if (kind_ != "stormy") {
            return;
        }
        world_.add_collider(
            {.shape = TileGrid{.cells = map_.data(),
                               .columns = map_columns,
                               .rows = map_rows,
                               .origin = {-map_columns * tile_side / 2.0F, -map_rows * tile_side / 2.0F},
                               .tile_size = {tile_side, tile_side}}});
        // A sunflower, so that any number of them cover the same ground evenly.
        for (int i = 0; i < circles; ++i) {
            const float reach = 400 * std::sqrt((static_cast<float>(i) + 0.5F) / static_cast<float>(circles));
            const float angle = 2.39996F * static_cast<float>(i);
            world_.add_collider({.shape = Circle{{reach * std::cos(angle), reach * std::sin(angle)}, 3}});
        }
    }

    void step_and_draw(bool steps) {
        for (int i = 0; i < plays_; ++i) {
            world_.play(effect_, {.position = {static_cast<float>(i % 40 * 40), static_cast<float>(i % 25 * 40)}});
        }
        if (steps) {
            world_.step();
        }
        if (output_ != "none") {
            world_.draw(view_, list_);
        }
        if (output_ == "quads") {
            mesh_.build(list_, list_.batches());
        }
    }

    std::string kind_;
    std::string output_;
    Effect effect_;
    double live_;
    int plays_; // In each tick.
    std::vector<std::uint8_t> map_ = make_map();
    Tally tally_;
    World world_;
    DrawList list_;
    Mesh mesh_;
    bool is_in_view_;
    double frames_ = 0; // Since it became steady.
    View view_ = {.width = 4096, .height = 4096};
};

} // namespace

std::unique_ptr<Work> make_scene(const Settings& settings) {
    return std::make_unique<Scene>(settings);
}

} // namespace motes::bench
