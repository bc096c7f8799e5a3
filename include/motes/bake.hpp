// Effects as frames, and frames as files: GIF, APNG, PNG and sprite sheets. These need the target motes::bake. They
// need no display, and give the same bytes on every run.
#pragma once

#include "motes/world.hpp"

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

/// Takes the next bytes of a file. Returns false if they could not be written.
using ByteSink = std::function<bool(std::string_view bytes)>;
/// Takes the next frame. Returns false to stop.
using FrameSink = std::function<bool(const Image& frame)>;

/// Frames that are drawn when they are asked for, and are never all held. `bake` makes one, and so can a game.
struct Animation {
    std::string name = {}; ///< For a sheet's JSON.
    int width = 0;         ///< Of a frame, before it is enlarged.
    int height = 0;
    int scale = 1; ///< Files show each pixel as a square of so many a side.
    int frame_count = 0;
    double fps = 30;
    Vec2 anchor = {};                ///< Where the effect stands, in pixels from a frame's top left corner.
    bool loops = false;              ///< The effect is endless.
    Blend blend = Blend::normal;     ///< How it is best laid over a scene.
    Color background = {0, 0, 0, 0}; ///< A GIF keeps it exact, and it fills the rest of a grid's cell.
    /// If not empty, every pixel is one of these. An entry with no alpha stands for all that is transparent.
    std::vector<Color> palette = {};
    /// Hands over each frame in turn, not enlarged, and returns the errors. Every call must give the same frames.
    std::function<Diagnostics(const FrameSink&)> draw = {};
};

/// How an effect is played and seen while it is baked. docs/guides/baking.md explains the choices.
struct BakeDef {
    /// Its `axes` are ignored. Its `log` hears only of warnings that arise while frames are drawn.
    WorldDef world = {};
    PlayOptions play = {};
    Vec2 wind = {};   ///< As World::set_wind.
    Vec2 move = {};   ///< The effect's velocity.
    Vec2 camera = {}; ///< The view's centre, at time 0.
    Vec2 pan = {};    ///< The camera's velocity.

    /// If unset, the view is moved and sized to hold all that is drawn, the effect's position, and `least_size` about
    /// the camera. An effect with `wrap` or `parallax` has no edges, and gets the size in its `preview`.
    std::optional<Size> size = {};
    Size least_size = {};
    /// Without a `size`, the effect is scaled down until its view is no larger than this.
    std::optional<Size> max_size = {};
    int scale = 1; ///< As Animation::scale.

    /// The time of the first frame, to the nearest tick. If unset, a one-shot starts when it first shows something, and
    /// an endless effect once it is full, or from its start if it has matter or a flock. In a loop, it is counted from
    /// the loop's start.
    std::optional<double> time = {};
    bool seek = false; ///< Jumps to that time instead of running every tick.
    /// Any two of these three decide the other. By default there are 30 frames a second, up to the last that shows
    /// something of a one-shot, or for 3 seconds of an endless effect, or for a length that suits a loop.
    std::optional<double> seconds = {};
    std::optional<double> fps = {};
    std::optional<int> frame_count = {};
    /// Makes an endless effect repeat exactly, and weather tile. Each setting that this changes by over 5% is a
    /// warning. Matter and flocks never repeat, so it is an error for an effect that has them.
    bool loop = false;

    Color background = {0, 0, 0, 0};
    /// Up to 256 colours, of which the opaque ones are drawn with. Empty for true colour.
    std::vector<Color> palette = {};
    bool dither = true;                ///< As CanvasDef::dither.
    bool blur = true;                  ///< Use the effect's `blur`, if it has one.
    bool colliders = true;             ///< Use those of its `preview`. They are not drawn.
    std::optional<Color> outline = {}; ///< One pixel wide, around all that is at least half opaque.

    /// Is told how many frames of a pass are done, and is called often in between. There can be several passes, and one
    /// that only measures may give 0 for `count`. Return false to fail with Problem::cancelled.
    std::function<bool(int done, int count)> progress = {};

    /// A one-shot that is given no length is cut after so long. If unset, it is cut after 120 seconds, with a warning.
    std::optional<double> max_seconds = {};
    /// Turn this off for a GIF. Each pixel is then opaque or, if it was less than half so, transparent, and a one-shot
    /// is trimmed to what is left.
    bool partial_alpha = true;
};

/// In one Animation.
inline constexpr int max_baked_frames = 100000;

/// Works out the view and the length, which can mean playing the effect through. The Animation keeps all that it needs.
/// If every frame is blank, a warning gives the cause: in the result if measuring finds that out, or else in the
/// world's `log`, once the frames have been drawn.
Result<Animation> bake(const Effect& effect, const BakeDef& def = {});

/// The most frames a second that browsers play from a GIF.
inline constexpr double max_gif_fps = 50;

// The writers return the errors: none on success. Both kinds of animation play for ever.

/// All frames share 255 colours, which are exact if there are no more. A pixel less than half opaque is transparent. It
/// draws the frames twice. This one needs the target motes::gif, which links giflib.
[[nodiscard]] Diagnostics write_gif(const Animation& animation, const ByteSink& sink);
/// With full alpha, or indexed if the animation has a palette that fits.
[[nodiscard]] Diagnostics write_apng(const Animation& animation, const ByteSink& sink);
/// Indexed if there is a `palette` and it fits. It must then hold every pixel, as for an Animation.
[[nodiscard]] Diagnostics write_png(const Image& image, const ByteSink& sink, std::span<const Color> palette = {});

/// Each pixel becomes a square of `factor` pixels a side. `factor` must be at least 1.
Image enlarge(const Image& image, int factor);

/// Gives transparent pixels the colour of their neighbours, or linear filtering of straight alpha darkens the edges.
/// The image must hold width * height pixels.
void bleed_edges(Image& image);

enum class SheetLayout : std::uint8_t {
    grid,  ///< Equal cells in reading order, with every anchor at one place in its cell.
    atlas, ///< Frames are trimmed and packed, and those that are alike are stored once.
};

/// How frames are laid out in a sheet.
struct SheetDef {
    SheetLayout layout = SheetLayout::grid;
    /// Pixels between frames, and around an atlas. If unset, 0 for a grid and 2 for an atlas.
    std::optional<int> padding = {};
    int columns = 0; ///< Of a grid. With 0 it is about square or, with `exact_size`, full.
    /// Of a grid, after enlargement. If unset, just large enough. Anchors are lined up only if that leaves them room.
    std::optional<Size> cell = {};
    Size max_size = {8192, 8192}; ///< Of the whole sheet: at most 16384 a side.
    bool exact_size = false;      ///< The sheet is `max_size`, however little it holds.
    bool bleed = true;            ///< Uses `bleed_edges`, unless the sheet has a palette.
};

/// One frame of a SheetClip.
struct SheetFrame {
    Region region = {}; ///< In the sheet.
    int left = 0;       ///< Where that lies in the untrimmed frame.
    int top = 0;
};

/// One Animation in a sheet. Its lengths have been enlarged.
struct SheetClip {
    std::string name = {};
    int width = 0; ///< Untrimmed.
    int height = 0;
    Vec2 anchor = {};
    double fps = 30;
    bool loops = false;
    Blend blend = Blend::normal;
    std::vector<SheetFrame> frames = {};
};

/// A picture, and where each animation's frames are in it. Give it to `write_png` and `sheet_json`.
struct SpriteSheet {
    Image image = {};
    std::vector<Color> palette = {}; ///< For `write_png`. Empty unless all the animations have the same one.
    std::vector<SheetClip> clips = {};
};

/// A sheet that would be too large is refused as soon as that is known: for a grid, before anything is drawn.
Result<SpriteSheet> make_sheet(std::span<const Animation> animations, const SheetDef& def = {});

/// Describes a sheet as Aseprite and TexturePacker do. Frames are named `key_prefix` and a number from 0. Clips that
/// share a name are told apart by a number after it.
std::string sheet_json(const SpriteSheet& sheet, std::string_view image_file, std::string_view key_prefix = {});

} // namespace motes
