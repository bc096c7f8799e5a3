// A texture that the adapter has made.
#pragma once

#include "opengl/borrowed_state.hpp"

#include <motes/sprite.hpp>

#include <utility>

namespace motes::detail::gl {

class OwnedTexture {
public:
    OwnedTexture() = default;
    /// It has no size yet.
    explicit OwnedTexture(const Api& api) : gl_(&api) { api.GenTextures(1, &name_); }
    OwnedTexture(const Api& api, int width, int height) : OwnedTexture(api) {
        const BorrowedTransfer transfer(api, uploading);
        api.BindTexture(texture_2d, name_);
        api.TexImage2D(texture_2d, 0, rgba8, width, height, 0, rgba, unsigned_byte, nullptr);
    }
    OwnedTexture(const Api& api, const Image& image) : OwnedTexture(api, image.width, image.height) { fill(image); }
    OwnedTexture(OwnedTexture&& other) noexcept { *this = std::move(other); }
    OwnedTexture& operator=(OwnedTexture&& other) noexcept {
        std::swap(gl_, other.gl_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~OwnedTexture() {
        if (gl_ != nullptr && !gl_->is_lost) {
            gl_->DeleteTextures(1, &name_);
        }
    }

    /// Writes its top left corner.
    void fill(const Image& image) const {
        const BorrowedTransfer transfer(*gl_, uploading);
        gl_->BindTexture(texture_2d, name_);
        gl_->TexSubImage2D(texture_2d, 0, 0, 0, image.width, image.height, rgba, unsigned_byte, image.pixels.data());
    }

    explicit operator bool() const { return gl_ != nullptr; }
    Name name() const { return name_; }

private:
    const Api* gl_ = nullptr;
    Name name_ = 0;
};

} // namespace motes::detail::gl
