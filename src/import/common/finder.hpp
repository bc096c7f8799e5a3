// Finding the files that an effect names. Those names are often another machine's.
#pragma once

#include "base/paths.hpp"
#include "motes/import.hpp"

#include <optional>

namespace motes::importing {

using detail::file_name;
using detail::folder_of;

/// A file's name, in lower case and without the extension of an image.
std::string stem_of(std::string_view path);
/// Whether the two stems look alike. A file that has passed through macOS may have its accents stored apart.
bool has_stem_of(std::string_view path, std::string_view other);
bool has_image_extension(std::string_view path);
/// It ends in a slash, or is empty.
std::string folder_above(const std::string& folder);

struct FoundFile {
    std::string path;
    std::string bytes;
};

class Finder {
public:
    Finder(const std::string& effect, const ImportOptions& options) : home_(folder_of(effect)), options_(options) {}

    /// The file at a path from a folder. Its own name may be in another case, or in other Unicode that looks the same.
    std::optional<FoundFile> open(const std::string& folder, std::string relative);
    bool has_folder(const std::string& folder, const std::string& name);
    /// An image where the effect says it is, or else in the effect's folder.
    std::optional<FoundFile> image_at_home(const std::string& written);
    /// An image of that name in one of the nearby folders.
    std::optional<FoundFile> image_nearby(const std::string& written);
    /// The paths of the files in the effect's folder and near it whose names end so.
    std::vector<std::string> nearby_files(std::string_view ending);

    /// From the effect's folder.
    std::string relative_path(const std::string& path) const;

private:
    const std::vector<std::string>& names_in(const std::string& folder);
    const std::vector<std::string>& nearby_folders();
    std::optional<FoundFile> image_in(const std::string& folder, const std::string& name);

    std::string home_;
    const ImportOptions& options_;
    std::map<std::string, std::vector<std::string>> listings_;
    std::vector<std::string> nearby_;
};

} // namespace motes::importing
