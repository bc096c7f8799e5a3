#include "base/draw_calls.hpp"

namespace motes::detail {
namespace {

bool can_add_by_covering(Blend blend, const Sprite* sprite) {
    const bool is_premultiplied = sprite == nullptr || !sprite->texture || sprite->texture->premultiplied;
    return (blend == Blend::normal || blend == Blend::add) && is_premultiplied;
}

// `shown` is the first of a call's batches to have a sprite, or else any of them.
bool can_share_a_picture(const Batch& shown, const Batch& next) {
    const Sprite* const a = shown.sprite.get();
    const Sprite* const b = next.sprite.get();
    if (a == nullptr || b == nullptr) {
        // The game's shader may rely on the texture coordinates of a plain quad.
        return a == b || ((a != nullptr ? a : b)->has_white_corner && next.material.empty());
    }
    return shown.filter == next.filter && a->texture == b->texture && (a->texture || a->image_id == b->image_id);
}

} // namespace

bool add_calls(std::span<const Batch> batches, bool is_opaque, Array<DrawCall>& calls) {
    while (!batches.empty()) {
        const Batch* shown = batches.data();
        Blend blend = shown->blend;
        std::size_t count = 1;
        for (; count < batches.size(); ++count) {
            const Batch& next = batches[count];
            const bool blends_alike = next.blend == blend || (is_opaque && next.material.empty() &&
                                                              can_add_by_covering(blend, shown->sprite.get()) &&
                                                              can_add_by_covering(next.blend, next.sprite.get()));
            if (!blends_alike || next.material != shown->material || !can_share_a_picture(*shown, next)) {
                break;
            }
            blend = next.blend == blend ? blend : Blend::normal;
            shown = shown->sprite ? shown : &next;
        }
        if (!calls.push_back(
                {blend, shown->filter, shown->sprite, batches.first(count), shown->material, {}, is_opaque})) {
            return false;
        }
        batches = batches.subspan(count);
    }
    return true;
}

} // namespace motes::detail
