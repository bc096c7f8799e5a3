#include "draw/finish_quads.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/finish_quads.cpp"
#include <hwy/foreach_target.h>

#include "vm/looks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

constexpr float fewest_pixels = Levels::fewest_pixels;
constexpr float enlarged_from = 100;

// `pixels` is a quad's size on the target along one axis, and `side` that of its frame.
HWY_INLINE V level_for(V pixels, V side, int count) {
    const V texels = max(pixels, splat(fewest_pixels)) * splat(Levels::most_texels) - splat(Levels::spared_texels);
    const V halvings = splat(static_cast<float>(count + 128)) - convert(hn::ShiftRight<23>(bits_of(texels)));
    const Mask is_large = hn::And(texels >= side, pixels >= splat(fewest_pixels));
    return hn::IfThenZeroElse(is_large, clamp(halvings, 1, static_cast<float>(count)));
}

// A quad's extent must take in its level's margins: it grows by 2 texels in 2^(count + 1 - level).
HWY_INLINE U extent_at(V level, V pixels, V extent, int count, float zoom) {
    const V growth = from_bits(hn::ShiftLeft<23>(round_to_low_bits(level + splat(static_cast<float>(127 - count)))));
    const V widened = max(pixels, splat(fewest_pixels)) * splat(1 / (zoom * extent_unit)) * (splat(1) + growth);
    return round_to_low_bits(select(level == splat(0), extent, min(widened, splat(low_field)))) & word(low_field);
}

} // namespace

void levels_kernel(const Flipbook& book, const Levels& given, float zoom, ColumnStore& marks, std::size_t first,
                   std::size_t count) {
    const Levels levels = given; // A copy that no store can alias.
    const auto* const regions = reinterpret_cast<const std::int32_t*>(book.sprite->frames.data());
    float* const extents = column_of(marks, MarkColumn::extent) + first;
    float* const colors = column_of(marks, MarkColumn::color) + first;
    float* const frames = column_of(marks, MarkColumn::frame) + first;
    for (std::size_t i = 0; i < count; i += lane_count) {
        const U bits = bits_of(load(extents + i));
        const Pair extent = {convert(bits & word(low_field)), convert(hn::ShiftRight<16>(bits))};
        const Pair pixels = extent * splat(zoom * extent_unit);
        const U frame = hn::Min(bits_of(load(frames + i)), word(levels.stride_x - 1)); // Spare lanes hold anything.
        const auto side = [&](int greatest, const std::int32_t* each) MOTES_INLINE_LAMBDA {
            return levels.frames_differ ? convert(bits_of(gather_lanes(each, hn::ShiftLeft<2>(frame))))
                                        : splat(static_cast<float>(greatest));
        };
        Pair level = {level_for(pixels.x, side(levels.frame.width, regions + 2), levels.count_x),
                      level_for(pixels.y, side(levels.frame.height, regions + 3), levels.count_y)};
        if (levels.stride_y == 0) {
            level.x = level.y = min(level.x, level.y);
        }
        const V step =
            level.x * splat(static_cast<float>(levels.stride_x)) + level.y * splat(static_cast<float>(levels.stride_y));
        const Mask is_enlarged = hn::And(step == splat(0), max(pixels.x, pixels.y) > splat(enlarged_from));
        const V offset = select(is_enlarged, splat(static_cast<float>(levels.to_enlarged)), step);
        store(frames + i, from_bits(frame + hn::BitCast(words, hn::ConvertTo(integers, offset))));
        store(extents + i, from_bits(extent_at(level.x, pixels.x, extent.x, levels.count_x, zoom) |
                                     hn::ShiftLeft<16>(extent_at(level.y, pixels.y, extent.y, levels.count_y, zoom))));
        if (hn::AllTrue(floats, min(pixels.x, pixels.y) >= splat(fewest_pixels))) {
            continue;
        }
        const Pair share = {min(pixels.x * splat(1 / fewest_pixels), splat(1)),
                            min(pixels.y * splat(1 / fewest_pixels), splat(1))};
        const V left = select(step == splat(0), splat(1), share.x * share.y);
        const U color = bits_of(load(colors + i));
        const auto channel = [left](U byte) MOTES_INLINE_LAMBDA { return convert(byte & word(255)) * left; };
        store(colors + i, pack_bytes(channel(color), channel(hn::ShiftRight<8>(color)),
                                     channel(hn::ShiftRight<16>(color)), channel(hn::ShiftRight<24>(color))));
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void add_edges(const Emitter& emitter, ColumnStore& marks, std::size_t first, std::size_t count) {
    for (std::size_t c = 0; c < marks.count(); ++c) {
        std::uint32_t* const cells = words_of(marks, static_cast<MarkColumn>(c)) + first;
        for (std::size_t i = count; i-- > 0;) {
            cells[2 * i + 1] = cells[i];
            cells[2 * i] = cells[i];
        }
    }
    const std::optional<DissolveDef>& dissolve = emitter.def->dissolve;
    const auto entry = static_cast<std::uint32_t>(dissolve ? dissolve->edge_color.index.value_or(-1) + 1 : 0);
    std::uint32_t* const details = words_of(marks, MarkColumn::detail);
    for (std::size_t i = first + 1; i < first + 2 * count; i += 2) {
        words_of(marks, MarkColumn::color)[i] = words_of(marks, MarkColumn::edge_color)[i];
        words_of(marks, MarkColumn::frame)[i] += emitter.flipbook->stages.to_edge;
        details[i] = (details[i] & ~(entry_bits << 16U)) | entry << 16U;
    }
}

bool choose_levels(Target target, const Flipbook& book, const Levels& levels, float zoom, ColumnStore& marks,
                   std::size_t first, std::size_t count) {
    MOTES_FOR_TARGET(levels_kernel, target)(book, levels, zoom, marks, first, count);
    const std::span frames(words_of(marks, MarkColumn::frame) + first, count);
    return book.reduced &&
           std::any_of(frames.begin(), frames.end(), [&](std::uint32_t frame) { return frame >= levels.stride_x; });
}

void keep_visible(float zoom, ColumnStore& marks, std::size_t first, std::size_t count) {
    const auto least = static_cast<std::uint32_t>(std::ceil(1 / (zoom * extent_unit)));
    const auto widened = [&](std::uint32_t side) { return side == 0 ? 0 : std::max(side, least); };
    for (std::uint32_t& extent : std::span(words_of(marks, MarkColumn::extent) + first, count)) {
        extent = widened(extent & low_field) | widened(extent >> 16U) << 16U;
    }
}

} // namespace motes::detail
#endif
