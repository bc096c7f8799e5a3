// Each Blend as the factors that graphics libraries take.
#pragma once

#include <motes/types.hpp>

#include <optional>

namespace motes::detail {

/// A library's own names for them.
template <class Factor>
struct FactorNames {
    Factor zero, one, source_alpha, one_minus_source_alpha, one_minus_source_color, target_color;
};

template <class Factor>
struct BlendFactors {
    Factor source, target, source_alpha, target_alpha;
    bool subtracts = false; ///< The source from the target. Otherwise they are added.
};

/// Nothing if that cannot be done with straight alpha.
template <class Factor>
std::optional<BlendFactors<Factor>> factors_of(Blend blend, bool premultiplied, const FactorNames<Factor>& names) {
    using Factors = BlendFactors<Factor>;
    const auto [zero, one, alpha, uncovered, unlit, target_color] = names;
    const Factor source = premultiplied ? one : alpha;
    switch (blend) {
    case Blend::normal: return Factors{source, uncovered, one, uncovered};
    case Blend::add: return Factors{source, one, one, one};
    case Blend::subtract: return Factors{source, one, zero, one, true};
    case Blend::multiply:
    case Blend::screen: break;
    }
    if (!premultiplied) {
        return std::nullopt;
    }
    return blend == Blend::multiply ? Factors{target_color, uncovered, zero, one} : Factors{one, unlit, one, uncovered};
}

} // namespace motes::detail
