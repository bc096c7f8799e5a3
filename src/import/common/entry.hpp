// What every foreign syntax is parsed into.
#pragma once

#include "base/diagnostics.hpp"
#include "motes/result.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace motes::importing {

namespace limits {
inline constexpr std::size_t source_bytes = std::size_t{32} << 20; ///< Of an effect, and of all its resources together.
inline constexpr std::size_t inflated_bytes = std::size_t{64} << 20;
inline constexpr std::size_t image_pixels = std::size_t{1} << 27; ///< Of all images together.
inline constexpr std::size_t entries = 1000000;
inline constexpr std::size_t listed_numbers = std::size_t{1} << 24; ///< In the points and images of a Godot scene.
inline constexpr std::size_t keys = 4096;                           ///< Of one table of settings.
inline constexpr std::size_t curve_keys = 1024;
inline constexpr int depth = 64;
} // namespace limits

struct Place {
    const std::string* file = nullptr; ///< Null for the effect's own.
    int line = 0;
};

/// Ends an import. It never leaves the library.
struct Refusal {
    Problem problem;
    std::string message;
    Place place = {};
};

struct Entry {
    enum class Kind : std::uint8_t { nothing, scalar, list, table, call };

    Kind kind = Kind::nothing;
    std::string key = {};
    std::string text = {}; ///< A scalar as it is written, or the name of what is called, as in `Vector2(1, 2)`.
    std::vector<Entry> items = {};
    std::vector<double> numbers = {}; ///< The arguments of a call that are numbers.
    Place place = {};
    mutable bool is_read = false;

    /// The last item with this key, in any case. It does not count as read.
    const Entry* peek(std::string_view name) const;
};

/// Keeps a parser within the limits.
class EntryBudget {
public:
    void spend(int depth, Place place);

private:
    std::size_t spent_ = 0;
};

using detail::lower_case;
using detail::trimmed;
/// "One Minus-Src_Alpha" is "oneminussrcalpha".
std::string normalized(std::string_view name);
/// Valid UTF-8 on one line, and no longer than about `most` bytes.
std::string one_line(std::string_view text, std::size_t most = 100);
/// Likewise, in quotes.
std::string in_quotes(std::string_view text);

/// Also takes a leading +, a trailing f, and a decimal comma where that cannot part thousands.
std::optional<double> to_number(std::string_view text);

} // namespace motes::importing
