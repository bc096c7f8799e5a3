#include "import/godot/files.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

constexpr int most_folders_up = 16;

std::string id_in(const Entry& reference) {
    return !reference.items.empty()    ? reference.items[0].text
           : reference.numbers.empty() ? ""
                                       : fmt::format("{}", reference.numbers[0]);
}

} // namespace

GodotFiles::GodotFiles(std::string_view text, Job& import) : job(import) {
    const GodotFile& file = add(nullptr, job.path, text);
    const Settings header(&file.sections.at(0).header, job.log);
    format_ = header.number("format", 2);
    if (format_ < 2) {
        throw Refusal{Problem::unsupported, "this is from Godot 2; only Godot 3 and 4 can be imported", header.place()};
    }
    if (format_ > 4) {
        header.lose("format", "is newer than this importer knows, and is read as Godot 4");
    }
    std::string folder = folder_of(job.path);
    for (int up = 0; up < most_folders_up && !root_; ++up, folder = folder_above(folder)) {
        if (std::optional<FoundFile> project = job.pictures.finder.open(folder, "project.godot")) {
            root_ = folder;
            project_ = std::move(project->bytes);
        }
    }
}

std::string_view GodotFiles::project_setting(std::string_view key) const {
    const std::size_t line = project_.find(fmt::format("\n{}=", key));
    const std::string_view rest =
        line != std::string::npos ? std::string_view(project_).substr(line + key.size() + 2) : "";
    return trimmed(rest.substr(0, rest.find('\n')));
}

std::complex<double> GodotFiles::window_size() const {
    const auto side = [&](const char* name, double usual) {
        const std::string key = fmt::format("window/size/{}{}", is_godot4() ? "viewport_" : "", name);
        const double pixels = to_number(project_setting(key)).value_or(usual);
        return pixels > 0 && pixels < 1e6 ? pixels : usual;
    };
    return {side("width", is_godot4() ? 1152 : 1024), side("height", is_godot4() ? 648 : 600)};
}

const GodotFile& GodotFiles::add(const std::string* name, const std::string& path, std::string_view text) {
    bytes_ += text.size();
    if (bytes_ > limits::source_bytes) {
        throw Refusal{Problem::too_large,
                      fmt::format("the scene and its resources are over {} MiB", limits::source_bytes >> 20U)};
    }
    GodotFile& file = files_[name].emplace(GodotFile{path, parse_godot(text, name, budget_)});
    if (file.sections.empty()) {
        throw Refusal{Problem::syntax, "the file is empty", {name}};
    }
    for (const GodotSection& section : file.sections) {
        if (const Entry* const id = section.header.peek("id"); id != nullptr && section.tag.ends_with("_resource")) {
            file.resources[{section.tag == "sub_resource" ? "SubResource" : "ExtResource", id->text}] = &section;
        }
    }
    return file;
}

void GodotFiles::spend(std::size_t numbers, Place place) {
    numbers_ += numbers;
    if (numbers_ > limits::listed_numbers) {
        throw Refusal{Problem::too_large,
                      fmt::format("lists and images hold more than {} numbers", limits::listed_numbers), place};
    }
}

const GodotFile* GodotFiles::load(const GodotResource& external) {
    const auto [known, is_new] = loaded_.try_emplace(external.folder + external.path);
    if (!is_new) {
        return known->second;
    }
    // A scene that has been taken out of its project may have its resources beside it.
    std::optional<FoundFile> found = job.pictures.finder.open(external.folder, external.path);
    found = found ? found : job.pictures.finder.open(folder_of(job.path), file_name(external.path));
    if (found) {
        const std::string* const name = job.log.file(found->path);
        known->second = files_.contains(name) ? &*files_[name] : &add(name, found->path, found->bytes);
    }
    return known->second;
}

GodotResource GodotFiles::resolve(const Entry* reference) {
    if (reference == nullptr) {
        return {};
    }
    const GodotFile& file = *files_.at(reference->place.file);
    const auto found = file.resources.find({reference->text, id_in(*reference)});
    if (found == file.resources.end()) {
        throw Refusal{Problem::unknown_name, one_line(reference->key) + ": refers to no resource of this file",
                      reference->place};
    }
    const Settings header(&found->second->header, job.log);
    GodotResource resource = {.type = header.text("type", "Resource"), .place = reference->place};
    if (reference->text == "SubResource") {
        resource.body = &found->second->body;
        return resource;
    }

    resource.path = header.text("path");
    resource.folder = folder_of(file.path);
    if (resource.path.starts_with("res://")) {
        resource.path.erase(0, 6);
        resource.folder = root_.value_or(resource.folder);
        // Without a project file, the root is where the path's first folder is.
        for (int up = 0; !root_ && up < 4 && resource.path.find('/') != std::string::npos; ++up) {
            std::string outer = resource.folder;
            for (int i = 0; i < up; ++i) {
                outer = folder_above(outer);
            }
            if (job.pictures.finder.has_folder(outer, resource.path.substr(0, resource.path.find('/')))) {
                resource.folder = outer;
                break;
            }
        }
    }
    resource.folder = resource.folder.empty() ? "./" : resource.folder;
    const std::string name = lower_case(resource.path);
    if (const GodotFile* const other = name.ends_with(".tres") || name.ends_with(".tscn") ? load(resource) : nullptr) {
        resource.type = Settings(&other->sections[0].header, job.log).text("type", resource.type);
        resource.scene = name.ends_with(".tscn") ? other : nullptr;
        resource.body = other->sections.back().tag == "resource" ? &other->sections.back().body : nullptr;
    }
    return resource;
}

GodotResource GodotFiles::follow(const Settings& owner, std::string_view key) {
    GodotResource resource = resolve(owner.find(key));
    if (!resource.type.empty() && resource.body == nullptr && !has_image_extension(resource.path)) {
        owner.lose(key, in_quotes(resource.path) + (lower_case(resource.path).ends_with(".tres")
                                                        ? " was not found, and is left out"
                                                        : " is no text resource, and is left out; save it as .tres"));
        return {};
    }
    return resource;
}

Settings GodotFiles::open(const GodotResource& resource) {
    if (is_open_.insert(resource.body).second) {
        opened_.push_back(resource.body);
    }
    return {resource.body, job.log};
}

void GodotFiles::report_unread() const {
    for (const Entry* body : opened_) {
        const Settings resource(body, job.log);
        // What is for the editor, what says how it is stored and sampled, and the curves of axes that are not in use.
        resource.ignore({"__meta__", "metadata/*", "_sections_unfolded", "resource_*", "_limits", "min_value",
                         "max_value", "min_domain", "max_domain", "point_count"});
        resource.ignore({"bake_resolution", "width", "height", "size", "flags", "storage", "lossy_quality", "use_hdr",
                         "filter_clip", "repeat", "texture_repeat", "texture_mode"});
        resource.ignore({"curve_x", "curve_y", "curve_z"});
        resource.report_unread();
    }
}

std::vector<double> numbers_of(const Entry& entry) {
    std::vector<double> numbers = entry.kind == Entry::Kind::scalar ? std::vector{number_of(entry)} : entry.numbers;
    for (const Entry& item : entry.items) {
        const std::vector<double> inner = numbers_of(item);
        numbers.insert(numbers.end(), inner.begin(), inner.end());
    }
    if (!std::all_of(numbers.begin(), numbers.end(), [](double it) { return std::abs(it) <= 1e15; })) {
        throw Refusal{Problem::not_finite, one_line(entry.key) + ": expected finite numbers of at most 1e15",
                      entry.place};
    }
    return numbers;
}

std::vector<double> numbers_at(const Settings& owner, std::string_view key, std::vector<double> fallback) {
    const Entry* const entry = owner.find(key);
    if (entry == nullptr) {
        return fallback;
    }
    std::vector<double> numbers = numbers_of(*entry);
    // A Vector2 for a Vector3, or a colour without alpha, is clear enough.
    if (!fallback.empty() &&
        (numbers.size() + 1 < std::max<std::size_t>(fallback.size(), 3) || numbers.size() > fallback.size() + 1)) {
        throw Refusal{Problem::wrong_type, fmt::format("{}: expected {} numbers", key, fallback.size()), entry->place};
    }
    numbers.insert(numbers.end(),
                   fallback.begin() + static_cast<std::ptrdiff_t>(std::min(numbers.size(), fallback.size())),
                   fallback.end());
    return numbers;
}

} // namespace motes::importing
