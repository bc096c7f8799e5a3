#include "base/limits.hpp"
#include "raster/bands.hpp"
#include "raster/blur_state.hpp"

#include <cstring>

namespace motes {
namespace detail {

struct CanvasState {
    Surface surface;
    PaletteMatcher palette;
    ParallelFor parallel_for;
    Array<std::uint8_t> own_pixels = Array<std::uint8_t>();
    Array<MixedPixel> mixed = Array<MixedPixel>();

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

void lay_blur(Surface& surface, const BlurState& blur, Filter filter) {
    const Cells area = blur.shown.within(surface.clip);
    Ink ink(surface, blur.def.blend, filter, blur.palette);
    surface.pattern_shift = blur.shift;
    ColorRow colors = {};
    ColorRow entries = {};
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
        for_each_stroke(area.left, area.right, y, [&](const Stroke& stroke) {
            const auto first = static_cast<std::size_t>(y * blur.picture.width + stroke.x);
            const auto count = static_cast<std::size_t>(stroke.count);
            std::memcpy(colors.data(), &blur.picture.pixels[first], count * sizeof(Color));
            for (std::size_t i = 0; i < count && ink.wants_entries(); ++i) {
                entries[i] = blur.ramp[blur.heat[first + i]].entry;
            }
            ink.lay({&stroke, 1}, colors, entries);
        });
    }
}

} // namespace

std::array<std::int64_t, 2> world_shift(const DrawList& list, Vec2 camera) {
    const auto along = [&](double center, float origin) {
        return static_cast<std::int64_t>(std::floor(center * list.zoom() - origin + 0.5));
    };
    return {along(camera.x + list.shifted()[0], list.origin().x), along(camera.y + list.shifted()[1], list.origin().y)};
}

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
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{def.width} * (is_indexed ? 1 : 4);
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
    if (def.pixels == nullptr) {
        if (!state->own_pixels.resize(static_cast<std::size_t>(row_bytes * def.height))) {
            return Diagnostic{Problem::out_of_memory, "out of memory for the canvas"};
        }
        std::fill(state->own_pixels.begin(), state->own_pixels.end(), 0);
        state->surface.pixels = state->own_pixels.data();
    }
    return Canvas(std::move(state));
}

Canvas::Canvas(std::unique_ptr<detail::CanvasState> state) : state_(std::move(state)) {}
Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

void Canvas::set_clip(int x, int y, int width, int height) {
    const detail::Cells wanted = {x, y, std::int64_t{x} + width, std::int64_t{y} + height};
    state_->surface.clip = wanted.within({0, 0, state_->surface.width, state_->surface.height});
}

void Canvas::clear(Color color) {
    const detail::Cells& clip = state_->surface.clip;
    const Color premultiplied = premultiply(color);
    for (std::int64_t y = clip.top; y < clip.bottom && !clip.empty(); ++y) {
        std::uint8_t* const row = state_->surface.row(y);
        if (state_->surface.format == PixelFormat::indexed8) {
            std::fill(row + clip.left, row + clip.right, state_->palette.nearest(color));
            continue;
        }
        for (std::int64_t x = clip.left, end = clip.right; x < end; ++x) {
            std::memcpy(row + 4 * x, &premultiplied, sizeof premultiplied);
        }
    }
}

void Canvas::draw(const DrawList& list) {
    draw(list, list.batches());
}

void Canvas::draw(const DrawList& list, std::span<const Batch> batches) {
    const auto mixes = [](const Batch& batch) { return detail::is_mixed(batch.blend, batch.filter); };
    if (std::any_of(batches.begin(), batches.end(), mixes)) {
        state_->prepare_to_mix();
    }
    state_->surface.target = detail::target_named(list.simd());
    const detail::Labour labour = detail::labour_of(batches, list.zoom());
    for_each_band(state_->surface, state_->parallel_for, labour, [&](detail::Surface& band) {
        for (const Batch& batch : batches) {
            band.pattern_shift = detail::world_shift(list, batch.camera);
            draw_batch(band, batch, list.origin(), list.zoom());
        }
    });
}

void Canvas::draw(const Blur& blur) {
    const detail::BlurState& source = *blur.state_;
    const Filter filter = source.def.colors && source.def.colors->stepped ? Filter::nearest : Filter::linear;
    if (detail::is_mixed(source.def.blend, filter)) {
        state_->prepare_to_mix();
    }
    state_->surface.target = source.particles.target;
    for_each_band(state_->surface, state_->parallel_for, detail::labour_of(source.shown),
                  [&](detail::Surface& band) { detail::lay_blur(band, source, filter); });
}

void Canvas::draw(const DrawList& list, const Blur& blur) {
    const std::span<const Batch> all = list.batches();
    const std::span<const Batch> blurred = list.batches(blur.def().min_layer, blur.def().max_layer);
    const auto behind = static_cast<std::size_t>(blurred.data() - all.data());
    draw(list, all.first(behind));
    draw(blur);
    draw(list, all.subspan(behind + blurred.size()));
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
    for (int y = 0; y < height(); ++y) {
        const std::uint8_t* pixel = row(y);
        for (int x = 0; x < width(); ++x) {
            if (state_->surface.format == PixelFormat::indexed8) {
                image.pixels.push_back(*pixel < palette.size() ? palette[*pixel] : Color{0, 0, 0, 0});
                pixel += 1;
            } else {
                image.pixels.push_back(unpremultiply({pixel[0], pixel[1], pixel[2], pixel[3]}));
                pixel += 4;
            }
        }
    }
    return image;
}

} // namespace motes
