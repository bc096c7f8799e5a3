// The files of a Godot project, and the references between them.
#pragma once

#include "import/common/job.hpp"
#include "import/godot/parser.hpp"

#include <complex>

namespace motes::importing {

struct GodotFile {
    std::string path;
    std::vector<GodotSection> sections;
    /// By "SubResource" or "ExtResource", and the id.
    std::map<std::pair<std::string, std::string>, const GodotSection*> resources = {};
};

/// What a reference leads to. `type` is empty if there is none, and `body` is null unless it is a text resource.
struct GodotResource {
    std::string type = {};
    const Entry* body = nullptr;
    const GodotFile* scene = nullptr;
    std::string folder = {}; ///< For another file: where `path` starts from.
    std::string path = {};
    Place place = {};
};

class GodotFiles {
public:
    GodotFiles(std::string_view text, Job& job);

    const GodotFile& main() const { return *files_.at(nullptr); }
    /// The main file's: Godot 4 writes 3 or 4.
    bool is_godot4() const { return format_ > 2; }
    /// The text of project.godot, or empty.
    const std::string& project() const { return project_; }
    /// What that gives a key, such as "viewport/hdr_2d"; or empty.
    std::string_view project_setting(std::string_view key) const;
    std::complex<double> window_size() const;

    GodotResource resolve(const Entry* reference);
    /// The resource that `key` refers to. Warns if it is a text resource that cannot be read.
    GodotResource follow(const Settings& owner, std::string_view key);

    /// The settings of a curve, a gradient or a texture.
    Settings open(const GodotResource& resource);
    /// Warns of each setting that nothing has read in what was opened. Call it last, since nodes share resources.
    void report_unread() const;

    /// Counts the numbers of long lists as they are read, since many nodes can share one.
    void spend(std::size_t numbers, Place place);

    Job& job;
    /// The textures that have been made from resources, and whether each is smooth.
    std::map<const Entry*, std::pair<Picture, bool>> textures;

private:
    const GodotFile& add(const std::string* name, const std::string& path, std::string_view text);
    const GodotFile* load(const GodotResource& external);

    std::map<const std::string*, std::optional<GodotFile>> files_;
    std::map<std::string, const GodotFile*> loaded_;
    std::vector<const Entry*> opened_; // In the order of their warnings.
    std::set<const Entry*> is_open_;
    EntryBudget budget_;
    std::size_t bytes_ = 0;
    std::size_t numbers_ = 0;
    double format_ = 0;
    std::optional<std::string> root_;
    std::string project_;
};

/// The numbers of `Vector2(1, 2)`, `Color(...)` or a flat array; `fallback` if the key is missing, and for any that the
/// value lacks.
std::vector<double> numbers_at(const Settings& owner, std::string_view key, std::vector<double> fallback = {});
std::vector<double> numbers_of(const Entry& entry);

} // namespace motes::importing
