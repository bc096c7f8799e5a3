#include "draw/particles.hpp"

#include "base/hash.hpp"
#include "draw/look_stages.hpp"

namespace motes::detail {
namespace {

struct Source {
    const EffectState* effect;
    std::size_t emitter;
    std::size_t instance;
    LookContext context;
};

void describe_run(const WorldState& world, const Source& source, Workspace& workspace,
                  std::vector<Particle>& particles) {
    const EffectState& effect = *source.effect;
    const Pool& pool = effect.pools[source.emitter];
    const Run& run = pool.runs[source.instance];
    const auto first = static_cast<std::ptrdiff_t>(particles.size());
    const Span span = used_span(pool, source.instance);
    for_each_block(world, effect, source.emitter, span, workspace, [&](Block& block, auto... /*slots*/) {
        const Looks looks = run_look_stages(block, source.context);
        const OperandXY velocity = world_velocity(block, source.context);
        const float* const lives = block.columns[Column::life];
        for (std::size_t i = 0; i < block.count; ++i) {
            if (looks.age[i] >= lives[i]) {
                continue;
            }
            // Adding 0 turns -0 into 0.
            particles.push_back({.instance = effect.instances[source.instance].handle,
                                 .emitter = block.emitter.name,
                                 .id = id_of(bit_copy<std::uint32_t>(block.columns[Column::seed][i]), run.seed),
                                 .position = {looks.position.x[i] + 0, looks.position.y[i] + 0},
                                 .velocity = {velocity.x[i] + 0, velocity.y[i] + 0},
                                 .age = looks.age[i] / block.tick_rate,
                                 .life = lives[i] / block.tick_rate,
                                 .width = looks.width[i],
                                 .height = looks.height[i],
                                 .rotation = bit_copy<float>(bit_copy<std::uint32_t>(looks.angle[i]) & ~1U) + 0,
                                 .r = looks.color[0][i],
                                 .g = looks.color[1][i],
                                 .b = looks.color[2][i],
                                 .a = looks.color[3][i]});
        }
    });
    if (effect.program->emitters[source.emitter].def->newest == Newest::behind) {
        std::reverse(particles.begin() + first, particles.end());
    }
}

} // namespace

std::vector<Particle> list_particles(const WorldState& world) {
    std::vector<Source> sources;
    for (const EffectState& effect : world.sim.effects) {
        for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
            for (std::size_t i = 0; i < effect.instances.size(); ++i) {
                sources.push_back({&effect, emitter, i, look_context(effect, emitter, i, 1)});
            }
        }
    }
    std::stable_sort(sources.begin(), sources.end(),
                     [](const auto& a, const auto& b) { return a.context.layer < b.context.layer; });
    const auto workspace = std::make_unique<Workspace>();
    std::vector<Particle> particles;
    particles.reserve(world.sim.stats.particles);
    for (const Source& source : sources) {
        describe_run(world, source, *workspace, particles);
    }
    return particles;
}

} // namespace motes::detail
