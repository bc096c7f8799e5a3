#include "base/pixel_shapes.hpp"

#include "base/exact.hpp"
#include "base/mark_bits.hpp"

namespace motes::detail {

Cells cells_in_view(const Cells& target, Vec2 origin, float zoom) {
    const auto cell = [&](std::int64_t edge, float start) {
        return (static_cast<double>(edge) - static_cast<double>(start)) / zoom;
    };
    const auto down = [](double value) { return static_cast<std::int64_t>(std::floor(value)); };
    const auto up = [](double value) { return static_cast<std::int64_t>(std::ceil(value)); };
    return {down(cell(target.left, origin.x)), down(cell(target.top, origin.y)), up(cell(target.right, origin.x)),
            up(cell(target.bottom, origin.y))};
}

Batch TargetGrid::of(const Batch& batch, std::size_t first, Vec2 origin, float zoom) {
    const std::size_t count = std::min(batch.size() - first, most_marks);
    const auto moved = [&](std::span<const float> column, float start, std::size_t which) {
        std::transform(column.begin(), column.end(), places_[which].begin(),
                       [&](float cell) { return std::floor(start + (cell + 0.5F) * zoom); });
        return std::span<const float>(places_[which].data(), column.size());
    };
    // What was too small to be seen stays so.
    const std::uint32_t least_seen = batch.kind == MarkKind::circles ? 8 : 1;
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t width = batch.extent[first + i] & low_field;
        const std::uint32_t shrunk = std::max(static_cast<std::uint32_t>(static_cast<float>(width) * zoom), 16U);
        extents_[i] = width < least_seen ? 0 : shrunk * 0x10001;
    }
    Batch marks = batch;
    narrow_to(marks, batch, first, count);
    marks.x = moved(marks.x, origin.x, 0);
    marks.y = moved(marks.y, origin.y, 1);
    marks.tail_x = moved(marks.tail_x, origin.x, 2);
    marks.tail_y = moved(marks.tail_y, origin.y, 3);
    marks.extent = {extents_.data(), count};
    return marks;
}

Quad quad_of(const Mark& mark) {
    const SinCos turn = sin_cos(mark.rotation);
    return {mark.position.x, mark.position.y, mark.width, mark.height, turn.cos, turn.sin};
}

} // namespace motes::detail
