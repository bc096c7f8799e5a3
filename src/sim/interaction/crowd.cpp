#include "sim/interaction/crowd.hpp"

namespace motes::detail {

bool Crowd::gather(Target target, const ParallelFor& parallel_for, Body body, float radius, float lead,
                   float speed_unit, std::size_t extra) {
    body_ = body;
    parallel_for_ = &parallel_for;
    speed_unit_ = speed_unit;
    count = slots.size();
    padded = round_up(count, max_lanes);
    constexpr std::size_t own_columns = 12 + NeighbourLists::columns;
    memory_.clear(); // So that growing copies nothing.
    if (count > NeighbourLists::most_particles || padded + max_lanes > SIZE_MAX / (own_columns + extra) ||
        !memory_.resize((own_columns + extra) * (padded + max_lanes))) {
        return false;
    }
    carver_ = Carver(memory_.data());
    places_ = carver_.take<std::uint32_t>(padded + max_lanes);
    const std::array unsorted = {new_columns(), new_columns(), new_columns(), new_columns()};
    copy_motion(unsorted);
    const Courses courses = {unsorted[0], unsorted[1], unsorted[2], unsorted[3], count, lead * speed_unit};
    const std::optional<CellGrid> grid = sort_by_cell(target, courses, radius, cells_, places_);
    if (!grid) {
        return false;
    }
    x = in_order(courses.x, nowhere);
    y = in_order(courses.y, nowhere);
    vx = in_order(courses.vx, 0);
    vy = in_order(courses.vy, 0);
    neighbours = {carver_.take<std::uint32_t>(NeighbourLists::columns * padded), carver_.take<std::uint8_t>(padded)};

    // The unsorted columns have served, and now take the places that are sought in.
    const Courses sorted = {x, y, vx, vy, count, courses.lead};
    look_ahead(target, sorted, unsorted[0], unsorted[1]);
    share_out([&](std::size_t first, std::size_t end) {
        list_neighbours(target, {*grid, unsorted[0], unsorted[1], count, neighbours}, first, end);
    });
    return true;
}

float* Crowd::new_columns(std::size_t columns) {
    assert(carver_.floats() + columns * (padded + max_lanes) <= memory_.size() && "gather was asked for enough");
    return carver_.take<float>(columns * (padded + max_lanes));
}

float* Crowd::copy_of(Column column) {
    float* const sorted = new_columns();
    std::fill(sorted + count, sorted + padded, 0.0F);
    for (const MemberRun& member : body_) {
        const float* const cells = member.columns()[column];
        for_each(member, [=](std::size_t slot, std::size_t place) { sorted[place] = cells[slot]; });
    }
    return sorted;
}

Operand Crowd::trait(std::size_t which) {
    const float first = body_.front().traits[which];
    float* const sorted = new_columns();
    if (std::all_of(body_.begin(), body_.end(), [&](const MemberRun& it) { return it.traits[which] == first; })) {
        std::fill_n(sorted, max_lanes, first);
        return {sorted};
    }
    std::fill(sorted + count, sorted + padded, first);
    for (const MemberRun& member : body_) {
        for_each(member, [=, own = member.traits[which]](std::size_t, std::size_t place) { sorted[place] = own; });
    }
    return Operand::column(sorted);
}

Record* Crowd::new_records(const Record& blank) {
    auto* const records = reinterpret_cast<Record*>(new_columns(4));
    records[padded] = blank;
    return records;
}

void Crowd::copy_back(const float* sorted, Column column) const {
    for (const MemberRun& member : body_) {
        float* const cells = member.columns()[column];
        for_each(member, [=](std::size_t slot, std::size_t place) { cells[slot] = sorted[place]; });
    }
}

void Crowd::copy_velocities_back() const {
    for (const MemberRun& member : body_) {
        const auto copy = [&, unit = speed_unit_](const float* sorted, Column own, Column carried) {
            float* const cells = member.columns()[own];
            if (const float* const flow = member.columns()[carried]; flow != nullptr && member.emitter().matter) {
                for_each(member, [=](std::size_t slot, std::size_t i) { cells[slot] = sorted[i] * unit - flow[slot]; });
            } else {
                for_each(member, [=](std::size_t slot, std::size_t i) { cells[slot] = sorted[i] * unit; });
            }
        };
        copy(vx, Column::vx, Column::flow_x);
        copy(vy, Column::vy, Column::flow_y);
    }
}

// In the order of `slots`. A flock steers within its flow, but matter meets walls with it.
void Crowd::copy_motion(const std::array<float*, 4>& to) const {
    const std::uint32_t* const in_pool = slots.data();
    const float per_unit = 1 / speed_unit_;
    for (const MemberRun& member : body_) {
        const Columns columns = member.columns();
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const float* const places = columns[axis == 0 ? Column::x : Column::y];
            const float* const own = columns[axis == 0 ? Column::vx : Column::vy];
            const float* const flow =
                member.emitter().matter ? columns[axis == 0 ? Column::flow_x : Column::flow_y] : nullptr;
            for (std::size_t k = member.first, end = member.end; k < end; ++k) {
                to[axis][k] = places[in_pool[k]];
                to[2 + axis][k] = (flow != nullptr ? own[in_pool[k]] + flow[in_pool[k]] : own[in_pool[k]]) * per_unit;
            }
        }
    }
    for (float* const column : to) {
        std::fill(column + count, column + padded, column[count - 1]);
    }
}

float* Crowd::in_order(const float* unsorted, float padding) {
    float* const sorted = new_columns();
    std::fill(sorted + count, sorted + padded, padding);
    const std::uint32_t* const places = places_;
    for (std::size_t k = 0, end = count; k < end; ++k) {
        sorted[places[k]] = unsorted[k];
    }
    return sorted;
}

} // namespace motes::detail
