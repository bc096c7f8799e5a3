#include "base/unicode.hpp"

#include "base/text.hpp"
#include "base/unicode_table.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>

namespace motes::detail {
namespace {

// Cyrillic and Greek letters and a few signs, each followed by the ASCII that it passes for.
constexpr std::u16string_view ascii_twins =
    u"\u0410A\u0412B\u0415E\u041AK\u041CM\u041DH\u041EO\u0420P\u0421C\u0422T\u0425X\u0405S\u0406I\u0408J"
    u"\u0430a\u0435e\u043Eo\u0440p\u0441c\u0443y\u0445x\u0455s\u0456i\u0458j\u04BBh\u0501d"
    u"\u0391A\u0392B\u0395E\u0396Z\u0397H\u0399I\u039AK\u039CM\u039DN\u039FO\u03A1P\u03A4T\u03A5Y\u03A7X\u03BDv\u03BFo"
    u"\u00A0 \u202F \u205F \u3000 \u2212-\u2018'\u2019'\u02BC'\u201C\"\u201D\"\u00D7x\u0131i\u0261g";

bool is_between(char32_t c, char32_t low, char32_t high) {
    return c >= low && c <= high;
}

bool is_ascii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

// A stray byte becomes a lone surrogate, which no character is.
std::u32string code_points(std::string_view text) {
    std::u32string points;
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text[0]);
        const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1;
        char32_t point = lead & (0xFFU >> length);
        std::size_t read = 1;
        for (; read < std::min(length, text.size()) && (static_cast<unsigned char>(text[read]) & 0xC0U) == 0x80;
             ++read) {
            point = point << 6U | (static_cast<unsigned char>(text[read]) & 0x3FU);
        }
        const bool is_whole = lead < 0x80 || (length > 1 && read == length);
        points += is_whole ? point : static_cast<char32_t>(0xDC00U + lead);
        text.remove_prefix(is_whole ? length : 1);
    }
    return points;
}

std::u16string_view parts_of(char32_t c) {
    std::size_t low = 0;
    for (std::size_t high = decompositions.size() / 3; low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (char32_t{decompositions[3 * middle]} < c) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const std::u16string_view row = decompositions.substr(3 * low, 3);
    return !row.empty() && char32_t{row[0]} == c ? row.substr(1, row[2] != 0 ? 2 : 1) : std::u16string_view();
}

void add_decomposed(char32_t c, std::u32string& text) {
    if (is_between(c, 0xAC00, 0xD7A3)) { // A Hangul syllable is numbered by its two or three letters.
        const char32_t number = c - 0xAC00;
        text += static_cast<char32_t>(0x1100 + number / (21 * 28));
        text += static_cast<char32_t>(0x1161 + number / 28 % 21);
        text.append(number % 28 != 0 ? 1 : 0, static_cast<char32_t>(0x11A7 + number % 28));
    } else if (const std::u16string_view parts = c < 0x80 ? std::u16string_view() : parts_of(c); !parts.empty()) {
        for (const char16_t part : parts) {
            add_decomposed(part, text);
        }
    } else {
        text += c;
    }
}

// Accents on one letter may be typed in any order.
std::u32string decomposed(std::u32string_view points) {
    std::u32string text;
    for (const char32_t c : points) {
        add_decomposed(c, text);
    }
    const auto is_accent = [](char32_t c) { return is_between(c, 0x300, 0x36F); };
    for (auto end = text.begin(); end != text.end();) {
        const auto start = std::find_if(end, text.end(), is_accent);
        end = std::find_if_not(start, text.end(), is_accent);
        std::sort(start, end);
    }
    return text;
}

bool is_invisible(char32_t c) {
    return c == 0xAD || c == 0x61C || c == 0x180E || c == 0xFEFF || is_between(c, 0x200B, 0x200F) ||
           is_between(c, 0x202A, 0x202E) || is_between(c, 0x2060, 0x206F) || is_between(c, 0xFE00, 0xFE0F) ||
           is_between(c, 0xE0000, 0xE01EF);
}

char32_t twin_of(char32_t c) {
    constexpr char32_t full_width_offset = 0xFEE0;
    for (std::size_t i = 0; c >= 0x80 && i < ascii_twins.size(); i += 2) {
        c = char32_t{ascii_twins[i]} == c ? char32_t{ascii_twins[i + 1]} : c;
    }
    return is_between(c, 0xFF01, 0xFF5E)   ? static_cast<char32_t>(c - full_width_offset)
           : is_between(c, 0x2000, 0x200A) ? U' '
           : is_between(c, 0x2010, 0x2015) ? U'-'
           : c == 0xB5                     ? U'\u03BC' // The micro sign, and mu.
                                           : c;
}

std::u32string seen_in(std::u32string_view points) {
    constexpr std::array ligatures = {U"ff", U"fi", U"fl", U"ffi", U"ffl"};
    std::u32string seen;
    for (const char32_t c : decomposed(points)) {
        if (is_between(c, 0xFB00, 0xFB04)) {
            seen += ligatures[c - 0xFB00];
        } else if (!is_invisible(c)) {
            const char32_t twin = twin_of(c);
            seen += twin < 0x80 ? static_cast<char32_t>(lower_case(static_cast<char>(twin))) : twin;
        }
    }
    return seen;
}

constexpr std::size_t most_spelled = 4;

// The lengths of the shortest beginnings that stand for each other.
std::optional<std::pair<std::size_t, std::size_t>> twin_beginnings(std::u32string_view a, std::u32string_view b) {
    for (std::size_t both = 1; both <= 2 * most_spelled; ++both) {
        for (std::size_t of_a = 0; of_a <= std::min(both, a.size()); ++of_a) {
            if (both - of_a <= b.size() && seen_in(a.substr(0, of_a)) == seen_in(b.substr(0, both - of_a))) {
                return std::pair(of_a, both - of_a);
            }
        }
    }
    return std::nullopt;
}

std::string spelled(std::u32string_view points) {
    std::string text;
    for (const char32_t c : points.substr(0, most_spelled)) {
        std::array<char, 16> name{};
        std::snprintf(name.data(), name.size(), "U+%04X", static_cast<unsigned>(c));
        text += (text.empty() ? "" : " ") + std::string(name.data());
    }
    return points.empty() ? "nothing" : text + (points.size() > most_spelled ? " ..." : "");
}

} // namespace

std::u32string appearance_of(std::string_view text) {
    return seen_in(code_points(text));
}

bool looks_alike(std::string_view a, std::string_view b) {
    return is_ascii(a) && is_ascii(b) ? equal_ignoring_case(a, b) : appearance_of(a) == appearance_of(b);
}

std::string unicode_difference(std::string_view written, std::string_view other) {
    const std::u32string all_ours = code_points(written);
    const std::u32string all_theirs = code_points(other);
    std::u32string_view ours = all_ours;
    std::u32string_view theirs = all_theirs;
    const auto is_same = [](char32_t a, char32_t b) {
        return a == b ||
               (std::max(a, b) < 0x80 && lower_case(static_cast<char>(a)) == lower_case(static_cast<char>(b)));
    };
    while (!ours.empty() && !theirs.empty() && is_same(ours.front(), theirs.front())) {
        ours.remove_prefix(1);
        theirs.remove_prefix(1);
    }
    while (!ours.empty() && !theirs.empty() && is_same(ours.back(), theirs.back())) {
        ours.remove_suffix(1);
        theirs.remove_suffix(1);
    }
    const auto twins = twin_beginnings(ours, theirs);
    if (twins) {
        ours = ours.substr(0, twins->first);
        theirs = theirs.substr(0, twins->second);
    }
    const auto is_plain = [](std::u32string_view points) {
        return std::all_of(points.begin(), points.end(), [](char32_t c) { return c < 0x80; });
    };
    if (is_plain(ours) && is_plain(theirs)) {
        return "";
    }
    const std::string_view cause = !twins                                   ? "in Unicode"
                                   : decomposed(ours) == decomposed(theirs) ? "the Unicode normalisation differs"
                                   : ours.empty() || theirs.empty() ? "an invisible Unicode character parts them"
                                                                    : "the Unicode characters only look alike";
    return std::string(cause) + (twins ? ":" : ",") + " that has " + spelled(theirs) + " where this has " +
           spelled(ours);
}

} // namespace motes::detail
