#include "import/common/entry.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace motes::importing {

const Entry* Entry::peek(std::string_view name) const {
    const auto found = std::find_if(items.rbegin(), items.rend(),
                                    [&](const Entry& item) { return detail::equal_ignoring_case(item.key, name); });
    return found == items.rend() ? nullptr : &*found;
}

void EntryBudget::spend(int depth, Place place) {
    if (depth > limits::depth) {
        throw Refusal{Problem::too_large, fmt::format("values are nested more than {} deep", limits::depth), place};
    }
    if (++spent_ > limits::entries) {
        throw Refusal{Problem::too_large, fmt::format("there are more than {} values", limits::entries), place};
    }
}

std::string normalized(std::string_view name) {
    std::string letters = lower_case(name);
    std::erase_if(letters, [](char c) { return c == ' ' || c == '_' || c == '-'; });
    return letters;
}

std::string one_line(std::string_view text, std::size_t most) {
    std::string line = std::string(text.substr(0, most)) + (text.size() > most ? "..." : "");
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < 0x20 || c == 0x7F; }, ' ');
    using Json = nlohmann::json;
    return Json::parse(Json(line).dump(-1, ' ', false, Json::error_handler_t::replace)).get<std::string>();
}

std::string in_quotes(std::string_view text) {
    return '"' + one_line(text) + '"';
}

std::optional<double> to_number(std::string_view text) {
    std::string digits(trimmed(text).substr(0, 400));
    if (digits.size() > 1 && digits.ends_with('f') && !digits.ends_with("nf")) {
        digits.pop_back();
    }
    if (const std::size_t comma = digits.find(','); comma != std::string::npos) {
        const std::size_t first = digits.find_first_not_of("+-");
        if (digits.size() - comma == 4 && comma - first <= 3 && digits[first] != '0') {
            return std::nullopt;
        }
        digits[comma] = '.';
    }
    std::string_view rest = digits;
    const std::optional<double> number = detail::take_number(rest);
    return rest.empty() ? number : std::nullopt;
}

} // namespace motes::importing
