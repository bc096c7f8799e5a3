#include "io/places.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace motes::detail {

void Places::locate(Diagnostic& diagnostic) const {
    const auto formula = formulas.find(diagnostic.key);
    if (diagnostic.line > 0 && formula != formulas.end() &&
        static_cast<std::size_t>(diagnostic.line) <= formula->second.size()) {
        const Place start = formula->second[static_cast<std::size_t>(diagnostic.line) - 1];
        diagnostic.line = start.line;
        diagnostic.column += start.column - 1;
        return;
    }
    std::string key = diagnostic.key;
    while (!key.empty() && !settings.contains(key)) {
        const std::size_t cut = key.find_last_of(".[");
        key.resize(cut == std::string::npos ? 0 : cut);
    }
    const Place place = key.empty() ? Place{} : settings.at(key);
    diagnostic.line = place.line;
    diagnostic.column = place.column;
}

std::vector<Place> line_starts(std::string_view text, Place begin, Place end) {
    const int breaks = static_cast<int>(std::count(text.begin(), text.end(), '\n'));
    std::vector<Place> starts;
    if (begin.line == end.line) { // Each break is then written as two characters.
        const bool has_three_quotes = end.column - begin.column == characters_in(text) + breaks + 6;
        int column = begin.column + (has_three_quotes ? 3 : 1);
        for (std::size_t first = 0; first <= text.size();) {
            const std::size_t last = std::min(text.find('\n', first), text.size());
            starts.push_back({begin.line, column});
            column += characters_in(text.substr(first, last - first)) + 2;
            first = last + 1;
        }
        return starts;
    }
    // A break straight after the opening quotes is not part of the text.
    const int first = end.line - breaks;
    for (int line = first; line <= end.line && (first == begin.line || first == begin.line + 1); ++line) {
        starts.push_back({line, line == begin.line ? begin.column + 3 : 1});
    }
    return starts;
}

} // namespace motes::detail
