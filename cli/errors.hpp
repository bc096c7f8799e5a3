// How a command gives up.
#pragma once

#include <motes/result.hpp>

#include <stdexcept>

namespace motes::cli {

/// One a line. Those that are about no file are from "motes".
inline std::string report_of(Diagnostics diagnostics) {
    for (Diagnostic& diagnostic : diagnostics) {
        diagnostic.file = diagnostic.file.empty() ? "motes" : diagnostic.file;
    }
    return to_string(diagnostics);
}

/// Ends the program with status 1. The text is printed as it is.
struct BadInput : std::runtime_error {
    explicit BadInput(const Diagnostics& diagnostics) : std::runtime_error(report_of(diagnostics)) {}
    explicit BadInput(const std::string& message) : std::runtime_error("motes: " + message + "\n") {}
};

/// Ends the program with status 2.
struct BadUsage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class T>
T value_or_throw(Result<T> result) {
    if (!result) {
        throw BadInput(result.diagnostics());
    }
    return std::move(result).value();
}

} // namespace motes::cli
