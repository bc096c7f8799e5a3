// An effect as plain data. Members have the names and defaults of the keys in effect files, which
// docs/reference/effect-keys.md describes one by one.
#pragma once

#include "motes/blur.hpp"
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

/// A value with a name, which an emitter's formulas can read.
struct LetDef {
    std::string name = {};
    Value value = 0;

    bool operator==(const LetDef&) const = default;
};

enum class Waits : std::uint8_t { equal, random };

struct BurstDef {
    Value time = 0;
    Value count = 1;
    std::optional<Value> every = {};
    std::optional<Value> times = {}; ///< If unset, a burst with `every` repeats until its cycle ends.
    bool even = false;
    std::optional<Waits> waits = {};
    bool per_pixel = false;

    bool operator==(const BurstDef&) const = default;
};

struct PointDef {
    float x = 0;
    float y = 0;
    std::optional<float> direction = {};

    bool operator==(const PointDef&) const = default;
};

enum class ShapeType : std::uint8_t { point, ring, box, disc, arc, ellipse, line, polyline, points, mask };

/// Each type reads only its own members.
struct ShapeDef {
    ShapeType type = ShapeType::point;
    Value radius = 0;
    Value inner_radius = 0;
    Value width = 0;
    Value height = 0;
    bool edge = false;
    Value direction = 0;
    Value spread = 360;
    VectorValue from = {};
    VectorValue to = {};
    std::vector<PointDef> points = {};
    bool closed = false;
    std::string image = {}; ///< Names a sprite, of which the first frame counts.
    bool colored = false;
    Value rotation = 0;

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

struct OrbitDef {
    Value angular_speed = 0;
    std::optional<Value> radius = {};
    Value phase = range(0, 360);
    ScaleValue scale = {};

    bool operator==(const OrbitDef&) const = default;
};

enum class ForceType : std::uint8_t { attractor, vortex };
enum class Falloff : std::uint8_t { linear, none, inverse_square };

struct ForceDef {
    ForceType type = ForceType::attractor;
    std::optional<VectorValue> position = {}; ///< In the world. If unset, the instance's.
    VectorValue offset = {};
    Value strength = 0;
    Value angular_speed = 0;
    std::optional<Value> radius = {};
    Falloff falloff = Falloff::linear;
    std::optional<Value> absorb = {};

    bool operator==(const ForceDef&) const = default;
};

struct HomingDef {
    std::optional<VectorValue> position = {}; ///< In the world. If unset, the instance's.
    VectorValue offset = {};
    Value start = 0;

    bool operator==(const HomingDef&) const = default;
};

enum class ZoneType : std::uint8_t { circle, box };
enum class Side : std::uint8_t { inside, outside };

/// Each type reads only its own sizes.
struct ZoneDef {
    ZoneType type = ZoneType::circle;
    Side kill = Side::inside;
    std::optional<VectorValue> position = {}; ///< In the world. If unset, the instance's.
    VectorValue offset = {};
    Value radius = 0;
    Value width = 0;
    Value height = 0;

    bool operator==(const ZoneDef&) const = default;
};

struct BeamDef {
    std::optional<VectorValue> from = {}; ///< In the emitter's space. If unset, the instance's position.
    VectorValue to = {};
    Value along = formula("index / (count - 1)");
    Value across = 0;

    bool operator==(const BeamDef&) const = default;
};

struct BladeDef {
    VectorValue from = {};
    VectorValue to = {};

    bool operator==(const BladeDef&) const = default;
};

struct TurbulenceDef {
    Value speed = 0;
    Value size = 32;
    float frequency = 1;

    bool operator==(const TurbulenceDef&) const = default;
};

enum class CollisionType : std::uint8_t { bounce, slide, stick, die };

struct CollisionDef {
    CollisionType type = CollisionType::bounce;
    Value bounce = 0.5;
    Value friction = 0.2;
    Value scatter = 0;
    Value min_speed = 0;
    Value radius = 0;
    std::optional<Value> floor = {};
    std::optional<Value> shelter = {};
    int mask = 0xFFFF;
    bool fallback_floor = false;

    bool operator==(const CollisionDef&) const = default;
};

enum class MatterType : std::uint8_t { liquid, grain };

/// Each type reads only its own members.
struct MatterDef {
    MatterType type = MatterType::liquid;
    Value spacing = 4;
    Value viscosity = 0;
    Value friction = 0.7;
    Value cohesion = 0;
    Value weight = 1;
    Value stiffness = 1;
    std::string group = {};

    bool operator==(const MatterDef&) const = default;
};

/// What is unset follows from `sight`.
struct FlockDef {
    Value sight = 40;
    std::optional<Value> spacing = {};
    std::optional<Value> speed = {};
    std::optional<Value> range = {};
    Value separation = 1;
    Value alignment = 1;
    Value cohesion = 1;
    Value avoidance = 1;
    std::string group = {};

    bool operator==(const FlockDef&) const = default;
};

struct EventsDef {
    bool hit = false;
    bool death = false;
    bool arrival = false;

    bool operator==(const EventsDef&) const = default;
};

enum class Trigger : std::uint8_t { birth, death, hit, arrival, path };

/// Makes particles give birth in another emitter, their sub-emitter.
struct SpawnDef {
    Trigger on = Trigger::death;
    std::string emitter = {};
    Value count = 1;
    bool even = false;
    Value rate = 0;
    Value chance = 1;
    int depth = 4;

    bool operator==(const SpawnDef&) const = default;
};

struct FlipbookDef {
    Value start = 0;
    std::optional<Value> rate = {}; ///< If unset, `cycles` decides.
    Value cycles = 1;
    bool loop = true;
    std::optional<Value> frame = {}; ///< If set, it alone decides.

    bool operator==(const FlipbookDef&) const = default;
};

struct ColorScaleDef {
    Value r = 1;
    Value g = 1;
    Value b = 1;
    Value a = 1;

    bool operator==(const ColorScaleDef&) const = default;
};

enum class DissolveBy : std::uint8_t { noise, alpha };

struct DissolveDef {
    Value amount = from_to(0, 1);
    DissolveBy by = DissolveBy::noise;
    float holes = 3;
    float hollow = 0;
    float softness = 0;
    float edge = 0;
    Swatch edge_color = {};

    bool operator==(const DissolveDef&) const = default;
};

struct ColorMapDef {
    Ramp colors = {};
    Value brightness = 1;

    bool operator==(const ColorMapDef&) const = default;
};

struct MergeDef {
    float radius = 4;
    float threshold = 0.4F;
    float outline = 0;
    std::optional<Swatch> outline_color = {}; ///< If unset, a dark shade of the particles'.
    int tones = 3;
    float contrast = 0.3F;
    std::optional<Ramp> colors = {}; ///< If set, they take the place of those tones.
    float light = 240;
    float depth = 4;
    float opacity = 1;

    bool operator==(const MergeDef&) const = default;
};

enum class Turns : std::uint8_t { mitre, round };

struct RibbonDef {
    float softness = 0;
    Turns turns = Turns::mitre;
    std::optional<float> tile = {}; ///< If unset, the sprite is stretched from end to end.
    float scroll = 0;

    bool operator==(const RibbonDef&) const = default;
};

struct BloomDef {
    float strength = 1;
    float radius = 16;
    float threshold = 0;

    bool operator==(const BloomDef&) const = default;
};

struct DistortionDef {
    float strength = 8;

    bool operator==(const DistortionDef&) const = default;
};

/// A material of the game's own, and the values that its shader gets for each particle.
struct MaterialDef {
    std::string name = {};
    Value x = 0;
    Value y = 0;
    Value z = 0;
    Value w = 0;

    bool operator==(const MaterialDef&) const = default;
};

enum class Ground : std::uint8_t { position, birth, floor, instance };
enum class WhenFull : std::uint8_t { drop, replace };
enum class Space : std::uint8_t { world, local };
enum class Center : std::uint8_t { birth, instance };
enum class Draw : std::uint8_t { pixel, circle, square, streak, sprite, ribbon, none };
enum class Align : std::uint8_t { none, velocity, launch };
enum class Newest : std::uint8_t { front, behind };

struct EmitterDef {
    std::string name = {}; ///< If empty, its position in the effect: "0", "1" and so on.
    /// Names the emitter whose random numbers this one draws. A file copies that one's settings too; here, start from a
    /// copy of it.
    std::string like = {};
    std::vector<LetDef> let = {};

    Value rate = 0;
    float irregularity = 0;
    Value distance_rate = 0;
    std::vector<BurstDef> bursts = {};
    Value delay = 0;
    std::optional<Value> duration = {}; ///< Endless if unset.
    bool loop = false;
    Value pause = 0;
    Value prewarm = 0;
    std::optional<int> max_particles = {};
    WhenFull when_full = WhenFull::drop;
    Value chance = 1;
    std::vector<std::string> per_cycle = {}; ///< Keys as a file spells them, such as "life" or "shape.width".

    VectorValue offset = {};
    ShapeDef shape = {};
    Space space = Space::world;
    Value life = 1;
    bool dies_on_stop = false;
    Value head_start = 0;
    std::optional<float> curve_time = {}; ///< If unset, each particle's life.
    Value speed = 0;
    std::optional<Value> direction = {}; ///< If unset, every way; or 0 with `outward`.
    Value spread = 0;
    bool outward = false;
    ScaleValue launch_scale = {};
    Value inherit_velocity = 0;
    bool inherit_color = false;

    VectorValue gravity = {};
    Value drag = 0;
    Value deceleration = 0;
    std::optional<Value> max_speed = {};
    Value linear_acceleration = 0;
    Value radial_acceleration = 0;
    Value tangential_acceleration = 0;
    OrbitDef orbit = {};
    Center center = Center::birth;
    std::vector<ForceDef> forces = {};
    std::optional<HomingDef> homing = {};
    VectorValue drift = {};
    Value wind = 0;
    TurbulenceDef turbulence = {};
    Value jitter = 0;
    WobbleDef wobble = {};
    std::string motion = {}; ///< Names an entry of Resources::motions.
    std::string update = {};
    std::optional<BeamDef> beam = {};
    WrapDef wrap = {};
    Value parallax = 1;

    std::optional<CollisionDef> collision = {};
    std::optional<MatterDef> matter = {};
    std::optional<FlockDef> flock = {};
    std::vector<ZoneDef> zones = {};
    EventsDef events = {};
    std::vector<SpawnDef> spawn = {};

    Draw draw = Draw::pixel;
    SpriteValue sprite = {}; ///< Names a SpriteDef, a region, image or texture of the Resources, or a soft shape.
    FlipbookDef flipbook = {};
    std::optional<Filter> filter = {}; ///< If unset, linear for a soft shape and otherwise nearest.
    std::optional<Value> size = {};    ///< If unset, 1 or the sprite's own width.
    std::optional<Value> height = {};  ///< If unset, in proportion to the width.
    bool equal_frames = false;
    ScaleValue size_scale = {};
    PivotValue pivot = {};
    Value streak = 0.016667;
    bool closed = false;
    std::optional<BladeDef> blade = {};
    Value rotation = 0;
    Value spin = 0;
    Align align = Align::none;
    Value stretch = 0;
    ColorValue color = {};
    Value hue = 0;
    ColorScaleDef color_scale = {};
    Value alpha = 1;
    Blend blend = Blend::normal;
    int layer = 0;
    Newest newest = Newest::front;
    std::optional<Ground> ground = {}; ///< If unset, the Sort decides.

    Value additive = 0;
    std::optional<DissolveDef> dissolve = {};
    std::optional<ColorMapDef> color_map = {};
    RibbonDef ribbon = {};
    std::optional<MergeDef> merge = {};
    std::optional<BloomDef> bloom = {};
    std::optional<DistortionDef> distortion = {};
    std::optional<MaterialDef> material = {};

    bool operator==(const EmitterDef&) const = default;
};

/// A name for one frame or several. It has one of `image`, `frames` and `pixels`.
struct SpriteDef {
    std::string name = {};
    std::string image = {};
    std::optional<Region> region = {};
    int columns = 1;
    int rows = 1;
    std::optional<int> count = {};
    std::vector<std::string> frames = {};
    std::vector<std::string> pixels = {}; ///< Rows of text.
    std::vector<Color> palette = {};      ///< If empty, the effect's.

    bool operator==(const SpriteDef&) const = default;
};

/// What an included effect's parameter is to be. It can follow the parameters of the effect that includes it.
struct SetDef {
    std::string name = {};
    std::variant<Value, VectorValue, Swatch> value = Value();

    bool operator==(const SetDef&) const = default;
};

/// Another effect, which plays as a part of this one.
struct IncludeDef {
    std::string effect = {}; ///< Names an entry of Resources::effects.
    std::string name = {};   ///< If empty, that of the effect, without its folder or extension.
    VectorValue offset = {};
    Value delay = 0;
    Value scale = 1;
    int layer = 0;
    std::vector<SetDef> set = {};

    bool operator==(const IncludeDef&) const = default;
};

enum class PreviewShape : std::uint8_t { box, circle, segment, chain };

/// Each type reads only the members that its namesake in colliders.hpp has.
struct PreviewCollider {
    PreviewShape type = PreviewShape::box;
    Vec2 center = {};
    Vec2 size = {};
    float rotation = 0;
    Vec2 from = {};
    Vec2 to = {};
    float radius = 0;
    std::vector<Vec2> points = {};
    bool closed = false;

    bool operator==(const PreviewCollider&) const = default;
};

/// How tools should show the effect. A World ignores it.
struct PreviewDef {
    Size size = {256, 256};
    int scale = 1;
    Swatch background = Color{0, 0, 0};
    Vec2 camera = {};
    Vec2 pan = {};
    Vec2 move = {};
    std::optional<float> seconds = {};
    std::optional<float> time = {};
    std::vector<PreviewCollider> colliders = {};

    bool operator==(const PreviewDef&) const = default;
};

struct EffectDef {
    std::string description = {};
    std::vector<Color> palette = {};
    Value scale = 1;
    std::vector<Param> params = {};
    PreviewDef preview = {};
    std::optional<BlurDef> blur = {};
    std::vector<SpriteDef> sprites = {};
    std::vector<EmitterDef> emitters = {};
    std::vector<IncludeDef> includes = {};

    bool operator==(const EffectDef&) const = default;
};

} // namespace motes
