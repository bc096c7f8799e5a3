// Writing files so that a failure loses nothing.
#pragma once

#include "paths.hpp"

#include <motes/bake.hpp>

#include <fstream>
#include <list>
#include <memory>

namespace motes::cli {

/// Whether `text` has still to be written to the effect file `path`. Throws if that is no name for one or, without
/// `force`, if something else is there.
bool needs_writing(const std::string& path, std::string_view text, bool force);

/// Writes beside the output, and takes its place only when complete: a failure leaves an existing file as it was. A
/// link is followed, and a device or a pipe is written to directly.
class OutputFile {
public:
    explicit OutputFile(const std::string& name);
    ~OutputFile();

    ByteSink sink();
    /// Throws if writing has failed, or there are `errors`.
    void close(const Diagnostics& errors = {});
    /// Closes it likewise, and gives it its name.
    void commit();

private:
    void note_failure();

    std::string name_;
    std::string target_, partial_; // With links followed. The second is empty once there is no such file.
    std::unique_ptr<std::ofstream> stream_;
    std::uint64_t written_ = 0;
    std::string failure_;
};

/// Files that belong together: none gets its name until all have been written.
class OutputFiles {
public:
    /// Makes any missing folders, unless told not to.
    explicit OutputFiles(bool makes_folders = true) : makes_folders_(makes_folders) {}

    OutputFile& open(const std::string& name);
    void add(const std::string& name, std::string_view text);
    void commit();

private:
    std::list<OutputFile> files_;
    bool makes_folders_;
};

} // namespace motes::cli
