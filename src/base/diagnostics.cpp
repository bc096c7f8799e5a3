#include "base/diagnostics.hpp"

#include "base/limits.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace motes {

std::string to_string(const Diagnostic& diagnostic) {
    std::string place = diagnostic.file;
    if (diagnostic.line > 0) {
        place += (place.empty() ? "" : ":") + std::to_string(diagnostic.line) + ":" + std::to_string(diagnostic.column);
    }
    return place + (place.empty() ? "" : ": ") + (diagnostic.severity == Severity::warning ? "warning: " : "") +
           diagnostic.message;
}

std::string to_string(std::span<const Diagnostic> diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += to_string(diagnostic) + "\n";
    }
    return text;
}

void print_diagnostic(const Diagnostic& diagnostic) {
    std::fprintf(stderr, "%s%s\n", diagnostic.file.empty() ? "motes: " : "", to_string(diagnostic).c_str());
}

namespace detail {
namespace {

constexpr std::size_t longest_quote = 60;

// Edits that turn one word into the other, counting a swap of neighbours as one.
std::size_t edit_distance(std::u32string_view a, std::u32string_view b) {
    const std::size_t width = b.size() + 1;
    std::vector<std::size_t> table((a.size() + 1) * width);
    const auto at = [&](std::size_t i, std::size_t j) -> std::size_t& { return table[i * width + j]; };
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                at(i, j) = i + j;
                continue;
            }
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            at(i, j) = std::min({at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
            }
        }
    }
    return at(a.size(), b.size());
}

std::string printable(std::string_view text) {
    std::string result;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        const bool continues_a_character = (byte & 0xC0) == 0x80;
        if (result.size() > longest_quote && !continues_a_character) {
            result += "...";
            break;
        }
        if (byte < 0x20 || byte == 0x7F) {
            constexpr std::string_view digits = "0123456789abcdef";
            result += {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
        } else {
            result += c;
        }
    }
    return result;
}

bool begins_or_ends_with(std::string_view text, std::string_view part) {
    return part.size() >= 3 && (text.starts_with(part) || text.ends_with(part));
}

} // namespace

Diagnostic about_key(std::string_view key, Problem problem, std::string_view message, Severity severity) {
    std::string_view subject = key;
    if (subject.starts_with("emitter[")) {
        subject.remove_prefix(std::min(subject.size(), subject.find(']') + 2));
    }
    const std::string prefix = subject.empty() ? "" : printable(subject) + ": ";
    return {problem, prefix + std::string(message), std::string(key), severity};
}

void abort_with(std::span<const Diagnostic> diagnostics) {
    std::fputs(to_string(diagnostics).c_str(), stderr);
    std::abort();
}

void Report::error(Problem problem, std::string_view key, std::string_view message) {
    add(about_key(key, problem, message, Severity::error));
}

void Report::warning(Problem problem, std::string_view key, std::string_view message) {
    add(about_key(key, problem, message, Severity::warning));
}

void Report::add(Diagnostic diagnostic) {
    // The first error gets in even when warnings have filled the report: a failure must have a cause.
    const bool first_error = diagnostic.severity == Severity::error && !failed_;
    failed_ = failed_ || first_error;
    if (first_error || !full()) {
        diagnostics_.push_back(std::move(diagnostic));
    }
}

bool Report::full() const {
    return diagnostics_.size() >= limits::diagnostics;
}

std::string_view closest(std::string_view word, std::span<const std::string_view> candidates) {
    const std::u32string seen = appearance_of(word);
    const std::u32string_view start = std::u32string_view(seen).substr(0, longest_quote);
    std::string_view best;
    std::size_t best_distance = std::max<std::size_t>(1, (start.size() + 1) / 3) + 1;
    for (const std::string_view candidate : candidates) {
        const std::u32string other = appearance_of(candidate);
        if (other == seen) {
            return candidate;
        }
        const std::size_t distance = edit_distance(start, std::u32string_view(other).substr(0, longest_quote));
        if (distance < best_distance && distance < start.size()) {
            best = candidate;
            best_distance = distance;
        }
    }
    for (const std::string_view candidate : candidates) {
        if (best.empty() && (begins_or_ends_with(word, candidate) || begins_or_ends_with(candidate, word))) {
            best = candidate;
        }
    }
    return best;
}

std::string suggest(std::string_view word, std::span<const std::string_view> candidates) {
    if (const std::string_view best = closest(word, candidates); !best.empty()) {
        const std::string difference = unicode_difference(word, best);
        return "; did you mean " + in_quotes(best) + "?" + (difference.empty() ? "" : " (" + difference + ")");
    }
    constexpr std::size_t most_listed = 12;
    if (candidates.empty() || candidates.size() > most_listed) {
        return "";
    }
    std::string text = "; expected ";
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        text += i == 0 ? "" : i + 1 == candidates.size() ? " or " : ", ";
        text += in_quotes(candidates[i]);
    }
    return text;
}

std::string in_quotes(std::string_view text) {
    return "\"" + printable(text) + "\"";
}

std::string must_be_within(std::string_view what, double value, double low, double high) {
    return std::string(what) + " must be from " + number_text(low) + " to " + number_text(high) + ", not " +
           number_text(value);
}

std::string key_path(std::string_view parent, std::string_view key) {
    return std::string(parent) + (parent.empty() ? "" : ".") + std::string(key);
}

std::string key_path(std::string_view parent, std::size_t index) {
    return std::string(parent) + "[" + std::to_string(index) + "]";
}

} // namespace detail
} // namespace motes
