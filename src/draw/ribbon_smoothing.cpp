// Each point becomes the mean of the path about it, with weights that fall off evenly with the distance along the path.
// That depends neither on how close the points are nor on where the ribbon ends, so it does not shimmer. Such a mean is
// the second difference of the path's second integral, and so costs the same however far it reaches.
#include "draw/ribbon_smoothing.hpp"

#include "base/point.hpp"

namespace motes::detail {
namespace {

// The ribbon's points from its first, and how it goes on past each end.
struct Path {
    const float* x;
    const float* y;
    std::size_t count;
    Point way_in = {};
    Point way_out = {};

    Point operator[](std::size_t i) const { return Point(x[i], y[i]) - Point(x[0], y[0]); }
    double step_after(std::size_t i) const { return ((*this)[i + 1] - (*this)[i]).length(); }
};

// The mean direction from one end over about so much of the path, for each unit of that.
Point way_from_end(const Path& path, bool is_last, double reach) {
    const auto point = [&](std::size_t n) { return path[is_last ? path.count - 1 - n : n]; };
    double length = 0;
    std::size_t n = 0;
    for (; n + 1 < path.count && length < reach; ++n) {
        length += (point(n + 1) - point(n)).length();
    }
    return length > 0 ? (point(n) - point(0)) * (1 / length) : Point();
}

// Walks forward along a path, from before its start.
class Integrator {
public:
    Integrator(const Path& path, double lead)
        : path_(path), start_(-lead), length_(lead), place_(path.way_in * -lead), slope_(path.way_in) {}

    Point second_integral_at(double distance) {
        while (distance > start_ + length_) {
            second_ = second_at(length_);
            first_ = first_ + (place_ + slope_ * (length_ / 2)) * length_;
            start_ += length_;
            place_ = path_[next_];
            const bool is_last = next_ + 1 == path_.count;
            length_ = is_last ? HUGE_VAL : path_.step_after(next_);
            slope_ = is_last ? path_.way_out : length_ > 0 ? (path_[next_ + 1] - place_) * (1 / length_) : Point();
            ++next_;
        }
        return second_at(distance - start_);
    }

private:
    Point second_at(double along) const {
        return second_ + (first_ + (place_ + slope_ * (along / 3)) * (along / 2)) * along;
    }

    const Path& path_;
    std::size_t next_ = 0;
    // Of the step that it is on.
    double start_;
    double length_;
    Point place_;
    Point slope_;
    Point first_;
    Point second_;
};

} // namespace

void smooth_staircase(const RibbonPoints& points, RibbonSpan ribbon, int grid) {
    // What is left of a stair bends the path by about grid / reach², which must be well short of folding its edges.
    const float width = *std::max_element(points.width + ribbon.first, points.width + ribbon.first + ribbon.count);
    const double reach = std::max(4.0 * grid, std::sqrt(4.0 * grid * std::max(0.0F, width)));
    Path path = {points.x + ribbon.first, points.y + ribbon.first, ribbon.count};
    path.way_in = way_from_end(path, false, 2 * reach);
    path.way_out = way_from_end(path, true, 2 * reach) * -1;

    Integrator behind(path, reach);
    Integrator here(path, reach);
    Integrator ahead(path, reach);
    double distance = 0;
    for (std::size_t i = 0; i < ribbon.count; ++i) {
        const Point mean = (ahead.second_integral_at(distance + reach) - here.second_integral_at(distance) * 2 +
                            behind.second_integral_at(distance - reach)) *
                           (1 / (reach * reach));
        // A true corner would be cut by more than rounding can explain.
        const Point change = mean - path[i];
        const Point moved = Point(path.x[i], path.y[i]) + change * (grid / std::max<double>(change.length(), grid));
        points.leaving_x[ribbon.first + i] = to_float(moved.x);
        points.leaving_y[ribbon.first + i] = to_float(moved.y);
        distance += i + 1 < ribbon.count ? path.step_after(i) : 0;
    }
    std::copy_n(points.leaving_x + ribbon.first, ribbon.count, points.x + ribbon.first);
    std::copy_n(points.leaving_y + ribbon.first, ribbon.count, points.y + ribbon.first);
}

} // namespace motes::detail
