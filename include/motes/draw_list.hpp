// What World::draw hands to a renderer: batches of marks, and a way to turn them into triangles.
#pragma once

#include "motes/host.hpp"
#include "motes/sprite.hpp"

#include <array>
#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace motes {

namespace detail {
struct DrawState;
struct MeshState;
struct DrawListAccess;
struct ListFacts;
struct Passes;
} // namespace detail

/// The part of the world to draw. By default, world x lands on pixel floor(x) - floor(center.x) + width / 2.
struct View {
    Vec2 center = {}; ///< In the world's Axes.
    int width = 0;    ///< Of the target, in its own pixels: from 1 to 100000, as is the height.
    int height = 0;
    /// Target pixels to one world pixel, from 1/1024 to 1024. Below 1, pixels, circles and streaks keep to the
    /// target's grid instead of the world's, and they and hard-edged quads are never less than a target pixel across.
    float zoom = 1;
    /// Keeps the camera, squares and sprites on whole world pixels, in step with a tile map. Turn it off for smooth
    /// motion under zoom. Pixels, circles and streaks always keep to the world's pixel grid; ribbons, and sprites with
    /// the linear filter, never do.
    bool snap = true;
    /// For a game with its own fixed step: the moment to show, from 0 (the tick before the latest) to 1 (the latest).
    /// Instances are shown where they were at that moment, unless they have been moved since the tick. If it is unset,
    /// the moment is the one that World::advance reached, or 1 after World::step, and instances are where they are now.
    std::optional<float> between_ticks = {};
    /// Degrees by which the camera is turned about its centre, in the world's Axes. The marks come out turned the other
    /// way, so a renderer has nothing to do. Pixels, circles and streaks stay upright, on a grid that turns with it.
    float rotation = 0;
    bool blur = true; ///< Without it, effects that have a [blur] are drawn sharp.
};

/// An order by y, for a game that is seen from above and in front. What is further down the screen comes later, and
/// what is on the same row of world pixels keeps the usual order. An emitter's own `ground` overrides either choice.
enum class Sort : std::uint8_t {
    none,      ///< The usual order: by layer, effect, emitter, instance and birth.
    instances, ///< Each particle is at its instance's y.
    /// Each is at its own floor if it has one, or else at its own y. Ribbons, weather, and what is blurred, merged,
    /// bloomed or distorts are still at their instance's.
    particles,
};

/// Which particles to draw, so that the game can put its own sprites between them. They must meet every condition.
struct Selection {
    int min_layer = INT_MIN; ///< Both ends are included.
    int max_layer = INT_MAX;
    std::optional<Group> group = {};
    std::optional<Instance> instance = {}; ///< A null or finished one selects nothing.
    Sort sort = Sort::none;

    bool operator==(const Selection&) const = default;
};

/// A part of one DrawList, so that a game can draw its own sprites between the parts without making the list again.
struct Slice {
    /// For a list that is sorted: only what is further down the screen than the first y, and no further than the
    /// second. They are in the world's Axes. All of a list that is not sorted is further down than any y.
    std::optional<float> after = {};
    std::optional<float> up_to = {};
    int min_layer = INT_MIN; ///< Both ends are included.
    int max_layer = INT_MAX;
};

/// What each mark of a Batch is. A Mesh can draw every kind, also those of later releases.
enum class MarkKind : std::uint8_t {
    pixels,  ///< The world pixel whose top left corner is (x, y).
    circles, ///< A disc about that pixel, `width` pixels across, rounded.
    streaks, ///< A line from the tail's pixel to that pixel, `width` pixels thick: rounded, but up to 1.
    quads,   ///< A rectangle centred on (x, y), turned by `rotation`, showing a frame of the batch's sprite if it has
             ///< one.
    /// A rung across a ribbon, from (x, y) on its left to the tail on its right. Each is joined to the one before by
    /// two triangles, in which colour is interpolated, and which share the edge from that one's (x, y) to this tail.
    /// Its frame of the sprite, if there is one, lies along it with its top on the left.
    ribbons,
};

/// One mark of a Batch, unpacked. Positions are world pixels from the camera: see DrawList::origin.
struct Mark {
    Vec2 position;
    Vec2 tail; ///< Streaks and ribbons only.
    float width = 0;
    float height = 0;
    float rotation = 0;               ///< Degrees, clockwise on screen.
    bool mirrored = false;            ///< The image is flipped left to right before it is turned.
    Color color;                      ///< Premultiplied.
    std::optional<int> palette_index; ///< The entry of the batch's palette that the effect asked for.
    std::size_t frame = 0;            ///< Among the sprite's.
    float along = 0;                  ///< For a rung: from 0 at the frame's left, which is towards the old end, to 1.
    bool starts_ribbon = false;       ///< It is not joined to the rung before.
};

/// Marks of one emitter in one layer, from back to front. The columns suit instanced drawing as they are. An emitter
/// with many thousands of particles may have several batches, one after another. In a sorted list, a batch is the marks
/// on one row that look alike.
struct Batch {
    MarkKind kind = MarkKind::pixels;
    Blend blend = Blend::normal;
    Filter filter = Filter::nearest;
    int layer = 0;
    Vec2 camera = {}; ///< As DrawList::camera, but with the emitter's parallax, or that of one of its particles.
    std::shared_ptr<const Sprite> sprite; ///< Null for plain colour. The Effect is its other owner.
    std::span<const Color> palette;       ///< The effect's.

    std::span<const float> x, y;           ///< As Mark::position.
    std::span<const float> tail_x, tail_y; ///< Streaks and ribbons only.
    std::span<const std::uint32_t> extent; ///< Width in bits 0-15 and height in bits 16-31, in 1/16 px.
    /// Bits 0-15: the rotation, in 1/65536 of a turn. Bits 16-30: the palette index plus 1, or 0. Bit 31: mirrored.
    /// A rung has `along`, in 1/65535, for its rotation, and `starts_ribbon` in bit 31.
    std::span<const std::uint32_t> detail;
    std::span<const Color> color;         ///< Premultiplied.
    std::span<const std::uint32_t> frame; ///< Empty if all show the sprite's first.

    /// In a sorted list, the y that its marks were sorted by: whole world pixels from the camera's.
    float ground = FLT_MAX;
    bool adds_light = false;        ///< Its colours may be brighter than their alpha, which straight alpha cannot hold.
    std::string_view material = {}; ///< The game's own, or empty. A zero byte follows it.
    std::array<std::span<const float>, 4> values = {}; ///< What that gets for each mark. Empty without one.
    // For a Compositor.
    const detail::Passes* passes = nullptr;
    Instance instance = {};
    float scale = 1; ///< The least of its instances', by which the lengths of its passes are multiplied.

    std::size_t size() const { return x.size(); }
    /// `index` must be below `size()`.
    Mark operator[](std::size_t index) const {
        const bool is_rung = kind == MarkKind::ribbons;
        const auto low_bits = static_cast<float>(detail[index] & 0xFFFFU);
        const auto entry = static_cast<int>(detail[index] >> 16U & 0x7FFFU);
        const bool top_bit = detail[index] >> 31U != 0;
        return {.position = {x[index], y[index]},
                .tail = tail_x.empty() ? Vec2{} : Vec2{tail_x[index], tail_y[index]},
                .width = static_cast<float>(extent[index] & 0xFFFFU) / 16,
                .height = static_cast<float>(extent[index] >> 16U) / 16,
                .rotation = is_rung ? 0 : low_bits * (360.0F / 65536),
                .mirrored = top_bit && !is_rung,
                .color = color[index],
                .palette_index = entry > 0 ? std::optional(entry - 1) : std::nullopt,
                .frame = frame.empty() ? 0 : frame[index],
                .along = is_rung ? low_bits / 65535 : 0,
                .starts_ribbon = top_bit && is_rung};
    }
};

/// A corner of a Mesh.
struct Vertex {
    float x, y;  ///< Target pixels.
    float u, v;  ///< 0 to 1 across the sprite's texture or, without one, its image.
    Color color; ///< Premultiplied.
};

/// Neighbouring batches that have one blend mode, material, filter, and texture or image: a renderer can draw them at
/// once. Batches of plain colour can join those of a sprite that `has_white_corner`.
struct DrawCall {
    Blend blend = Blend::normal;
    Filter filter = Filter::nearest;
    std::shared_ptr<const Sprite> sprite; ///< That of the first batch to have one. The others may have other frames.
    std::span<const Batch> batches;
    std::string_view material = {};
    /// Only a Compositor's calls have this, and then no batches. It is rectangles, as a Mesh has them. Replace their
    /// pixels with those that the target had at (u, v), which run from 0 to 1 across the view. A renderer that cannot
    /// read its target leaves the call out.
    std::span<const Vertex> distortion = {};
    bool is_opaque = false; ///< As the ComposeOptions that it was made with.
};

/// Quads and ribbons are drawn this many target pixels up and to the left. An edge, or a border between texels, that
/// would run through the centres of pixels then falls on the same side of them on a GPU and on a Canvas. A Mesh has the
/// shift in its vertices.
inline constexpr float quad_nudge = 0.007F;

/// Keep one and reuse it: it holds on to its memory. Its batches are valid until it is next drawn into, whatever
/// happens to the World.
class DrawList {
public:
    DrawList();
    explicit DrawList(const Allocator& allocator);
    DrawList(DrawList&&) noexcept;
    DrawList& operator=(DrawList&&) noexcept;
    ~DrawList();

    /// From back to front. None is empty.
    std::span<const Batch> batches() const;
    /// The same batches, in as few calls as their order allows.
    std::span<const DrawCall> calls() const;
    /// Those in some layers. Both ends are included. A sorted list gives none: use a Slice.
    std::span<const Batch> batches(int min_layer, int max_layer) const;

    /// A mark at `position` lands on the target at `origin() + position * zoom()`. On the target y points down,
    /// whatever the world's Axes.
    Vec2 origin() const;
    float zoom() const;
    /// The View's.
    int width() const;
    int height() const;
    /// The world pixel that is at `origin()`.
    Vec2 camera() const;
    /// The moment that it shows, in seconds since its World began.
    double time() const;

    /// Empties it, and lets go of the effects that it showed.
    void clear();

private:
    friend class World;
    friend detail::DrawListAccess;
    std::unique_ptr<detail::DrawState> state_;
};

/// What a Canvas, a Blur and a Compositor need to know of how a list was made.
struct detail::DrawListAccess {
    static const ListFacts& facts(const DrawList& list);
    static const DrawState& state(const DrawList& list) { return *list.state_; }
    static std::string_view simd(const DrawList& list);
};

/// Batches as triangles, for any renderer that can draw those. Pixels, circles and thin streaks become rectangles of
/// whole target pixels, exactly those that a Canvas would fill. Keep one and reuse it.
class Mesh {
public:
    Mesh();
    explicit Mesh(const Allocator& allocator);
    Mesh(Mesh&&) noexcept;
    Mesh& operator=(Mesh&&) noexcept;
    ~Mesh();

    /// Replaces the contents with some of the list's batches, usually those of one call. Returns false, and is left
    /// empty, if that takes more than 16 million rectangles or memory runs out. With the linear filter, a frame that is
    /// a part of the game's texture is read from half a texel inside its edges, so its neighbours never show.
    bool build(const DrawList& list, std::span<const Batch> batches);
    /// The same for one of a Compositor's calls, which may distort, or add light through the normal blend mode.
    bool build_call(const DrawList& list, const DrawCall& call);

    /// Four to a rectangle or a length of ribbon, in order around it.
    std::span<const Vertex> vertices() const;
    /// Six to a rectangle: 0 1 2 0 2 3, 4 5 6 4 6 7 and so on.
    std::span<const std::uint32_t> indices() const;
    /// If the first batch has a material of the game's, what that gets for each vertex. Otherwise empty.
    std::span<const std::array<float, 4>> values() const;

private:
    std::unique_ptr<detail::MeshState> state_;
};

} // namespace motes
