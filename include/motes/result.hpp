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
    syntax,          ///< The text cannot be parsed.
    unknown_key,     ///< Or one that does not belong where it is.
    unknown_name,    ///< Of a parameter, an emitter, a sprite, a motion, a choice and so on.
    missing_key,     ///< A setting that must be given is not.
    duplicate_name,  ///< Two emitters, sprites or parameters have one name.
    wrong_type,      ///< Such as a colour where a number belongs.
    not_finite,      ///< NaN or an infinity.
    out_of_range,    ///< A number is outside what its setting takes.
    ambiguous_range, ///< A range of angles runs from high to low.
    bad_curve,       ///< Its keys are missing, or out of order.
    bad_color,       ///< It is misspelled, or not in the palette.
    bad_image,       ///< It is damaged or empty, or a region lies outside it.
    unsupported,     ///< It makes sense, but motes cannot do it.
    newer_format,    ///< The file needs a later release.
    ignored,         ///< A warning that a setting does nothing.
    too_large,       ///< It is past one of the limits in docs/reference/limits.md.
    cannot_read,     ///< The FileReader failed.
    cannot_write,    ///< The ByteSink did.
    out_of_memory,   ///< docs/reference/limits.md says what each call then does.
    bad_call,    ///< An empty effect or snapshot, a null pointer, or in C a stale handle or an uninitialised struct.
    cancelled,   ///< The caller's own callback asked to stop.
    budget_full, ///< A World has all the instances or particles that its WorldDef allows.
};

/// After a warning, the call has still been carried out.
enum class Severity : std::uint8_t { error, warning };

/// One thing that is wrong.
struct Diagnostic {
    Problem problem = Problem::syntax;
    std::string message = {}; ///< One line, for a person.
    std::string key = {};     ///< The setting concerned, such as `emitter[0].gravity.y`; may be empty.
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

/// Writes it to stderr, as a line. It is the default `log` of a World and of a Watcher.
void print_diagnostic(const Diagnostic& diagnostic);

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

    /// Whether there is a value.
    explicit operator bool() const { return value_.has_value(); }
    const Diagnostics& diagnostics() const { return diagnostics_; }

    /// If there is no value, these print the diagnostics and abort the program.
    T& value() & { return checked(*this); }
    const T& value() const& { return checked(*this); }
    T value() && { return std::move(checked(*this)); }

    /// The value if there is one, or else `fallback`.
    T value_or(T fallback) const& { return value_ ? *value_ : std::move(fallback); }
    T value_or(T fallback) && { return value_ ? std::move(*value_) : std::move(fallback); }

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
