// How an effect is shown: its view, background, palette and blur.
#pragma once

#include "flags.hpp"

#include <motes/canvas.hpp>
#include <motes/compositor.hpp>

namespace motes::cli {

/// The effect's preview, or plain defaults if there is a `--size`, overridden by the flags.
struct Staging {
    Staging(const Effect& effect, const SceneFlags& flags);

    PreviewDef preview;
    Color background;
    std::vector<Color> palette;
    bool dither;
    ParallelFor threads;
    bool blurs;
    double lead_in; ///< Of its blurs, in seconds.
    Compositor compositor;

    /// Makes a Canvas for a view of that size.
    Canvas make_canvas(int width, int height) const;
    /// Clears it to the background, and draws the list, which shows the moment `time`.
    Image paint(Canvas& canvas, const DrawList& list, double time);
    /// Gives fresh blurs each of their steps before `time` that still matters. `draw_at(moment)` is asked for those
    /// moments in order.
    void lead_up_to(double time, const std::function<const DrawList&(double)>& draw_at);
};

} // namespace motes::cli
