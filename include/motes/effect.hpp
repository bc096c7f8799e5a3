// Turning an EffectDef into something that a World can play.
#pragma once

#include "motes/colliders.hpp"
#include "motes/effect_def.hpp"
#include "motes/motion.hpp"
#include "motes/result.hpp"
#include "motes/sprite.hpp"

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace motes {

namespace detail {
struct Program;
struct EffectAccess;
} // namespace detail

/// Stands for the name of a parameter, so that a frame need compare no strings. It follows from the name alone, so it
/// holds for every effect that has that parameter, and after a hot reload.
struct ParamId {
    std::uint64_t id = 0;

    explicit operator bool() const { return id != 0; }
    bool operator==(const ParamId&) const = default;
};

/// The same for the name of an emitter.
struct EmitterId {
    std::uint64_t id = 0;

    explicit operator bool() const { return id != 0; }
    bool operator==(const EmitterId&) const = default;
};

/// A compiled effect: immutable, cheap to copy, and safe to share between worlds and threads. A default Effect is
/// empty, and playing it does nothing. Two are equal if one is a copy of the other. It is freed, with its images, when
/// the game has no copy left and no World, Snapshot or DrawList has an instance of it.
class Effect {
public:
    explicit operator bool() const { return program_ != nullptr; }
    bool operator==(const Effect&) const = default;

    /// What it was compiled from; or a default EffectDef, if it is empty. It does not list the emitters of the effects
    /// that it includes.
    const EffectDef& def() const;

    /// Each gives a null id if the effect has nothing of that name. "wind.x" names one component of a vector.
    ParamId param_id(std::string_view name) const;
    EmitterId emitter_id(std::string_view name) const;

    /// Its own emitters and then those of all that it includes, whose names are such as "hit/sparks". The parameters
    /// and palette entries that an included one mentions are those of its own effect.
    std::span<const EmitterDef> emitters() const;

    /// For a tool that jumps in time: nothing from further back than so many seconds has any bearing on the blurs that
    /// it and its parts have.
    double blur_lead_in() const;
    /// Whether it has matter or a flock. Those remember all their past, so it never repeats, and a seek must play it
    /// from the start.
    bool interacts() const;
    /// Whether it or a part has a merge, a bloom or a distortion. Unlike a blur, no View can turn those off.
    bool has_passes() const;

private:
    friend detail::EffectAccess;
    std::shared_ptr<const detail::Program> program_;
};

/// A sprite that is part of a larger picture.
struct AtlasRegion {
    std::string atlas = {}; ///< Names an image, a texture or both.
    Region region = {};
};

/// What the names in an EffectDef stand for. A sprite's name is looked up among the effect's own sprites, the regions,
/// the pictures and the soft shapes, in that order. A picture may be both an image, which is what a Canvas draws, and a
/// texture of the same size, which is what a GPU draws.
struct Resources {
    std::map<std::string, Image> images = {};
    std::map<std::string, Texture> textures = {};
    std::map<std::string, AtlasRegion> regions = {};
    std::map<std::string, Motion> motions = {};
    /// Makes an unknown motion a warning, and leaves it out: for tools that show an effect without its game.
    bool motions_optional = false;
    std::map<std::string, Effect> effects = {}; ///< For an effect to include.
};

/// Reports all that is wrong with `def`, or compiles it. The Effect keeps its own copy of the resources it uses.
Result<Effect> compile(const EffectDef& def, const Resources& resources = {});

/// For a tool that shows an effect: the colliders of its preview, in pixels with y down, scaled about the origin.
/// A chain is given as its segments.
std::vector<ColliderDef> preview_colliders(const PreviewDef& preview, float scale = 1);

} // namespace motes
