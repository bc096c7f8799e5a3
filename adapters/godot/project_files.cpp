#include "godot/project_files.hpp"

#include <ctime>

namespace motes::godot {
namespace {

constexpr std::int64_t most_file_bytes = 64 << 20; // As read_file.

// A name in an effect file that starts with res:// has had the effect's folder put before it.
std::string plain(const std::string& path) {
    const std::size_t root = path.rfind("res://");
    return Variant(path.substr(root == std::string::npos ? 0 : root)).call("simplify_path").text();
}

bool exists(const std::string& path) {
    return call_static("FileAccess", "file_exists", path).as<bool>();
}

std::int64_t modified_time(const std::string& path) {
    return exists(path) ? call_static("FileAccess", "get_modified_time", path).as<std::int64_t>() : -1;
}

std::string string_of(Variant bytes) {
    const std::span<char> cells = bytes.cells<char>();
    return {cells.begin(), cells.end()};
}

Variant imported_image(const std::string& path) {
    const Object loader = Object::singleton("ResourceLoader");
    Variant resource = exists(path + ".import") ? loader.call("load", path) : Variant();
    if (resource.object().is("Texture2D")) {
        resource = resource.call("get_image");
    }
    return resource.object().is("Image") ? resource : Variant();
}

} // namespace

Result<std::string> read_project_file(const std::string& path) {
    const std::string name = plain(path);
    const auto failure = [&](Problem problem, std::string message) {
        return Diagnostic{.problem = problem, .message = std::move(message), .file = name};
    };
    if (!exists(name)) {
        const Variant image = imported_image(name);
        if (!image.object()) {
            return failure(Problem::cannot_read, "cannot read the file: there is no " + name);
        }
        return string_of(image.call("save_png_to_buffer"));
    }
    constexpr int for_reading = 1;
    const Variant file = call_static("FileAccess", "open", name, for_reading);
    if (!file.object()) {
        return failure(Problem::cannot_read, "cannot read the file: it cannot be opened");
    }
    const auto size = file.call("get_length").as<std::int64_t>();
    if (size > most_file_bytes) {
        return failure(Problem::too_large, "the file is over 64 MiB");
    }
    return string_of(file.call("get_buffer", size));
}

bool write_project_file(const std::string& path, const Variant& bytes) {
    constexpr int for_writing = 2;
    const std::string draft = path + ".draft";
    const Variant file = call_static("FileAccess", "open", draft, for_writing);
    const bool is_written = file.call("store_buffer", bytes).as<bool>();
    file.call("close");
    if (is_written &&
        call_static("FileAccess", "get_file_as_bytes", draft).call("size").integer() == bytes.call("size").integer()) {
        return call_static("DirAccess", "rename_absolute", draft, path).integer() == 0;
    }
    call_static("DirAccess", "remove_absolute", draft);
    return false;
}

void report(const Diagnostic& diagnostic) {
    const auto print = diagnostic.severity == Severity::error ? api.print_error : api.print_warning;
    Diagnostic shown = diagnostic;
    shown.severity = Severity::error; // Godot says which it is.
    print(to_string(shown).c_str(), "motes", diagnostic.file.empty() ? "motes" : diagnostic.file.c_str(),
          diagnostic.line, 0);
}

FileWatch::Seen FileWatch::look_at(const std::string& path, Result<std::string>& bytes) {
    const std::int64_t modified = modified_time(path);
    const bool is_recent = std::abs(std::time(nullptr) - modified) <= 2;
    bytes = read_project_file(path);
    return {modified, is_recent, bytes ? std::hash<std::string>()(bytes.value()) : 0};
}

Result<std::string> FileWatch::read(const std::string& path) {
    Result<std::string> bytes = std::string();
    files_[plain(path)] = look_at(plain(path), bytes);
    return bytes;
}

bool FileWatch::has_changed() {
    for (auto& [path, seen] : files_) {
        if (seen.is_recent || modified_time(path) != seen.modified) {
            Result<std::string> bytes = std::string();
            const std::size_t before = std::exchange(seen, look_at(path, bytes)).hash;
            if (seen.hash != before) {
                return true;
            }
        }
    }
    return false;
}

std::vector<std::string> FileWatch::paths() const {
    std::vector<std::string> all;
    for (const auto& [path, seen] : files_) {
        all.push_back(path);
    }
    return all;
}

} // namespace motes::godot
