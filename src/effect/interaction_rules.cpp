#include "effect/interaction_rules.hpp"

#include "effect/emitter_names.hpp"

namespace motes::detail {
namespace {

void check_collision_of_matter(const CollisionDef& collision, Rules& rules) {
    rules.fail_if(collision.type == CollisionType::stick, Problem::unsupported, "collision.type",
                  "matter cannot stick fast; give it `matter.cohesion` to make it cling");
    rules.fail_if(collision.type == CollisionType::die, Problem::unsupported, "collision.type",
                  "matter does not die on a hit; give it `zones` to drain it away");
    const CollisionDef usual;
    rules.warn_if(collision.bounce != usual.bounce, "collision.bounce", "does nothing to matter");
    rules.warn_if(collision.scatter != usual.scatter, "collision.scatter", "does nothing to matter");
    rules.warn_if(collision.friction != usual.friction, "collision.friction",
                  "does nothing to matter, which has a `friction` or a `viscosity` of its own");
    rules.warn_if(collision.radius != usual.radius, "collision.radius",
                  "does nothing to matter, which keeps half its `spacing` from a surface");
}

// Says so if an earlier emitter is of the same group, but cannot touch this one.
template <class Def>
void check_group(const EffectDef& def, std::size_t index, std::optional<Def> EmitterDef::*table, Value Def::*size,
                 std::string_view key, Rules& rules) {
    const std::optional<Def>& own = def.emitters[index].*table;
    for (std::size_t earlier = 0; own && earlier < index; ++earlier) {
        if (const std::optional<Def>& other = def.emitters[earlier].*table; other && other->group == own->group) {
            rules.warn_if((*other).*size != (*own).*size, key,
                          "differs from that of " + in_quotes(emitter_name(def, earlier)) +
                              ", so the two pass through each other; make them equal, or give each its own `group`");
            return;
        }
    }
}

} // namespace

void check_interaction(const EffectDef& def, std::size_t emitter, Report& report) {
    const EmitterDef& own = def.emitters[emitter];
    if (!interacts(own)) {
        return;
    }
    Rules rules{key_path("emitter", emitter), report};
    const auto refuse = [&](bool is_set, std::string_view key, const std::string& reason) {
        rules.fail_if(is_set, Problem::unsupported, key,
                      std::string("cannot go with ") + (own.matter ? "`matter`" : "`flock`") + ": " + reason);
    };
    refuse(own.matter && own.flock, "flock", "give each an emitter of its own");
    refuse(own.space == Space::local, "space", "particles meet each other in the world");
    refuse(own.wrap != WrapDef(), "wrap", "the copies of a tile cannot meet each other; emit over the view instead");
    refuse(own.beam.has_value(), "beam", "a beam places its own particles");
    refuse(own.matter && own.homing, "homing", "use an attractor in `forces`");
    if (own.matter && own.collision) {
        check_collision_of_matter(*own.collision, rules);
    }
    check_group(def, emitter, &EmitterDef::matter, &MatterDef::spacing, "matter.spacing", rules);
    if (own.flock && !own.flock->group.empty()) {
        check_group(def, emitter, &EmitterDef::flock, &FlockDef::sight, "flock.sight", rules);
    }
}

void imply_collision(EmitterDef& emitter) {
    if (emitter.matter || (emitter.flock && !emitter.collision && emitter.flock->avoidance != Value(0))) {
        CollisionDef& collision = emitter.collision ? *emitter.collision : emitter.collision.emplace();
        collision.type = CollisionType::slide;
        collision.friction = collision.radius = 0;
    }
}

} // namespace motes::detail
