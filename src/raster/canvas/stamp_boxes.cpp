// The marks' boxes are found first, a vector at a time.
#include "raster/canvas/painter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/canvas/stamp_boxes.cpp"
#include <hwy/foreach_target.h>

#include "raster/canvas/stamp_boxes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// The rows of one mark that are in view.
struct Box {
    std::uint8_t* pixels;
    const std::uint8_t* next; // Those of a mark that comes soon.
    std::ptrdiff_t pitch;
    int width;
    int first_row;
    int end_row;

    // Calls `draw(pixels, number)` for each. Meanwhile that mark's are brought into cache: one row for each, since
    // all at once would fill the queue and stall.
    template <class Draw>
    HWY_INLINE void for_each_row(int pixel_bytes, const Draw& draw) const {
        std::ptrdiff_t down = 0;
        for (int row = first_row; row < end_row; ++row, down += pitch) {
            prefetch(next, down);
            prefetch(next, down + std::ptrdiff_t{width} * pixel_bytes - 1);
            draw(pixels + down, row);
        }
    }
};

class Boxes {
public:
    Boxes(const Window& window, const Batch& batch, Painter& painter)
        : window_(window), batch_(batch), painter_(painter) {}

    // Calls `stamp(mark, box)`, which returns false if it must leave the mark to the Painter.
    template <class Stamp>
    HWY_NOINLINE void draw(Stamp stamp) {
        for (std::size_t next = 0; next < batch_.size();) {
            const std::size_t count = find_visible_marks(batch_, next, painter_.visible(), marks_);
            measure(count);
            for (std::size_t n = 0; n < count; ++n) {
                const auto i = static_cast<std::size_t>(marks_[n]);
                const Box box = {window_.pixels + offsets_[n],
                                 window_.pixels + offsets_[std::min(n + 3, count - 1)],
                                 window_.pitch,
                                 widths_[n],
                                 first_rows_[n],
                                 end_rows_[n]};
                if (box.width == 0 || !stamp(i, box)) {
                    painter_.draw_mark(i);
                }
            }
        }
    }

private:
    // A width of 0 stands for a mark that cannot be stamped.
    HWY_NOINLINE void measure(std::size_t count) {
        const bool is_round = batch_.kind == MarkKind::circles;
        store_pixels(&marks_[count], word(0));
        for (std::size_t n = 0; n < count; n += lane_count) {
            const auto read = [index = hn::BitCast(words, hn::LoadU(integers, &marks_[n]))](auto column) {
                return bits_of(gather_lanes(column.data(), index));
            };
            const U extent = read(batch_.extent);
            const Pair exact =
                Pair{convert(extent & word(low_field)), convert(hn::ShiftRight<16>(extent))} * splat(extent_unit);
            const V width = floor(exact.x + splat(0.5F));
            const V height = is_round ? width : floor(exact.y);
            const auto start = [&](U middle, V side) {
                return from_bits(middle) - (is_round ? floor(side * splat(0.5F)) : side * splat(0.5F));
            };
            const V left = start(read(batch_.x), width) - splat(window_.corner.x);
            const V top = start(read(batch_.y), height) - splat(window_.corner.y);

            const V reach = hn::Ceil(width * splat(1.0F / lane_count)) * splat(lane_count);
            Mask fits = hn::And(left >= splat(0), left + reach <= splat(window_.size.x));
            if (is_round) {
                fits = hn::And(fits, width <= splat(largest_small_disc));
            } else {
                const U turn_or_fraction =
                    (read(batch_.detail) & word(mirror_bit | low_field)) | (extent & word(extent_fractions));
                fits = hn::And(hn::And(fits, hn::RebindMask(floats, turn_or_fraction == word(0))),
                               hn::And(floor(left) == left, floor(top) == top));
            }
            const auto whole = [](V value) { return round_to_low_bits(clamp(value, 0, 65535)) & word(0xFFFF); };
            const Pair first = {clamp(left, 0, window_.size.x - 1), clamp(top, 0, window_.size.y - 1)};
            store_pixels(&offsets_[n], window_.offset_of(first));
            store_pixels(&widths_[n], whole(hn::IfThenElseZero(fits, width)));
            store_pixels(&first_rows_[n], whole(splat(0) - top));
            store_pixels(&end_rows_[n], whole(min(height, splat(window_.size.y) - top)));
        }
    }

    Window window_;
    const Batch& batch_;
    Painter& painter_;
    Found marks_, offsets_, widths_, first_rows_, end_rows_;
};

// `inset_of(row)` pixels are left out at each end.
template <Blend blend, class InsetOf>
HWY_INLINE void fill_box(Box box, const ColorPen<blend>& pen, const InsetOf& inset_of) {
    const auto number = [](int value) { return hn::BitCast(integers, word(static_cast<std::uint32_t>(value))); };
    const U color = word(pen.color);
    for (int x = 0; x < box.width; x += static_cast<int>(lane_count), box.pixels += 4 * lane_count) {
        const auto column = hn::Iota(integers, 0) + number(x);
        const auto from_edge = hn::Min(column, number(box.width - 1) - column);
        const auto is_outside = [&](int row) { return hn::RebindMask(words, from_edge < number(inset_of(row))); };
        if (pen.is_solid()) {
            box.for_each_row(4, [&](std::uint8_t* pixels, int row) MOTES_INLINE_LAMBDA {
                store_pixels(pixels, hn::IfThenElse(is_outside(row), load_pixels(pixels), color));
            });
        } else {
            box.for_each_row(4, [&](std::uint8_t* pixels, int row) MOTES_INLINE_LAMBDA {
                blend_onto<blend>(pixels, Channels::of(hn::IfThenZeroElse(is_outside(row), color)));
            });
        }
    }
}

template <class InsetOf>
HWY_INLINE void fill_box(const Box& box, const IndexPen& pen, const InsetOf& inset_of) {
    box.for_each_row(1, [&](std::uint8_t* pixels, int row) MOTES_INLINE_LAMBDA {
        std::fill(pixels + inset_of(row), pixels + box.width - inset_of(row), pen.index);
    });
}

// A sprite's image, from which a whole vector can be read even at its end.
class PaddedImage {
public:
    explicit PaddedImage(const std::vector<Color>& texels)
        : last_(texels.data() + texels.size() - std::min(texels.size(), lane_count)) {
        std::copy(last_, texels.data() + texels.size(), padded_.begin());
    }

    HWY_INLINE U load(const Color* from) const {
        return load_pixels(from < last_ ? from : &padded_[static_cast<std::size_t>(from - last_)]);
    }

private:
    const Color* last_;
    std::array<Color, 2 * lane_count> padded_ = {};
};

// One texel to a pixel.
template <Blend blend>
HWY_INLINE void copy_texels(const Box& box, const Texels& texels, const Channels& tint, const PaddedImage& image,
                            bool is_blue_first) {
    constexpr int lanes = lane_count;
    const auto row_of = [&](int number) { return texels.first + std::ptrdiff_t{number} * texels.stride; };
    const auto put = [&](std::uint8_t* row, std::ptrdiff_t x, U colors) MOTES_INLINE_LAMBDA {
        blend_onto<blend>(row + 4 * x, (Channels::of(colors) * tint).swap_red_and_blue_if(is_blue_first));
    };
    if (box.width % (2 * lanes) == 0) {
        box.for_each_row(4, [&](std::uint8_t* row, int number) MOTES_INLINE_LAMBDA {
            sweep(static_cast<std::size_t>(box.width), [&](std::size_t x) MOTES_INLINE_LAMBDA {
                put(row, static_cast<std::ptrdiff_t>(x), load_pixels(row_of(number) + x));
            });
        });
        return;
    }
    const int last = (box.width - 1) / lanes * lanes;
    const U rest = first_lanes(box.width - last);
    box.for_each_row(4, [&](std::uint8_t* row, int number) MOTES_INLINE_LAMBDA {
        for (int x = 0; x < last; x += lanes) {
            put(row, x, load_pixels(row_of(number) + x));
        }
        put(row, last, image.load(row_of(number) + last) & rest);
    });
}

template <Blend blend>
void stamp_sprites(Boxes& boxes, const Batch& batch, bool is_blue_first) {
    const PaddedImage image(batch.sprite->image.pixels);
    boxes.draw([&, first = Texels::of(*batch.sprite, 0)](std::size_t i, const Box& box) MOTES_INLINE_LAMBDA {
        const Texels texels = batch.frame.empty() ? first : Texels::of(*batch.sprite, batch.frame[i]);
        const bool is_life_size =
            box.width == texels.width && static_cast<int>(batch.extent[i] >> 20U) == texels.height;
        if (is_life_size) {
            copy_texels<blend>(box, texels, Channels::of(word(bit_copy<std::uint32_t>(batch.color[i]))), image,
                               is_blue_first);
        }
        return is_life_size;
    });
}

} // namespace

void stamp_boxes(const Window& window, const Batch& batch, Painter& painter) {
    Boxes boxes(window, batch, painter);
    if (batch.sprite) {
        with_blend(batch.blend, [&](auto mode) { stamp_sprites<mode()>(boxes, batch, window.is_blue_first); });
        return;
    }
    with_pen(window, batch, painter, [&, is_round = batch.kind == MarkKind::circles](auto dry) {
        boxes.draw([&batch, is_round, dry](std::size_t i, const Box& box) MOTES_INLINE_LAMBDA {
            auto pen = dry;
            if (!pen.dip(batch.color[i], batch.detail[i])) {
                return false;
            }
            if (is_round) {
                fill_box(box, pen, [insets = small_disc_insets[box.width].data()](int row) { return insets[row]; });
            } else {
                fill_box(box, pen, [](int) { return 0; });
            }
            return true;
        });
    });
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
