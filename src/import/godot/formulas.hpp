// Writing formulas, for what Godot does that no key says.
#pragma once

#include "import/godot/emitter.hpp"

namespace motes::importing {

/// To four digits, and in brackets if it is negative.
std::string number_text(double number);

/// The signal over a particle's life. It needs no brackets as a factor.
std::string formula_of(const Signal& signal);
/// A number that each particle draws once, as a `let` of that name; or just the number.
std::string drawn(EmitterDef& def, const std::string& name, Span span);
/// The two together.
std::string formula_of(EmitterDef& def, const std::string& name, const GodotParameter& parameter, double factor);

/// Adds a `let`, and returns its name.
std::string let(EmitterDef& def, const std::string& name, const std::string& text);

/// A sum of terms, each times a factor. Those whose factor is 0 are left out, and an empty term stands for 1.
std::string sum_of(std::initializer_list<std::pair<double, std::string>> terms);

/// The formulas for the x and y of `transform.vector`, plus `offset`.
std::array<std::string, 2> transformed(const Transform& transform, const std::string& x, const std::string& y,
                                       Point offset = {});

} // namespace motes::importing
