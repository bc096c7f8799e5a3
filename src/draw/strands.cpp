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
    : scene_(scene), span_(span), table_bits_(bits_for(particles + particles / 2)),
      table_(workspace.take<std::uint32_t>(std::size_t{1} << table_bits_)),
      strands_(workspace.take<Strand>(particles + 1)), members_(workspace.take<Member>(span.end - span.first)),
      order_(workspace.take<std::uint32_t>(particles)),
      spare_(workspace.take<std::uint32_t>(most_points(scene.emitter(), span, particles) + particles + 2)) {}

std::size_t Strands::most_points(const Emitter& emitter, const Span& span, std::size_t particles) {
    const std::size_t heads =
        emitter.ribbon_parents.empty() ? std::min(span.runs.end - span.runs.first, particles) : particles;
    return particles + heads + (emitter.def->closed ? (particles + heads) / 2 : 0);
}

// Where the strand is in the table, or would go.
inline std::uint32_t& Strands::entry_for(std::uint64_t name) const {
    std::size_t place = name * 0x9E3779B97F4A7C15 >> (64 - table_bits_);
    while (table_[place] != 0 && strands_[table_[place]].name != name) {
        place = (place + 1) & ((std::size_t{1} << table_bits_) - 1);
    }
    return table_[place];
}

void Strands::count() {
    std::fill_n(table_, std::size_t{1} << table_bits_, 0);
    std::fill_n(members_, span_.end - span_.first, Member{0, 0});
    const Columns columns = scene_.pool().columns_at(0);
    const float* const ages = columns[Column::age];
    const float* const lives = columns[Column::life];
    const Operand keys = Operand::column(columns[Column::strand]);
    const Strands own = *this; // A copy that no store can alias.
    std::uint32_t strand_count = 1;
    for (std::size_t index = span_.runs.first; index < span_.runs.end; ++index) {
        const Run& run = scene_.pool().runs[index];
        const float offset = scene_.age_offset(run);
        for (std::size_t slot = run.first, end = run.end(); slot < end; ++slot) {
            const float age = ages[slot];
            if (age + offset < 0 || !(age + offset < lives[slot])) {
                continue;
            }
            const std::uint64_t name = std::uint64_t{index} << 32U | keys.bits(slot);
            std::uint32_t& entry = own.entry_for(name);
            if (entry == 0) {
                own.strands_[strand_count] = {name, 0, age, 0, false, false, {}};
                entry = strand_count++;
            }
            const std::uint32_t found = entry;
            Strand& strand = own.strands_[found];
            own.members_[slot - own.span_.first] = {found, strand.count++};
            if (age > strand.youngest) {
                strand.is_out_of_order = true;
            }
            strand.youngest = age;
        }
    }
    strand_count_ = strand_count;
}

void Strands::add_head(std::uint32_t run, std::uint32_t key, Vec2 position) {
    Strand& strand = strands_[entry_for(std::uint64_t{run} << 32U | key)];
    strand.has_head = true;
    strand.head = position;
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
            starts[(strands_[index].key() >> (32 - bits)) + 1] += 1;
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (std::uint32_t index = first; index < end; ++index) {
            order[starts[strands_[index].key() >> (32 - bits)]++] = index;
        }
    }
    sort_nearly_sorted(order, [&](std::uint32_t a, std::uint32_t b) { return strands_[a].key() < strands_[b].key(); });
}

std::size_t Strands::arrange() {
    for (std::uint32_t first = 1, end = 1; first < strand_count_; first = end) {
        while (++end < strand_count_ && strands_[end].run() == strands_[first].run()) {
        }
        order_run(first, end);
    }
    const auto is_ribbon = [](const Strand& strand) { return strand.count > 1 || strand.has_head; };
    const std::uint32_t seam = scene_.emitter().def->closed ? 1 : 0;
    std::uint32_t points = 0;
    bool is_out_of_order = false;
    for (const std::uint32_t index : std::span(order_, strand_count_ - 1)) {
        if (Strand& strand = strands_[index]; is_ribbon(strand)) {
            strand.first = std::exchange(points, points + strand.count + (strand.has_head ? 1 : 0) + seam);
            is_out_of_order |= strand.is_out_of_order;
            order_[ordered_++] = index;
        }
    }
    strands_[0] = {0, 0, 0, 0, false, false, {}};
    for (Strand& strand : std::span(strands_, strand_count_)) {
        strand.first = is_ribbon(strand) ? strand.first : points;
    }
    if (is_out_of_order) {
        sort_by_age();
    }
    return points;
}

// Within a tick, births by distance and by time do not take turns. And a head start can be any length.
void Strands::sort_by_age() {
    const float* const ages = scene_.pool().columns_at(span_.first)[Column::age];
    for (std::uint32_t slot = 0; slot < span_.end - span_.first; ++slot) {
        spare_[strands_[members_[slot].strand].first + members_[slot].rank] = slot;
    }
    for (const std::uint32_t index : order()) {
        if (const Strand& strand = strands_[index]; strand.is_out_of_order) {
            const std::span<std::uint32_t> slots(spare_ + strand.first, strand.count);
            sort_nearly_sorted(slots, [&](std::uint32_t a, std::uint32_t b) {
                return ages[a] > ages[b] || (ages[a] == ages[b] && a < b);
            });
            for (std::uint32_t rank = 0; rank < strand.count; ++rank) {
                members_[slots[rank]].rank = rank;
            }
        }
    }
}

} // namespace motes::detail
