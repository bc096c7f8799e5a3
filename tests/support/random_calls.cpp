#include "support/random_calls.hpp"

#include "support/random.hpp"
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

constexpr std::size_t budget = 300;

class Game {
public:
    Game(const std::vector<Effect>& effects, unsigned seed, std::string_view simd)
        : effects_(effects), random_(seed), world_({.tick_rate = random_.one_of({60.0, 60.0, 7.5, 144.0}),
                                                    .axes = {random_.one_of({1.0F, 16.0F}), random_.one_in(2)},
                                                    .max_catch_up = 0.1,
                                                    .max_particles = budget,
                                                    .max_instances = 5,
                                                    .max_events = 20,
                                                    .simd = std::string(simd)}) {}

    Outcome run(int calls) {
        for (int call = 0; call < calls; ++call) {
            const std::size_t kind = random_.below(10);
            kind < 4 ? change_an_instance() : kind < 6 ? change_the_world() : kind < 7 ? look() : pass_time();
            EXPECT_TRUE(is_sound(world_)) << call;
            EXPECT_EQ(world_.particles().size(), world_.stats().particles) << call;
            EXPECT_TRUE(world_.stats().particles <= budget && world_.stats().instances <= 5) << call;
        }
        return outcome_;
    }

private:
    float number() {
        return random_.one_in(2) ? static_cast<float>(random_.between(0, 3))
                                 : random_.one_of({0.0F, 1.0F, -7.0F, 90.0F, 1e-30F, 1e4F, 1e9F, -1e9F, INFINITY, NAN});
    }
    Vec2 place() { return {number(), number()}; }
    Group group() { return {static_cast<int>(random_.below(2))}; }
    const Effect& effect() { return random_.one_of(effects_); }

    std::string emitter_name() {
        const std::vector<EmitterDef>& emitters = effect().def().emitters;
        const std::size_t index = random_.below(emitters.size());
        return emitters[index].name.empty() ? std::to_string(index) : emitters[index].name;
    }

    void set_a_param(Instance handle) {
        const Param& param = random_.one_of(effect().def().params);
        world_.set_param(handle, param.name,
                         param.value.index() == 1 ? ParamValue(place()) : ParamValue(double{number()}));
    }

    void change_an_instance() {
        Instance& handle = handles_.at(random_.below(handles_.size()));
        const Vec2 at = place();
        const float value = number();
        const bool flag = random_.one_in(2);
        switch (random_.below(24)) {
        case 0: world_.move(handle, at); break;
        case 1: world_.teleport(handle, at); break;
        case 2: world_.set_rotation(handle, value); break;
        case 3: world_.set_scale(handle, value); break;
        case 4: world_.set_time_scale(handle, value); break;
        case 5: world_.set_flip(handle, flag, value > 1); break;
        case 6: world_.set_tint(handle, {9, 99, 255, 200}); break;
        case 7: world_.set_layer(handle, flag ? 1 : INT32_MAX); break;
        case 8: world_.set_group(handle, group()); break;
        case 9: world_.set_paused(handle, value > 50); break;
        case 10: world_.set_emitting(handle, !(value > 50)); break;
        case 11: flag ? world_.stop(handle) : world_.kill(handle); break;
        case 12: world_.seek(handle, value > 3 && value < 1e6F ? 0.5 : value); break;
        case 13: world_.emit_particle(handle, emitter_name(), {.position = at, .life = value, .data = {NAN}}); break;
        case 14:
            world_.emit_particle(handle, emitter_name(), {.velocity = at, .size = value, .rotation = 9, .tint = black});
            break;
        case 15: world_.shatter(handle, emitter_name(), {2, 1, {white, black}}); break;
        case 16:
        case 17:
        case 18: set_a_param(handle); break;
        case 19: handle = world_.play(effect(), {.position = at, .scale = value, .keep_alive = flag}); break;
        case 20: world_.timing(handle, random_.one_of({-1, 0, 1, 4000})); break;
        default:
            world_.kill(handle);
            handle = world_.play(effect(), {.flip_x = flag, .period_ticks = random_.one_of({0, 0, 1, 7})});
        }
    }

    ColliderDef collider() {
        static constexpr std::array<std::uint8_t, 4> cells = {1, 0, 0, 1};
        const Vec2 at = place();
        const float size = number();
        static constexpr std::array<Vec2, 3> points = {{{-9, 0}, {20, -4}, {3, 30}}};
        static constexpr std::array kinds = {Tile::slope_down_low, Tile::solid};
        switch (random_.below(8)) {
        case 0: return {Plane{at, place()}};
        case 4: return {Polygon{points, at, number(), size}};
        case 5: return {Chain{points, at, number(), size, true, random_.below(2) == 0}};
        case 6: return {TileGrid{cells.data(), 1, 2, 2, 0, at, {size, 9}, kinds, true}};
        case 1: return {Box{at, {size, 3}, number()}};
        case 2: return {Circle{at, size}};
        case 3: return {Segment{at, place(), size}};
        default:
            return {TileGrid{.cells = cells.data(), .columns = 2, .rows = 2, .origin = at, .tile_size = {size, 1}}};
        }
    }

    void change_the_world() {
        Collider& handle = colliders_.at(random_.below(colliders_.size()));
        const float value = number();
        switch (random_.below(19)) {
        case 0: world_.set_wind(place()); break;
        case 1: world_.set_quality(value > 0.5F ? 1 : value); break;
        case 2: world_.set_paused(group(), value > 50); break;
        case 3: world_.set_time_scale(group(), value); break;
        case 4: value > 50 ? world_.kill(group()) : world_.stop(Group{1}); break;
        case 5: world_.shift_origin(place()); break;
        case 6: world_.set_collider(handle, collider()); break;
        case 7: world_.remove_collider(handle); break;
        case 8: world_.save(snapshot_); break;
        case 9: world_.restore(snapshot_); break;
        case 10: {
            const Effect& old_effect = effect();
            world_.replace(old_effect, effect());
            break;
        }
        case 11: world_.teleport_collider(handle, collider()); break;
        case 12:
            world_.set_tile(handle, 1, static_cast<int>(random_.below(3)), static_cast<Tile>(random_.below(12)));
            break;
        case 13:
        case 14: { // The same shape, so that it moves.
            const ColliderDef def = collider();
            world_.teleport_collider(handle, def);
            world_.step();
            ColliderDef other = collider();
            while (other.shape.index() != def.shape.index()) {
                other = collider();
            }
            world_.set_collider(handle, other);
            break;
        }
        case 15: world_.blast({place(), 50 * value, number(), place()}); break;
        default: world_.remove_collider(std::exchange(handle, world_.add_collider(collider())));
        }
    }

    void look() {
        const View view = {random_.one_in(2) ? Vec2{} : place(),
                           12,
                           12,
                           random_.one_of({1.0F, 1.0F, 0.4F, 3.5F, NAN}),
                           random_.one_in(2),
                           number()};
        world_.draw(view, list_,
                    {.instance = random_.one_in(5) ? std::optional(random_.one_of(handles_)) : std::nullopt});
        blur_.update(list_);
        canvas_.draw(list_, blur_);
        mesh_.build(list_, list_.batches());
        world_.bounds(random_.one_of(handles_));
        world_.count(handles_.back(), "0");
        EXPECT_LE(world_.count_in({place(), place()}), world_.stats().particles);
        outcome_.hashes.add(world_, canvas_);
    }

    void pass_time() {
        const std::uint64_t births = world_.stats().births;
        random_.one_in(3) ? world_.advance(number() / 50) : world_.step();
        outcome_.births += world_.stats().births - births;
        outcome_.hashes.add(world_.events());
    }

    const std::vector<Effect>& effects_;
    Random random_;
    World world_;
    std::array<Instance, 6> handles_ = {};
    std::array<Collider, 3> colliders_ = {};
    Snapshot snapshot_;
    DrawList list_;
    Mesh mesh_;
    Canvas canvas_ = Canvas::create({.width = 12, .height = 12}).value();
    Blur blur_ = Blur::create({.radius = 9, .fade_time = 0.1F, .drift = {-1e4, 70}, .max_layer = 0}).value();
    Outcome outcome_;
};

} // namespace

Outcome make_random_calls(const std::vector<Effect>& effects, unsigned seed, int calls, std::string_view simd) {
    return Game(effects, seed, simd).run(calls);
}

} // namespace motes::test
