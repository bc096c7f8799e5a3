// What turns a list's marks into all that its effects ask for: blurs, merged bodies, bloom and distortion. Every
// renderer of motes has one inside it. A renderer of your own needs one too, and then only draws the calls that it
// gives.
#pragma once

#include "motes/draw_list.hpp"
#include "motes/result.hpp"

#include <functional>
#include <memory>

namespace motes {

namespace detail {
struct CompositorState;
class StandIns;
} // namespace detail

struct CompositorDef {
    /// Gives the premultiplied pixels of a part of one of the game's textures, or an empty image if it cannot. It is
    /// asked once for each sprite that has no image and must be worked on. Without them, that sprite is drawn as it is.
    std::function<Image(const Texture&, const Region&)> read_texture = {};
    /// Hears once that memory ran out. Empty it for silence.
    std::function<void(const Diagnostic&)> log = print_diagnostic;
};

struct ComposeOptions {
    Slice slice = {};
    /// Nothing will read the target's alpha, as with a window, and the renderer will not fade the marks. Batches that
    /// add can then share a call with those that cover, which about halves the calls, and the rectangles of an opaque
    /// circle can overlap, which halves those. Mesh::build_call makes the triangles of such a call.
    bool is_opaque = false;
    /// The seconds by which blurs step, for a tool with a clock of its own. If unset, the list's time.
    std::optional<double> time = {};
};

/// Works in software, on only the areas that have something in them, and with the same result on every machine.
///
/// It keeps the trails of blurs from frame to frame, so keep one and reuse it. It tells apart the worlds, the
/// Selections and up to 8 views of each that it is given. One thread may use it at a time.
class Compositor {
public:
    explicit Compositor(CompositorDef def = {});
    Compositor(Compositor&&) noexcept;
    Compositor& operator=(Compositor&&) noexcept;
    ~Compositor();

    /// As DrawList::calls, but with quads that show fleeting pictures in place of the marks that those are made from.
    /// However often a list is composed, each picture is made once. The calls last until the next of these, or until
    /// the list is drawn into.
    std::span<const DrawCall> compose(const DrawList& list, const ComposeOptions& options = {});

    /// Ends those calls early, and lets go of their sprites, so that an effect that is dropped frees its images at
    /// once.
    void release_calls();

    /// Forgets every trail.
    void clear();

    /// For motes's own renderers.
    detail::StandIns& stand_ins();

private:
    std::unique_ptr<detail::CompositorState> state_;
};

} // namespace motes
