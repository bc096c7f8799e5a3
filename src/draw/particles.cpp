#include "draw/particles.hpp"

#include "draw/looks.hpp"

namespace motes::detail {
namespace {

struct RunInOrder {
    int layer;
    const EffectState* effect;
    std::size_t emitter;
    std::size_t instance;
};

void describe_run(const WorldState& world, const RunInOrder& source, float* workspace,
                  std::vector<Particle>& particles) {
    const Scene scene = {world, *source.effect, source.emitter, 1};
    const auto tick_rate = static_cast<float>(world.sim.tick_rate);
    const auto first = static_cast<std::ptrdiff_t>(particles.size());
    LookMachine looks(scene, scene.emitter().describe, workspace);
    for (BlockCutter cutter(scene.pool(), {{source.instance, source.instance + 1}}); cutter.next();) {
        const Block& block = cutter.block();
        looks.run(block);
        const float* const lives = block.columns[Column::life];
        const Operand seeds = Operand::column(block.columns[Column::seed]);
        for (std::size_t i = block.pieces[0].first; i < block.pieces[0].end(); ++i) {
            const auto look = [&](Look which) { return looks[which][i] + 0; }; // Adding 0 turns -0 into 0.
            if (look(Look::age) >= lives[i]) {
                continue;
            }
            particles.push_back({.instance = scene.effect.instances[source.instance].handle,
                                 .emitter = scene.emitter().name,
                                 .id = id_of(seeds.bits(i), scene.pool().runs[source.instance].seed),
                                 .position = {look(Look::x), look(Look::y)},
                                 .velocity = {look(Look::vx), look(Look::vy)},
                                 .age = look(Look::age) / tick_rate,
                                 .life = lives[i] / tick_rate,
                                 .width = look(Look::width),
                                 .height = look(Look::height),
                                 .rotation = bit_copy<float>(looks[Look::angle].bits(i) & ~1U) + 0,
                                 .r = look(Look::red),
                                 .g = look(Look::green),
                                 .b = look(Look::blue),
                                 .a = look(Look::alpha)});
        }
    }
    if (scene.emitter().newest == Newest::behind) {
        std::reverse(particles.begin() + first, particles.end());
    }
}

} // namespace

std::vector<Particle> list_particles(const WorldState& world) {
    std::vector<RunInOrder> sources;
    std::size_t floats = 0;
    for (const EffectState& effect : world.sim.playing_effects()) {
        for (std::size_t e = 0; e < effect.pools.size(); ++e) {
            const Emitter& emitter = effect.program->emitters[e];
            floats = std::max(floats, workspace_for(emitter.describe));
            for (std::size_t i = 0; i < effect.instances.size(); ++i) {
                if (effect.pools[e].runs[i].used > 0) {
                    sources.push_back({effect.instances[i].layer + emitter.layer, &effect, e, i});
                }
            }
        }
    }
    std::stable_sort(sources.begin(), sources.end(), [](const auto& a, const auto& b) { return a.layer < b.layer; });
    std::vector<float> workspace(floats);
    std::vector<Particle> particles;
    particles.reserve(world.sim.stats.particles);
    for (const RunInOrder& source : sources) {
        describe_run(world, source, workspace.data(), particles);
    }
    return particles;
}

} // namespace motes::detail
