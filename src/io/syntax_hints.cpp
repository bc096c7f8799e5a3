#include "io/syntax_hints.hpp"

#include "base/unicode.hpp"
#include "motes/types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>

namespace motes::detail {
namespace {

bool continues_a_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

// The column of whatever follows `start`, the beginning of a line.
int column_after(std::string_view start) {
    return 1 + static_cast<int>(std::count_if(start.begin(), start.end(), std::not_fn(continues_a_character)));
}

std::size_t offset_of_column(std::string_view line, std::size_t column) {
    std::size_t offset = 0;
    for (; column > 1 && offset < line.size(); --column) {
        for (++offset; offset < line.size() && continues_a_character(line[offset]); ++offset) {
        }
    }
    return offset;
}

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// What to write instead of `word`, a value that is not TOML.
std::string hint_for_value(std::string_view word) {
    const std::string_view sign = word.substr(0, word.starts_with('-') || word.starts_with('+') ? 1 : 0);
    const std::string_view digits = word.substr(sign.size());
    const std::string_view number = digits.substr(0, digits.find_first_not_of("0123456789."));
    if (word.starts_with('#')) {
        return fmt::format("# starts a comment, so a colour needs quotes: {}", in_quotes(word));
    }
    if (!number.empty() && digits.find_first_of("/*") != std::string_view::npos) {
        return "a file cannot do arithmetic: write the result as a decimal, such as 0.016667 for 1/60";
    }
    if (number.size() > 1 && number.front() == '.' && is_digit(number[1])) {
        return fmt::format("a number needs a digit before its point: {}0{}", sign, number);
    }
    if (number.size() > 1 && number.back() == '.' && is_digit(number.front())) {
        return fmt::format("a number needs a digit after its point: {}{}0", sign, number);
    }
    if (number.size() > 1 && number[0] == '0' && is_digit(number[1])) {
        return "a number cannot begin with 0";
    }
    if (number.find("..") != std::string_view::npos ||
        (!number.empty() && digits.substr(number.size()).starts_with('-'))) {
        return "a range is written [low, high]";
    }
    if (equal_ignoring_case(digits, "nan") || equal_ignoring_case(digits, "inf") ||
        equal_ignoring_case(digits, "infinity") ||
        (!number.empty() && digits.find_first_of("eE") == number.size() && is_digit(digits.back()))) {
        return "a number must be finite";
    }
    if (!number.empty() && number.size() < digits.size()) {
        return fmt::format("a number takes no unit or suffix: {}{}", sign, number);
    }
    if (equal_ignoring_case(word, "true") || equal_ignoring_case(word, "false")) {
        return word == "true" || word == "false" ? "" : "true and false are written in lower case";
    }
    if (!word.empty() && (word[0] == '$' || (std::isalpha(static_cast<unsigned char>(word[0])) != 0))) {
        return fmt::format("a name needs quotes: {}", in_quotes(word));
    }
    return "";
}

// For characters that are invisible, or that pass for ASCII.
std::string hint_for_disguise(std::string_view structure) {
    const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
    const auto start = std::find_if_not(structure.begin(), structure.end(), is_ascii);
    const std::string run(start, std::find_if(start, structure.end(), is_ascii));
    const std::u32string seen = appearance_of(run);
    if (run.empty() || !std::all_of(seen.begin(), seen.end(), [](char32_t c) { return c < 0x80; })) {
        return "";
    }
    std::string plain(seen.size(), ' ');
    std::transform(seen.begin(), seen.end(), plain.begin(), [](char32_t c) { return static_cast<char>(c); });
    return fmt::format("this line is not the plain text that it looks like ({})", unicode_difference(run, plain));
}

std::string hint_for(std::string_view line, std::size_t at) {
    const std::string structure = structure_of(line);
    if (structure.find("“") != std::string::npos || structure.find("‘") != std::string::npos) {
        return "use straight quotes, not curly ones";
    }
    if (structure.find("−") != std::string::npos || structure.find("–") != std::string::npos) {
        return "use a plain - for a minus sign";
    }
    if (structure.find("\xC2\xA0") != std::string::npos) {
        return "this line holds a no-break space";
    }
    if (std::string hint = hint_for_disguise(structure); !hint.empty()) {
        return hint;
    }
    if (structure.find("//") != std::string::npos) {
        return "a comment starts with #";
    }
    if (std::count(structure.begin(), structure.end(), '"') % 2 != 0 ||
        std::count(structure.begin(), structure.end(), '\'') % 2 != 0) {
        return "a quote on this line is never closed";
    }
    if (at > 0 && at <= line.size() && line[at - 1] == '\\') {
        return R"(in "quotes" a \ begins an escape; write a path with /)";
    }
    const std::size_t equals = structure.find('=');
    if (structure.find(':') < equals || (at < structure.size() && structure[at] == ':')) {
        return "a key and its value are joined by =";
    }
    if (at < structure.size() && at > equals && structure[at] == ',' &&
        structure.find_first_of("[{") == std::string::npos) {
        return structure.find_last_not_of(" \t\r") == at
                   ? "a line does not end in a comma"
                   : "a decimal is written with a point, and a range as [low, high]";
    }
    // The parser stops in or just after the bad value, or past it if it began a comment.
    const std::size_t hash = line.find_first_not_of(" \t", structure.find_last_not_of(" \t\r") + 1);
    if (hash != std::string_view::npos && hash <= at && line[hash] == '#') {
        at = hash;
    }
    constexpr std::string_view separators = " \t\r=,[]{}";
    const std::size_t last = line.find_last_not_of(separators, at);
    if (last == std::string_view::npos) {
        return "";
    }
    const std::size_t first = line.find_last_of(separators, last) + 1;
    const std::string_view word = line.substr(first, line.find_first_of(separators, last) - first);
    const std::size_t before = first == 0 ? std::string::npos : structure.find_last_not_of(" \t", first - 1);
    const char opener = before == std::string::npos ? '\n' : structure[before];
    const bool is_value = opener == '=' || opener == ',' || (opener == '[' && equals < before);
    return is_value || word.starts_with('/') ? hint_for_value(word.starts_with('/') ? "1/" : word) : "";
}

// An unquoted colour in a list comments out the rest of its line, and the parser only stumbles on a later one.
std::optional<std::size_t> line_cut_by_colour(std::string_view text, std::size_t error_line) {
    for (std::size_t number = error_line; number > 0 && number + 3 > error_line; --number) {
        const std::string_view line = line_of(text, number);
        const std::size_t end = structure_of(line).find_last_not_of(" \t\r");
        const std::size_t hash = end == std::string::npos ? end : line.find('#', end);
        if (hash != std::string_view::npos && std::string_view("=[,").find(line[end]) != std::string_view::npos &&
            parse_color(line.substr(hash, line.find_first_of(" \t\r,]}", hash) - hash))) {
            return number;
        }
    }
    return std::nullopt;
}

// The offset of a bracket that is never closed. The parser only stumbles on whatever follows one.
std::optional<std::size_t> unclosed_bracket(std::string_view structure) {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < structure.size(); ++i) {
        if (structure[i] == '[' || structure[i] == '{') {
            open.push_back(i);
        } else if ((structure[i] == ']' || structure[i] == '}') && !open.empty()) {
            if (structure[open.back()] != (structure[i] == ']' ? '[' : '{')) {
                break;
            }
            open.pop_back();
        }
    }
    return open.empty() ? std::nullopt : std::optional(open.back());
}

} // namespace

std::string structure_of(std::string_view text) {
    std::string structure(text);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '#' && text[i] != '"' && text[i] != '\'') {
            continue;
        }
        const bool is_comment = text[i] == '#';
        const bool is_long = !is_comment && text.substr(i, 3) == std::string(3, text[i]);
        const std::string_view closer = is_comment ? "\n" : text.substr(i, is_long ? 3 : 1);
        std::size_t end = i + closer.size();
        while (end < text.size() && text.substr(end, closer.size()) != closer && (is_long || text[end] != '\n')) {
            end += closer[0] == '"' && text[end] == '\\' ? 2 : 1;
        }
        while (is_long && end + 3 < text.size() && text[end + 3] == closer[0]) {
            ++end; // Quotes just inside the closing three are part of the string.
        }
        end = std::min(end, text.size());
        std::replace_if(
            structure.data() + i + (is_comment ? 0 : closer.size()), structure.data() + end,
            [](char c) { return c != '\n'; }, ' ');
        i = end + closer.size() - 1;
    }
    return structure;
}

std::string_view line_of(std::string_view text, std::size_t number) {
    std::size_t start = 0;
    for (; number > 1 && text.find('\n', start) != std::string_view::npos; --number) {
        start = text.find('\n', start) + 1;
    }
    return text.substr(start, text.find('\n', start) - start);
}

bool stands_alone(std::string_view line) {
    const auto count = [&](char c) { return std::count(line.begin(), line.end(), c); };
    return count('=') + count(':') > 0 && count('[') == count(']') && count('{') == count('}');
}

Diagnostic describe(std::string_view text, std::string_view structure, const toml::parse_error& error) {
    const toml::source_position at = error.source().begin;
    Diagnostic diagnostic = {.problem = Problem::syntax,
                             .message = std::string(error.description()),
                             .line = static_cast<int>(at.line),
                             .column = static_cast<int>(at.column)};
    const auto line_at = [&](std::size_t offset) {
        return 1 + static_cast<int>(std::count(text.data(), text.data() + offset, '\n'));
    };
    if (text.find('\0') != std::string_view::npos || diagnostic.message.find("utf-8") != std::string::npos) {
        diagnostic.message = "this is not UTF-8 text; save the file as UTF-8";
    } else if (const auto number = line_cut_by_colour(text, at.line)) {
        const std::string_view line = line_of(text, *number);
        const std::size_t hash = line.find('#', structure_of(line).find_last_not_of(" \t\r"));
        diagnostic.message = hint_for(line, hash);
        diagnostic.line = static_cast<int>(*number);
        diagnostic.column = column_after(line.substr(0, hash));
    } else if (const auto bracket = unclosed_bracket(structure); bracket && line_at(*bracket) < diagnostic.line) {
        diagnostic.message = fmt::format("this {} is never closed", text[*bracket]);
        diagnostic.line = line_at(*bracket);
        diagnostic.column = column_after(text.substr(0, *bracket).substr(text.rfind('\n', *bracket) + 1));
    } else {
        const std::string_view line = line_of(text, at.line);
        const bool is_redefinition = diagnostic.message.find("redefine") != std::string::npos;
        if (const std::string hint = is_redefinition ? "" : hint_for(line, offset_of_column(line, at.column));
            !hint.empty()) {
            diagnostic.message = hint;
        }
    }
    return diagnostic;
}

} // namespace motes::detail
