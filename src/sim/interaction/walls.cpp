#include "sim/interaction/walls.hpp"

#include "sim/collision/tile_grid.hpp"

#include <numbers>

namespace motes::detail {
namespace {

// Adds the walls of some shapes that are near a *cluster*: particles that follow each other in a group, and lie close.
class WallCutter {
public:
    WallCutter(const ColliderSet& colliders, const WallTime& time, const Extent& area, Array<Wall>& walls)
        : colliders_(colliders), time_(time), area_(area), walls_(walls) {}

    bool ran_out_of_memory = false;
    double longest_push = 0; ///< By any wall that it has added.

    void add_own_floor(double y) {
        begin(nullptr, hit_own_floor);
        add({{0, y}, {1, 0}, HUGE_VAL}, 0, true);
    }

    void add_part(const ColliderPart& part) {
        begin(time_.sees_motion ? colliders_.motion_of(part.collider) : nullptr, hit_first_collider + part.collider);
        const Solid& solid = part.solid;
        switch (solid.kind) {
        case Solid::Kind::plane: add({solid.place, solid.axis, HUGE_VAL}, 0, true); break;
        case Solid::Kind::capsule:
            add({solid.place, solid.axis, solid.size.x}, solid.size.y, solid.is_one_sided);
            break;
        case Solid::Kind::box: add_box(solid); break;
        case Solid::Kind::polygon:
            for (const Edge& edge : colliders_.data_of(part.collider)->edges) {
                add({solid.place + edge.center.turned(solid.axis), edge.axis.turned(solid.axis), edge.half_length},
                    solid.size.y, true);
            }
            break;
        case Solid::Kind::grid: add_tiles(colliders_.shape_of(part)); break;
        }
    }

private:
    // A part lies where the tick leaves it, so the area is taken to where the part would carry it.
    void begin(const ColliderMotion* motion, std::size_t what) {
        motion_ = motion;
        what_ = static_cast<float>(what);
        center_ = (area_.min + area_.max) * 0.5;
        half_ = area_.max - center_;
        if (motion == nullptr) {
            return;
        }
        const double arm = (center_ - motion->start).length() + motion->travel.length() + half_.length();
        const double way = (motion->travel.length() + std::abs(motion->turn) * (std::numbers::pi / 180) * arm) *
                           (time_.end - time_.start);
        const double speed = (motion->velocity.length() + std::abs(motion->spin) * arm) / time_.time_scale;
        push_ = std::max(way, speed * time_.seconds);
        center_ = motion->carry(center_, time_.start, 1);
        half_ = (motion->turn == 0 ? half_ : Point(half_.length(), half_.length())) + Point(way, way);
    }

    void add_box(const Solid& box) {
        Point axis = box.axis;
        Point half = box.size;
        for (int side = 0; side < 4; ++side, axis = axis.across(), half = {half.y, half.x}) {
            add({box.place - axis.across() * half.y, axis, half.x}, 0, true);
        }
    }

    void add_tiles(const Shape& grid) {
        const auto [columns, rows] = cells_under(grid, {center_ - half_, center_ + half_});
        for (int row = rows.first; row <= rows.last; ++row) {
            for (int column = columns.first; column <= columns.last; ++column) {
                if (const Tile tile = tile_at(grid.data->grid(), column, row); tile != Tile::empty) {
                    add_tile(grid, tile, column, row);
                }
            }
        }
    }

    // It goes round clockwise from the top left, and leaves out the sides that a whole tile covers.
    void add_tile(const Shape& grid, Tile tile, int column, int row) {
        const Point size = grid.solid.size;
        const int down = size.y < 0 ? -1 : 1;
        const Slope& slope = slopes[static_cast<std::size_t>(tile)];
        const bool is_ceiling = slope.side < 0;
        const std::array<Point, 4> corners = {{{0, is_ceiling ? 0 : slope.left},
                                               {1, is_ceiling ? 0 : slope.right},
                                               {1, is_ceiling ? slope.right : 1},
                                               {0, is_ceiling ? slope.left : 1}}};
        const std::array<std::pair<int, int>, 4> beyond = {{{0, -down}, {1, 0}, {0, down}, {-1, 0}}};
        const auto in_world = [&](Point corner) {
            return grid.solid.place +
                   Point((column + corner.x) * size.x, (row + (down < 0 ? 1 - corner.y : corner.y)) * size.y);
        };
        for (std::size_t side = 0; side < (tile == Tile::platform ? 1U : 4U); ++side) {
            const bool is_cut = is_slope(tile) && side == (is_ceiling ? 2 : 0);
            if (!is_cut &&
                tile_at(grid.data->grid(), column + beyond[side].first, row + beyond[side].second) == Tile::solid) {
                continue;
            }
            const Point from = in_world(corners[side]);
            const Point way = in_world(corners[(side + 1) % 4]) - from;
            if (const double length = way.length(); length > 0) {
                add({from + way * 0.5, way * (1 / length), length / 2}, 0, true,
                    static_cast<std::uint32_t>(row * grid.data->grid().columns + column));
            }
        }
    }

    void add(const Edge& edge, double radius, bool is_one_sided, std::uint32_t cell = 0) {
        const Point seen = (center_ - edge.center).turned_back(edge.axis);
        const double along = std::abs(edge.axis.x) * half_.x + std::abs(edge.axis.y) * half_.y;
        const double across = std::abs(edge.axis.y) * half_.x + std::abs(edge.axis.x) * half_.y;
        if (std::abs(seen.x) > edge.half_length + along + radius || std::abs(seen.y) > across + radius) {
            return;
        }
        const double from = std::clamp(seen.x - along, -edge.half_length, edge.half_length);
        const double to = std::clamp(seen.x + along, -edge.half_length, edge.half_length);
        const Point middle = edge.center + edge.axis * ((from + to) / 2);
        Wall wall = {.pose = {rounded(middle), rounded(edge.axis)},
                     .earlier = {},
                     .half_length = to_float((to - from) / 2),
                     .radius = to_float(radius),
                     .is_one_sided = is_one_sided,
                     .what = what_,
                     .cell = cell};
        if (motion_ != nullptr) {
            const double share = (time_.end - time_.start) / time_.substeps;
            wall.pose = {rounded(motion_->carry(middle, 1, time_.start)),
                         rounded(motion_->turned(edge.axis, 1, time_.start))};
            wall.moves = true;
            wall.pivot = rounded(motion_->start + motion_->travel * time_.start);
            wall.turn = rounded(motion_->turned({1, 0}, 0, share));
            wall.travel = rounded(motion_->travel * share);
            wall.velocity = rounded(motion_->velocity * (1 / time_.time_scale));
            wall.spin = to_float(motion_->spin / time_.time_scale);
            longest_push = std::max(longest_push, push_);
        }
        wall.earlier = wall.pose;
        ran_out_of_memory = !walls_.push_back(wall) || ran_out_of_memory;
    }

    const ColliderSet& colliders_;
    const WallTime& time_;
    Extent area_;
    Array<Wall>& walls_;

    // Of the present part.
    const ColliderMotion* motion_ = nullptr;
    float what_ = 0;
    Point center_;
    Point half_;
    double push_ = 0;
};

// The particles of a cluster can hit the same things.
struct Cluster {
    std::size_t end = 0;
    Extent area;
    int mask = 0;
    float floor = no_floor;
};

struct Hittable {
    Operand masks;
    Operand floors;
};

template <class Of>
Operand column_of_members(Crowd& crowd, Body body, bool is_alike, const Of& value_of) {
    float* const column = crowd.new_columns();
    column[0] = is_alike ? value_of(body.front(), 0) : 0;
    for (const MemberRun& member : is_alike ? Body() : body) {
        crowd.for_each(member, [&](std::size_t slot, std::size_t place) { column[place] = value_of(member, slot); });
    }
    return is_alike ? Operand{column} : Operand::column(column);
}

Hittable hittable_by(const ColliderSet& colliders, Crowd& crowd, Body body) {
    const auto has_floor = [&](const MemberRun& member) {
        const std::optional<CollisionDef>& collision = member.emitter().def->collision;
        const bool is_wanted = (member.instance().params_set & member.emitter().floor_params) != 0;
        return collision && collision->floor &&
               (!collision->fallback_floor || is_wanted || !colliders.tree().has_any(collision->mask));
    };
    const auto has_first_mask = [&](const MemberRun& member) { return member.mask() == body.front().mask(); };
    const MemberRun* known = nullptr;
    const float* floors = nullptr;
    return {column_of_members(
                crowd, body, std::all_of(body.begin(), body.end(), has_first_mask),
                [](const MemberRun& member, std::size_t /*slot*/) { return static_cast<float>(member.mask()); }),
            column_of_members(crowd, body, std::none_of(body.begin(), body.end(), has_floor),
                              [&](const MemberRun& member, std::size_t slot) {
                                  if (std::exchange(known, &member) != &member) {
                                      floors = has_floor(member) ? member.columns()[Column::floor] : nullptr;
                                  }
                                  return floors != nullptr ? floors[slot] : no_floor;
                              })};
}

// It compares floats as integers, since browsers would choose between floats with a branch that cannot be predicted.
class FloatSpan {
public:
    void add(float value) {
        least_ = std::min(least_, ranked(bit_copy<std::int32_t>(value)));
        most_ = std::max(most_, ranked(bit_copy<std::int32_t>(value)));
    }
    float least() const { return bit_copy<float>(ranked(least_)); }
    float most() const { return bit_copy<float>(ranked(most_)); }

private:
    static std::int32_t ranked(std::int32_t bits) { return bits < 0 ? bits ^ INT32_MAX : bits; }

    std::int32_t least_ = INT32_MAX;
    std::int32_t most_ = INT32_MIN;
};

Cluster next_cluster(const Crowd& crowd, const Hittable& hittable, const float* reach, std::size_t first,
                     std::size_t end, float widest) {
    FloatSpan across;
    FloatSpan down;
    FloatSpan reaches;
    const Vec2 start = {crowd.x[first], crowd.y[first]};
    const bool is_alike = !hittable.masks.varies() && !hittable.floors.varies();
    std::size_t i = first;
    do {
        across.add(crowd.x[i]);
        down.add(crowd.y[i]);
        reaches.add(reach[i]);
    } while (
        ++i < end && std::abs(crowd.x[i] - start.x) + std::abs(crowd.y[i] - start.y) < widest &&
        (is_alike || (hittable.masks[i] == hittable.masks[first] && hittable.floors[i] == hittable.floors[first])));
    return {i, Extent::around(Vec2{across.least(), down.least()}, Vec2{across.most(), down.most()}, reaches.most()),
            static_cast<int>(hittable.masks[first]), hittable.floors[first]};
}

// Returns how far they may push a particle, or nothing if memory runs out.
std::optional<double> add_walls(const ColliderSet& colliders, const Cluster& cluster, const WallTime& time,
                                Array<std::uint32_t>& parts, Array<Wall>& walls) {
    WallCutter cutter(colliders, time, cluster.area, walls);
    parts.clear();
    colliders.tree().for_each_near(cluster.area, cluster.mask, [&](std::uint32_t part) {
        cutter.ran_out_of_memory = !parts.push_back(part) || cutter.ran_out_of_memory;
    });
    const auto rank = [&](std::uint32_t index) {
        const ColliderPart& part = colliders.part(index);
        const bool is_still = !time.sees_motion || colliders.motion_of(part.collider) == nullptr;
        return std::tuple(is_still, colliders[part.collider].handle.id, part.number);
    };
    std::sort(parts.begin(), parts.end(), [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); });
    for (const std::uint32_t part : parts) {
        cutter.add_part(colliders.part(part));
    }
    if (cluster.floor < no_floor / 2) {
        cutter.add_own_floor(cluster.floor);
    }
    return cutter.ran_out_of_memory ? std::nullopt : std::optional(cutter.longest_push);
}

} // namespace

void Wall::begin_substep() {
    if (moves) {
        earlier = pose;
        const Point arm = (Point(pose.center) - pivot).turned(turn);
        pivot = pivot + travel;
        pose = {rounded(arm + pivot), rounded(Point(pose.axis).turned(turn))};
    }
}

bool Walls::find(const ColliderSet& colliders, Crowd& crowd, Body body, const WallTime& time, float* reach) {
    walls_.clear();
    starts_.clear();
    if (!starts_.resize(crowd.padded / max_lanes + 1)) {
        return false;
    }
    const Hittable hittable = hittable_by(colliders, crowd, body);
    const bool has_any = !colliders.empty() || hittable.floors.varies();
    std::fill(starts_.begin(), starts_.end(), 0U);
    for (std::size_t first = 0; first < crowd.count && has_any;) {
        const std::size_t group = first / max_lanes;
        Cluster cluster = next_cluster(crowd, hittable, reach, first, std::min((group + 1) * max_lanes, crowd.count),
                                       16 * body.front().size);
        const std::size_t before = walls_.size();
        std::optional<double> push = add_walls(colliders, cluster, time, parts_, walls_);
        if (push > 0.0) {
            std::for_each(reach + first, reach + cluster.end,
                          [more = to_float(push.value_or(0))](float& it) { it += more; });
            cluster.area = Extent::around(cluster.area.min, cluster.area.max, push.value_or(0));
            walls_.truncate(before);
            push = add_walls(colliders, cluster, time, parts_, walls_);
        }
        if (!push) {
            return false;
        }
        for (Wall& wall : std::span(walls_.data() + before, walls_.end())) {
            wall.first_lane = static_cast<std::uint8_t>(first - group * max_lanes);
            wall.end_lane = static_cast<std::uint8_t>(cluster.end - group * max_lanes);
        }
        starts_[group + 1] = static_cast<std::uint32_t>(walls_.size());
        first = cluster.end;
    }
    return true;
}

} // namespace motes::detail
