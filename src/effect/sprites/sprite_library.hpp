// Finding what the name of a sprite stands for.
#pragma once

#include "base/diagnostics.hpp"
#include "base/limits.hpp"
#include "effect/sprites/flipbook.hpp"
#include "effect/sprites/pixel_rows.hpp"
#include "motes/effect.hpp"

#include <list>

namespace motes::detail {

/// Images by name, which were read for one effect and may serve others.
using SharedImages = std::map<std::string, std::shared_ptr<const Image>>;

/// A picture that an effect names, and does not itself define.
struct PictureUse {
    std::string name;
    std::string key;
    bool needs_pixels = false; ///< A texture will not do.
};

std::vector<PictureUse> pictures_used(const EffectDef& def);

/// The name of the image or texture that holds the sprite: its atlas, or else its own.
const std::string& picture_name(const std::string& sprite, const Resources& resources);

/// The whole image if there is no region. `name` is for the message.
Result<Cutout> cut_out(const Image& image, std::optional<Region> region, const std::string& name);

/// All that an effect's names can stand for. Its functions report what is wrong under `key`, unless that has been
/// reported at a sprite's definition, and then return null or nothing.
class SpriteLibrary {
public:
    /// All four must outlive it.
    SpriteLibrary(const EffectDef& def, const Resources& resources, const SharedImages& images, Report& report);

    /// Emitters that show the same names alike share one. With no names, it is a white strip for a ribbon.
    std::shared_ptr<const Flipbook> flipbook(const std::vector<std::string>& names, const Showing& showing,
                                             const std::string& key);
    /// The first frame, which has an image.
    std::optional<Cutout> pixels(const std::string& name, const std::string& key);

private:
    using Clip = std::vector<Cutout>;
    struct Entry {
        std::vector<Clip> variants = {}; ///< Empty after an error.
        bool is_soft = false;
    };
    struct Made {
        std::vector<std::string> names;
        Showing showing;
        std::shared_ptr<const Flipbook> book;
    };

    Entry find(const std::string& name, const std::string& key);
    Entry find_picture(const std::string& name, const std::string& key);
    Entry cut_grid(const SpriteDef& def, const std::string& path);
    Entry join_frames(const SpriteDef& def, const std::string& path);
    Entry draw_rows(const SpriteDef& def, const std::vector<Color>& palette);
    Entry fail(Problem problem, const std::string& key, const std::string& message);

    std::span<const Color> palette_;
    const Resources& resources_;
    const SharedImages& images_;
    Report& report_;
    std::map<std::string, Entry> defined_;
    std::list<PixelRows> written_;
    std::vector<Made> made_;
    std::size_t budget_ = limits::sprite_pixels;
};

} // namespace motes::detail
