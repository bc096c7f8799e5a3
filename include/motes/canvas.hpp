// The software renderer: draws a DrawList into pixels, with the same result on every machine.
#pragma once

#include "motes/blur.hpp"
#include "motes/draw_list.hpp"
#include "motes/result.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace motes {

namespace detail {
struct CanvasState;
}

/// How a Canvas stores each pixel.
enum class PixelFormat : std::uint8_t {
    rgba8, ///< Four bytes in that order, premultiplied.
    /// One byte, an index into the palette. An index written in an effect arrives unchanged if the Canvas's palette
    /// begins with the effect's; any other colour becomes the nearest entry. What is partly transparent covers that
    /// share of its pixels, in an ordered pattern that scrolls with it. Smooth things are instead mixed with
    /// what is behind them in true colour, and the result is dithered between two entries: those are sprites with the
    /// linear filter, a Blur whose colours are not `steps`, and anything whose blend mode is not `normal`.
    indexed8,
    bgra8, ///< As rgba8, in that order: 0xAARRGGBB on a little-endian machine. No colour depends on the alpha behind
           ///< it.
    /// A 16-bit number, with red in the top five bits. Drawing is done in true colour, and the result loses its low
    /// bits, as a colour does in Allegro or SDL. Smooth things, as above, are dithered instead.
    rgb565,
    bgr565, ///< The same, with blue in the top five bits.
};

/// What a Canvas is made with, and keeps.
struct CanvasDef {
    int width = 0; ///< From 1 to 16384, as is the height.
    int height = 0;
    PixelFormat format = PixelFormat::rgba8;
    std::vector<Color> palette = {}; ///< For indexed8: 1 to 256 colours.
    /// The top row of the caller's own memory, which must outlive the Canvas and needs no alignment. If null, the
    /// Canvas has its own, filled with zeros.
    void* pixels = nullptr;
    std::ptrdiff_t pitch = 0; ///< Bytes from one of the caller's rows to the next: 0 if packed, negative if bottom-up.
    /// Without it, on indexed8 what is at least half opaque covers all its pixels, and mixtures become the nearest
    /// entry. In 16 bits, smooth things lose their low bits like any other.
    bool dither = true;
    ParallelFor parallel_for = {}; ///< Draws bands of rows side by side. The pixels are the same without it.
    /// Hears once of each texture whose sprites are left out, on the thread that draws. Empty it for silence.
    std::function<void(const Diagnostic&)> log = print_diagnostic;
};

/// One thread may use it at a time.
class Canvas {
public:
    /// Fails if a setting is out of range, or memory runs out.
    static Result<Canvas> create(const CanvasDef& def);
    Canvas(Canvas&&) noexcept;
    Canvas& operator=(Canvas&&) noexcept;
    ~Canvas();

    /// Limits `clear` and `draw` to a rectangle. At first that is the whole Canvas.
    void set_clip(Region clip);
    /// Fills with a colour or, in indexed8, the nearest entry. In 16 bits, its alpha is ignored.
    void clear(Color color = {0, 0, 0, 0});
    /// Draws over what is there, with every blur and material but the game's own. It keeps the trails of blurs from
    /// frame to frame. A sprite that has only a texture, and no image, is left out, and `log` is told.
    void draw(const DrawList& list);
    /// Draws only a part of the list.
    void draw_slice(const DrawList& list, const Slice& slice);
    /// Draws only some of the list's batches. Unless they are whole layers, they are drawn as the plain marks they are.
    void draw(const DrawList& list, std::span<const Batch> batches);
    /// Draws what a Compositor of the caller's own has made of the list.
    void draw_calls(const DrawList& list, std::span<const DrawCall> calls);
    /// Lays the blur's latest picture over what is there.
    void draw(const Blur& blur);
    /// Draws the list with that picture in place of the blur's layers. Update the blur with the list first.
    void draw(const DrawList& list, const Blur& blur);

    int width() const;
    int height() const;
    /// The first byte of row `y`, which must be inside the Canvas.
    std::uint8_t* row(int y);
    const std::uint8_t* row(int y) const;
    /// A copy in straight alpha. An index past the end of the palette is transparent.
    Image to_image() const;

private:
    explicit Canvas(std::unique_ptr<detail::CanvasState> state);
    std::unique_ptr<detail::CanvasState> state_;
};

} // namespace motes
