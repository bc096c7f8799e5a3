// How an effect is shown: its view, background, palette and blur.
#pragma once

#include "flags.hpp"

#include <motes/canvas.hpp>

namespace motes::cli {

/// The effect's preview, or plain defaults if there is a `--size`, overridden by the flags.
struct Staging {
    Staging(const EffectDef& effect, const SceneFlags& flags);

    PreviewDef preview;
    Color background;
    std::vector<Color> palette;
    bool dither;
    ParallelFor threads;
    std::optional<Blur> blur;

    /// Makes a Canvas for a view of that size.
    Canvas make_canvas(int width, int height) const;
    /// Clears it to the background, and draws the list, which shows the moment `time`.
    Image paint(Canvas& canvas, const DrawList& list, double time);
    /// Gives a fresh blur each of its steps before `time` that still matters. `draw_at(moment)` is asked for those
    /// moments in order.
    void lead_up_to(double time, const std::function<const DrawList&(double)>& draw_at);

private:
    void feed_blur(const DrawList& list, double time);
};

} // namespace motes::cli
