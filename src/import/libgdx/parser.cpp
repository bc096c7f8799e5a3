#include "import/libgdx/parser.hpp"

#include <algorithm>

namespace motes::importing {
namespace {

// Takes the first line from `text`. A line feed may follow any number of carriage returns.
std::string_view take_line(std::string_view& text) {
    const std::size_t end = std::min(text.size(), text.find_first_of("\r\n"));
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(end);
    const std::size_t returns = std::min(text.size(), text.substr(0, 4).find_first_not_of('\r'));
    text.remove_prefix(text.substr(returns).starts_with('\n') ? returns + 1 : std::min<std::size_t>(1, text.size()));
    return trimmed(line);
}

std::optional<std::string_view> section_name(std::string_view line) {
    const bool is_heading = line.size() > 2 && line.starts_with('-') && line.ends_with('-');
    return is_heading ? std::optional(trimmed(line.substr(1, line.size() - 2))) : std::nullopt;
}

bool opens_emitter(std::string_view line) {
    return lower_case(section_name(line).value_or("")) == "delay";
}

} // namespace

Entry parse_libgdx(std::string_view text) {
    Entry emitters = {.kind = Entry::Kind::list};
    EntryBudget budget;
    std::string_view name;
    for (Place place = {.line = 1}; !text.empty(); ++place.line) {
        const std::string_view line = take_line(text);
        if (std::string_view rest = text; opens_emitter(take_line(rest)) && !opens_emitter(line)) {
            name = line;
            continue;
        }
        if (line.empty()) {
            continue;
        }
        budget.spend(1, place);
        if (opens_emitter(line)) {
            emitters.items.push_back(
                {.kind = Entry::Kind::table, .text = std::string(std::exchange(name, {})), .place = place});
        }
        if (emitters.items.empty()) {
            throw Refusal{Problem::syntax, R"(expected an emitter's name, and then "- Delay -")", place};
        }
        std::vector<Entry>& sections = emitters.items.back().items;
        if (const std::optional<std::string_view> heading = section_name(line)) {
            const bool holds_paths = lower_case(*heading).starts_with("image path");
            sections.push_back({.kind = holds_paths ? Entry::Kind::list : Entry::Kind::table,
                                .key = holds_paths ? "Image Paths" : std::string(*heading),
                                .place = place});
            continue;
        }
        const bool is_path = sections.back().kind == Entry::Kind::list;
        const std::size_t colon = line.find(':');
        if (!is_path && colon == std::string_view::npos) {
            throw Refusal{Problem::syntax, R"(expected "key: value" or "- Section -", not )" + in_quotes(line), place};
        }
        sections.back().items.push_back({.kind = Entry::Kind::scalar,
                                         .key = std::string(is_path ? "" : trimmed(line.substr(0, colon))),
                                         .text = std::string(is_path ? line : trimmed(line.substr(colon + 1))),
                                         .place = place});
    }
    return emitters;
}

} // namespace motes::importing
