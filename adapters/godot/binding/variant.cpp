#include "godot/binding/variant.hpp"

#include <cassert>

namespace motes::godot {

Object Object::singleton(std::string_view name) {
    return {api.global_get_singleton(Name(name).get())};
}

bool Object::is(std::string_view class_name) const {
    return call("is_class", class_name).as<bool>();
}

Variant::Variant(Type type, const void* value) {
    if (type == Type::nil) {
        api.variant_new_copy(this, value);
    } else {
        api.get_variant_from_type_constructor(raw(type))(this, const_cast<void*>(value));
    }
}

void Variant::write_to(void* place) const {
    api.get_variant_to_type_constructor(raw(type()))(place, const_cast<Variant*>(this));
}

Variant Variant::list(Type type, std::span<const Variant> items) {
    Variant list = empty(type);
    for (const Variant& item : items) {
        list.call("append", item);
    }
    return list;
}

Variant Variant::packed(Type type, std::size_t count) {
    Variant array = empty(type);
    array.call("resize", static_cast<std::int64_t>(count));
    return array;
}

Variant Variant::of_bytes(std::string_view bytes) {
    Variant array = packed(Type::bytes, bytes.size());
    std::copy(bytes.begin(), bytes.end(), array.cells<char>().begin());
    return array;
}

Variant Variant::converted(Type to) const {
    if (type() == to) {
        return *this;
    }
    Variant result;
    GDExtensionCallError error;
    const void* const argument = this;
    const bool converts = type() != Type::nil && api.variant_can_convert_strict(raw(type()), raw(to)) != 0;
    api.variant_construct(raw(to), &result, &argument, converts ? 1 : 0, &error);
    return error.error == GDEXTENSION_CALL_OK || !converts ? result : empty(to);
}

Object Variant::object() const {
    return type() == Type::object ? Object::of(ObjectId(api.variant_get_object_instance_id(this))) : Object();
}

std::string Variant::text() const {
    const String string;
    api.variant_stringify(this, string.get());
    std::string text(static_cast<std::size_t>(api.string_to_utf8_chars(string.get(), nullptr, 0)), '\0');
    api.string_to_utf8_chars(string.get(), text.data(), std::ssize(text));
    return text;
}

std::vector<Variant> Variant::items() const {
    std::vector<Variant> all(static_cast<std::size_t>(call("size").as<std::int64_t>()));
    for (std::size_t i = 0; i < all.size(); ++i) {
        all[i] = get(static_cast<std::int64_t>(i));
    }
    return all;
}

void* Variant::first_cell() {
    void* const array = api.variant_get_ptr_internal_getter(raw(type()))(this);
    switch (type()) {
    case Type::integers: return api.packed_int32_array_operator_index(array, 0);
    case Type::reals: return api.packed_float32_array_operator_index(array, 0);
    case Type::vectors: return api.packed_vector2_array_operator_index(array, 0);
    case Type::colors: return api.packed_color_array_operator_index(array, 0);
    default: assert(type() == Type::bytes); return api.packed_byte_array_operator_index(array, 0);
    }
}

Variant Variant::get(const Variant& key) const {
    Variant result;
    GDExtensionBool is_valid = 0;
    api.variant_get(this, &key, &result, &is_valid);
    return result;
}

void Variant::set(const Variant& key, const Variant& value) {
    GDExtensionBool is_valid = 0;
    api.variant_set(this, &key, &value, &is_valid);
}

Variant Variant::call_with(std::string_view method, std::span<const Variant> arguments) const {
    Variant result;
    if (type() == Type::nil || (type() == Type::object && !object())) {
        return result;
    }
    std::array<const void*, 10> pointers = {};
    assert(arguments.size() <= pointers.size());
    std::transform(arguments.begin(), arguments.end(), pointers.begin(), [](const Variant& it) { return &it; });
    GDExtensionCallError error;
    api.variant_call(const_cast<Variant*>(this), Name(method).get(), pointers.data(), std::ssize(arguments), &result,
                     &error);
    if (error.error != GDEXTENSION_CALL_OK) {
        const std::string message = "motes could not call " + std::string(method) + " on " + text();
        api.print_error(message.c_str(), __func__, __FILE__, __LINE__, 0);
    }
    return result;
}

void Listener::connect(Object source, std::string_view signal, Handler handler) const {
    GDExtensionCallableCustomInfo2 info = {};
    info.callable_userdata = new Handler(std::move(handler));
    info.token = api.library;
    info.object_id = static_cast<GDObjectInstanceID>(owner_.id());
    info.call_func = [](void* data, const GDExtensionConstVariantPtr* arguments, GDExtensionInt count, void* /*result*/,
                        GDExtensionCallError* error) {
        error->error = GDEXTENSION_CALL_OK;
        (*static_cast<Handler*>(data))(count > 0 ? *static_cast<const Variant*>(arguments[0]) : Variant());
    };
    info.free_func = [](void* data) { delete static_cast<Handler*>(data); };
    std::array<std::uint64_t, 2> callable = {};
    api.callable_custom_create2(&callable, &info);
    source.call("connect", signal, Variant(Type::callable, &callable));
    api.variant_get_ptr_destructor(raw(Type::callable))(&callable);
}

} // namespace motes::godot
