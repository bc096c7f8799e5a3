// A blur that mixes particles together, and can feed on its own past: the classic look of fire and explosions.
#pragma once

#include "motes/draw_list.hpp"
#include "motes/result.hpp"
#include "motes/value.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace motes {

class Effect;

namespace detail {
struct BlurState;
struct BlurAccess;
} // namespace detail

/// The [blur] table of an effect file. Lengths are in world pixels, and grow with the view's zoom.
struct BlurDef {
    int radius = 1; ///< How far one step spreads a pixel: from 0 to 32.
    /// Up to 10 seconds. What has been drawn stays and fades, and after this long nothing is left.
    float fade_time = 0;
    Vec2 drift = {}; ///< Pixels a second at which it moves as it fades, with y down.
    /// Makes opacity stand for heat, which runs through this ramp from 0 to 1. Where there is none, nothing shows.
    std::optional<Ramp> colors = {};
    Blend blend = Blend::normal; ///< How the result is laid over what is behind it.
    int min_layer = -2000000;    ///< The layers that are blurred, as in a Selection.
    int max_layer = 2000000;

    bool operator==(const BlurDef&) const = default;
};

/// A blur of the game's own, for all that is on some layers. An effect's [blur] needs none: every renderer shows that.
///
/// Works in steps, 60 to a second of the world's time, whatever the frame rate. A step fades and moves the picture,
/// lays the particles over it and blurs it. The picture stays in its place in the world as the camera moves or zooms,
/// but what leaves the view is lost, so keep one Blur for each view. The result is the same on every machine.
///
/// It needs the pixels of its sprites. If one has only a texture, the adapter that draws the blur reads that back, once
/// for each sprite, and mends the picture. Where nothing does so, the sprite is left out and the log is told.
class Blur {
public:
    static constexpr int steps_per_second = 60;

    /// `palette` is what the indices in `def.colors` stand for: usually the effect's.
    static Result<Blur> create(const BlurDef& def, std::span<const Color> palette = {});
    /// The one that an effect's [blur] describes, for instances that are played on `layer`; or nothing if it has none.
    static std::optional<Blur> for_effect(const Effect& effect, int layer = 0);
    Blur(Blur&&) noexcept;
    Blur& operator=(Blur&&) noexcept;
    ~Blur();

    /// Runs the steps that have fallen due by the list's time, with its particles. If none has, it runs the latest one
    /// afresh. It starts anew if time has jumped, either way, by more than `fade_time`. Returns false, and is left
    /// empty, if memory runs out, the view is rotated or more than 16384 pixels a side, or the time is not within 1e9
    /// of 0.
    bool update(const DrawList& list);
    /// The same by a clock of the game's own, in seconds: for particles that are paused or slowed apart from their
    /// world.
    bool update(const DrawList& list, double time);
    /// Forgets the past.
    void clear();
    /// The log hears once of each reason why an update failed, and of each texture whose sprites are left out. At first
    /// it is print_diagnostic. Empty it for silence.
    void set_log(std::function<void(const Diagnostic&)> log);

    /// Nothing from further back than so many seconds has any bearing on the picture. After a jump in time, clear it
    /// and update it through that much first, and it is exactly what it would have been without the jump.
    double lead_in() const;

    /// The latest result: premultiplied, and the size of the view. To show it, use Canvas::draw, or upload it and draw
    /// it with `def().blend`.
    const Image& picture() const;
    /// The picture is transparent outside this, which may be empty.
    Region region() const;
    /// What it was made with.
    const BlurDef& def() const;

private:
    friend class Canvas;
    friend detail::BlurAccess;
    explicit Blur(std::unique_ptr<detail::BlurState> state);
    std::unique_ptr<detail::BlurState> state_;
};

/// How an adapter gives a Blur the pixels that it lacks.
struct detail::BlurAccess {
    /// Gives a sprite with the same frames in an image, or null.
    using StandInFor = std::function<std::shared_ptr<const Sprite>(const std::shared_ptr<const Sprite>&)>;

    /// Asks for a stand-in for each of the list's sprites that the latest update left out. If it gets any, it runs that
    /// update again. The blur goes on using a stand-in for as long as the caller keeps it.
    static void mend(const Blur& blur, const DrawList& list, const StandInFor& stand_in_for);
};

} // namespace motes
