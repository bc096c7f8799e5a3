// What a Blur does about sprites that have only a texture.
#pragma once

#include "motes/blur.hpp"
#include "raster/canvas/unreadable.hpp"

#include <algorithm>
#include <map>

namespace motes::detail {

/// The stand-ins that an adapter has lent, and the textures that had none. It keeps no sprite alive.
class BlurSprites {
public:
    /// For a batch whose sprite has only a texture. If there is no stand-in, it is noted as left out. The warning waits
    /// if an adapter may yet read the texture back.
    std::optional<Batch> with_stand_in(Batch batch, OnceLog& log) {
        const Texture& texture = *only_texture_of(batch);
        if (std::shared_ptr<const Sprite> stand_in = stand_in_of(batch)) {
            batch.sprite = std::move(stand_in);
            return batch;
        }
        if (!is_left_out(texture)) {
            left_out_.push_back(texture);
        }
        if (!texture.is_read_back) {
            warn_of_unreadable(log, "a blur", texture);
        }
        return std::nullopt;
    }

    void forget_left_out() { left_out_.clear(); }

    /// For when the picture is about to be shown as it is.
    void warn_of_the_rest(OnceLog& log) const {
        for (const Texture& texture : left_out_) {
            warn_of_unreadable(log, "a blur", texture);
        }
    }

    /// Asks for stand-ins for those that were left out, and returns whether it got any.
    bool borrow(std::span<const Batch> batches, const BlurAccess::StandInFor& stand_in_for) {
        std::erase_if(stand_ins_, [](const auto& entry) { return entry.first.expired(); });
        bool has_new = false;
        for (const Batch& batch : batches) {
            const Texture* const texture = only_texture_of(batch);
            if (texture == nullptr || !is_left_out(*texture) || stand_in_of(batch)) {
                continue;
            }
            if (const std::shared_ptr<const Sprite> stand_in = stand_in_for(batch.sprite)) {
                stand_ins_[batch.sprite] = stand_in;
                has_new = true;
            }
        }
        return has_new;
    }

private:
    bool is_left_out(const Texture& texture) const {
        return std::find(left_out_.begin(), left_out_.end(), texture) != left_out_.end();
    }

    std::shared_ptr<const Sprite> stand_in_of(const Batch& batch) const {
        const auto found = stand_ins_.find(batch.sprite);
        return found != stand_ins_.end() ? found->second.lock() : nullptr;
    }

    // By owner, so that a new sprite at an old one's address is another key.
    std::map<std::weak_ptr<const Sprite>, std::weak_ptr<const Sprite>, std::owner_less<>> stand_ins_;
    std::vector<Texture> left_out_; ///< By the latest update.
};

} // namespace motes::detail
