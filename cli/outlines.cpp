#include "outlines.hpp"

#include <cmath>
#include <numbers>

namespace motes::cli {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

Vec2 unit_at(float radians) {
    return {std::cos(radians), std::sin(radians)};
}

std::vector<Vec2> capsule_outline(Vec2 from, Vec2 to, float radius) {
    constexpr int steps = 24;
    const float start = std::atan2(to.y - from.y, to.x - from.x) + half_turn / 2;
    std::vector<Vec2> points;
    for (const float end : {0.0F, half_turn}) {
        for (int corner = 0; corner <= steps; ++corner) {
            const float angle = start + end + half_turn * static_cast<float>(corner) / steps;
            points.push_back((end == 0 ? from : to) + unit_at(angle) * radius);
        }
    }
    return points;
}

} // namespace

std::vector<Vec2> outline_of(const ColliderDef& collider) {
    if (const auto* box = std::get_if<Box>(&collider.shape)) {
        const float angle = box->rotation * half_turn / 180;
        const Vec2 across = unit_at(angle) * (box->size.x / 2);
        const Vec2 down = unit_at(angle + half_turn / 2) * (box->size.y / 2);
        return {box->center - across - down, box->center + across - down, box->center + across + down,
                box->center - across + down};
    }
    if (const auto* circle = std::get_if<Circle>(&collider.shape)) {
        return capsule_outline(circle->center, circle->center, circle->radius);
    }
    const auto* segment = std::get_if<Segment>(&collider.shape);
    return segment != nullptr ? capsule_outline(segment->from, segment->to, segment->radius) : std::vector<Vec2>();
}

} // namespace motes::cli
