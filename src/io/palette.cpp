// Palette files.
#include "base/color.hpp"
#include "base/diagnostics.hpp"
#include "base/guard.hpp"
#include "base/limits.hpp"
#include "motes/io.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <unordered_set>

namespace motes {
namespace detail {
namespace {

using Swatches = std::vector<Color>;

constexpr std::string_view palette_blanks = " \t\x1A"; // DOS ended a text file with the last of these.

std::optional<int> decimal(std::string_view word) {
    int number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

std::string_view take_word(std::string_view& line, std::string_view separators = " \t") {
    line = trimmed(line, separators);
    const std::string_view word = line.substr(0, line.find_first_of(separators));
    line.remove_prefix(word.size());
    return word;
}

class PaletteText {
public:
    explicit PaletteText(std::string_view text) : rest_(text) {}

    Result<Swatches> read() {
        next_line();
        if (line_ == "GIMP Palette") {
            read_gimp();
        } else if (line_ == "JASC-PAL") {
            read_jasc();
        } else {
            read_hex();
        }
        if (!fault_ && colors_.empty()) {
            return Diagnostic{Problem::missing_key, "the palette has no colours"};
        }
        return fault_ ? Result<Swatches>(*fault_) : colors_;
    }

private:
    // Moves on to the next that is not blank.
    bool next_line() {
        for (line_ = {}; line_.empty() && !rest_.empty() && !fault_; ++number_) {
            const std::size_t length = std::min(rest_.find_first_of("\r\n"), rest_.size());
            line_ = trimmed(rest_.substr(0, length), palette_blanks);
            rest_.remove_prefix(length);
            rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
        }
        return !line_.empty();
    }

    void fail(Problem problem, std::string message) {
        fault_ = fault_.value_or(
            Diagnostic{.problem = problem, .message = std::move(message), .line = number_, .column = 1});
    }

    void add(Color color) {
        if (colors_.size() == limits::list_entries) {
            fail(Problem::too_large, fmt::format("a palette can have at most {} colours", limits::list_entries));
        } else {
            colors_.push_back(color);
        }
    }

    // Returns the rest of the line.
    std::string_view add_row(std::size_t channels) {
        std::string_view rest = line_;
        std::array<std::uint8_t, 4> rgba = {0, 0, 0, 255};
        for (std::size_t i = 0; i < channels; ++i) {
            const int value = decimal(take_word(rest)).value_or(-1);
            if (value < 0 || value > 255) {
                fail(Problem::bad_color,
                     fmt::format("expected {} numbers from 0 to 255, not {}", channels, in_quotes(line_)));
            }
            rgba[i] = static_cast<std::uint8_t>(value);
        }
        add({rgba[0], rgba[1], rgba[2], rgba[3]});
        return rest;
    }

    void check_count(int promised) {
        if (std::ssize(colors_) != promised) {
            fail(Problem::syntax,
                 fmt::format("the palette says that it has {} colours, but it has {}", promised, colors_.size()));
        }
    }

    void read_gimp() {
        std::size_t channels = 3;
        while (next_line()) {
            std::string_view rest = line_;
            const std::string_view key = take_word(rest, ":");
            if (key == "Channels") {
                channels = trimmed(rest, ": \t") == "RGBA" ? 4 : 3;
            } else if (!line_.starts_with('#') &&
                       (rest.empty() || !colors_.empty() || key.find_first_of("0123456789") == 0)) {
                add_row(channels); // What follows is the colour's name.
            }
        }
    }

    void read_jasc() {
        const bool has_version = next_line() && line_ == "0100";
        const std::optional<int> count = has_version && next_line() ? decimal(line_) : std::nullopt;
        if (!count) {
            fail(Problem::syntax,
                 fmt::format("expected {}, not {}", has_version ? "the number of colours" : "the version 0100",
                             in_quotes(line_)));
        }
        while (next_line()) {
            std::string_view after_blue = line_;
            for (int i = 0; i < 3; ++i) {
                take_word(after_blue);
            }
            if (!add_row(after_blue.empty() ? 3 : 4).empty()) {
                fail(Problem::bad_color, "expected 3 or 4 numbers, not " + in_quotes(line_));
            }
        }
        check_count(count.value_or(0));
    }

    void read_hex() {
        std::string_view heading = line_;
        const bool is_paint_net = line_.starts_with(';') && equal_ignoring_case(take_word(heading, "; "), "paint.net");
        do {
            std::string_view words = line_.substr(0, std::min(line_.find(';'), line_.find("//")));
            const bool is_comment = words == "#" || words.starts_with("# ");
            while (!is_comment && !fault_ && !trimmed(words, ", \t").empty()) {
                add_hex(take_word(words, ", \t"), is_paint_net);
            }
        } while (next_line());
    }

    // Three digits need their #, since numbers such as "255 128 100" would otherwise pass for three colours.
    void add_hex(std::string_view word, bool is_paint_net) {
        const std::size_t prefix = word.starts_with('#') ? 1 : word.starts_with("0x") || word.starts_with("0X") ? 2 : 0;
        const std::string_view digits = word.substr(prefix);
        const std::optional<Color> color = parse_color("#" + std::string(digits));
        if (!color || (digits.size() == 3 && prefix != 1)) {
            fail(Problem::bad_color, "expected a colour such as ff8000, not " + in_quotes(word) +
                                         (colors_.empty() ? "; a palette is a .hex, .gpl, JASC .pal or PNG file" : ""));
        } else if (digits.size() == 8 && is_paint_net) {
            add({color->g, color->b, color->a, color->r});
        } else if (digits.size() == 8) {
            fail(Problem::bad_color, in_quotes(word) + " could have its alpha first or last; give six digits");
        } else {
            add(*color);
        }
    }

    std::string_view rest_;
    std::string_view line_;
    int number_ = 0;
    Swatches colors_;
    std::optional<Diagnostic> fault_;
};

// A row or column of square swatches gives one entry for each, even if two are alike. Any other picture gives each of
// its colours once.
Result<Swatches> swatches_of(const Image& image) {
    const auto width = static_cast<std::size_t>(image.width);
    const auto height = static_cast<std::size_t>(image.height);
    const std::size_t side = std::min(width, height);
    const std::size_t count = std::max(width, height) / side;
    const auto swatch = [&](std::size_t n) { return image.pixels[n * side * (width > height ? 1 : width)]; };
    bool is_strip = count * side * side == image.pixels.size() && count <= limits::list_entries;
    for (std::size_t i = 0; i < image.pixels.size() && is_strip; ++i) {
        is_strip = image.pixels[i] == swatch((width > height ? i % width : i / width) / side);
    }
    Swatches colors;
    std::unordered_set<std::uint32_t> seen;
    for (std::size_t n = 0; n < (is_strip ? count : image.pixels.size()); ++n) {
        const Color color = is_strip ? swatch(n) : image.pixels[n];
        if (is_strip || seen.insert(color.a == 0 ? 0 : to_bits(color)).second) {
            colors.push_back(color);
        }
        if (colors.size() > limits::list_entries) {
            return Diagnostic{Problem::too_large,
                              fmt::format("the picture has more than {} colours, which is the most for a palette",
                                          limits::list_entries)};
        }
    }
    return colors;
}

Result<Swatches> palette_from(std::string_view bytes) {
    if (bytes.substr(0, 4).ends_with("PNG")) {
        const Result<Image> image = parse_png(bytes);
        return image ? swatches_of(image.value()) : image.diagnostics();
    }
    if (bytes.size() > limits::effect_text_bytes) {
        return Diagnostic{Problem::too_large, fmt::format("the file has {} bytes, but a palette can have at most {}",
                                                          bytes.size(), limits::effect_text_bytes)};
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return Diagnostic{Problem::unsupported, "the file is in UTF-16; save it as UTF-8"};
    }
    if (bytes.find('\0') != std::string_view::npos) {
        return Diagnostic{
            Problem::unsupported,
            fmt::format("this is {}; export the palette as .hex, .gpl, JASC .pal or PNG",
                        bytes.starts_with("RIFF") ? "a binary RIFF file" : "a binary file, or text in UTF-16")};
    }
    return PaletteText(without_byte_order_mark(bytes)).read();
}

} // namespace
} // namespace detail

Result<std::vector<Color>> parse_palette(std::string_view bytes, std::string_view file_name) {
    return detail::unless_out_of_memory(file_name, [&]() -> Result<std::vector<Color>> {
        Result<std::vector<Color>> colors = detail::palette_from(bytes);
        if (colors) {
            return colors;
        }
        Diagnostic fault = colors.diagnostics().front();
        fault.file = file_name;
        return fault;
    });
}

} // namespace motes
