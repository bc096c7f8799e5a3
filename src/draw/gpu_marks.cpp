// What a GpuMark holds depends on its kind. gpu_shaders.cpp reads them so:
//
//   kind     shape                                    rest
//   quad     width and height, angle, kind + flag     its frame's x, y, width and height, in texels
//   disc     size, 0, 0, kind
//   line     0, 0, 0, kind                            the tail
//   bar      thickness, 0, 0, kind                    the tail
//   rung     u, and v at each end, kind + flag        the tail
#include "motes/gpu_marks.hpp"

#include "base/draw_calls.hpp"
#include "base/hash.hpp"
#include "base/mark_bits.hpp"
#include "base/pixel_shapes.hpp"
#include "draw/frame_places.hpp"

namespace motes {
namespace detail {

struct GpuMarksState {
    Array<GpuMark> marks = Array<GpuMark>();
    Array<std::array<float, 4>> values = Array<std::array<float, 4>>();
};

namespace {

enum GpuKind : std::uint16_t { gpu_quad, gpu_disc, gpu_line, gpu_bar, gpu_rung };
constexpr std::uint32_t gpu_flag = 8; // A quad is mirrored, or a rung starts its ribbon.

using Words = std::array<std::uint16_t, 4>;

Words four_words(std::uint32_t low, std::uint32_t high) {
    return bit_copy<Words>(low | std::uint64_t{high} << 32U);
}

std::uint32_t kind_and_flag(GpuKind kind, std::uint32_t detail) {
    return (kind | (detail >> 31U) * gpu_flag) << 16U;
}

// `shape_of(i)` and `rest_of(i)` give those of each mark.
template <class Shape, class Rest>
void write_marks(const Batch& batch, std::uint32_t color_mask, GpuMark* to, const Shape& shape_of,
                 const Rest& rest_of) {
    const auto [xs, ys] = std::array{batch.x.data(), batch.y.data()};
    const Color* const colors = batch.color.data();
    for (std::size_t i = 0, count = batch.size(); i < count; ++i) {
        to[i] = {
            {xs[i], ys[i]}, bit_copy<Color>(bit_copy<std::uint32_t>(colors[i]) & color_mask), shape_of(i), rest_of(i)};
    }
}

void write_batch(const Batch& batch, std::uint32_t color_mask, GpuMark* to) {
    const std::uint32_t* const extents = batch.extent.data();
    const std::uint32_t* const details = batch.detail.data();
    const auto size_of = [extents](std::size_t i) { return ((extents[i] & low_field) + 8) / 16; };
    const auto tail_of = [xs = batch.tail_x.data(), ys = batch.tail_y.data()](std::size_t i) {
        return four_words(bit_copy<std::uint32_t>(xs[i]), bit_copy<std::uint32_t>(ys[i]));
    };
    const auto write = [&](const auto& shape_of, const auto& rest_of) {
        write_marks(batch, color_mask, to, shape_of, rest_of);
    };
    const auto nothing = [](std::size_t /*i*/) { return Words(); };
    switch (batch.kind) {
    case MarkKind::pixels: write([](std::size_t /*i*/) { return Words{1, 0, 0, gpu_disc}; }, nothing); break;
    case MarkKind::circles:
        write([=](std::size_t i) { return four_words(size_of(i), gpu_disc << 16U); }, nothing);
        break;
    case MarkKind::streaks:
        write(
            [&](std::size_t i) {
                // A line that is too long for the shader's integers is a bar one pixel thick.
                const float length = std::abs(batch.x[i] - batch.tail_x[i]) + std::abs(batch.y[i] - batch.tail_y[i]);
                const GpuKind kind = (extents[i] & low_field) == 0      ? gpu_disc
                                     : size_of(i) > 1 || length > 16384 ? gpu_bar
                                                                        : gpu_line;
                return four_words(kind == gpu_bar ? std::max(size_of(i), 1U) : 0, std::uint32_t{kind} << 16U);
            },
            tail_of);
        break;
    case MarkKind::quads: {
        const auto shape_of = [=](std::size_t i) {
            return four_words(extents[i], (details[i] & low_field) | kind_and_flag(gpu_quad, details[i]));
        };
        const auto words_for = [](const Region& part) {
            const auto word = [](int number) { return static_cast<std::uint16_t>(number); };
            return Words{word(part.x), word(part.y), word(part.width), word(part.height)};
        };
        if (batch.frame.empty()) {
            write(shape_of, [only = words_for(batch.sprite ? batch.sprite->frames[0] : Region{0, 0, 1, 1})](
                                std::size_t /*i*/) { return only; });
        } else {
            write(shape_of, [=, regions = batch.sprite->frames.data(), frames = batch.frame.data()](std::size_t i) {
                return words_for(regions[frames[i]]);
            });
        }
        break;
    }
    case MarkKind::ribbons: {
        RungPlaces places(batch, {});
        const auto fixed = [](float share) {
            return static_cast<std::uint32_t>(static_cast<std::int32_t>(share * (2 * low_field) + 1) / 2);
        };
        write(
            [&](std::size_t i) {
                const auto [u, top, bottom] = places.of(i);
                return four_words(fixed(u) | fixed(top) << 16U, fixed(bottom) | kind_and_flag(gpu_rung, details[i]));
            },
            tail_of);
        break;
    }
    }
}

} // namespace
} // namespace detail

void write_gpu_marks(const DrawList& list, const DrawCall& call, GpuMark* to) {
    for (const Batch& batch : call.batches) {
        const Color kept = {255, 255, 255,
                            static_cast<std::uint8_t>(detail::is_uncovered(batch, call.blend) ? 0 : 255)};
        detail::for_each_part_on_its_grid(batch, list.origin(), list.zoom(), [&](const Batch& part, Vec2, float) {
            detail::write_batch(part, detail::bit_copy<std::uint32_t>(kept), std::exchange(to, to + part.size()));
        });
    }
}

GpuMarks::GpuMarks() : state_(std::make_unique<detail::GpuMarksState>()) {}
GpuMarks::GpuMarks(GpuMarks&&) noexcept = default;
GpuMarks& GpuMarks::operator=(GpuMarks&&) noexcept = default;
GpuMarks::~GpuMarks() = default;

bool GpuMarks::build(const DrawList& list, const DrawCall& call) {
    auto& [marks, values] = *state_;
    std::size_t count = 1;
    for (const Batch& batch : call.batches) {
        count += batch.size();
    }
    if (!marks.resize(count) || !values.resize(call.material.empty() ? 0 : count)) {
        marks.clear();
        values.clear();
        return false;
    }
    marks[0] = {};
    std::fill_n(values.begin(), values.empty() ? 0 : 1, std::array<float, 4>());
    for (std::size_t next = 1; const Batch& batch : values.empty() ? std::span<const Batch>() : call.batches) {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            values[next++] = {batch.values[0][i], batch.values[1][i], batch.values[2][i], batch.values[3][i]};
        }
    }
    write_gpu_marks(list, call, marks.data() + 1);
    return true;
}

std::span<const GpuMark> GpuMarks::marks() const {
    return {state_->marks.data(), state_->marks.size()};
}

std::span<const std::array<float, 4>> GpuMarks::values() const {
    return {state_->values.data(), state_->values.size()};
}

} // namespace motes
