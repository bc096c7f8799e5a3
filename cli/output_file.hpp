// Writing files so that a failure loses nothing.
#pragma once

#include "paths.hpp"

#include <motes/bake.hpp>
#include <motes/io.hpp>

#include <fstream>
#include <list>
#include <memory>
#include <set>

namespace motes::cli {

/// Whether `text` has still to be written to the effect file `path`. Throws if that is no name for one or, without
/// `force`, if something else is there.
bool needs_writing(const std::string& path, std::string_view text, bool force);

/// For a file whose name the command has chosen: says whether what is at that path is the command's own earlier output.
using OwnershipTest = std::function<bool(const std::string& path)>;

/// Writes beside the output, and takes its place only when complete: a failure leaves an existing file as it was. The
/// new file gets the old one's protection, and a read-only file is refused. A symbolic link is followed, the other
/// names of a hard link keep the old contents, and a device or a pipe is written to directly.
class OutputFile {
public:
    /// Without `is_own`, the user has named the file, so whatever is there may be replaced.
    OutputFile(const std::string& name, OwnershipTest is_own);
    ~OutputFile();

    ByteSink sink();
    /// Throws if writing has failed, or there are `errors`.
    void close(const Diagnostics& errors = {});
    /// Closes it likewise, and throws if what now has its name must not be replaced.
    void prepare();
    /// Then gives it its name.
    void commit();

    /// The path with its links followed, or empty for a device or a pipe.
    const std::string& target() const { return target_; }

private:
    void note_failure();

    std::string name_;
    OwnershipTest is_own_;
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

    /// That file can then be no output.
    void note_input(const std::string& path);
    /// Reads files, and notes them as inputs. It must not outlive this.
    FileReader input_reader();
    bool is_input(const std::string& path) const;

    /// Throws if `open` would refuse to replace what has that name.
    void check(const std::string& name, const OwnershipTest& is_own = {}) const;
    OutputFile& open(const std::string& name, const OwnershipTest& is_own = {});
    void add(const std::string& name, std::string_view text, const OwnershipTest& is_own = {});
    void commit();

private:
    std::list<OutputFile> files_;
    std::set<std::string> inputs_;
    std::set<std::filesystem::path> targets_;
    bool makes_folders_;
};

} // namespace motes::cli
