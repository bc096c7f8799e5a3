#pragma once

#include <motes/bake.hpp>

#include <filesystem>
#include <fstream>

namespace motes::cli {

std::filesystem::path utf8_path(const std::string& text);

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

} // namespace motes::cli
