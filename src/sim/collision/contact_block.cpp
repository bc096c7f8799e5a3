#include "sim/collision/contact_block.hpp"

#include "sim/world/simulation.hpp"

#include <cstring>

namespace motes::detail {

// Some cells hold integers, so all are copied as bytes.

void gather_cells(const float* cells, std::span<const std::uint16_t> some, float* to) {
    for (const std::uint16_t slot : some) {
        std::memcpy(to++, cells + slot, sizeof(float));
    }
    for (std::size_t i = some.size(); i % max_lanes != 0; ++i) {
        std::memcpy(to++, cells + some.back(), sizeof(float));
    }
}

ContactBlock ContactBlock::gathered(std::span<const std::uint16_t> some, float* room) const {
    ContactBlock copy = *this;
    copy.slots = round_up(some.size(), max_lanes);
    copy.shift_x = copy.shift_y = nullptr;
    for (std::size_t k = 0; k < contact_operands; ++k) {
        const bool is_output = k < contact_outputs && outputs_[k] != nullptr;
        if (!is_output && !inputs_[k].varies()) {
            continue;
        }
        gather_cells(is_output ? outputs_[k] : inputs_[k].cells, some, room);
        copy.inputs_[k] = Operand::column(room);
        if (is_output) {
            copy.outputs_[k] = room;
        }
        room += copy.slots;
    }
    return copy;
}

void ContactBlock::scatter(const ContactBlock& copy, std::span<const std::uint16_t> some,
                           std::span<const std::uint16_t> which) const {
    for (std::size_t k = 0; k < contact_outputs; ++k) {
        if (float* const to = outputs_[k]) {
            const float* const from = copy.outputs_[k];
            for (const std::uint16_t i : which) {
                std::memcpy(to + some[i], from + i, sizeof(float));
            }
        }
    }
}

std::uint32_t ContactBlock::run_at(std::size_t index) const {
    const std::span<const Piece> pieces = particles.pieces;
    const auto piece =
        std::partition_point(pieces.begin(), pieces.end(), [&](const Piece& it) { return it.end() <= index; });
    assert(piece != pieces.end() && piece->first <= index && "only a run's own particles are alive in a block");
    return piece->run;
}

std::size_t ContactBlock::emitter_index() const {
    return static_cast<std::size_t>(&emitter - effect.program->emitters.data());
}

} // namespace motes::detail
