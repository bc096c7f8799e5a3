// The images of an import: where each comes from, and what it is called.
#pragma once

#include "import/common/finder.hpp"
#include "import/common/gdx_atlas.hpp"
#include "import/common/settings.hpp"

#include <list>

namespace motes::importing {

/// The default is the soft dot that stands in for a missing image.
struct Picture {
    std::string name = "glow"; ///< Of its sprite.
    const Image* image = nullptr;
    double resolution = 1; ///< Its pixels in one of the effect's.

    int width() const { return image != nullptr ? image->width : 64; }
    int height() const { return image != nullptr ? image->height : 64; }
};

struct PictureRequest {
    std::string name; ///< As the effect writes it. May be empty.
    Place place = {};
    std::string_view embedded = {};
    std::string folder = {};    ///< Where `name` starts from, if that is not the effect's folder.
    bool may_be_frame = false;  ///< Of a sprite sheet.
    bool may_be_region = false; ///< Of one of libGDX's atlases.
};

/// What becomes of the supplied textures that no name asks for.
struct Spares {
    std::vector<std::string> paths = {};
    bool replace_all = false; ///< If not, they stand in only for what is missing.
};

class Pictures {
public:
    Pictures(const std::string& effect, const ImportOptions& options, Spares spares, ImportLog& log);

    /// Warns if it must return the soft dot.
    Picture find(const PictureRequest& request);
    /// For an effect that leaves its images to the game: all the supplied ones, or else the soft dot.
    std::vector<Picture> all_supplied(Place place);
    /// Keeps an image that the import has made. `name` is a suggestion.
    Picture adopt(std::string_view name, Image image);

    /// A copy in which `change` has been made to each pixel. Its name ends in `suffix`.
    Picture changed(const Picture& picture, std::string_view suffix, const std::function<Color(Color)>& change);
    /// For an image whose colours have been multiplied by its alpha.
    Picture with_straight_alpha(const Picture& picture);

    /// What a second attempt should do with the supplied textures that have not been used.
    Spares spares() const;
    /// Those that `def` names.
    std::map<std::string, Image> take_images(const EffectDef& def);

    Finder finder;

private:
    struct Sheet {
        std::string path;
        Entry root;
        std::optional<Image> image = {};
    };

    Picture search(const PictureRequest& request);
    Picture supplied(const std::string& path);
    std::optional<Picture> supplied_as(const std::string& name);
    std::optional<Picture> frame_in(std::list<Sheet>& sheets, const std::string& name);
    std::optional<Picture> frame_nearby(const std::string& name);
    std::optional<Picture> region_in(std::span<const std::string> atlases, const std::string& name);
    std::optional<Picture> decoded(std::string_view name, Result<Image> image, std::string& fault);
    std::string read_supplied(const std::string& path) const;

    const ImportOptions& options_;
    ImportLog& log_;
    Spares spares_;
    std::size_t next_spare_ = 0;
    std::map<std::string, Picture> used_; // Supplied textures, by path.
    std::list<Sheet> supplied_sheets_;
    std::optional<std::list<Sheet>> nearby_sheets_;
    std::map<std::string, std::vector<GdxRegion>> atlases_; // By path.
    std::map<std::string, Picture> found_;
    std::map<std::string, Image> images_;
    std::size_t pixels_ = 0;
};

} // namespace motes::importing
