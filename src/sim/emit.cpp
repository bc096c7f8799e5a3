// The calls that name an emitter: the game emits particles by hand, or counts them.
#include "base/diagnostics.hpp"
#include "effect/sprites.hpp"
#include "sim/axes.hpp"
#include "sim/controls.hpp"

namespace motes {
namespace detail {
namespace {

bool accepts_particle(const WorldState& world, const ParticleDef& particle) {
    return accepts_pose(world, {particle.position.value_or(Vec2{}), particle.rotation.value_or(0)}) &&
           world.accepts(particle.velocity.value_or(Vec2{}), "a velocity") &&
           world.accepts(particle.life.value_or(0), 0, limits::number, "a life") &&
           world.accepts(particle.size.value_or(0), 0, limits::number / world.def.axes.pixels_per_unit, "a size");
}

ParticleDef in_emitter_space(ParticleDef particle, const Emitter& emitter, const InstanceState& instance) {
    if (emitter.follows_instance && particle.position) {
        particle.position->x -= instance.latest.position.x;
        particle.position->y -= instance.latest.position.y;
    }
    if (emitter.turns_with_instance) {
        const Matrix from_world = instance.from_world(instance.latest, 1 / std::max(instance.scale, 1e-6F));
        for (std::optional<Vec2>* vector : {&particle.position, &particle.velocity}) {
            if (*vector) {
                **vector = from_world * **vector;
            }
        }
        if (particle.rotation) {
            const float relative = *particle.rotation - instance.turn(instance.latest);
            particle.rotation = instance.mirrored() ? -relative : relative;
        }
    }
    return particle;
}

// Only pools whose particles have been given a size, angle or tint of their own pay for the column.
bool require_columns(Pool& pool, const ParticleDef& particle) {
    return (!particle.size || pool.require(Column::own_size)) && (!particle.rotation || pool.require(Column::angle)) &&
           (particle.tint == Color{} || pool.require(Column::own_tint));
}

// One emitter of an instance that can still take particles.
struct Outlet {
    WorldState& world;
    EffectState& effect;
    std::uint32_t emitter;
    std::uint32_t run;

    InstanceState& instance() const { return effect.instances[run]; }

    // `particle` is in the world's pixels.
    bool order(const ParticleDef& particle, Vec2 outward) const {
        Pool& pool = effect.pools[emitter];
        const std::uint32_t id = pool.runs[run].by_hand++;
        const ParticleDef placed = in_emitter_space(particle, effect.program->emitters[emitter], instance());
        if (effect.orders.size() >= world.def.max_particles || !require_columns(pool, particle) ||
            !effect.orders.push_back({instance().handle, emitter, 0, id, placed, outward})) {
            world.sim.stats.dropped_births += 1;
            return false;
        }
        instance().waiting += 1;
        return true;
    }
};

std::optional<std::uint32_t> emitter_called(const WorldState& world, const EffectState& effect, std::string_view name) {
    const std::vector<Emitter>& emitters = effect.program->emitters;
    const auto found = std::find_if(emitters.begin(), emitters.end(), [&](const Emitter& e) { return e.name == name; });
    if (found != emitters.end()) {
        return static_cast<std::uint32_t>(found - emitters.begin());
    }
    std::vector<std::string_view> names(emitters.size());
    std::transform(emitters.begin(), emitters.end(), names.begin(),
                   [](const Emitter& e) { return std::string_view(e.name); });
    world.refuse(Problem::unknown_name, "unknown emitter " + in_quotes(name) + suggest(name, names));
    return std::nullopt;
}

std::optional<Outlet> find_outlet(WorldState& world, Instance instance, std::string_view name) {
    const Address* const address = world.sim.find(instance);
    if (address == nullptr) {
        return std::nullopt;
    }
    EffectState& effect = world.sim.effects[address->effect];
    const std::optional<std::uint32_t> emitter = emitter_called(world, effect, name);
    if (!emitter || effect.instances[address->index].stopped) {
        return std::nullopt;
    }
    return Outlet{world, effect, *emitter, address->index};
}

} // namespace
} // namespace detail

std::size_t World::count(Instance instance, std::string_view emitter) const {
    const detail::Address* const address = state_->sim.find(instance);
    if (address == nullptr) {
        return 0;
    }
    const detail::EffectState& effect = state_->sim.effects[address->effect];
    const auto only = emitter.empty() ? std::nullopt : detail::emitter_called(*state_, effect, emitter);
    std::size_t live = 0;
    for (std::uint32_t i = 0; i < effect.pools.size(); ++i) {
        live += emitter.empty() || only == i ? effect.pools[i].runs[address->index].live : 0;
    }
    return live;
}

bool World::emit_particle(Instance instance, std::string_view emitter, const ParticleDef& particle) {
    const std::optional<detail::Outlet> outlet = detail::find_outlet(*state_, instance, emitter);
    return outlet && detail::accepts_particle(*state_, particle) &&
           outlet->order(detail::to_pixels(state_->def.axes, particle), {});
}

std::size_t World::shatter(Instance instance, std::string_view emitter, const Image& image,
                           std::optional<Region> region) {
    using namespace detail;
    const std::optional<Outlet> outlet = find_outlet(*state_, instance, emitter);
    if (!outlet) {
        return 0;
    }
    const Result<Cutout> sprite = cut_out(image, region, "the image");
    if (!sprite) {
        state_->refuse(Problem::bad_image, "shatter: " + sprite.diagnostics().front().message);
        return 0;
    }
    const InstanceState& state = outlet->instance();
    const Placing placing = {.to_world = state.to_world(state.latest, state.scale), .origin = state.latest.position};
    std::size_t count = 0;
    sprite.value().for_each_pixel([&](Vec2 from_centre, Color color) {
        count += outlet->order({.position = placing.point_to_world(from_centre), .tint = color}, from_centre) ? 1 : 0;
    });
    return count;
}

} // namespace motes
