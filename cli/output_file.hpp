#pragma once

#include <motes/bake.hpp>

#include <filesystem>
#include <fstream>
#include <list>

namespace motes::cli {

std::filesystem::path utf8_path(const std::string& text);

/// Whether anything has that name, even a broken link.
bool is_taken(const std::string& path);
/// The bytes of a plain file.
Result<std::string> contents(const std::string& path);
/// Up to and with the last slash.
std::string folder_of(const std::string& path);

/// Whether `text` has still to be written to the effect file `path`. Throws if that is no name for one or, without
/// `force`, if something else is there.
bool needs_writing(const std::string& path, std::string_view text, bool force);

/// Writes beside the output, and takes its place only when complete: a failure leaves an existing file as it was.
class OutputFile {
public:
    explicit OutputFile(const std::string& name);
    ~OutputFile();

    ByteSink sink();
    /// Throws if writing has failed, or there are `errors`.
    void close(const Diagnostics& errors = {});
    /// Closes it likewise, and gives it its name.
    void commit(const Diagnostics& errors = {});

private:
    void check() const;

    std::string name_;
    std::filesystem::path partial_;
    std::ofstream stream_;
};

/// Files that belong together: none gets its name until all have been written. Missing folders are made.
class OutputFiles {
public:
    OutputFile& open(const std::string& name);
    void add(const std::string& name, std::string_view text);
    void commit();

private:
    std::list<OutputFile> files_;
};

} // namespace motes::cli
