// The birth stage that finds where in its shape each new particle falls. Compiled once for each target.

#if defined(MOTES_SIM_EMISSION_SHAPES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_EMISSION_SHAPES_INL
#undef MOTES_SIM_EMISSION_SHAPES_INL
#else
#define MOTES_SIM_EMISSION_SHAPES_INL
#endif

#include "sim/emission/birth_stages.hpp"
#include "sim/storage/columns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// Where in the shape each newborn falls, from its centre.
struct ShapePoint {
    OperandXY position;
    OperandXY outward; ///< Any length; 0 for any way.
};

ShapePoint sample_shape(const Block& block, const SpawnParams& spawn_params);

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
Operand scatter(const Block& block, const SpawnParams& spawn_params, Spacing spacing, const Operand& middle,
                const Operand& width, std::uint32_t salt);

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
