// Keeps the images that several effects name, such as an atlas, so that each load need not decode them again.
#pragma once

#include "motes/io.hpp"

#include <mutex>
#include <set>

namespace motes::detail {

/// Of the images that have been asked for only once, it keeps just the latest.
/// It is safe on several threads at once.
class ImageCache {
public:
    /// `bytes` are what the file holds now.
    Result<std::shared_ptr<const Image>> decode(const std::string& path, const std::string& bytes);

private:
    struct Entry {
        std::string bytes;
        std::shared_ptr<const Image> image;
        bool is_shared = false; // It has been asked for more than once.
    };

    void keep(const std::string& path, Entry entry);

    std::mutex mutex_;
    std::map<std::string, Entry> kept_; // By path.
    std::set<std::string> seen_;
};

} // namespace motes::detail
