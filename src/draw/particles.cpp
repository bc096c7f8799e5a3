// World::particles: the same looks as `draw`, but unquantised and one record to a particle.
#include "base/hash.hpp"
#include "draw/look.hpp"
#include "sim/axes.hpp"
#include "sim/world_state.hpp"

namespace motes {
namespace detail {
namespace {

struct Source {
    const EffectState* effect;
    std::size_t emitter;
    std::size_t instance;
    LookFrame frame;
};

void describe_run(const WorldState& world, const Source& source, Workspace& workspace,
                  std::vector<Particle>& particles) {
    const EffectState& effect = *source.effect;
    const Pool& pool = effect.pools[source.emitter];
    const Run& run = pool.runs[source.instance];
    const auto first = static_cast<std::ptrdiff_t>(particles.size());
    const Span span = used_span(pool, source.instance);
    for_each_block(world, effect, source.emitter, span, workspace, [&](Block& block, auto... /*slots*/) {
        const Looks looks = run_look_stages(block, source.frame);
        const OperandXY velocity = world_velocity(block, source.frame);
        const float* const lives = block.columns[Column::life];
        for (std::size_t i = 0; i < block.count; ++i) {
            if (looks.age[i] >= lives[i]) {
                continue;
            }
            // Adding 0 turns -0 into 0.
            particles.push_back({.instance = effect.instances[source.instance].handle,
                                 .emitter = block.emitter.name,
                                 .id = id_of(bit_copy<std::uint32_t>(block.columns[Column::key][i]), run.stream),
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
} // namespace detail

std::vector<Particle> World::particles() const {
    std::vector<detail::Source> sources;
    for (const detail::EffectState& effect : state_->sim.effects) {
        for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
            for (std::size_t i = 0; i < effect.instances.size(); ++i) {
                sources.push_back({&effect, emitter, i, look_frame(effect, emitter, i, 1)});
            }
        }
    }
    std::stable_sort(sources.begin(), sources.end(),
                     [](const auto& a, const auto& b) { return a.frame.layer < b.frame.layer; });
    const auto workspace = std::make_unique<detail::Workspace>();
    std::vector<Particle> particles;
    particles.reserve(state_->sim.stats.particles);
    for (const detail::Source& source : sources) {
        detail::describe_run(*state_, source, *workspace, particles);
    }
    for (Particle& particle : particles) {
        particle = detail::from_pixels(state_->def.axes, particle);
    }
    return particles;
}

} // namespace motes
