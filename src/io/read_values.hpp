// Reading the spellings of values and colours.
#pragma once

#include "effect/fields.hpp"
#include "io/parse.hpp"

namespace motes::detail {

/// Reads one setting. Each call returns nothing once it has reported what is wrong, and where.
class SettingReader {
public:
    SettingReader(std::string_view key, Report& report) : key_(key), report_(report) {}

    std::optional<Value> value(const toml::node& node, const Field& rules);
    /// For a node that `is_param`.
    std::optional<VectorValue> vector_param(const toml::node& node);
    std::optional<ColorValue> color(const toml::node& node);
    std::optional<Ramp> ramp(const toml::node& node);
    std::optional<SpriteValue> sprite(const toml::node& node);
    std::optional<std::string> text(const toml::node& node);
    std::optional<std::vector<std::string>> texts(const toml::node& node);
    std::optional<bool> boolean(const toml::node& node);
    std::optional<Swatch> swatch(const toml::node& node);
    std::optional<Color> hex_color(const toml::node& node);
    std::optional<double> number(const toml::node& node, std::string_view expected = "a number");
    std::optional<int> whole(const toml::node& node);
    /// The index of a name, in either case.
    std::optional<std::size_t> choice(const toml::node& node, std::span<const std::string_view> names);

    std::nullopt_t fail(const toml::source_region& where, Problem problem, std::string_view message);
    std::nullopt_t expected(const toml::node& node, std::string_view what);
    /// Reports each key of the table that is not one of `names`.
    bool has_only(const toml::table& table, std::span<const std::string_view> names);

private:
    std::optional<Number> term(const toml::node& node);
    std::optional<Choice> chance(const toml::node& node, bool is_angle);
    std::optional<Choice> between(const toml::node& node);
    std::optional<Value> curve_value(const toml::table& table, const Field& rules);
    bool read_shape(const toml::node& node, Curve& curve);
    std::optional<Over> over(const toml::table& table);
    /// Reads `[a, b, c]` or `[[0, a], [1, b]]`.
    template <class KeyType, class ReadValue>
    std::optional<std::vector<KeyType>> keys(const toml::node& node, bool stepped, const ReadValue& read_value);

    std::string_view key_;
    Report& report_;
};

bool is_quoted_number(const toml::node& node);

/// Whether it is meant to name a parameter.
bool is_param(const toml::node& node);

} // namespace motes::detail
