#include "base/limits.hpp"
#include "motes/compositor.hpp"
#include "raster/canvas/bands.hpp"
#include "raster/canvas/distort.hpp"
#include "raster/canvas/draw_batch.hpp"
#include "raster/canvas/high_color.hpp"
#include "raster/canvas/unreadable.hpp"
#include "raster/post/blur_state.hpp"

#include <cstring>

namespace motes {
namespace detail {

struct CanvasState {
    Surface surface;
    PaletteMatcher palette;
    ParallelFor parallel_for;
    Array<std::uint8_t> own_pixels = Array<std::uint8_t>();
    Array<MixedPixel> mixed = Array<MixedPixel>();
    Array<std::uint8_t> widened = Array<std::uint8_t>();  ///< For 16-bit pixels.
    Array<std::uint8_t> backdrop = Array<std::uint8_t>(); ///< What is being distorted.
    OnceLog once = {};
    Compositor compositor = Compositor();

    /// Calls `draw(band)` for each band of `area`. None is 16-bit.
    template <class Draw>
    void draw_in(const Cells& area, const DrawCost& cost, bool is_smooth, const Draw& draw) {
        if (is_smooth) {
            prepare_to_mix();
        }
        Surface part = surface;
        part.clip = area;
        for_each_band(part, parallel_for, cost, [&](Surface& band) {
            if (!band.is_16_bit()) {
                draw(band);
                return;
            }
            Surface wide = widen(band, widened.data());
            draw(wide);
            narrow(wide, band, is_smooth && band.dither);
        });
    }

    // Without the memory for it, pixels are picked instead.
    void prepare_to_mix() {
        const auto pixels = static_cast<std::size_t>(surface.width) * static_cast<std::size_t>(surface.height);
        if (surface.is_indexed() && mixed.empty() && mixed.resize(pixels)) {
            std::fill(mixed.begin(), mixed.end(), MixedPixel{{}, false, 0});
            surface.mixed = mixed.data();
        }
    }
};

namespace {

// `look` has no marks.
void lay_blur(Surface& surface, const BlurState& blur, const Batch& look) {
    const Cells& area = surface.clip;
    Blender blender(surface, look);
    surface.pattern_shift = blur.shift;
    ColorRow colors = {};
    ColorRow entries = {};
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
        for_each_stroke(area.left, area.right, y, [&](const Stroke& stroke) {
            const auto first = static_cast<std::size_t>(y * blur.picture.width + stroke.x);
            const auto count = static_cast<std::size_t>(stroke.count);
            std::memcpy(colors.data(), &blur.picture.pixels[first], count * sizeof(Color));
            if (blender.wants_entries()) {
                std::copy_n(&blur.entries[first], count, entries.begin());
            }
            blender.lay({&stroke, 1}, colors, entries);
        });
    }
}

void draw_marks(CanvasState& canvas, const DrawList& list, std::span<const Batch> batches) {
    for (const Batch& batch : batches) {
        if (const Texture* const texture = only_texture_of(batch)) {
            warn_of_unreadable(canvas.once, "a Canvas", *texture);
        }
    }
    const auto draw_some = [&](std::span<const Batch> some, const Cells& area) {
        const auto draw_band = [&](Surface& band) {
            for (const Batch& batch : some) {
                band.pattern_shift = world_shift(list, batch.camera);
                draw_batch(band, batch, list.origin(), list.zoom());
            }
        };
        canvas.draw_in(area, cost_of(some, list.zoom()), std::any_of(some.begin(), some.end(), is_mixed), draw_band);
    };
    Surface& surface = canvas.surface;
    surface.target = target_named(DrawListAccess::simd(list));
    if (!surface.is_16_bit()) {
        draw_some(batches, surface.clip);
        return;
    }
    // Smooth batches are narrowed apart from the others, since only they are dithered.
    while (!batches.empty()) {
        const auto differs = [&](const Batch& batch) { return is_mixed(batch) != is_mixed(batches[0]); };
        const auto end = std::find_if(batches.begin(), batches.end(), differs);
        const std::span<const Batch> alike = batches.first(static_cast<std::size_t>(end - batches.begin()));
        draw_some(alike, pixels_touched(list, alike, surface.clip));
        batches = batches.subspan(alike.size());
    }
}

} // namespace

} // namespace detail

Result<Canvas> Canvas::create(const CanvasDef& def) {
    if (std::min(def.width, def.height) < 1 || std::max(def.width, def.height) > detail::limits::canvas_side) {
        return Diagnostic{Problem::out_of_range,
                          "a canvas must be from 1 to " + std::to_string(detail::limits::canvas_side) +
                              " pixels a side, not " + std::to_string(def.width) + "x" + std::to_string(def.height)};
    }
    const bool is_indexed = def.format == PixelFormat::indexed8;
    if (is_indexed && (def.palette.empty() || def.palette.size() > 256)) {
        return Diagnostic{Problem::out_of_range, "an indexed canvas needs a palette of 1 to 256 colours"};
    }
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{def.width} * detail::Surface{.format = def.format}.pixel_bytes();
    const std::ptrdiff_t pitch = def.pixels == nullptr || def.pitch == 0 ? row_bytes : def.pitch;
    if (pitch > -row_bytes && pitch < row_bytes) {
        return Diagnostic{Problem::out_of_range, "a pitch of " + std::to_string(pitch) +
                                                     " bytes is less than a row's " + std::to_string(row_bytes)};
    }
    auto state = std::make_unique<detail::CanvasState>(
        detail::CanvasState{.surface = {.width = def.width,
                                        .height = def.height,
                                        .format = def.format,
                                        .dither = def.dither,
                                        .pixels = static_cast<std::uint8_t*>(def.pixels),
                                        .pitch = pitch,
                                        .clip = {0, 0, def.width, def.height}},
                            .palette = detail::PaletteMatcher(is_indexed ? def.palette : std::vector<Color>()),
                            .parallel_for = def.parallel_for});
    state->surface.palette = &state->palette;
    state->once.log = def.log;
    state->compositor = Compositor({.log = def.log});
    const auto size = static_cast<std::size_t>(row_bytes * def.height);
    if (!state->own_pixels.resize(def.pixels == nullptr ? size : 0) ||
        !state->widened.resize(state->surface.is_16_bit() ? 2 * size : 0)) {
        return Diagnostic{Problem::out_of_memory, "out of memory for the canvas"};
    }
    if (def.pixels == nullptr) {
        std::fill(state->own_pixels.begin(), state->own_pixels.end(), 0);
        state->surface.pixels = state->own_pixels.data();
    }
    return Canvas(std::move(state));
}

Canvas::Canvas(std::unique_ptr<detail::CanvasState> state) : state_(std::move(state)) {}
Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

void Canvas::set_clip(Region clip) {
    const detail::Cells wanted = {clip.x, clip.y, std::int64_t{clip.x} + clip.width,
                                  std::int64_t{clip.y} + clip.height};
    state_->surface.clip = wanted.within({0, 0, state_->surface.width, state_->surface.height});
}

void Canvas::clear(Color color) {
    const detail::Surface& surface = state_->surface;
    const auto fill = [&, clip = surface.clip](auto pixel) {
        for (std::int64_t y = clip.top; y < clip.bottom; ++y) {
            std::uint8_t* const row = surface.row(y);
            for (std::int64_t x = clip.left; x < clip.right; ++x) {
                std::memcpy(row + x * std::int64_t{sizeof pixel}, &pixel, sizeof pixel);
            }
        }
    };
    if (surface.is_indexed()) {
        fill(state_->palette.nearest(color));
    } else if (surface.is_16_bit()) {
        fill(detail::narrow(surface.reordered(color)));
    } else {
        fill(surface.reordered(premultiply(color)));
    }
}

void Canvas::draw(const DrawList& list) {
    draw_slice(list, {});
}

void Canvas::draw_slice(const DrawList& list, const Slice& slice) {
    draw_calls(list, state_->compositor.compose(list, {slice}));
    state_->compositor.release_calls();
}

void Canvas::draw(const DrawList& list, std::span<const Batch> batches) {
    const auto is_it = [&](std::span<const Batch> some) {
        return some.data() == batches.data() && some.size() == batches.size();
    };
    if (is_it(list.batches())) {
        draw(list);
    } else if (!batches.empty() && is_it(list.batches(batches.front().layer, batches.back().layer))) {
        draw_slice(list, {.min_layer = batches.front().layer, .max_layer = batches.back().layer});
    } else {
        detail::draw_marks(*state_, list, batches);
    }
}

// Batches that lie side by side are drawn together, so that each band is visited once.
void Canvas::draw_calls(const DrawList& list, std::span<const DrawCall> calls) {
    std::span<const Batch> waiting;
    for (const DrawCall& call : calls) {
        if (call.distortion.empty() && call.batches.data() == waiting.data() + waiting.size()) {
            waiting = {waiting.data(), waiting.size() + call.batches.size()};
            continue;
        }
        if (!waiting.empty()) {
            detail::draw_marks(*state_, list, waiting);
        }
        waiting = call.batches;
        detail::distort(state_->surface, call, {list.width(), list.height()}, state_->backdrop);
    }
    if (!waiting.empty()) {
        detail::draw_marks(*state_, list, waiting);
    }
}

void Canvas::draw(const Blur& blur) {
    const detail::BlurState& source = *blur.state_;
    source.sprites.warn_of_the_rest(blur.state_->once);
    Batch look;
    look.blend = source.pass->def.blend;
    look.filter = source.pass->filter();
    look.palette = source.pass->palette;
    state_->surface.target = source.target;
    for (const detail::Cells& part : source.shown) {
        state_->draw_in(part.within(state_->surface.clip), detail::cost_of(part), detail::is_mixed(look),
                        [&](detail::Surface& band) { detail::lay_blur(band, source, look); });
    }
}

void Canvas::draw(const DrawList& list, const Blur& blur) {
    if (blur.def().min_layer > INT_MIN) {
        draw_slice(list, {.max_layer = blur.def().min_layer - 1});
    }
    draw(blur);
    if (blur.def().max_layer < INT_MAX) {
        draw_slice(list, {.min_layer = blur.def().max_layer + 1});
    }
}

int Canvas::width() const {
    return state_->surface.width;
}

int Canvas::height() const {
    return state_->surface.height;
}

std::uint8_t* Canvas::row(int y) {
    return state_->surface.row(y);
}

const std::uint8_t* Canvas::row(int y) const {
    return state_->surface.row(y);
}

Image Canvas::to_image() const {
    Image image = {width(), height()};
    image.pixels.reserve(static_cast<std::size_t>(width()) * static_cast<std::size_t>(height()));
    const std::vector<Color>& palette = state_->palette.colors();
    const detail::Surface& surface = state_->surface;
    for (int y = 0; y < height(); ++y) {
        for (int x = 0; x < width(); ++x) {
            const std::uint8_t* const pixel = surface.pixel(x, y);
            if (surface.is_indexed()) {
                image.pixels.push_back(*pixel < palette.size() ? palette[*pixel] : Color{0, 0, 0, 0});
            } else if (surface.is_16_bit()) {
                std::uint16_t bits = 0;
                std::memcpy(&bits, pixel, sizeof bits);
                image.pixels.push_back(surface.reordered(detail::widen(bits)));
            } else {
                image.pixels.push_back(unpremultiply(surface.reordered({pixel[0], pixel[1], pixel[2], pixel[3]})));
            }
        }
    }
    return image;
}

} // namespace motes
