// Some tracks of a KeyTable, laid out for a kernel to read.
#pragma once

#include "compile/key_table.hpp"

#include <cstdint>

namespace motes::detail {

/// Rows of floats, with an entry for each key. The first two rows are the keys' times and the inverse widths of their
/// segments. Then each track has a row of values and a row of slopes.
struct Sampler {
    struct ParamKey {
        std::size_t track;
        std::size_t key;
        Term term;
    };

    /// The tracks are some of the table's. The rows get the default parameters.
    Sampler(const KeyTable& table, std::span<const Track* const> chosen, const double* default_params);

    std::size_t values_of(std::size_t track) const { return (2 + 2 * track) * keys; }
    std::size_t slopes_of(std::size_t track) const { return (3 + 2 * track) * keys; }
    /// Changes a copy of the rows to suit other parameters.
    void bind(float* copy, const double* values) const;
    /// Whether two sets of parameters give the same rows.
    bool agree(const double* one, const double* other) const;

    std::size_t keys;
    std::size_t segments;
    std::size_t tracks;
    bool stepped;
    bool even;               ///< A segment can be found by multiplying, which is worth it when there are many.
    std::vector<float> rows; ///< Padded, so that whole vectors load.
    std::vector<ParamKey> params;
};

} // namespace motes::detail
