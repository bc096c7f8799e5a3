#include "effect/fields.hpp"

#include <array>
#include <type_traits>

namespace motes::detail {
namespace {

template <class T>
constexpr FieldType type_of = std::is_enum_v<T> ? FieldType::choice : FieldType::table;
// clang-format off
template <> constexpr FieldType type_of<Value> = FieldType::value;
template <> constexpr FieldType type_of<VectorValue> = FieldType::vector;
template <> constexpr FieldType type_of<ColorValue> = FieldType::color;
template <> constexpr FieldType type_of<Swatch> = FieldType::swatch;
template <> constexpr FieldType type_of<float> = FieldType::real;
template <> constexpr FieldType type_of<int> = FieldType::whole;
template <> constexpr FieldType type_of<bool> = FieldType::boolean;
template <> constexpr FieldType type_of<std::string> = FieldType::text;
template <class T> constexpr FieldType type_of<std::optional<T>> = type_of<T>;
template <class T> constexpr FieldType type_of<std::vector<T>> = FieldType::list;
template <> constexpr FieldType type_of<std::vector<Param>> = FieldType::params;
template <> constexpr FieldType type_of<std::vector<Color>> = FieldType::palette;
// clang-format on

template <class T>
void* address(T& member, bool /*create*/) {
    return &member;
}

template <class T>
void* address(std::optional<T>& member, bool create) {
    if (create && !member) {
        member.emplace();
    }
    return member ? &*member : nullptr;
}

template <auto pointer, class Owner, class T>
constexpr Member describe(T Owner::* /*deduces the types*/) {
    Member member = {type_of<T>,
                     [](void* owner, bool create) { return address(static_cast<Owner*>(owner)->*pointer, create); }};
    if constexpr (type_of<T> == FieldType::list) {
        member.item = [](void* list, std::size_t index, bool create) -> void* {
            T& items = *static_cast<T*>(list);
            if (create && index == items.size()) {
                items.emplace_back();
            }
            return index < items.size() ? &items[index] : nullptr;
        };
        member.blank_item = []() -> const void* {
            static const typename T::value_type blank;
            return &blank;
        };
    }
    return member;
}

template <auto pointer>
constexpr Member at = describe<pointer>(pointer);

constexpr std::array<std::string_view, 3> shape_names = {"point", "ring", "box"};
constexpr std::array<std::string_view, 2> space_names = {"world", "local"};
constexpr std::array<std::string_view, 5> draw_names = {"pixel", "circle", "square", "streak", "sprite"};
constexpr std::array<std::string_view, 2> blend_names = {"normal", "add"};

constexpr double million = 1e6;

// clang-format off
constexpr std::array vector_rows = {
    Field{.name = "x", .member = at<&VectorValue::x>},
    Field{.name = "y", .member = at<&VectorValue::y>},
};

constexpr std::array point_rows = {
    Field{.name = "x", .member = at<&Vec2::x>},
    Field{.name = "y", .member = at<&Vec2::y>},
};

constexpr std::array burst_rows = {
    Field{.name = "time", .member = at<&BurstDef::time>,
          .help = "When it fires, from the start of each cycle.",
          .when = When::cycle, .unit = "s", .min = 0, .max = million},
    Field{.name = "count", .member = at<&BurstDef::count>,
          .help = "How many are born. A range gives each whole number in it the same chance.",
          .when = When::emission, .min = 0, .required = true},
};

constexpr std::array shape_rows = {
    Field{.name = "type", .member = at<&ShapeDef::type>,
          .help = "A ring's births fall exactly on it; a box's fall anywhere inside.",
          .required = true, .names = shape_names},
    Field{.name = "radius", .member = at<&ShapeDef::radius>, .help = "The radius of a ring.",
          .when = When::birth, .unit = "px", .min = 0, .required = true, .only_for = "ring"},
    Field{.name = "width", .member = at<&ShapeDef::width>, .help = "The full width of a box.",
          .when = When::birth, .unit = "px", .min = 0, .only_for = "box"},
    Field{.name = "height", .member = at<&ShapeDef::height>, .help = "The full height of a box.",
          .when = When::birth, .unit = "px", .min = 0, .only_for = "box"},
};

constexpr std::array wobble_rows = {
    Field{.name = "amplitude", .member = at<&WobbleDef::amplitude>,
          .help = "How far it sways, along world axes. After a parameter changes, it sways on from where it is.",
          .when = When::life, .unit = "px", .fields = vector_rows},
    Field{.name = "frequency", .member = at<&WobbleDef::frequency>, .help = "Sways a second.",
          .when = When::life, .unit = "Hz", .min = -million, .max = million},
    Field{.name = "phase", .member = at<&WobbleDef::phase>, .help = "Where in the sway a particle starts.",
          .when = When::life, .unit = "degrees", .min = -million, .max = million, .is_angle = true},
};

constexpr std::array wrap_rows = {
    Field{.name = "width", .member = at<&WrapDef::width>, .help = "The tile's width, rounded to whole pixels.",
          .unit = "px", .min = 1, .max = million, .unset = "no wrap in x"},
    Field{.name = "height", .member = at<&WrapDef::height>, .help = "The tile's height, likewise.",
          .unit = "px", .min = 1, .max = million, .unset = "no wrap in y"},
};

constexpr std::array emitter_rows = {
    Field{.name = "name", .member = at<&EmitterDef::name>,
          .help = "Unique in the effect. Its random numbers depend on this.", .unset = "its position, from 0"},

    Field{.name = "rate", .member = at<&EmitterDef::rate>,
          .help = "Births a second. Birth n (from 0) comes as the rate's integral passes n.",
          .when = When::emission, .unit = "1/s", .min = 0},
    Field{.name = "bursts", .member = at<&EmitterDef::bursts>,
          .help = "Births that come all at once.", .unset = "none", .fields = burst_rows},
    Field{.name = "delay", .member = at<&EmitterDef::delay>,
          .help = "The wait before the first cycle. Later cycles follow without one.",
          .when = When::cycle, .unit = "s", .min = 0, .max = million},
    Field{.name = "duration", .member = at<&EmitterDef::duration>,
          .help = "How long a cycle of emission lasts.",
          .when = When::cycle, .unit = "s", .min = 0.001, .max = million, .unset = "endless"},
    Field{.name = "loop", .member = at<&EmitterDef::loop>,
          .help = "Whether another cycle follows each `duration`."},
    Field{.name = "prewarm", .member = at<&EmitterDef::prewarm>,
          .help = "Time that the emitter has already run when it starts. `play` runs those ticks.",
          .when = When::cycle, .unit = "s", .min = 0, .max = 3600},
    Field{.name = "max_particles", .member = at<&EmitterDef::max_particles>,
          .help = "The most that are alive in one instance. Births past it are dropped.",
          .min = 0, .unset = "the world's budget"},

    Field{.name = "offset", .member = at<&EmitterDef::offset>,
          .help = "The centre of the shape, from the instance's position.",
          .when = When::birth, .unit = "px", .fields = vector_rows},
    Field{.name = "shape", .member = at<&EmitterDef::shape>,
          .help = "Where births fall.", .unset = "a point", .fields = shape_rows},
    Field{.name = "space", .member = at<&EmitterDef::space>,
          .help = "Particles stay in the world, or move, turn and scale with the instance.", .names = space_names},
    Field{.name = "life", .member = at<&EmitterDef::life>,
          .help = "A particle is dead once its age reaches this.",
          .when = When::emission, .unit = "s", .min = 0},
    Field{.name = "speed", .member = at<&EmitterDef::speed>, .help = "The speed of the launch.",
          .when = When::birth, .unit = "px/s", .no_life_curve = true},
    Field{.name = "direction", .member = at<&EmitterDef::direction>,
          .help = "The direction of the launch: 0 is right, 90 is down.",
          .when = When::birth, .unit = "degrees", .min = -million, .max = million, .is_angle = true,
          .no_life_curve = true},
    Field{.name = "spread", .member = at<&EmitterDef::spread>,
          .help = "The full width of a cone about `direction`.",
          .when = When::birth, .unit = "degrees", .min = 0, .max = million},
    Field{.name = "launch_scale", .member = at<&EmitterDef::launch_scale>,
          .help = "Multiplies the launch velocity on each of the instance's axes.",
          .when = When::birth, .min = -million, .max = million, .fields = vector_rows},

    Field{.name = "gravity", .member = at<&EmitterDef::gravity>, .help = "Acceleration, along world axes.",
          .when = When::life, .unit = "px/s²", .fields = vector_rows},
    Field{.name = "drag", .member = at<&EmitterDef::drag>,
          .help = "Velocity falls by a factor of e^-drag each second.",
          .when = When::life, .unit = "1/s", .min = 0, .max = million},
    Field{.name = "drift", .member = at<&EmitterDef::drift>,
          .help = "Velocity added to the motion, along world axes and untouched by drag.",
          .when = When::life, .unit = "px/s", .no_life_curve = true, .fields = vector_rows},
    Field{.name = "jitter", .member = at<&EmitterDef::jitter>,
          .help = "A random walk: its standard deviation on each axis after a second.",
          .when = When::life, .unit = "px", .min = 0},
    Field{.name = "wobble", .member = at<&EmitterDef::wobble>,
          .help = "A displacement of amplitude × (sin(360° × frequency × age + phase) − sin phase).",
          .unset = "none", .fields = wobble_rows},
    Field{.name = "motion", .member = at<&EmitterDef::motion>,
          .help = "The name of a custom motion function that the game supplies.", .unset = "none"},
    Field{.name = "wrap", .member = at<&EmitterDef::wrap>,
          .help = "Particles live on a tile of this size, which is drawn repeated without end.",
          .unset = "none", .fields = wrap_rows},
    Field{.name = "parallax", .member = at<&EmitterDef::parallax>,
          .help = "How much the camera shifts a particle: 1 is fixed to the world, 0 to the screen.",
          .when = When::life, .min = -1000, .max = 1000},

    Field{.name = "draw", .member = at<&EmitterDef::draw>,
          .help = "What a particle looks like. A `pixel` is one pixel whatever its size.", .names = draw_names},
    Field{.name = "sprite", .member = at<&EmitterDef::sprite>,
          .help = "The PNG file that a sprite shows, relative to this one, unless the game binds the name.", .unset = "none"},
    Field{.name = "size", .member = at<&EmitterDef::size>,
          .help = "The width, or a streak's thickness. A sprite keeps its proportions.",
          .when = When::life, .unit = "px", .min = 0, .max = 4095, .unset = "1, or a sprite's own width"},
    Field{.name = "streak", .member = at<&EmitterDef::streak>,
          .help = "The time of travel that a streak shows, but never more than the particle's age.",
          .when = When::life, .unit = "s", .min = 0, .max = million},
    Field{.name = "rotation", .member = at<&EmitterDef::rotation>,
          .help = "The angle of a square or sprite at birth, clockwise.",
          .when = When::birth, .unit = "degrees", .min = -million, .max = million, .is_angle = true,
          .no_life_curve = true},
    Field{.name = "spin", .member = at<&EmitterDef::spin>, .help = "How fast that angle changes.",
          .when = When::life, .unit = "degrees/s", .min = -million, .max = million},
    Field{.name = "color", .member = at<&EmitterDef::color>,
          .help = "The colour, which multiplies a sprite's own.", .when = When::life},
    Field{.name = "alpha", .member = at<&EmitterDef::alpha>, .help = "Multiplies the colour's opacity.",
          .when = When::life, .min = 0, .max = 1},
    Field{.name = "blend", .member = at<&EmitterDef::blend>,
          .help = "Cover what is behind, or add light to it.", .names = blend_names},
    Field{.name = "layer", .member = at<&EmitterDef::layer>,
          .help = "Higher layers are in front. The instance's layer is added.", .min = -million, .max = million},
};

constexpr std::array preview_size_rows = {
    Field{.name = "width", .member = at<&PreviewSize::width>, .help = "The view's width.",
          .unit = "px", .min = 1, .max = limits::canvas_side},
    Field{.name = "height", .member = at<&PreviewSize::height>, .help = "The view's height.",
          .unit = "px", .min = 1, .max = limits::canvas_side},
};

constexpr std::array preview_rows = {
    Field{.name = "size", .member = at<&PreviewDef::size>, .help = "The view.", .fields = preview_size_rows},
    Field{.name = "scale", .member = at<&PreviewDef::scale>, .help = "Whole-number enlargement of the picture.",
          .min = 1, .max = 64},
    Field{.name = "background", .member = at<&PreviewDef::background>, .help = "The colour behind the effect."},
    Field{.name = "camera", .member = at<&PreviewDef::camera>, .help = "The view's centre.",
          .unit = "px", .fields = point_rows},
    Field{.name = "pan", .member = at<&PreviewDef::pan>, .help = "The camera's velocity.",
          .unit = "px/s", .fields = point_rows},
    Field{.name = "move", .member = at<&PreviewDef::move>, .help = "The effect's velocity.",
          .unit = "px/s", .fields = point_rows},
    Field{.name = "seconds", .member = at<&PreviewDef::seconds>, .help = "The length of an animation.",
          .unit = "s", .min = 0.001, .max = 3600, .unset = "until it finishes, or 3"},
    Field{.name = "time", .member = at<&PreviewDef::time>, .help = "The moment that a single picture shows.",
          .unit = "s", .min = 0, .max = 3600, .unset = "half the length"},
};

constexpr std::array effect_rows = {
    Field{.name = "description", .member = at<&EffectDef::description>,
          .help = "One line that says what the effect is.", .unset = "none"},
    Field{.name = "palette", .member = at<&EffectDef::palette>,
          .help = "The colours that whole numbers stand for: `\"pico8\"`, or a list.", .unset = "none"},
    Field{.name = "params", .member = at<&EffectDef::params>,
          .help = "Numbers, vectors and colours that the game can set for each instance, with their defaults.",
          .unset = "none"},
    Field{.name = "preview", .member = at<&EffectDef::preview>,
          .help = "How `motes play` shows the effect, and `motes render` when it has no `--size`.",
          .fields = preview_rows},
    Field{.name = "emitter", .member = at<&EffectDef::emitters>,
          .help = "The sources of particles. On one layer, later emitters are in front.",
          .required = true, .fields = emitter_rows},
};
// clang-format on

} // namespace

std::span<const Field> effect_fields() {
    return effect_rows;
}

std::span<const Field> emitter_fields() {
    return emitter_rows;
}

bool applies(const Field& field, std::span<const Field> fields, const void* table) {
    if (field.only_for.empty()) {
        return true;
    }
    const Field& type = fields.front();
    const std::uint8_t index = *static_cast<const std::uint8_t*>(type.in(table));
    return index < type.names.size() && type.names[index] == field.only_for;
}

} // namespace motes::detail
