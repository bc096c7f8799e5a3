#include "sim/storage/blocks.hpp"

#include "simd/prefetch.hpp"

#include <cstring>

namespace motes::detail {

BlockCutter::BlockCutter(const Pool& pool, const Span& span, bool only_moving)
    : pool_(pool), left_(span), only_moving_(only_moving), others_end_(0), others_start_(SIZE_MAX) {
    // Only a lone run can have neighbours that the span does not list.
    if (span.runs.end == span.runs.first + 1 && pool.runs[span.runs.first].used > 0) {
        const Run& run = pool.runs[span.runs.first];
        others_end_ = run.first;
        others_start_ = span.runs.first < pool.last_run() ? run.first + run.capacity : SIZE_MAX;
    }
}

bool BlockCutter::next(std::span<const Column> wanted) {
    const Run* const runs = pool_.runs.data();
    const std::size_t from = left_.first;
    std::size_t index = left_.runs.first;
    std::size_t count = 0;
    std::size_t limit = left_.end; // Until the first piece has been found.
    std::size_t others_start = others_start_;
    bool has_one_clock = true;
    for (; index < left_.runs.end; ++index) {
        const Run& run = runs[index];
        if (run.used == 0 || run.end() <= from) {
            continue;
        }
        const std::size_t start = std::max<std::size_t>(run.first, from);
        if (start >= limit) {
            break;
        }
        if (only_moving_ && run.step == 0) {
            others_start = count > 0 ? std::min(others_start, start) : others_start;
            others_end_ = run.end();
        } else {
            if (count == 0) {
                first_ = start / max_lanes * max_lanes;
                limit = std::min(first_ + block_size, limit);
                is_shared_ = others_end_ > first_;
            }
            has_one_clock &= run.keeps_time_with(runs[count > 0 ? pieces_[0].run : index]);
            pieces_[count++] = {static_cast<std::uint32_t>(index), static_cast<std::uint16_t>(start - first_),
                                static_cast<std::uint16_t>(std::min(run.end(), limit) - start)};
        }
        if (run.end() > limit) {
            break;
        }
    }
    if (count == 0) {
        return false;
    }
    // The processor foresees the rest of a long run by itself.
    const bool is_first = block_.slots == 0 && runs[pieces_[0].run].first >= from;
    left_.runs.first = index;
    left_.first = limit;
    block_ = {pool_.columns_at(first_),
              {pieces_.data(), count},
              round_up(pieces_[count - 1].end(), max_lanes),
              has_one_clock};
    for (const Column column : is_first ? wanted : std::span<const Column>()) {
        if (const float* const cells = block_.columns[column]) {
            prefetch_items(cells, block_.slots);
        }
    }
    is_shared_ = is_shared_ || others_start < first_ + block_.slots;
    return true;
}

void copy_pieces(const Block& staged, std::span<const std::uint32_t> slots, const Pool& pool) {
    assert(slots.size() == staged.pieces.size());
    const Columns home = pool.columns_at(0);
    const std::span<const Piece> pieces = staged.pieces;
    // Where most pieces are a particle or two, listing each cell once is cheaper than a call for each in each column.
    constexpr std::size_t few = 4;
    if (pieces.back().end() <= few * pieces.size()) {
        std::array<std::uint32_t, block_size> to;
        std::array<std::uint16_t, block_size> from;
        std::size_t count = 0;
        for (std::size_t k = 0; k < pieces.size(); ++k) {
            for (std::uint32_t n = 0; n < pieces[k].count; ++n, ++count) {
                from[count] = static_cast<std::uint16_t>(pieces[k].first + n);
                to[count] = slots[k] + n;
            }
        }
        for (const Column column : pool.layout().columns()) {
            const float* const source = staged.columns[column];
            float* const cells = home[column];
            for (std::size_t i = 0; i < count; ++i) {
                std::memcpy(cells + to[i], source + from[i], sizeof(float));
            }
        }
        return;
    }
    // Those that follow each other in both places are copied together.
    for (std::size_t k = 0; k < pieces.size();) {
        const std::size_t first = pieces[k].first;
        const std::size_t slot = slots[k];
        while (++k < pieces.size() && pieces[k].first == pieces[k - 1].end() &&
               slots[k] == slot + pieces[k].first - first) {
        }
        for (const Column column : pool.layout().columns()) {
            std::memcpy(home[column] + slot, staged.columns[column] + first,
                        (pieces[k - 1].end() - first) * sizeof(float));
        }
    }
}

} // namespace motes::detail
