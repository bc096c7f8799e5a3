#include "draw/grounds.hpp"

#include "draw/ordered_instances.hpp"

namespace motes::detail {

float ground_of_instance(const Scene& scene, std::size_t instance) {
    if (scene.ordered != nullptr) {
        return scene.ordered->rank_of(static_cast<std::uint32_t>(&scene.effect - scene.world.sim.effects.data()),
                                      instance);
    }
    return scene.pose_of(scene.effect.instances[instance]).position.y - std::floor(scene.camera.center.y);
}

void find_grounds(const Scene& scene, const LookMachine& looks, float* grounds) {
    const Emitter& emitter = scene.emitter();
    const Block& block = looks.block();
    const Ground usual = scene.sort == Sort::instances ? Ground::instance
                         : emitter.has(Column::floor)  ? Ground::floor
                                                       : Ground::position;
    const Ground ground = scene.ordered != nullptr ? Ground::instance : emitter.def->ground.value_or(usual);
    if (ground == Ground::instance) {
        std::fill_n(grounds, block.slots, 0.0F);
        for (const Piece& piece : block.pieces) {
            std::fill_n(grounds + piece.first, piece.count, ground_of_instance(scene, piece.run));
        }
        return;
    }
    // A quad is drawn off its particle's place by its pivot, so the stored place is better where it will do.
    const bool is_stored = !emitter.follows_instance && !emitter.has_parallax && !emitter.beam;
    const Operand place =
        is_stored && !emitter.pivot.is(0.5F) ? Operand::column(block.columns[Column::y]) : looks[Look::y];
    const float camera = scene.camera_left().y;
    for (std::size_t i = 0; i < block.slots; ++i) {
        grounds[i] = place[i] - camera;
    }
    if (ground == Ground::position) {
        return;
    }
    const float* const levels = block.columns[ground == Ground::birth ? Column::birth_y : Column::floor];
    for (const Piece& piece : block.pieces) {
        const float instance = ground_of_instance(scene, piece.run);
        const float zero = emitter.follows_instance ? instance : 0 - std::floor(scene.camera.center.y);
        for (std::size_t i = piece.first; i < piece.end(); ++i) {
            grounds[i] = levels[i] < no_floor / 2 ? zero + levels[i] : grounds[i];
        }
    }
}

} // namespace motes::detail
