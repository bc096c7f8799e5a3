// The field table: one row for each key of an effect file. Reading, writing, validation, compiling, the JSON Schema,
// the reference page and the editor all walk it, so none of them lists the keys.
#pragma once

#include "base/diagnostics.hpp"
#include "base/limits.hpp"
#include "motes/effect_def.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

inline constexpr int file_format = 1;

/// What a key can be made of without quotes.
constexpr bool is_plain_name_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
}

/// Each names the C++ type of the member.
enum class FieldType : std::uint8_t {
    value,   ///< Value
    vector,  ///< VectorValue or the like: a table of x and y, which follow the rules of this row
    color,   ///< ColorValue
    ramp,    ///< Ramp
    swatch,  ///< Swatch
    sprite,  ///< SpriteValue
    real,    ///< float
    whole,   ///< int
    boolean, ///< bool
    text,    ///< std::string
    texts,   ///< std::vector<std::string>
    choice,  ///< a one-byte enum, spelled by `names`
    table,   ///< a struct, described by `fields`
    list,    ///< a std::vector of such structs
    params,  ///< std::vector<Param>
    palette, ///< std::vector<Color>
    lets,    ///< std::vector<LetDef>, whose values follow the rules of this row
    sets,    ///< std::vector<SetDef>, likewise
};

/// When the engine reads a setting, which decides the spellings it takes.
enum class When : std::uint8_t {
    always,   ///< A constant.
    instance, ///< Once for each instance, and when a parameter changes: no curves.
    cycle,    ///< Once for each cycle of the emitter: no curves.
    parent,   ///< Once for each particle that spawns: no curves.
    emission, ///< While the emitter runs: a curve is over its duration, with no need to say so.
    birth,    ///< At a particle's birth: a curve must say `over = "emitter"`.
    launch,   ///< At birth too, but a curve may run over life.
    life,     ///< Throughout a particle's life: any spelling.
};

constexpr bool takes_curves(When when) {
    return when != When::instance && when != When::cycle && when != When::parent;
}

/// How to reach a member from the struct that owns it.
struct Member {
    FieldType type;
    /// Null for an optional that is unset, unless `create` sets it.
    void* (*find)(void* owner, bool create);
    /// Lists only. Null past the end, unless `create` appends an item.
    void* (*item)(void* list, std::size_t index, bool create) = nullptr;
    /// An item of a list, or the value of an optional, with every default.
    const void* (*blank_item)() = nullptr;
};

struct Field {
    std::string_view name;
    Member member;
    std::string_view help = {};
    When when = When::always;
    std::string_view unit = {};
    double min = -limits::number;
    double max = limits::number;
    bool is_angle = false;      ///< A range must then be written from low to high.
    bool no_life_curve = false; ///< A curve over life has a meaning, but the engine cannot run one.
    bool required = false;
    bool is_own = false;            ///< `like` does not copy it.
    bool is_picture = false;        ///< Its texts are rows, which can also be written as the lines of one string.
    bool is_code = false;           ///< Its text is assignments of formulas.
    std::string_view unset = {};    ///< What leaving it out means, where the member's default does not say.
    std::string_view only_for = {}; ///< The names, between spaces, of which its table's first key must be one.
    std::size_t most_items = limits::list_entries;
    std::span<const std::string_view> names = {};
    std::span<const Field> fields = {};

    // These are for editors, and none is needed.
    std::string_view refers_to = {}; ///< What its text names: "emitter", "sprite" or "effect".
    std::string_view example = {};   ///< In TOML: a value to start from, where the default would show nothing.
    std::string_view section = {};   ///< A heading for this row and those after it.

    const void* in(const void* owner) const { return member.find(const_cast<void*>(owner), false); }
    const void* item(const void* list, std::size_t index) const {
        return member.item(const_cast<void*>(list), index, false);
    }
};

/// The rows for EffectDef. Those for EmitterDef are in emitter_fields.hpp.
std::span<const Field> effect_fields();

/// The row whose range, timing and unit hold for `field`, a row of `parent`.
inline const Field& rules_for(const Field& field, const Field* parent) {
    return parent != nullptr && parent->member.type == FieldType::vector ? *parent : field;
}

/// The x (0) or y (1) of what a row of type `vector` holds.
inline Value& component(const Field& field, const void* vector, std::size_t axis) {
    return *static_cast<Value*>(field.fields[axis].member.find(const_cast<void*>(vector), false));
}

/// The defaults for what `field` holds, given an owner that has all of its own.
inline const void* defaults_of(const Field& field, const void* blank) {
    const void* member = field.member.type == FieldType::list ? nullptr : field.in(blank);
    return member != nullptr ? member : field.member.blank_item();
}

/// Those of the names that the first of `fields` takes which `field` is only for.
std::vector<std::string_view> types_for(const Field& field, std::span<const Field> fields);

/// False if `field` is meant for another type of `table`, whose rows are `fields`.
bool applies(const Field& field, std::span<const Field> fields, const void* table);

/// Whether `key` is the path `outer`, or that of something inside it.
constexpr bool is_within(std::string_view key, std::string_view outer) {
    return key.starts_with(outer) &&
           (key.size() == outer.size() || key[outer.size()] == '.' || key[outer.size()] == '[');
}

/// Calls `visit` as `for_each_setting` does, for the values of a row of type `lets` or `sets`.
template <class Visit>
void for_each_named_value(const Field& field, const void* member, const std::string& path, const Visit& visit) {
    if (field.member.type == FieldType::lets) {
        const auto& lets = *static_cast<const std::vector<LetDef>*>(member);
        for (const LetDef& let : std::span(lets).first(limits::listed(lets))) {
            visit(FieldType::value, field, &let.value, key_path(path, let.name));
        }
        return;
    }
    const auto& sets = *static_cast<const std::vector<SetDef>*>(member);
    for (const SetDef& set : std::span(sets).first(limits::listed(sets))) {
        const std::string key = key_path(path, set.name);
        if (const auto* const number = std::get_if<Value>(&set.value)) {
            visit(FieldType::value, field, number, key);
        } else if (const auto* const vector = std::get_if<VectorValue>(&set.value)) {
            visit(FieldType::value, field, &vector->x, key_path(key, "x"));
            visit(FieldType::value, field, &vector->y, key_path(key, "y"));
        } else {
            visit(FieldType::swatch, field, std::get_if<Swatch>(&set.value), key);
        }
    }
}

/// Calls `visit(type, rules, member, key path)` for each setting of `owner` that is set, and then for those inside it.
template <class Visit>
void for_each_setting(std::span<const Field> fields, const void* owner, const std::string& path, const Visit& visit,
                      const Field* parent = nullptr) {
    for (const Field& field : fields) {
        const void* member = field.in(owner);
        if (member == nullptr || !applies(field, fields, owner)) {
            continue;
        }
        const std::string key = key_path(path, field.name);
        visit(field.member.type, rules_for(field, parent), member, key);
        if (field.member.type == FieldType::lets || field.member.type == FieldType::sets) {
            for_each_named_value(field, member, key, visit);
        }
        if (field.member.type != FieldType::list) {
            for_each_setting(field.fields, member, key, visit, &field);
            continue;
        }
        for (std::size_t i = 0; i < field.most_items && field.item(member, i) != nullptr; ++i) {
            for_each_setting(field.fields, field.item(member, i), key_path(key, i), visit, &field);
        }
    }
}

} // namespace motes::detail
