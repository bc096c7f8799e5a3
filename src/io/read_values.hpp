// Reading the spellings of values and colours.
#pragma once

#include "effect/fields.hpp"
#include "io/parse.hpp"
#include "io/places.hpp"

namespace motes::detail {

/// What it takes to read the formulas of a file.
struct FormulaContext {
    std::vector<Param> params; ///< Only their names and kinds count.
    Places& places;
};

/// Reads one setting. Each call returns nothing once it has reported what is wrong, and where.
class SettingReader {
public:
    /// Without a context, it reads no formulas.
    SettingReader(std::string_view key, Report& report, const FormulaContext* context = nullptr)
        : key_(key), report_(report), context_(context) {}

    std::optional<Value> value(const toml::node& node, const Field& rules);
    /// For a string.
    std::optional<VectorValue> vector_param(const toml::node& node);
    std::optional<ColorValue> color(const toml::node& node);
    std::optional<Ramp> ramp(const toml::node& node, const std::string& path = {});
    std::optional<SpriteValue> sprite(const toml::node& node);
    std::optional<std::string> text(const toml::node& node);
    std::optional<std::vector<std::string>> texts(const toml::node& node);
    std::optional<bool> boolean(const toml::node& node);
    std::optional<Swatch> swatch(const toml::node& node);
    std::optional<Color> hex_color(const toml::node& node);
    /// The text of a formula, or of `update`. `path` is its key within the setting, such as ".from[1]".
    std::string formula_text(const toml::node& node, const std::string& path = {});
    /// It may be written as a formula that reads nothing.
    std::optional<double> number(const toml::node& node, std::string_view expected = "a number");
    std::optional<int> whole(const toml::node& node);
    /// The index of a name, in either case.
    std::optional<std::size_t> choice(const toml::node& node, std::span<const std::string_view> names);

    std::nullopt_t fail(const toml::source_region& where, Problem problem, std::string_view message);
    std::nullopt_t expected(const toml::node& node, std::string_view what);
    /// Reports each key of the table that is not one of `names`.
    bool has_only(const toml::table& table, std::span<const std::string_view> names);

private:
    void warn(const toml::node& node, Problem problem, std::string_view message);
    std::optional<Number> term(const toml::node& node, const std::string& path);
    std::optional<double> constant_formula(const toml::node& node);
    std::optional<Choice> chance(const toml::node& node, bool is_angle, const std::string& path);
    std::optional<Choice> between(const toml::node& node, const std::string& path);
    std::optional<Value> curve_value(const toml::table& table, const Field& rules);
    bool read_shape(const toml::node& node, Curve& curve);
    template <class CurveOrRamp>
    bool read_over(const toml::table& table, const std::string& path, CurveOrRamp& read);
    /// Reads `[a, b, c]` or `[[0, a], [1, b]]`.
    template <class KeyType, class ReadValue>
    std::optional<std::vector<KeyType>> keys(const toml::node& node, bool stepped, const ReadValue& read_value);

    std::string_view key_;
    Report& report_;
    const FormulaContext* context_;
};

bool is_quoted_number(const toml::node& node);

/// Whether it is meant to name a parameter.
bool is_param(const toml::node& node);

} // namespace motes::detail
