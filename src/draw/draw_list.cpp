// Reading a DrawList, and grouping its batches into calls.
#include "draw/draw_state.hpp"

namespace motes {
namespace detail {
namespace {

bool have_one_texture(const Sprite* a, const Sprite* b) {
    if (a == nullptr || b == nullptr) {
        return a == b;
    }
    return a->texture == b->texture && (a->texture || a->image_id == b->image_id);
}

} // namespace

bool make_calls(DrawState& list) {
    for (const Batch* first = list.batches.begin(); first != list.batches.end();) {
        const Batch* const end = std::find_if(first, std::as_const(list).batches.end(), [&](const Batch& batch) {
            return batch.blend != first->blend || !have_one_texture(batch.sprite.get(), first->sprite.get());
        });
        if (!list.calls.push_back({first->blend, first->sprite, {first, static_cast<std::size_t>(end - first)}})) {
            return false;
        }
        first = end;
    }
    return true;
}

} // namespace detail

DrawList::DrawList() : state_(std::make_unique<detail::DrawState>()) {}
DrawList::DrawList(DrawList&&) noexcept = default;
DrawList& DrawList::operator=(DrawList&&) noexcept = default;
DrawList::~DrawList() = default;

std::span<const Batch> DrawList::batches() const {
    return {state_->batches.data(), state_->batches.size()};
}

std::span<const DrawCall> DrawList::calls() const {
    return {state_->calls.data(), state_->calls.size()};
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

void DrawList::clear() {
    state_->batches.clear();
    state_->calls.clear();
    state_->programs.clear();
}

Mark Batch::operator[](std::size_t index) const {
    const auto entry = static_cast<int>(detail[index] >> 16U & 0x7FFFU);
    return {.position = {x[index], y[index]},
            .tail = tail_x.empty() ? Vec2{} : Vec2{tail_x[index], tail_y[index]},
            .width = static_cast<float>(extent[index] & 0xFFFFU) * motes::detail::extent_unit,
            .height = static_cast<float>(extent[index] >> 16U) * motes::detail::extent_unit,
            .angle = static_cast<float>(detail[index] & 0xFFFFU) * motes::detail::angle_unit,
            .mirrored = detail[index] >> 31U != 0,
            .color = color[index],
            .palette_index = entry > 0 ? std::optional(entry - 1) : std::nullopt};
}

} // namespace motes
