// What the birth stages share. Compiled once for each target.

#if defined(MOTES_SIM_BIRTH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_BIRTH_INL
#undef MOTES_SIM_BIRTH_INL
#else
#define MOTES_SIM_BIRTH_INL
#endif

#include "sim/stages-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// Where in the shape each newborn falls, from its centre.
struct Spot {
    OperandXY position;
    OperandXY outward; ///< Any length; 0 for any way.
};

Spot find_spot(const Block& block, const Cradle& cradle);

/// How an even burst lies across a width. Other births fall anywhere in it.
enum class Spacing : std::uint8_t {
    random,
    ends,        ///< From one end to the other.
    middles,     ///< Each in the middle of its share.
    loop,        ///< From the start, which is also the end.
    angle,       ///< A loop if the width is a whole turn, and otherwise from end to end.
    angle_about, ///< The same, but a loop starts from the middle.
};

/// Across `width`, centred on `middle`.
Operand scatter(const Block& block, const Cradle& cradle, Spacing spacing, const Operand& middle, const Operand& width,
                std::uint32_t salt);

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
