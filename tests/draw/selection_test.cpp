// Drawing a part of a world. The reference is a plain list of what has been played.
#include "support/support.hpp"

#include <random>

namespace motes::test {
namespace {

// Each instance is two pixels, whose x says which it is. The second is 3 layers further forward.
class SelectingWorld {
public:
    explicit SelectingWorld(unsigned seed) : random_(seed), spread_(1 + static_cast<int>(seed * seed % 90)) {
        const std::string dot = "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 999\n";
        for (Effect& effect : effects_) {
            effect = effect_from(dot + dot + "layer = 3\n");
            world_.kill(world_.play(effect)); // This fixes the order of the effects.
        }
    }

    void change_something() {
        const std::size_t any = played_.empty() ? 0 : random_() % played_.size();
        const int choice = played_.empty() ? 0 : up_to(40);
        if (choice < 16) {
            Played it = {{}, random_() % effects_.size(), ++serial_, key(), key()};
            it.handle =
                world_.play(effects_[it.effect],
                            {.position = {static_cast<float>(it.x), 0}, .layer = it.layer, .group = {it.group}});
            played_.push_back(it);
        } else if (choice < 22) {
            world_.kill(played_[any].handle);
            played_.erase(played_.begin() + static_cast<std::ptrdiff_t>(any));
        } else if (choice < 30) {
            world_.set_layer(played_[any].handle, played_[any].layer = key());
        } else if (choice < 38) {
            world_.set_group(played_[any].handle, {played_[any].group = key()});
        } else if (choice == 38) {
            world_.save(snapshot_);
            saved_ = played_;
        } else if (saved_ && up_to(4) == 0) {
            world_.restore(snapshot_);
            played_ = *saved_;
        }
    }

    void step_and_check() {
        run(world_, 1);
        const int low = key();
        const std::optional<Instance> one = played_.empty() ? Instance() : played_[random_() % played_.size()].handle;
        for (const Selection& selection :
             {Selection{}, Selection{low, low}, Selection{low, low + up_to(9)}, Selection{.max_layer = low},
              Selection{.min_layer = low}, Selection{low + 1, low}, Selection{.group = Group{key()}},
              Selection{low, low + 20, Group{key()}}, Selection{.instance = one},
              Selection{.min_layer = low, .group = Group{key()}, .instance = one}}) {
            ASSERT_EQ(drawn(selection), expected(selection));
        }
    }

private:
    struct Played {
        Instance handle;
        std::size_t effect;
        int x, layer, group;
    };
    using Marks = std::vector<std::pair<int, int>>; // Layer and x, in draw order.

    int up_to(int end) { return static_cast<int>(random_() % static_cast<unsigned>(end)); }
    int key() { return up_to(spread_) - spread_ / 2; }

    Marks drawn(const Selection& selection) {
        world_.draw({.width = 9000, .height = 9}, list_, selection);
        Marks marks;
        for (const Batch& batch : list_.batches()) {
            for (const float x : batch.x) {
                marks.emplace_back(batch.layer, static_cast<int>(x));
            }
        }
        return marks;
    }

    Marks expected(const Selection& selection) const {
        std::set<std::tuple<int, std::size_t, int, int>> in_order;
        for (const Played& it : played_) {
            for (const int layer : {it.layer, it.layer + 3}) {
                if (layer >= selection.min_layer && layer <= selection.max_layer &&
                    selection.group.value_or(Group{it.group}).id == it.group &&
                    selection.instance.value_or(it.handle) == it.handle) {
                    in_order.emplace(layer, it.effect, layer - it.layer, it.x);
                }
            }
        }
        Marks marks;
        for (const auto& [layer, effect, emitter, x] : in_order) {
            marks.emplace_back(layer, x);
        }
        return marks;
    }

    std::mt19937 random_;
    int spread_; // How many layers and groups there are.
    std::array<Effect, 3> effects_;
    World world_;
    DrawList list_;
    std::vector<Played> played_;
    int serial_ = 0;
    Snapshot snapshot_;
    std::optional<std::vector<Played>> saved_;
};

TEST(Selection, GivesJustWhatItNamesInOrderThroughAnyChanges) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        SelectingWorld world(seed);
        for (int tick = 0; tick < 60 && !HasFailure(); ++tick) {
            for (int change = 0; change < 30; ++change) {
                world.change_something();
            }
            world.step_and_check();
        }
    }
}

TEST(Selection, AnEffectThatRestsKeepsItsPlaceAndOneThatIsLetGoLosesIt) {
    std::vector<Effect> effects;
    World world;
    for (int x = 0; x < 5; ++x) {
        effects.push_back(single("offset = { x = " + std::to_string(x) + " }"));
        world.kill(world.play(effects.back()));
    }
    run(world, 2);
    world.play(effects[4]);
    effects[1] = single("offset = { x = 9 }");
    for (const std::size_t which : {1, 3, 0}) {
        world.play(effects[which]);
    }
    run(world, 1);
    std::vector<float> order;
    for (const Particle& particle : world.particles()) {
        order.push_back(particle.position.x);
    }
    EXPECT_EQ(order, (std::vector<float>{0, 3, 4, 9}));
}

} // namespace
} // namespace motes::test
