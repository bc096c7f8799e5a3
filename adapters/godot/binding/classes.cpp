#include "godot/binding/classes.hpp"

#include <list>

namespace motes::godot {
namespace {

constexpr std::uint32_t nil_is_any = 1U << 17U;

std::list<ClassDef> registered;

// Slots as Godot reads them, and the strings that those point to.
class SlotInfos {
public:
    explicit SlotInfos(std::span<const Slot> slots) {
        for (const Slot& slot : slots) {
            infos.push_back({raw(slot.type), names_.emplace_back(slot.name).get(),
                             names_.emplace_back(slot.class_name).get(), static_cast<std::uint32_t>(slot.hint),
                             strings_.emplace_back(slot.hint_text).get(),
                             slot.usage | (slot.type == Type::nil ? nil_is_any : 0)});
        }
        infos.emplace_back().hint_string = this; // Godot hands back only the list, when it has done with one.
    }

    std::vector<GDExtensionPropertyInfo> infos;

private:
    std::list<Name> names_;
    std::list<String> strings_;
};

Native& native(void* instance) {
    return *static_cast<Native*>(instance);
}

std::string text_of(const void* name) {
    return Variant(Type::name, name).text();
}

// Godot asks about every property that a script touches, `position` included, so most must be turned down quickly.
bool has_a_slash(const void* name) {
    static const GDExtensionPtrConstructor from_name = api.variant_get_ptr_constructor(raw(Type::string), 2);
    static const GDExtensionPtrDestructor destroy = api.variant_get_ptr_destructor(raw(Type::string));
    void* string = nullptr;
    from_name(&string, &name);
    const char32_t* const letters = api.string_operator_index_const(&string, 0);
    const bool has_one = letters != nullptr && std::u32string_view(letters).find(U'/') != std::u32string_view::npos;
    destroy(&string);
    return has_one;
}

GDExtensionBool give(std::optional<Variant> value, void* result) {
    if (value) {
        *static_cast<Variant*>(result) = std::move(*value);
    }
    return value ? 1 : 0;
}

void call_with_variants(void* data, void* instance, const GDExtensionConstVariantPtr* given, GDExtensionInt count,
                        void* result, GDExtensionCallError* error) {
    const Method& method = *static_cast<const Method*>(data);
    const auto most = static_cast<std::int32_t>(method.parameters.size());
    const auto least = most - static_cast<std::int32_t>(method.defaults.size());
    if (count < least || count > most) {
        *error = {count < least ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                  0, count < least ? least : most};
        return;
    }
    std::vector<Variant> arguments;
    for (const Slot& slot : method.parameters) {
        const auto i = static_cast<std::int32_t>(arguments.size());
        const Variant& value =
            i < count ? *static_cast<const Variant*>(given[i]) : method.defaults[static_cast<std::size_t>(i - least)];
        if (slot.type != Type::nil && (api.variant_can_convert_strict(raw(value.type()), raw(slot.type)) == 0 ||
                                       (value.object() && !value.object().is(slot.class_name)))) {
            *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, raw(slot.type)};
            return;
        }
        arguments.push_back(slot.type == Type::nil ? value : value.converted(slot.type));
    }
    error->error = GDEXTENSION_CALL_OK;
    give(method.body(static_cast<Native*>(instance), arguments), result);
}

// The place holds a default value of that type.
void assign(Type type, void* place, const Variant& value) {
    if (type == Type::nil) {
        give(value, place);
    } else if (value.object().is("RefCounted")) {
        api.ref_set_object(place, value.object().pointer);
    } else {
        if (const GDExtensionPtrDestructor destroy = api.variant_get_ptr_destructor(raw(type))) {
            destroy(place);
        }
        value.converted(type).write_to(place);
    }
}

void call_with_pointers(void* data, void* instance, const GDExtensionConstTypePtr* given, void* result) {
    const Method& method = *static_cast<const Method*>(data);
    std::vector<Variant> arguments;
    for (const Slot& slot : method.parameters) {
        const void* const value = given[arguments.size()];
        arguments.push_back(value != nullptr ? Variant(slot.type, value) : Variant());
    }
    const Variant value = method.body(static_cast<Native*>(instance), arguments);
    if (method.result) {
        assign(method.result->type, result, value);
    }
}

GDExtensionObjectPtr create_object(void* data, GDExtensionBool notifies) {
    static constexpr GDExtensionInstanceBindingCallbacks none = {};
    const ClassDef& def = *static_cast<const ClassDef*>(data);
    const Object object = {api.classdb_construct_object2(Name(def.parent).get())};
    Native* const half = def.create(object).release();
    api.object_set_instance(object.pointer, Name(def.name).get(), half);
    api.object_set_instance_binding(object.pointer, api.library, half, &none);
    if (notifies != 0) { // A Variant would take the first reference to a resource, and then free it.
        static const FastMethod notification("Object", "notification", 4023243586);
        notification.call<void>(object, std::int64_t{0}, false);
    }
    return object.pointer;
}

GDExtensionClassCreationInfo4 creation_info(ClassDef& def) {
    GDExtensionClassCreationInfo4 info = {};
    info.is_exposed = 1;
    info.class_userdata = &def;
    info.create_instance_func = create_object;
    info.free_instance_func = [](void* /*data*/, void* self) { delete &native(self); };
    info.notification_func = [](void* self, std::int32_t what, GDExtensionBool) { native(self).notify(what); };
    info.set_func = [](void* self, const void* name, const void* value) -> GDExtensionBool {
        return has_a_slash(name) && native(self).set(text_of(name), *static_cast<const Variant*>(value)) ? 1 : 0;
    };
    info.get_func = [](void* self, const void* name, void* to) {
        return give(has_a_slash(name) ? native(self).get(text_of(name)) : std::nullopt, to);
    };
    info.property_can_revert_func = [](void* self, const void* name) -> GDExtensionBool {
        return native(self).default_of(text_of(name)) ? 1 : 0;
    };
    info.property_get_revert_func = [](void* self, const void* name, void* to) {
        return give(native(self).default_of(text_of(name)), to);
    };
    info.validate_property_func = [](void* self, GDExtensionPropertyInfo* property) -> GDExtensionBool {
        const std::uint32_t usual = property->usage;
        property->usage = native(self).usage_of(text_of(property->name), usual);
        return property->usage != usual ? 1 : 0;
    };
    info.get_property_list_func = [](void* self, std::uint32_t* count) -> const GDExtensionPropertyInfo* {
        const std::vector<Slot> slots = native(self).properties();
        *count = static_cast<std::uint32_t>(slots.size());
        return (new SlotInfos(slots))->infos.data(); // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks)
    };
    info.free_property_list_func = [](void* /*self*/, const GDExtensionPropertyInfo* list, std::uint32_t count) {
        // It owns the list. Given `delete list[count]...`, GCC reads that again after the destructor has run.
        const auto* const owner = static_cast<SlotInfos*>(list[count].hint_string);
        delete owner;
    };
    info.get_virtual_call_data_func = [](void* data, const void* name, std::uint32_t /*hash*/) -> void* {
        std::vector<Method>& methods = static_cast<ClassDef*>(data)->methods;
        const auto found = std::find_if(methods.begin(), methods.end(),
                                        [wanted = text_of(name)](const Method& it) { return it.name == wanted; });
        return found != methods.end() ? &*found : nullptr;
    };
    info.call_virtual_with_data_func = [](void* self, const void* /*name*/, void* method,
                                          const GDExtensionConstTypePtr* given,
                                          void* result) { call_with_pointers(method, self, given, result); };
    return info;
}

void register_method(const Name& class_name, Method& method) {
    const Name name(method.name);
    SlotInfos parameters(method.parameters);
    SlotInfos result(std::array{method.result.value_or(Slot())});
    std::vector metadata(method.parameters.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
    std::vector<void*> defaults(method.defaults.size());
    std::transform(method.defaults.begin(), method.defaults.end(), defaults.begin(), [](Variant& it) { return &it; });

    GDExtensionClassMethodInfo info = {};
    info.name = name.get();
    info.method_userdata = &method;
    info.call_func = call_with_variants;
    info.ptrcall_func = call_with_pointers;
    info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | (method.is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0);
    info.has_return_value = method.result ? 1 : 0;
    info.return_value_info = result.infos.data();
    info.argument_count = static_cast<std::uint32_t>(method.parameters.size());
    info.arguments_info = parameters.infos.data();
    info.arguments_metadata = metadata.data();
    info.default_argument_count = static_cast<std::uint32_t>(defaults.size());
    info.default_arguments = defaults.data();
    api.classdb_register_extension_class_method(api.library, class_name.get(), &info);
}

} // namespace

void register_class(ClassDef def) {
    ClassDef& kept = registered.emplace_back(std::move(def));
    const Name name(kept.name);
    const GDExtensionClassCreationInfo4 info = creation_info(kept);
    api.classdb_register_extension_class4(api.library, name.get(), Name(kept.parent).get(), &info);
    for (Method& method : kept.methods) {
        if (!method.name.starts_with('_')) {
            register_method(name, method);
        }
    }
    for (const Slot& slot : kept.properties) {
        api.classdb_register_extension_class_property(api.library, name.get(), SlotInfos({&slot, 1}).infos.data(),
                                                      Name("set_" + slot.name).get(), Name("get_" + slot.name).get());
    }
    for (const Signal& signal : kept.signals) {
        api.classdb_register_extension_class_signal(api.library, name.get(), Name(signal.name).get(),
                                                    SlotInfos(signal.parameters).infos.data(),
                                                    std::ssize(signal.parameters));
    }
}

void unregister_classes_from(std::string_view name) {
    for (bool is_done = false; !is_done && !registered.empty(); registered.pop_back()) {
        is_done = registered.back().name == name;
        api.classdb_unregister_extension_class(api.library, Name(registered.back().name).get());
    }
}

} // namespace motes::godot
