// How failure is reported. No function of motes throws.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace motes {

/// The kind of a diagnostic. Programs should test this rather than the wording.
enum class Problem : std::uint8_t {
    syntax,
    unknown_key,
    unknown_name,
    missing_key,
    duplicate_name,
    wrong_type,
    not_finite,
    out_of_range,
    ambiguous_range,
    bad_curve,
    bad_color,
    bad_image,
    unsupported,
    newer_format,
    ignored,
    too_large,
    cannot_read,
    cannot_write,
    out_of_memory,
    bad_call,  ///< A null or stale handle, a null pointer or a struct that was not initialised.
    cancelled, ///< The caller's own callback asked to stop.
};

enum class Severity : std::uint8_t { error, warning };

struct Diagnostic {
    Problem problem = Problem::syntax;
    std::string message = {};
    std::string key = {}; ///< The setting concerned, such as `emitter[0].gravity.y`; may be empty.
    Severity severity = Severity::error;
    std::string file = {};
    int line = 0;   ///< From 1; 0 if unknown.
    int column = 0; ///< From 1, in characters.
};

using Diagnostics = std::vector<Diagnostic>;

/// `file:line:column: message`, leaving out what is unknown.
std::string to_string(const Diagnostic& diagnostic);

/// One diagnostic a line, each ended by a newline.
std::string to_string(std::span<const Diagnostic> diagnostics);

namespace detail {
[[noreturn]] void abort_with(std::span<const Diagnostic> diagnostics);
}

/// A value and perhaps some warnings, or no value and at least one error.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value, Diagnostics warnings = {}) : value_(std::move(value)), diagnostics_(std::move(warnings)) {}
    Result(Diagnostics errors) : diagnostics_(std::move(errors)) {}
    Result(Diagnostic error) : diagnostics_{std::move(error)} {}

    explicit operator bool() const { return value_.has_value(); }
    const Diagnostics& diagnostics() const { return diagnostics_; }

    /// If there is no value, these print the diagnostics and abort the program.
    T& value() & { return checked(*this); }
    const T& value() const& { return checked(*this); }
    T value() && { return std::move(checked(*this)); }

private:
    template <class Self>
    static auto& checked(Self& self) {
        if (!self.value_) {
            detail::abort_with(self.diagnostics_);
        }
        return *self.value_;
    }

    std::optional<T> value_;
    Diagnostics diagnostics_;
};

} // namespace motes
