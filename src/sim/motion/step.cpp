#include "sim/storage/block.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/step.cpp"
#include <hwy/foreach_target.h>

#include "sim/motion/step-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

Operand Step::age(float remaining) const {
    const auto back = [remaining, whole = context.whole_ticks, part = context.fraction](V stored, V length) {
        return max(stored + splat(whole) + splat(part) - length * splat(remaining), splat(0));
    };
    return compute(block, back, block.column(Column::age), ticks);
}

Operand Step::share_of(const Operand& whole, float remaining) const {
    const auto share = [](V now, V life) { return select(now < life, now / life, splat(1)); };
    return compute(block, share, age(remaining), whole);
}

Operand Step::start_age() const {
    const auto if_alive = [this](V stored, V life) {
        const V then = context.is_first ? splat(0) : stored + splat(context.start_fraction);
        // A particle with no life at all is still born, and dies.
        return select(context.is_first ? then <= life : then < life, max(then, splat(0)), splat(-1));
    };
    return compute(block, if_alive, block.column(Column::age), block.column(Column::life));
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
