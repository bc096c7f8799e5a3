// Small things that are done to text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace motes::detail {

constexpr char lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

std::string_view trimmed(std::string_view text, std::string_view blanks = " \t\r\n");
std::string_view without_byte_order_mark(std::string_view text);

/// Of UTF-8.
int characters_in(std::string_view text);

/// Reads a decimal number, "inf" or "nan" off the front of `text`, which is left as it was if there is none.
std::optional<double> take_number(std::string_view& text);
std::string number_text(double number);

} // namespace motes::detail
