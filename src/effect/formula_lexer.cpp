#include "effect/formula_lexer.hpp"

#include "effect/fields.hpp"

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

struct Spelling {
    std::string_view typed;
    std::string_view meant;
};

// clang-format off
constexpr std::array<Spelling, 32> symbol_spellings = {{
    {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"+=", "+="}, {"-=", "-="}, {"*=", "*="}, {"/=", "/="},
    {"&&", "&&"}, {"||", "||"}, {"**", "**"}, {"~=", "~="}, {"//", "//"},
    // What comes with text that is pasted from a page: minus signs, signs of multiplication and division,
    {"\xE2\x88\x92=", "-="}, {"\xE2\x88\x92", "-"}, {"\xE2\x80\x93", "-"},
    {"\xC3\x97", "*"}, {"\xC2\xB7", "*"}, {"\xE2\x8B\x85", "*"}, {"\xC3\xB7", "/"},
    // comparisons, squares, cubes, roots, the degree sign,
    {"\xE2\x89\xA4", "<="}, {"\xE2\x89\xA5", ">="}, {"\xE2\x89\xA0", "!="},
    {"\xC2\xB2", "\xC2\xB2"}, {"\xC2\xB3", "\xC2\xB3"}, {"\xE2\x88\x9A", "\xE2\x88\x9A"}, {"\xC2\xB0", " "},
    // and spaces.
    {"\xC2\xA0", " "}, {"\xE2\x80\x89", " "}, {"\xE2\x80\xAF", " "}, {"\xE2\x80\x8B", " "}, {"\xE3\x80\x80", " "},
}};
// clang-format on

const Spelling* spelling_at(std::string_view rest) {
    const auto* const found = std::find_if(symbol_spellings.data(), symbol_spellings.data() + symbol_spellings.size(),
                                           [&](const Spelling& it) { return rest.starts_with(it.typed); });
    return found != symbol_spellings.data() + symbol_spellings.size() ? found : nullptr;
}

bool is_digit_at(std::string_view text, std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

} // namespace

bool FormulaLexer::is_in_name(std::size_t at) const {
    if (at >= text_.size() || text_[at] == '-') {
        return false;
    }
    // A space of no width that touches a name is part of it, as it is in the names outside formulas.
    const Spelling* const spelling = spelling_at(text_.substr(at));
    return is_plain_name_character(text_[at]) || (static_cast<unsigned char>(text_[at]) >= 0x80 &&
                                                  (spelling == nullptr || spelling->typed == "\xE2\x80\x8B"));
}

// A name may have parts, as "parent.size" does.
std::size_t FormulaLexer::end_of_name(std::size_t at) const {
    while (is_in_name(at) || (text_.substr(at).starts_with('.') && is_in_name(at + 1))) {
        ++at;
    }
    return at;
}

std::size_t FormulaLexer::end_of_number(std::size_t at) const {
    while (is_digit_at(text_, at) || text_.substr(at).starts_with('.')) {
        ++at;
    }
    if (at + 1 < text_.size() && lower_case(text_[at]) == 'e') {
        const std::size_t digits = at + (text_[at + 1] == '-' || text_[at + 1] == '+' ? 2 : 1);
        for (std::size_t end = digits; is_digit_at(text_, end);) {
            at = ++end;
        }
    }
    return at;
}

std::size_t FormulaLexer::end_of_param(std::size_t at) const {
    std::size_t longest = 0;
    for (const Param& param : params_) {
        if (text_.substr(at).starts_with(param.name) && !is_in_name(at + param.name.size())) {
            longest = std::max(longest, param.name.size());
        }
    }
    std::size_t end = end_of_name(at + longest);
    // An unknown one is most likely a slip for a name with the same hyphens.
    while (longest == 0) {
        const Spelling* const pasted = spelling_at(text_.substr(end));
        const std::size_t dash = text_.substr(end).starts_with('-')          ? 1
                                 : pasted != nullptr && pasted->meant == "-" ? pasted->typed.size()
                                                                             : 0;
        if (dash == 0 || !is_in_name(end + dash) || is_digit_at(text_, end + dash)) {
            break;
        }
        end = end_of_name(end + dash);
    }
    return end;
}

FormulaToken FormulaLexer::take(FormulaToken::Kind kind, std::size_t end) {
    const std::size_t start = std::exchange(at_, end);
    const std::size_t first = start + (kind == FormulaToken::Kind::param ? 1 : 0);
    return {kind, start, text_.substr(first, end - first)};
}

FormulaToken FormulaLexer::next() {
    using Kind = FormulaToken::Kind;
    while (at_ < text_.size()) {
        const char c = text_[at_];
        if (const Spelling* const spelling = spelling_at(text_.substr(at_))) {
            const std::size_t start = std::exchange(at_, at_ + spelling->typed.size());
            if (spelling->meant != " ") {
                return {Kind::symbol, start, spelling->meant};
            }
        } else if (c == ' ' || c == '\t' || c == '\r') {
            ++at_;
        } else if (c == '#') {
            at_ = std::min(text_.find('\n', at_), text_.size());
        } else if (is_digit_at(text_, at_) || (c == '.' && is_digit_at(text_, at_ + 1))) {
            return take(Kind::number, end_of_number(at_));
        } else if (c == '$') {
            return take(Kind::param, end_of_param(at_ + 1));
        } else if (is_in_name(at_)) {
            const FormulaToken word = take(Kind::name, end_of_name(at_));
            const bool is_operator = word.text == "and" || word.text == "or" || word.text == "not";
            return is_operator ? FormulaToken{Kind::symbol, word.at, word.text} : word;
        } else {
            return take(c == '\n' ? Kind::line_break : Kind::symbol, at_ + 1);
        }
    }
    return {Kind::end, text_.size()};
}

} // namespace motes::detail
