// The files of a Godot project, wherever they are: on disk, or in an exported pack.
#pragma once

#include "godot/binding/variant.hpp"

#include <motes/result.hpp>

#include <map>

namespace motes::godot {

/// A FileReader. Godot exports an image only as the texture that it has imported, so that stands in for its PNG.
Result<std::string> read_project_file(const std::string& path);

/// Replaces the file only once all is written. Returns false if that fails.
bool write_project_file(const std::string& path, const Variant& bytes);

/// Shows it in the editor's Output panel, or in the debugger, with its file and line.
void report(const Diagnostic& diagnostic);

/// Notices when the files that a load has read have changed.
class FileWatch {
public:
    /// As `read_project_file`.
    Result<std::string> read(const std::string& path);
    /// It reads only those whose times say that they may have.
    bool has_changed();
    std::vector<std::string> paths() const;

private:
    struct Seen {
        std::int64_t modified;
        bool is_recent; // Times are in whole seconds, so it could change again and keep this one.
        std::size_t hash;
    };

    static Seen look_at(const std::string& path, Result<std::string>& bytes);

    std::map<std::string, Seen> files_;
};

} // namespace motes::godot
