// Godot's RenderingServer.
#pragma once

#include "godot/binding/variant.hpp"

#include <utility>

namespace motes::godot {

inline Object server() {
    static const Object singleton = Object::singleton("RenderingServer");
    return singleton;
}

/// Frees what it names.
class OwnedRid {
public:
    OwnedRid() = default;
    explicit OwnedRid(const Variant& made) : rid_(made.as<Rid>()) {}
    OwnedRid(OwnedRid&& other) noexcept : rid_(std::exchange(other.rid_, {})) {}
    OwnedRid& operator=(OwnedRid&& other) noexcept {
        std::swap(rid_, other.rid_);
        return *this;
    }
    ~OwnedRid() {
        if (*this) {
            server().call("free_rid", rid_);
        }
    }

    explicit operator bool() const { return rid_.id != 0; }
    Rid get() const { return rid_; }

private:
    Rid rid_;
};

/// Sets `held`, and returns whether that changed it. The server is then told of changes only.
template <class T>
bool change(T& held, const T& value) {
    return std::exchange(held, value) != value;
}

} // namespace motes::godot
