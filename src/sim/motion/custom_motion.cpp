#include "sim/motion/custom_motion.hpp"

#include "vm/interpreter.hpp"

namespace motes::detail {

void run_custom_motion(const Call& call, const Motion& motion, const InstanceState* instances, float tick_rate) {
    std::array<float*, static_cast<std::size_t>(MotionOperand::age)> changed = {};
    const Operand age = call.in(MotionOperand::age);
    const Operand dt = call.in(MotionOperand::dt);
    const Operand random = call.in(MotionOperand::random);
    for (std::size_t k = 0; k < changed.size(); ++k) {
        changed[k] = call.changed(k);
    }
    float* const stored_lives = changed[static_cast<std::size_t>(MotionOperand::life)];
    const auto lend = [&](Instance instance, std::size_t first, std::size_t count) {
        const auto column = [&](MotionOperand which, std::size_t next = 0) {
            return std::span(changed[static_cast<std::size_t>(which) + next] + first, count);
        };
        const auto scratch = [&](std::size_t k) { return std::span(call.scratch() + k * block_stride, count); };
        const auto [lives, ages, steps, randoms] = std::array{scratch(0), scratch(1), scratch(2), scratch(3)};
        float* const stored = stored_lives + first;
        for (std::size_t i = 0; i < count; ++i) {
            lives[i] = stored[i] / tick_rate;
            ages[i] = age[first + i] / tick_rate;
            steps[i] = dt[first + i];
            randoms[i] = random[first + i];
        }
        MotionBlock lent = {.instance = instance,
                            .count = count,
                            .x = column(MotionOperand::x),
                            .y = column(MotionOperand::y),
                            .vx = column(MotionOperand::vx),
                            .vy = column(MotionOperand::vy),
                            .life = lives,
                            .age = ages,
                            .dt = steps,
                            .random = randoms,
                            .data = {}};
        for (std::size_t k = 0; k < motion_data_count; ++k) {
            lent.data[k] = column(MotionOperand::data, k);
        }
        motion(lent);
        for (std::size_t i = 0; i < count; ++i) {
            if (!is_sane(lent.x[i]) || !is_sane(lent.y[i]) || !is_sane(lent.vx[i]) || !is_sane(lent.vy[i]) ||
                !std::isfinite(lives[i])) {
                lent.x[i] = lent.y[i] = lent.vx[i] = lent.vy[i] = 0;
                stored[i] = vacant;
            } else if (lives[i] != stored[i] / tick_rate) {
                stored[i] = stored_life(lives[i], tick_rate);
            }
        }
    };
    // Among newborns there are some that missed their chance, or whose head start outlasts them.
    for (const Piece& piece : call.block().pieces) {
        for (std::size_t first = piece.first, end = first; first < piece.end(); first = ++end) {
            while (end < piece.end() && age[end] < stored_lives[end]) {
                ++end;
            }
            if (end > first) {
                lend(instances[piece.run].handle, first, end - first);
            }
        }
    }
}

} // namespace motes::detail
