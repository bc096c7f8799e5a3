// What the rows of the field table are written with: `at<&Struct::member>` works out a Member from its C++ type.
#pragma once

#include "effect/fields.hpp"

#include <array>
#include <type_traits>

namespace motes::detail {

template <class T>
inline constexpr FieldType type_of = std::is_enum_v<T> ? FieldType::choice : FieldType::table;
// clang-format off
template <> inline constexpr FieldType type_of<Value> = FieldType::value;
template <> inline constexpr FieldType type_of<VectorValue> = FieldType::vector;
template <> inline constexpr FieldType type_of<ScaleValue> = FieldType::vector;
template <> inline constexpr FieldType type_of<PivotValue> = FieldType::vector;
template <> inline constexpr FieldType type_of<ColorValue> = FieldType::color;
template <> inline constexpr FieldType type_of<Ramp> = FieldType::ramp;
template <> inline constexpr FieldType type_of<SpriteValue> = FieldType::sprite;
template <> inline constexpr FieldType type_of<Swatch> = FieldType::swatch;
template <> inline constexpr FieldType type_of<float> = FieldType::real;
template <> inline constexpr FieldType type_of<int> = FieldType::whole;
template <> inline constexpr FieldType type_of<bool> = FieldType::boolean;
template <> inline constexpr FieldType type_of<std::string> = FieldType::text;
template <class T> inline constexpr FieldType type_of<std::optional<T>> = type_of<T>;
template <class T> inline constexpr FieldType type_of<std::vector<T>> = FieldType::list;
template <> inline constexpr FieldType type_of<std::vector<std::string>> = FieldType::texts;
template <> inline constexpr FieldType type_of<std::vector<Param>> = FieldType::params;
template <> inline constexpr FieldType type_of<std::vector<Color>> = FieldType::palette;
template <> inline constexpr FieldType type_of<std::vector<LetDef>> = FieldType::lets;
template <> inline constexpr FieldType type_of<std::vector<SetDef>> = FieldType::sets;
// clang-format on

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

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
    }
    if constexpr (type_of<T> == FieldType::list || is_optional<T>) {
        member.blank_item = []() -> const void* {
            // Not a constant, which would take its whole size in the program's file.
            static const std::vector<typename T::value_type> blank(1);
            return blank.data();
        };
    }
    return member;
}

template <auto pointer>
inline constexpr Member at = describe<pointer>(pointer);

inline constexpr double million = 1e6;

inline constexpr std::array<std::string_view, 5> blend_names = {"normal", "add", "multiply", "screen", "subtract"};

template <class Vector>
inline constexpr std::array xy_rows = {
    Field{.name = "x", .member = at<&Vector::x>},
    Field{.name = "y", .member = at<&Vector::y>},
};
inline constexpr std::span<const Field> vector_rows = xy_rows<VectorValue>;

} // namespace motes::detail
