#include "import/common/finder.hpp"

#include "base/diagnostics.hpp"
#include "base/unicode.hpp"
#include "import/common/entry.hpp"
#include "io/native_path.hpp"

#include <algorithm>
#include <array>

namespace motes {
namespace importing {
namespace {

constexpr std::size_t most_names = 10000;
constexpr std::size_t most_folders = 64;

// Any other folder beside the effect's is likely to be another effect's, with another "particle.png".
bool sounds_like_pictures(const std::string& folder) {
    constexpr std::array words = {"image", "img",   "tex",   "sprite", "gfx",   "graphic", "art",
                                  "pic",   "asset", "media", "res",    "sheet", "png",     "particle"};
    const std::string name = lower_case(folder);
    return std::any_of(words.begin(), words.end(), [&](const char* word) { return name.starts_with(word); });
}

} // namespace

bool has_image_extension(std::string_view path) {
    constexpr std::array endings = {".png", ".tif", ".tiff", ".jpg", ".jpeg", ".bmp", ".svg", ".webp"};
    const std::string name = lower_case(path);
    return std::any_of(endings.begin(), endings.end(), [&](const char* ending) { return name.ends_with(ending); });
}

std::string stem_of(std::string_view path) {
    const std::string name = lower_case(file_name(path));
    return has_image_extension(name) ? name.substr(0, name.rfind('.')) : name;
}

bool has_stem_of(std::string_view path, std::string_view other) {
    return detail::looks_alike(stem_of(path), stem_of(other));
}

std::string folder_above(const std::string& folder) {
    return detail::parent_of(folder).value_or(folder + "../");
}

const std::vector<std::string>& Finder::names_in(const std::string& folder) {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new && options_.lister) {
        listing->second = options_.lister(folder);
        std::sort(listing->second.begin(), listing->second.end());
    }
    return listing->second;
}

const std::vector<std::string>& Finder::nearby_folders() {
    const auto add_inside = [&](const std::string& folder, bool any) {
        for (const std::string& name : names_in(folder)) {
            if (name.ends_with('/') && !name.starts_with('.') && (any || sounds_like_pictures(name)) &&
                nearby_.size() < most_folders && folder + name != home_) {
                nearby_.push_back(folder + name);
            }
        }
    };
    if (nearby_.empty()) {
        add_inside(home_, false);
        for (const std::string& outer : {folder_above(home_), folder_above(folder_above(home_))}) {
            nearby_.push_back(outer);
            add_inside(outer, false);
        }
        add_inside(home_, true);
    }
    return nearby_;
}

std::optional<FoundFile> Finder::open(const std::string& folder, std::string relative) {
    std::replace(relative.begin(), relative.end(), '\\', '/');
    if (relative.size() > 1000 || relative.starts_with('/') ||
        relative.find_first_of(std::string_view(":\0", 2)) != std::string::npos) {
        return std::nullopt;
    }
    const std::string path = folder + relative;
    if (Result<std::string> bytes = options_.reader(path)) {
        return FoundFile{path, std::move(bytes).value()};
    }
    const std::string wanted = file_name(path);
    for (const std::string& name : names_in(folder_of(path))) {
        if (name != wanted && detail::looks_alike(name, wanted)) {
            if (Result<std::string> bytes = options_.reader(folder_of(path) + name)) {
                return FoundFile{folder_of(path) + name, std::move(bytes).value()};
            }
        }
    }
    return std::nullopt;
}

bool Finder::has_folder(const std::string& folder, const std::string& name) {
    return std::binary_search(names_in(folder).begin(), names_in(folder).end(), name + "/");
}

// Whatever the effect calls its image, only a file with the name of an image is opened.
std::optional<FoundFile> Finder::image_in(const std::string& folder, const std::string& name) {
    const bool is_image = has_image_extension(name);
    std::optional<FoundFile> found = is_image ? open(folder, name) : std::nullopt;
    const std::size_t dot = name.rfind('.');
    if (!found && !lower_case(name).ends_with(".png")) {
        found = open(folder, name + ".png");
        found = found || dot == std::string::npos ? found : open(folder, name.substr(0, dot) + ".png");
    }
    return found;
}

std::optional<FoundFile> Finder::image_at_home(const std::string& written) {
    const std::optional<FoundFile> found = image_in(home_, written);
    return found ? found : image_in(home_, file_name(written));
}

std::optional<FoundFile> Finder::image_nearby(const std::string& written) {
    for (const std::string& name : {written, file_name(written)}) {
        for (const std::string& folder : nearby_folders()) {
            if (std::optional<FoundFile> found = image_in(folder, name)) {
                return found;
            }
        }
    }
    return std::nullopt;
}

std::vector<std::string> Finder::nearby_files(std::string_view ending) {
    std::vector<std::string> folders = nearby_folders();
    folders.insert(folders.begin(), home_);
    std::vector<std::string> paths;
    for (const std::string& folder : folders) {
        for (const std::string& name : names_in(folder)) {
            if (lower_case(name).ends_with(ending)) {
                paths.push_back(folder + name);
            }
        }
    }
    return paths;
}

std::string Finder::relative_path(const std::string& path) const {
    const std::string relative =
        detail::bytes_of_lexical(detail::lexical_path(path).lexically_relative(detail::lexical_path(home_ + ".")));
    return relative.empty() ? file_name(path) : relative;
}

} // namespace importing

std::vector<std::string> list_folder(const std::string& path) {
    using namespace importing;
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(detail::native_path(path.empty() ? "." : path).value_or(""), error);
         !error && entry != std::filesystem::directory_iterator() && names.size() < most_names;
         entry.increment(error)) {
        std::error_code ignored;
        const std::optional<std::string> name = detail::text_of(entry->path().filename());
        if (const bool is_folder = entry->is_directory(ignored);
            name && (is_folder || entry->is_regular_file(ignored))) {
            names.push_back(*name + (is_folder ? "/" : ""));
        }
    }
    return names;
}

} // namespace motes
