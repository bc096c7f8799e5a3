// The names that a formula can use, and what to suggest for one that it cannot.
#pragma once

#include "effect/formula_inputs.hpp"

#include <motes/effect_def.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

std::optional<std::size_t> find_let(const EmitterDef& emitter, std::string_view name);
void add_let_names(const EmitterDef& emitter, std::vector<std::string_view>& names);
std::vector<std::string_view> input_names(Reads left_out);
/// Lists them for a message, after `start`.
std::string readable_inputs(Reads reads, const std::string& start);

/// What is around a formula.
struct NameScope {
    std::span<const Param> params;
    const EmitterDef* emitter = nullptr; ///< Null outside any.
    const EmitterDef* model = nullptr;   ///< The one that it is `like`, if any.
    std::string_view key;
    Reads readable = 0;
};

/// The end of a message that has said that the name is unknown.
std::string hint_for_unknown(const std::string& name, const NameScope& scope);

} // namespace motes::detail
