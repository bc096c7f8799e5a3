// Draws on a BITMAP of Allegro 4.4. Link the target motes::allegro4.
//
// It is a Canvas on the bitmap's own pixels, so canvas.hpp says how each depth looks. The bitmap's clipping rectangle
// applies; Allegro's drawing mode and blenders do not. A memory bitmap of 8, 16 or 32 bits, or a sub-bitmap of one, is
// drawn on in place. Any other, such as `screen` or one of 15 or 24 bits, is copied there and back, which is slow.
//
// What it cannot do:
// - Draw a sprite that has only a texture. Give the effect an image instead: see allegro4_image.
// - Use a shader for a material of the game's own. It is drawn plain.
// - Treat the mask colour as clear. To that colour, and to index 0, it does what it does to any other.
// - Leave the spare byte of a 32-bit pixel at 0: it holds alpha. Allegro ignores that unless it is asked to blend by
//   alpha, but `getpixel` then differs from `makecol`.
#pragma once

#include "motes/blur.hpp"
#include "motes/draw_list.hpp"
#include "motes/result.hpp"

#include <functional>
#include <memory>

struct BITMAP;

namespace motes {

/// A copy of one of the game's bitmaps, for Resources::images or World::shatter. The mask colour becomes clear. With
/// `has_alpha`, a 32-bit one keeps its alpha. An 8-bit one takes the current palette. Null gives an empty image.
Image allegro4_image(BITMAP* bitmap, bool has_alpha = false);

struct Allegro4Def {
    /// For 8-bit bitmaps. If empty, it is Allegro's current palette at each draw. A game that fades or cycles its
    /// palette should give the plain one here. So should one whose effects name entries that have equal colours.
    std::vector<Color> palette = {};
    bool dither = true; ///< This and the next are as in CanvasDef.
    ParallelFor parallel_for = {};
};

/// Holds nothing of Allegro's between draws, so it may outlive any bitmap, and Allegro.
class Allegro4Renderer {
public:
    explicit Allegro4Renderer(Allegro4Def def = {});
    Allegro4Renderer(Allegro4Renderer&&) noexcept;
    Allegro4Renderer& operator=(Allegro4Renderer&&) noexcept;
    ~Allegro4Renderer();

    /// Returns an error if it left anything out.
    Diagnostics draw(BITMAP* target, const DrawList& list);
    /// Only a part of the list, as for the game to draw a sprite of its own after.
    Diagnostics draw_slice(BITMAP* target, const DrawList& list, const Slice& slice);
    /// With the picture of a Blur of the game's own in place of its layers. Update the blur with the list first.
    Diagnostics draw(BITMAP* target, const DrawList& list, const Blur& blur);
    /// The log hears of each such error once, however many frames repeat it. At first it is print_diagnostic. Empty it
    /// for silence.
    void set_log(std::function<void(const Diagnostic&)> log);

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace motes
