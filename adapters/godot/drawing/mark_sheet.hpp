// The marks of every node, in one texture that is uploaded once a frame.
//
// Godot's own ways to draw many things take 64 bytes or more for each, and an upload for each node. Here a canvas item
// draws a fixed mesh, and its shader looks up the item's entry to find which marks those quads are. So in a steady
// frame an item's material and commands do not change at all.
#pragma once

#include "godot/drawing/textures.hpp"

#include <motes/gpu_marks.hpp>

#include <map>

namespace motes::godot {

struct SheetEntry {
    float first = 0;
    float count = 0;
    float zoom = 1;
    float flags = 0;
    Vec2 origin = {}; ///< The list's.
    Vec2 corner = {}; ///< Where the top left corner of the view lies.
};

/// A mesh, or a multimesh, with a quad for each of so many marks.
struct Quads {
    Rid rid;
    std::size_t count = 0;

    bool is_multimesh() const;
};

class MarkSheet {
public:
    MarkSheet();

    /// The number of an entry, for an item to keep.
    int take_entry();
    void give_back(int entry) { free_entries_.push_back(entry); }

    /// Adds the marks of a call to this frame's, and points the entry at them. Returns how many: none if it is full.
    std::size_t add(int entry, SheetEntry settings, const DrawList& list, const DrawCall& call);
    /// Ends the frame.
    void upload();

    Rid marks() const { return marks_.rid(); }
    Rid entries() const { return entries_.rid(); }
    /// At least so many, and not many more.
    Quads quads_for(std::size_t count);

private:
    LiveTexture marks_;
    LiveTexture entries_{PixelFormat::floats};
    std::size_t used_ = 0;
    bool has_been_full_ = false;
    int entry_count_ = 0;
    std::vector<int> free_entries_;
    std::map<std::size_t, OwnedRid> meshes_;
    std::map<std::size_t, OwnedRid> multimeshes_; // They are freed before the mesh that they repeat.
};

} // namespace motes::godot
