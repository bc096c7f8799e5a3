// Reading a DrawList.
#include "motes/draw_list.hpp"

#include "base/unique.hpp"
#include "draw/draw_state.hpp"

namespace motes {

DrawList::DrawList() : DrawList(Allocator{}) {}
DrawList::DrawList(const Allocator& allocator) : state_(std::make_unique<detail::DrawState>(allocator)) {}
DrawList::DrawList(DrawList&&) noexcept = default;
DrawList& DrawList::operator=(DrawList&&) noexcept = default;
DrawList::~DrawList() = default;

std::span<const Batch> DrawList::batches() const {
    return {state_->batches.data(), state_->batches.size()};
}

std::span<const DrawCall> DrawList::calls() const {
    return {state_->calls.data(), state_->calls.size()};
}

std::span<const Batch> DrawList::batches(int min_layer, int max_layer) const {
    const detail::Array<Batch>& all = state_->batches;
    if (state_->facts.selection.sort != Sort::none) {
        return {};
    }
    const Batch* const first =
        std::partition_point(all.begin(), all.end(), [&](const Batch& batch) { return batch.layer < min_layer; });
    const Batch* const end =
        std::partition_point(first, all.end(), [&](const Batch& batch) { return batch.layer <= max_layer; });
    return {first, static_cast<std::size_t>(end - first)};
}

Vec2 DrawList::origin() const {
    return state_->origin;
}

float DrawList::zoom() const {
    return state_->zoom;
}

int DrawList::width() const {
    return state_->width;
}

int DrawList::height() const {
    return state_->height;
}

Vec2 DrawList::camera() const {
    return state_->camera;
}

const detail::ListFacts& detail::DrawListAccess::facts(const DrawList& list) {
    return list.state_->facts;
}

double DrawList::time() const {
    return state_->time;
}

std::string_view detail::DrawListAccess::simd(const DrawList& list) {
    return name_of(list.state_->target);
}

void DrawList::clear() {
    state_->batches.clear();
    state_->calls.clear();
    state_->programs.clear();
    state_->facts = {detail::unique_number()};
}

} // namespace motes
