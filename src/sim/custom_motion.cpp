// The stage that calls the game's own motion function, and guards the engine against what it leaves behind.
#include "base/exact.hpp"
#include "base/hash.hpp"
#include "sim/block.hpp"

namespace motes::detail {

void run_custom_motion(const Block& block, Instance instance, const Operand& age, const Operand& dt,
                       std::size_t particles) {
    const auto column = [&](Column which) { return std::span(block.columns[which], particles); };
    const std::span<float> stored = column(Column::life);
    std::array<float, block_size> lives;
    std::array<float, block_size> ages;
    std::array<float, block_size> steps;
    std::array<float, block_size> randoms;
    for (std::size_t i = 0; i < particles; ++i) {
        lives[i] = stored[i] / block.tick_rate;
        ages[i] = age[i] / block.tick_rate;
        steps[i] = dt[i];
        const auto key = bit_copy<std::uint32_t>(block.columns[Column::key][i]);
        randoms[i] = static_cast<float>(uniform(key, block.emitter.motion_salt));
    }
    MotionBlock lent = {.instance = instance,
                        .count = particles,
                        .x = column(Column::x),
                        .y = column(Column::y),
                        .vx = column(Column::vx),
                        .vy = column(Column::vy),
                        .life = {lives.data(), particles},
                        .age = {ages.data(), particles},
                        .dt = {steps.data(), particles},
                        .random = {randoms.data(), particles},
                        .data = {}};
    for (std::size_t k = 0; k < motion_data_count; ++k) {
        lent.data[k] = column(data_column(k));
    }

    block.emitter.motion(lent);

    for (std::size_t i = 0; i < particles; ++i) {
        if (!is_sane(lent.x[i]) || !is_sane(lent.y[i]) || !is_sane(lent.vx[i]) || !is_sane(lent.vy[i]) ||
            !std::isfinite(lives[i])) {
            lent.x[i] = lent.y[i] = lent.vx[i] = lent.vy[i] = 0;
            drop(block.columns, i);
        } else if (lives[i] != stored[i] / block.tick_rate) {
            stored[i] = stored_life(lives[i], block.tick_rate);
        }
    }
}

} // namespace motes::detail
