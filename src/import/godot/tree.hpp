// A Godot scene's tree of nodes, and what each inherits from those above it.
#pragma once

#include "import/godot/files.hpp"

#include <complex>

namespace motes::importing {

using Point = std::complex<double>;

struct Transform {
    Point x_axis = 1;
    Point y_axis = {0, 1};
    Point origin = 0;

    Point vector(Point it) const { return x_axis * it.real() + y_axis * it.imag(); }
    double degrees() const { return std::arg(x_axis) * degrees_per_radian; }
    double scale_x() const { return std::abs(x_axis); }
    /// Negative if it mirrors.
    double scale_y() const { return (y_axis * std::polar(1.0, -std::arg(x_axis))).imag(); }
    /// Of its axes alone. It is the identity if there is none.
    Transform inverse() const {
        const double area = scale_x() * scale_y();
        return std::abs(area) < 1e-9 ? Transform()
                                     : Transform{Point(y_axis.imag(), -x_axis.imag()) / area,
                                                 Point(-y_axis.real(), x_axis.real()) / area};
    }
    bool is_skewed() const { return std::abs(y_axis) - std::abs(scale_y()) > 0.001 * std::abs(y_axis); }
    bool is_even() const { return std::abs(scale_x() - std::abs(scale_y())) <= 0.02 * scale_x() && !is_skewed(); }
};

using Vector3 = std::array<double, 3>;

inline Vector3 cross(const Vector3& a, const Vector3& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Of length 1; or `fallback`, if it has none.
inline Vector3 unit(const Vector3& it, const Vector3& fallback) {
    const double length = std::hypot(it[0], it[1], it[2]);
    return length > 1e-4 ? Vector3{it[0] / length, it[1] / length, it[2] / length} : fallback;
}

/// The stretch of time for which an emitter is switched on, in seconds.
struct Shift {
    double start = 0;
    std::optional<double> length = {};
};

/// A node that emits particles.
struct GodotNode {
    std::string name;
    std::string path; ///< From the root, which is ".".
    bool is_cpu = false;
    Settings settings;
    Transform transform = {};
    Point size = {}; ///< What the anchors of a Control below it are shares of.
    Rgba tint = {1, 1, 1, 1};
    int layer = 0;
    int filter = 0; ///< Godot 4's `texture_filter`, or 0 for the project's.
    const Entry* material = nullptr;
    std::optional<Shift> shift = {};
};

struct GodotScene {
    std::vector<GodotNode> emitters; ///< In the order in which they are drawn.
    bool has_occluders = false;
};

GodotScene read_scene(GodotFiles& files);

/// Where a NodePath leads from a node.
std::string follow_path(const std::string& from, std::string_view path);

} // namespace motes::importing
