#include "sim/motion/custom_motion.hpp"

#include "base/exact.hpp"
#include "base/hash.hpp"
#include "sim/emission/birth_stages.hpp"

namespace motes::detail {
namespace {

void lend(const Block& block, Instance instance, const Operand& age, const Operand& dt, std::size_t first,
          std::size_t count) {
    const auto column = [&](Column which) { return std::span(block.columns[which] + first, count); };
    const std::span<float> stored = column(Column::life);
    const std::array<Operand, 4> scratch = {block.scratch.take(), block.scratch.take(), block.scratch.take(),
                                            block.scratch.take()};
    const auto [lives, ages, steps, randoms] =
        std::array{scratch[0].column(), scratch[1].column(), scratch[2].column(), scratch[3].column()};
    for (std::size_t i = 0; i < count; ++i) {
        lives[i] = stored[i] / block.tick_rate;
        ages[i] = age[first + i] / block.tick_rate;
        steps[i] = dt[first + i];
        const auto seed = bit_copy<std::uint32_t>(column(Column::seed)[i]);
        randoms[i] = static_cast<float>(uniform(seed, block.emitter.motion_salt));
    }
    MotionBlock lent = {.instance = instance,
                        .count = count,
                        .x = column(Column::x),
                        .y = column(Column::y),
                        .vx = column(Column::vx),
                        .vy = column(Column::vy),
                        .life = {lives, count},
                        .age = {ages, count},
                        .dt = {steps, count},
                        .random = {randoms, count},
                        .data = {}};
    for (std::size_t k = 0; k < motion_data_count; ++k) {
        lent.data[k] = column(data_column(k));
    }

    block.emitter.motion(lent);

    for (std::size_t i = 0; i < count; ++i) {
        if (!is_sane(lent.x[i]) || !is_sane(lent.y[i]) || !is_sane(lent.vx[i]) || !is_sane(lent.vy[i]) ||
            !std::isfinite(lives[i])) {
            lent.x[i] = lent.y[i] = lent.vx[i] = lent.vy[i] = 0;
            drop(block.columns, first + i);
        } else if (lives[i] != stored[i] / block.tick_rate) {
            stored[i] = stored_life(lives[i], block.tick_rate);
        }
    }
}

} // namespace

// Among newborns there are some that missed their chance, or whose head start outlasts them.
void run_custom_motion(const Block& block, Instance instance, const Operand& age, const Operand& dt,
                       std::size_t particles) {
    const float* const lives = block.columns[Column::life];
    for (std::size_t first = 0, end = 0; first < particles; first = ++end) {
        while (end < particles && age[end] < lives[end]) {
            ++end;
        }
        if (end > first) {
            lend(block, instance, age, dt, first, end - first);
        }
    }
}

} // namespace motes::detail
