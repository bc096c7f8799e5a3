// An effect as plain data. Members have the names and defaults of the keys in effect files, which
// docs/effect-keys.md describes one by one.
#pragma once

#include "motes/types.hpp"
#include "motes/value.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace motes {

/// A number, a vector or a colour.
struct ParamValue : std::variant<double, Vec2, Color> {
    using variant::variant;
    ParamValue(int number) : variant(static_cast<double>(number)) {}
};

/// A parameter with its default (in an EffectDef) or its value for one instance (in PlayOptions).
struct Param {
    std::string name = {};
    ParamValue value = {};

    bool operator==(const Param&) const = default;
};

struct BurstDef {
    Value time = 0;
    Value count = 1;

    bool operator==(const BurstDef&) const = default;
};

enum class ShapeType : std::uint8_t { point, ring, box };

struct ShapeDef {
    ShapeType type = ShapeType::point;
    Value radius = 0;
    Value width = 0;
    Value height = 0;

    bool operator==(const ShapeDef&) const = default;
};

struct WobbleDef {
    VectorValue amplitude = {};
    Value frequency = 1;
    Value phase = 0;

    bool operator==(const WobbleDef&) const = default;
};

/// An axis with no size does not wrap.
struct WrapDef {
    std::optional<float> width = {};
    std::optional<float> height = {};

    bool operator==(const WrapDef&) const = default;
};

enum class Space : std::uint8_t { world, local };
enum class Draw : std::uint8_t { pixel, circle, square, streak, sprite };

struct EmitterDef {
    std::string name = {}; ///< If empty, its position in the effect: "0", "1" and so on.

    Value rate = 0;
    std::vector<BurstDef> bursts = {};
    Value delay = 0;
    std::optional<Value> duration = {}; ///< Endless if unset.
    bool loop = false;
    Value prewarm = 0;
    std::optional<int> max_particles = {};

    VectorValue offset = {};
    ShapeDef shape = {};
    Space space = Space::world;
    Value life = 1;
    Value speed = 0;
    Value direction = range(0, 360);
    Value spread = 0;
    VectorValue launch_scale = {1, 1};

    VectorValue gravity = {};
    Value drag = 0;
    VectorValue drift = {};
    Value jitter = 0;
    WobbleDef wobble = {};
    std::string motion = {}; ///< Names an entry of Resources::motions.
    WrapDef wrap = {};
    Value parallax = 1;

    Draw draw = Draw::pixel;
    std::string sprite = {};        ///< Names a region, image or texture of the Resources.
    std::optional<Value> size = {}; ///< If unset, 1 or the sprite's own width.
    Value streak = 0.016667;
    Value rotation = 0;
    Value spin = 0;
    ColorValue color = {};
    Value alpha = 1;
    Blend blend = Blend::normal;
    int layer = 0;

    bool operator==(const EmitterDef&) const = default;
};

struct PreviewSize {
    int width = 256;
    int height = 256;

    bool operator==(const PreviewSize&) const = default;
};

/// How tools should show the effect. A World ignores it.
struct PreviewDef {
    PreviewSize size = {};
    int scale = 1;
    Swatch background = Color{0, 0, 0};
    Vec2 camera = {};
    Vec2 pan = {};
    Vec2 move = {};
    std::optional<float> seconds = {};
    std::optional<float> time = {};

    bool operator==(const PreviewDef&) const = default;
};

struct EffectDef {
    std::string description = {};
    std::vector<Color> palette = {};
    std::vector<Param> params = {};
    PreviewDef preview = {};
    std::vector<EmitterDef> emitters = {};

    bool operator==(const EffectDef&) const = default;
};

} // namespace motes
