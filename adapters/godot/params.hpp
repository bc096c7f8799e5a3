// An effect's parameters, as properties named params/NAME.
#pragma once

#include "godot/binding/classes.hpp"

#include <motes/effect.hpp>

#include <map>
#include <set>

namespace motes::godot {

/// The values that a node has been given. It keeps those that its effect lacks, since that may be only for a moment.
class Params {
public:
    static constexpr std::string_view prefix = "params/";

    /// Nil, or the effect's default, has the node follow the default again.
    void set(const Effect& effect, std::string_view name, const Variant& value);
    static bool fits(const Effect& effect, std::string_view name, const Variant& value);
    std::optional<Variant> get(const Effect& effect, std::string_view name) const;
    std::vector<Slot> properties(const Effect& effect) const;

    /// As the effect takes it. Nothing if that has no such parameter.
    std::optional<ParamValue> value_for(const Effect& effect, std::string_view name) const;
    std::vector<Param> all_for(const Effect& effect) const;

private:
    std::map<std::string, Variant, std::less<>> values_;
    // These are still saved, since the value that they had may be that of a scene which this one is an instance of.
    std::set<std::string, std::less<>> reverted_;
};

} // namespace motes::godot
