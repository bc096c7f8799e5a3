// Giving Godot classes that are written in C++.
#pragma once

#include "godot/binding/variant.hpp"

#include <memory>
#include <optional>

namespace motes::godot {

// Those of Godot's PropertyHint and PropertyUsageFlags that are needed.
enum class Hint : std::uint8_t {
    none = 0,
    range = 1,
    choice = 2,
    resource_type = 17,
    multiline_text = 18,
    type_string = 23,
};
inline constexpr std::uint32_t is_stored = 2;
inline constexpr std::uint32_t is_shown = 4;

/// A property, an argument or a result.
struct Slot {
    Type type = Type::nil; ///< Nil stands for any.
    std::string name = {};
    std::string class_name = {};
    Hint hint = Hint::none;
    std::string hint_text = {};
    std::uint32_t usage = is_stored | is_shown;
};

/// The C++ half of an object. Godot frees it with the other half.
class Native {
public:
    explicit Native(Object self) : object(self) {}
    Native(const Native&) = delete;
    virtual ~Native() = default;

    /// Null unless the object is one of T's.
    template <class T>
    static T* of(Object object) {
        void* const half = object ? api.object_get_instance_binding(object.pointer, api.library, nullptr) : nullptr;
        return dynamic_cast<T*>(static_cast<Native*>(half));
    }

    virtual void notify(int /*what*/) {}
    /// For one of its class's properties.
    virtual std::uint32_t usage_of(std::string_view /*property*/, std::uint32_t usual) const { return usual; }

    // These are for properties that it has besides its class's. Each name must have a slash in it.
    virtual std::vector<Slot> properties() const { return {}; }
    virtual bool set(std::string_view /*property*/, const Variant& /*value*/) { return false; }
    virtual std::optional<Variant> get(std::string_view /*property*/) const { return std::nullopt; }
    virtual std::optional<Variant> default_of(std::string_view /*property*/) const { return std::nullopt; }

    const Object object;
};

/// They have the types that the method declares.
using Arguments = std::span<const Variant>;

struct Method {
    std::string name; ///< One that starts with an underscore overrides a virtual method.
    std::vector<Slot> parameters;
    std::optional<Slot> result;
    std::function<Variant(Native* self, Arguments arguments)> body;
    std::vector<Variant> defaults = {}; ///< Of the last parameters.
    bool is_static = false;
};

struct Signal {
    std::string name;
    std::vector<Slot> parameters = {};
};

struct ClassDef {
    std::string name;
    std::string parent;
    std::function<std::unique_ptr<Native>(Object)> create;
    std::vector<Method> methods = {};
    std::vector<Slot> properties = {};
    std::vector<Signal> signals = {};
};

/// Fills a ClassDef from functions that take a T.
template <class T>
class ClassBuilder : public ClassDef {
public:
    ClassBuilder(std::string own_name, std::string parent_name)
        : ClassDef{std::move(own_name), std::move(parent_name), [](Object self) { return std::make_unique<T>(self); }} {
    }

    /// `body(self, arguments)` returns the result, if there is one.
    template <class Body>
    Method& method(std::string method_name, std::vector<Slot> parameters, std::optional<Slot> result, Body body) {
        const auto call = [body](Native* self, Arguments arguments) -> Variant {
            if constexpr (std::is_void_v<std::invoke_result_t<Body, T&, Arguments>>) {
                body(*static_cast<T*>(self), arguments);
                return {};
            } else {
                return body(*static_cast<T*>(self), arguments);
            }
        };
        return methods.emplace_back(Method{std::move(method_name), std::move(parameters), std::move(result), call});
    }

    Method& function(std::string method_name, std::vector<Slot> parameters, std::optional<Slot> result,
                     Variant (*body)(Arguments)) {
        const auto call = [body](Native* /*self*/, Arguments arguments) { return body(arguments); };
        return methods.emplace_back(
            Method{std::move(method_name), std::move(parameters), std::move(result), call, {}, true});
    }

    /// With the methods get_NAME and set_NAME.
    template <class Getter, class Setter>
    void property(const Slot& slot, Getter getter, Setter setter) {
        method("get_" + slot.name, {}, slot,
               [getter](T& self, Arguments) { return Variant(std::invoke(getter, self)); });
        method("set_" + slot.name, {slot}, {},
               [setter](T& self, Arguments given) { std::invoke(setter, self, given[0]); });
        properties.push_back(slot);
    }
};

void register_class(ClassDef def);
/// Takes back those that were registered, from the latest to the one of that name.
void unregister_classes_from(std::string_view name);

} // namespace motes::godot
