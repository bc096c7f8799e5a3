// An effect's parameters, as properties named params/NAME.
#pragma once

#include "godot/binding/classes.hpp"

#include <motes/effect.hpp>

#include <map>

namespace motes::godot {

/// The values that a node has been given. It keeps those that its effect lacks, since that may be only for a moment.
class Params {
public:
    static constexpr std::string_view prefix = "params/";

    /// Nil, or the effect's default, has the node follow the default again.
    void set(const Effect& effect, std::string_view name, const Variant& value);
    std::optional<Variant> get(const Effect& effect, std::string_view name) const;
    std::vector<Slot> properties(const Effect& effect) const;

    /// As the effect takes it. Nothing if that has no such parameter.
    std::optional<ParamValue> value_for(const Effect& effect, std::string_view name) const;
    std::vector<Param> all_for(const Effect& effect) const;

private:
    std::map<std::string, Variant, std::less<>> values_;
};

} // namespace motes::godot
