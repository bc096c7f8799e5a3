#include "draw/ribbon_heads.hpp"

#include "sim/world/emitter_space.hpp"

namespace motes::detail {
namespace {

void find_parents(const Scene& scene, std::size_t parent, RunRange runs, float* workspace, Strands& strands) {
    const Scene parents = {scene.world, scene.effect, parent, scene.between_ticks, scene.chooser};
    LookMachine looks(parents, parents.emitter().locate, workspace);
    for (BlockCutter cutter(parents.pool(), {runs}); cutter.next();) {
        const Block& block = cutter.block();
        looks.run(block);
        const Operand ages = looks[Look::age];
        const Operand x = looks[Look::x];
        const Operand y = looks[Look::y];
        const float* const lives = block.columns[Column::life];
        const Operand seeds = Operand::column(block.columns[Column::seed]);
        const Operand periods = Operand::column(block.columns[Column::period_index]);
        for (const SubEmitter& sub_emitter : parents.emitter().sub_emitters) {
            if (sub_emitter.child != scene.emitter_index || sub_emitter.def->on != Trigger::path) {
                continue;
            }
            for (const Piece& piece : block.pieces) {
                for (std::size_t i = piece.first; i < piece.end(); ++i) {
                    if (ages[i] < lives[i]) {
                        strands.add_head(piece.run, sub_emitter.seed_for(seeds.bits(i)) + periods.bits(i),
                                         {x[i], y[i]});
                    }
                }
            }
        }
    }
}

} // namespace

bool streams_from_a_point(const Emitter& emitter) {
    const auto is_fixed = [](const Formula& value) {
        return (value.dependencies & ~(on_params | on_instance | on_text)) == 0;
    };
    return (!emitter.rate.is(0) || emitter.emits_by_distance) && emitter.def->shape.type == ShapeType::point &&
           is_fixed(emitter.offset.x) && is_fixed(emitter.offset.y) && is_fixed(emitter.blade.x) &&
           is_fixed(emitter.blade.y) && !emitter.def->orbit.radius && !emitter.beam;
}

std::optional<Vec2> instance_head(const Scene& scene, std::size_t run) {
    const Emitter& emitter = scene.emitter();
    const InstanceState& instance = scene.effect.instances[run];
    if (!streams_from_a_point(emitter) || !instance.emitting || instance.resumed ||
        !scene.world.sim.births_to_come(scene.effect, scene.emitter_index, run)) {
        return std::nullopt;
    }
    if (emitter.offset.is(0)) {
        return scene.pose_of(instance).position;
    }
    const auto read = [&](const Formula& value) { return to_float(evaluate_once(value, scene.effect.params_of(run))); };
    return space_of(instance, scene.pose_of(instance)).point_to_world({read(emitter.offset.x), read(emitter.offset.y)});
}

Vec2 instance_blade(const Scene& scene, std::size_t run) {
    const InstanceState& instance = scene.effect.instances[run];
    const auto read = [&](const Formula& value) { return to_float(evaluate_once(value, scene.effect.params_of(run))); };
    const Vec2 blade = {read(scene.emitter().blade.x), read(scene.emitter().blade.y)};
    return scene.emitter().rotates_with_instance ? blade : space_of(instance, scene.pose_of(instance)).to_world * blade;
}

void find_heads(const Scene& scene, RunRange runs, float* workspace, Strands& strands) {
    for (std::size_t run = runs.first; run < runs.end; ++run) {
        if (const std::optional<Vec2> head =
                scene.pool().runs[run].used > 0 ? instance_head(scene, run) : std::nullopt) {
            strands.add_head(static_cast<std::uint32_t>(run), scene.effect.instances[run].strand, *head);
        }
    }
    for (const std::uint32_t parent : scene.emitter().ribbon_parents) {
        find_parents(scene, parent, runs, workspace, strands);
    }
}

} // namespace motes::detail
