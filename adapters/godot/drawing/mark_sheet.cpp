#include "godot/drawing/mark_sheet.hpp"

#include "godot/drawing/meshes.hpp"
#include "godot/drawing/shaders.hpp"
#include "godot/project_files.hpp"

#include <bit>

namespace motes::godot {
namespace {

constexpr int sheet_width = marks_in_a_row * sizeof(GpuMark) / sizeof(Color);
constexpr std::size_t most_marks = std::size_t{8192} * marks_in_a_row;

// All of the texture is uploaded each time, so it has little to spare.
int rows_for(std::size_t marks) {
    return static_cast<int>(std::min(marks + marks / 16, most_marks - 1) / marks_in_a_row + 1);
}

} // namespace

bool Quads::is_multimesh() const {
    return count > marks_in_an_instance;
}

MarkSheet::MarkSheet() {
    marks_.resize({sheet_width, 1});
    entries_.resize({2 * entries_in_a_row, 1});
    marks_.upload();
    entries_.upload();
}

int MarkSheet::take_entry() {
    if (!free_entries_.empty()) {
        const int entry = free_entries_.back();
        free_entries_.pop_back();
        return entry;
    }
    if (const Size size = entries_.size(); entry_count_ == entries_in_a_row * size.height) {
        entries_.resize({size.width, 2 * size.height});
    }
    return entry_count_++;
}

std::size_t MarkSheet::add(int entry, SheetEntry settings, const DrawList& list, const DrawCall& call) {
    std::size_t count = 0;
    for (const Batch& batch : call.batches) {
        count += batch.size();
    }
    if (count > most_marks - used_) {
        count = 0;
        if (!std::exchange(has_been_full_, true)) {
            report({Problem::too_large, "some particles were not drawn: a frame can show two million"});
        }
    } else {
        if ((used_ + count) * sizeof(GpuMark) > marks_.bytes().size()) {
            marks_.resize({sheet_width, rows_for(used_ + count)});
        }
        write_gpu_marks(list, call, reinterpret_cast<GpuMark*>(marks_.bytes().data()) + used_);
    }
    settings.first = static_cast<float>(std::exchange(used_, used_ + count));
    settings.count = static_cast<float>(count);
    reinterpret_cast<SheetEntry*>(entries_.bytes().data())[entry] = settings;
    return count;
}

void MarkSheet::upload() {
    if (used_ == 0) {
        return;
    }
    // A new texture makes Godot prepare every material again, so it shrinks only when that saves much.
    if (const int rows = rows_for(std::exchange(used_, 0)); marks_.size().height > rows + rows / 2 + 32) {
        marks_.resize({sheet_width, rows});
    }
    marks_.upload();
    entries_.upload();
}

Quads MarkSheet::quads_for(std::size_t count) {
    const std::size_t in_mesh = std::clamp<std::size_t>(std::bit_ceil(count), 16, marks_in_an_instance);
    OwnedRid& mesh = meshes_[in_mesh];
    if (!mesh) {
        mesh = make_numbered_quads(in_mesh);
    }
    if (count <= in_mesh) {
        return {mesh.get(), in_mesh};
    }
    const std::size_t instances = (count + in_mesh - 1) / in_mesh;
    OwnedRid& multimesh = multimeshes_[instances];
    if (!multimesh) {
        multimesh = make_copies(mesh.get(), instances);
    }
    return {multimesh.get(), instances * in_mesh};
}

} // namespace motes::godot
