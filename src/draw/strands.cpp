#include "draw/strands.hpp"

#include <bit>
#include <numeric>

namespace motes::detail {
namespace {

// For items that are nearly in order. If they turn out not to be, it gives up on that.
template <class IsBefore>
void sort_nearly_sorted(std::span<std::uint32_t> items, const IsBefore& is_before) {
    std::size_t moves = 0;
    for (std::size_t i = 1; i < items.size(); ++i) {
        const std::uint32_t item = items[i];
        std::size_t place = i;
        for (; place > 0 && is_before(item, items[place - 1]); --place, ++moves) {
            items[place] = items[place - 1];
        }
        items[place] = item;
        if (moves > 8 * items.size()) {
            std::sort(items.begin(), items.end(), is_before);
            return;
        }
    }
}

int bits_for(std::size_t count) {
    return 64 - std::countl_zero(std::uint64_t{count});
}

} // namespace

Strands::Strands(const Scene& scene, const Span& span, std::size_t particles, Carver& workspace)
    : scene_(scene),
      span_(span), table_{bits_for(particles + particles / 4),
                          workspace.take<std::uint32_t>(std::size_t{1} << bits_for(particles + particles / 4))},
      strands_(workspace.take<Strand>(particles + 1)), firsts_(workspace.take<std::uint32_t>(particles + 1)),
      heads_(workspace.take<std::optional<Vec2>>(particles + 1)),
      members_(workspace.take<Member>(span.end - span.first)), order_(workspace.take<std::uint32_t>(particles)),
      spare_(workspace.take<std::uint32_t>(most_points(scene.emitter(), span, particles) + particles + 2)) {}

std::size_t Strands::most_points(const Emitter& emitter, const Span& span, std::size_t particles) {
    const std::size_t heads =
        emitter.ribbon_parents.empty() ? std::min(span.runs.end - span.runs.first, particles) : particles;
    return particles + heads + (emitter.def->closed ? (particles + heads) / 2 : 0);
}

void Strands::count() {
    std::fill_n(table_.entries, std::size_t{1} << table_.bits, 0);
    for (std::size_t index = span_.runs.first; index < span_.runs.end; ++index) {
        if (scene_.pool().runs[index].used > 0) {
            count_run(static_cast<std::uint32_t>(index));
        }
    }
    std::uninitialized_fill_n(heads_, strand_count_, std::nullopt);
}

void Strands::count_run(std::uint32_t index) {
    const Run& run = scene_.pool().runs[index];
    const float offset = scene_.age_offset(run);
    const Columns columns = scene_.pool().columns_at(run.first);
    const float* const ages = columns[Column::age];
    const float* const lives = columns[Column::life];
    const auto* const keys = reinterpret_cast<const std::uint32_t*>(columns[Column::strand]);
    // Copies that no store can alias.
    const StrandTable table = table_;
    Strand* const strands = strands_;
    Member* const members = members_ + (run.first - span_.first);
    const auto is_shown = [&](std::size_t slot) {
        return ages[slot] + offset >= 0 && ages[slot] + offset < lives[slot];
    };
    for (std::size_t slot = 0, end = run.used; slot < end;) {
        if (!is_shown(slot)) {
            members[slot++] = {0, 0};
            continue;
        }
        const std::uint32_t key = keys[slot];
        std::uint32_t& entry = table.find(strands, index, key);
        if (entry == 0) {
            strands[strand_count_] = {key, index, 0, ages[slot]};
            entry = strand_count_++;
        }
        const std::uint32_t found = entry;
        std::uint32_t rank = strands[found].count;
        float youngest = strands[found].youngest;
        do {
            if (ages[slot] > youngest) {
                is_out_of_order_ = true;
            }
            youngest = ages[slot];
            members[slot++] = {found, rank++};
        } while (slot < end && keys[slot] == key && is_shown(slot));
        strands[found].count = rank;
        strands[found].youngest = youngest;
    }
}

void Strands::add_head(std::uint32_t run, std::uint32_t key, Vec2 position) {
    heads_[table_.find(strands_, run, key)] = position;
}

// A run's ribbons are drawn in the order of their keys, which does not change as their particles come and go. Most keys
// are hashes, so counting by their top bits leaves them all but sorted. The rest rise as they are born.
void Strands::order_run(std::uint32_t first, std::uint32_t end) {
    const std::span<std::uint32_t> order(order_ + first - 1, end - first);
    if (order.size() <= 4) {
        std::iota(order.begin(), order.end(), first);
    } else {
        const int bits = bits_for(order.size());
        const std::span<std::uint32_t> starts(spare_, (std::size_t{1} << bits) + 1);
        std::fill(starts.begin(), starts.end(), 0);
        for (std::uint32_t index = first; index < end; ++index) {
            starts[(strands_[index].key >> (32 - bits)) + 1] += 1;
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (std::uint32_t index = first; index < end; ++index) {
            order[starts[strands_[index].key >> (32 - bits)]++] = index;
        }
    }
    sort_nearly_sorted(order, [&](std::uint32_t a, std::uint32_t b) { return strands_[a].key < strands_[b].key; });
}

std::size_t Strands::arrange() {
    for (std::uint32_t first = 1, end = 1; first < strand_count_; first = end) {
        while (++end < strand_count_ && strands_[end].run == strands_[first].run) {
        }
        order_run(first, end);
    }
    const auto points_of = [&](std::uint32_t index) { return strands_[index].count + (heads_[index] ? 1 : 0); };
    const std::uint32_t seam = scene_.emitter().def->closed ? 1 : 0;
    std::uint32_t points = 0;
    std::size_t ordered = 0;
    for (const std::uint32_t index : std::span(order_, strand_count_ - 1)) {
        if (points_of(index) > 1) {
            firsts_[index] = std::exchange(points, points + points_of(index) + seam);
            order_[ordered++] = index;
        }
    }
    ordered_ = ordered;
    firsts_[0] = points;
    for (std::uint32_t index = 1; index < strand_count_ && ordered + 1 < strand_count_; ++index) {
        firsts_[index] = points_of(index) > 1 ? firsts_[index] : points;
    }
    if (is_out_of_order_) {
        sort_by_age();
    }
    return points;
}

// Within a tick, births by distance and by time do not take turns. And a head start can be any length.
void Strands::sort_by_age() {
    const float* const ages = scene_.pool().columns_at(0)[Column::age];
    for (std::size_t index = span_.runs.first; index < span_.runs.end; ++index) {
        const Run& run = scene_.pool().runs[index];
        for (std::size_t slot = run.first; slot < run.end(); ++slot) {
            spare_[firsts_[members(slot)->strand] + members(slot)->rank] = static_cast<std::uint32_t>(slot);
        }
    }
    for (const std::uint32_t index : order()) {
        const std::span<std::uint32_t> slots(spare_ + firsts_[index], strands_[index].count);
        sort_nearly_sorted(slots, [&](std::uint32_t a, std::uint32_t b) {
            return ages[a] > ages[b] || (ages[a] == ages[b] && a < b);
        });
        for (std::uint32_t rank = 0; rank < slots.size(); ++rank) {
            members_[slots[rank] - span_.first].rank = rank;
        }
    }
}

} // namespace motes::detail
