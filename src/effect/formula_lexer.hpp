// Cutting the text of a formula into tokens.
#pragma once

#include "motes/effect_def.hpp"

#include <span>
#include <string_view>

namespace motes::detail {

struct FormulaToken {
    enum class Kind : std::uint8_t { end, line_break, number, name, param, symbol };

    Kind kind = Kind::end;
    std::size_t at = 0;
    /// A symbol's is in ASCII, even if a word processor's minus sign or the like stood for it. A parameter's has no $.
    std::string_view text = {};
};

/// Skips spaces and comments. It never fails: what it does not know is a symbol of one character.
class FormulaLexer {
public:
    FormulaLexer(std::string_view text, std::span<const Param> params) : text_(text), params_(params) {}

    FormulaToken next();

private:
    bool is_in_name(std::size_t at) const;
    std::size_t end_of_name(std::size_t at) const;
    std::size_t end_of_number(std::size_t at) const;
    std::size_t end_of_param(std::size_t at) const;
    FormulaToken take(FormulaToken::Kind kind, std::size_t end);

    std::string_view text_;
    std::span<const Param> params_;
    std::size_t at_ = 0;
};

} // namespace motes::detail
