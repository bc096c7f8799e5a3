// Godot's values and objects, and calling their methods.
//
// Most calls go by name, as a script's do, which works in every version of Godot. Those made for each node in each
// frame go through a FastMethod.
#pragma once

#include "godot/binding/api.hpp"
#include "godot/binding/values.hpp"

#include <array>
#include <concepts>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes::godot {

enum class Type : std::uint8_t {
    nil = GDEXTENSION_VARIANT_TYPE_NIL,
    boolean = GDEXTENSION_VARIANT_TYPE_BOOL,
    integer = GDEXTENSION_VARIANT_TYPE_INT,
    real = GDEXTENSION_VARIANT_TYPE_FLOAT,
    string = GDEXTENSION_VARIANT_TYPE_STRING,
    vector = GDEXTENSION_VARIANT_TYPE_VECTOR2,
    whole_vector = GDEXTENSION_VARIANT_TYPE_VECTOR2I,
    rect = GDEXTENSION_VARIANT_TYPE_RECT2,
    transform = GDEXTENSION_VARIANT_TYPE_TRANSFORM2D,
    color = GDEXTENSION_VARIANT_TYPE_COLOR,
    name = GDEXTENSION_VARIANT_TYPE_STRING_NAME,
    rid = GDEXTENSION_VARIANT_TYPE_RID,
    object = GDEXTENSION_VARIANT_TYPE_OBJECT,
    callable = GDEXTENSION_VARIANT_TYPE_CALLABLE,
    dictionary = GDEXTENSION_VARIANT_TYPE_DICTIONARY,
    array = GDEXTENSION_VARIANT_TYPE_ARRAY,
    bytes = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
    integers = GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY,
    reals = GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY,
    strings = GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY,
    vectors = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY,
    colors = GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY,
};

constexpr GDExtensionVariantType raw(Type type) {
    return static_cast<GDExtensionVariantType>(type);
}

class Variant;

/// Names an object for as long as it lives, and nothing afterwards.
enum class ObjectId : std::uint64_t {};

/// It does not keep the object alive, as a Variant does if that is a resource.
struct Object {
    GDExtensionObjectPtr pointer = nullptr;

    /// Null if it has been freed.
    static Object of(ObjectId id) { return {api.object_get_instance_from_id(static_cast<GDObjectInstanceID>(id))}; }
    static Object singleton(std::string_view name);

    explicit operator bool() const { return pointer != nullptr; }
    ObjectId id() const { return ObjectId(pointer != nullptr ? api.object_get_instance_id(pointer) : 0); }
    /// Whether it is of that class, or of one below it.
    bool is(std::string_view class_name) const;
    /// On a null object it does nothing, and gives nil.
    template <class... Arguments>
    Variant call(std::string_view method, const Arguments&... arguments) const;
};

/// A String or a StringName.
template <Type type>
class Text {
public:
    Text(std::string_view text = {}) {
        const auto size = static_cast<GDExtensionInt>(text.size());
        if constexpr (type == Type::name) {
            api.string_name_new_with_utf8_chars_and_len(&data_, text.empty() ? "" : text.data(), size);
        } else {
            api.string_new_with_utf8_chars_and_len2(&data_, text.empty() ? "" : text.data(), size);
        }
    }
    Text(const Text&) = delete;
    ~Text() { api.variant_get_ptr_destructor(raw(type))(&data_); }

    void* get() const { return &data_; }

private:
    mutable void* data_ = nullptr;
};
using Name = Text<Type::name>;
using String = Text<Type::string>;

// clang-format off
template <class T> inline constexpr Type type_of = Type::nil;
template <> inline constexpr Type type_of<bool> = Type::boolean;
template <> inline constexpr Type type_of<std::int64_t> = Type::integer;
template <> inline constexpr Type type_of<double> = Type::real;
template <> inline constexpr Type type_of<Vec2> = Type::vector;
template <> inline constexpr Type type_of<Vec2i> = Type::whole_vector;
template <> inline constexpr Type type_of<Rect> = Type::rect;
template <> inline constexpr Type type_of<Transform> = Type::transform;
template <> inline constexpr Type type_of<Rgba> = Type::color;
template <> inline constexpr Type type_of<Rid> = Type::rid;
template <> inline constexpr Type type_of<Object> = Type::object;
// clang-format on

class Variant {
public:
    Variant() = default;
    template <class T>
    requires(type_of<T> != Type::nil) Variant(const T& value) : Variant(type_of<T>, &value) {}
    Variant(int value) : Variant(std::int64_t{value}) {}
    Variant(std::string_view text) : Variant(Type::string, String(text).get()) {}
    Variant(const std::string& text) : Variant(std::string_view(text)) {}
    Variant(const char* text) : Variant(std::string_view(text)) {}
    /// Copies one of Godot's values, from the form in which it passes those by pointer.
    Variant(Type type, const void* value);

    Variant(const Variant& other) { api.variant_new_copy(this, &other); }
    Variant(Variant&& other) noexcept { std::swap(data_, other.data_); }
    Variant& operator=(Variant other) noexcept {
        std::swap(data_, other.data_);
        return *this;
    }
    ~Variant() {
        if (data_[0] != 0) {
            api.variant_destroy(this);
        }
    }

    /// An empty array, dictionary or the like.
    static Variant empty(Type type) { return Variant().converted(type); }
    /// An Array or a packed one.
    static Variant list(Type type, std::span<const Variant> items);
    /// A packed array whose items are still to be written.
    static Variant packed(Type type, std::size_t count);
    static Variant of_bytes(std::string_view bytes);

    Type type() const { return static_cast<Type>(api.variant_get_type(this)); }
    /// As GDScript would convert it; or else that type's default.
    Variant converted(Type type) const;
    template <class T>
    T as() const {
        T value = {};
        if (type() == type_of<T>) {
            write_to(&value);
        } else {
            converted(type_of<T>).write_to(&value);
        }
        return value;
    }
    float real() const { return static_cast<float>(as<double>()); }
    int integer() const { return static_cast<int>(as<std::int64_t>()); }
    /// Null unless it holds one that is alive.
    Object object() const;
    std::string text() const;
    /// Those of any kind of array.
    std::vector<Variant> items() const;
    /// Those of a packed array, which last until it is next changed.
    template <class Item>
    std::span<Item> cells() {
        const auto count = static_cast<std::size_t>(call("size").as<std::int64_t>());
        return {count > 0 ? static_cast<Item*>(first_cell()) : nullptr, count};
    }
    /// Constructs a copy there, in the form in which Godot passes values by pointer.
    void write_to(void* place) const;

    /// Of a dictionary, an array or an object. Nil if it has no such thing.
    Variant get(const Variant& key) const;
    void set(const Variant& key, const Variant& value);
    /// On nil or a null object it does nothing, and gives nil.
    template <class... Arguments>
    Variant call(std::string_view method, const Arguments&... arguments) const {
        const std::array<Variant, sizeof...(Arguments)> values = {Variant(arguments)...};
        return call_with(method, values);
    }

private:
    void* first_cell();
    Variant call_with(std::string_view method, std::span<const Variant> arguments) const;

    std::array<std::uint64_t, 3> data_ = {}; // All zeros is nil.
};

template <class... Arguments>
Variant Object::call(std::string_view method, const Arguments&... arguments) const {
    return Variant(*this).call(method, arguments...);
}

/// A new object. A Node is the caller's to free.
inline Variant instantiate(std::string_view class_name) {
    return Object::singleton("ClassDB").call("instantiate", class_name);
}

template <class... Arguments>
Variant call_static(std::string_view class_name, std::string_view method, const Arguments&... arguments) {
    return Object::singleton("ClassDB").call("class_call_static", class_name, method, arguments...);
}

/// A method whose arguments and result are plain values. The hash is of its signature, as `godot --dump-extension-api`
/// lists it. Godot goes on honouring a hash after it has changed the signature.
class FastMethod {
public:
    FastMethod(std::string_view class_name, std::string_view method, GDExtensionInt hash)
        : bind_(api.classdb_get_method_bind(Name(class_name).get(), Name(method).get(), hash)) {}

    template <class Result, class... Arguments>
    Result call(Object object, const Arguments&... arguments) const {
        const std::array<const void*, sizeof...(Arguments) + 1> pointers = {&arguments...};
        if constexpr (std::same_as<Result, void>) {
            api.object_method_bind_ptrcall(bind_, object.pointer, pointers.data(), nullptr);
        } else if constexpr (std::same_as<Result, Variant>) { // For a getter of a resource.
            Variant result;
            GDExtensionCallError error;
            api.object_method_bind_call(bind_, object.pointer, nullptr, 0, &result, &error);
            return result;
        } else {
            Result result = {};
            api.object_method_bind_ptrcall(bind_, object.pointer, pointers.data(), &result);
            return result;
        }
    }

private:
    GDExtensionMethodBindPtr bind_;
};

/// Hears signals, until it is destroyed.
class Listener {
public:
    using Handler = std::function<void(const Variant& first_argument)>;

    Listener() = default;
    Listener(const Listener&) = delete;
    ~Listener() { api.object_destroy(owner_.pointer); }

    void connect(Object source, std::string_view signal, Handler handler) const;

private:
    Object owner_ = instantiate("Object").object();
};

} // namespace motes::godot
