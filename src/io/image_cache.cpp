#include "io/image_cache.hpp"

namespace motes::detail {
namespace {

// Two atlases of 4096 pixels a side. One image is kept whatever its size.
constexpr std::size_t most_pixels = std::size_t{2} * 4096 * 4096;

} // namespace

Result<std::shared_ptr<const Image>> ImageCache::decode(const std::string& path, const std::string& bytes) {
    std::unique_lock lock(mutex_);
    const bool is_shared = !seen_.insert(path).second;
    if (const auto found = kept_.find(path); found != kept_.end() && found->second.bytes == bytes) {
        found->second.is_shared = true;
        return found->second.image;
    }
    lock.unlock();
    Result<Image> decoded = parse_png(bytes);
    if (!decoded) {
        return decoded.diagnostics();
    }
    auto image = std::make_shared<const Image>(std::move(decoded).value());
    keep(path, {bytes, image, is_shared});
    return image;
}

void ImageCache::keep(const std::string& path, Entry entry) {
    const std::lock_guard lock(mutex_);
    kept_.erase(path);
    std::size_t pixels = entry.image->pixels.size();
    for (auto other = kept_.begin(); other != kept_.end();) {
        const std::size_t with_it = pixels + other->second.image->pixels.size();
        const bool stays = other->second.is_shared && with_it <= most_pixels;
        pixels = stays ? with_it : pixels;
        other = stays ? std::next(other) : kept_.erase(other);
    }
    kept_[path] = std::move(entry);
}

std::shared_ptr<ImageCache> make_image_cache() {
    return std::make_shared<ImageCache>();
}

} // namespace motes::detail
