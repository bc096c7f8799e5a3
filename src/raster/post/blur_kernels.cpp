#include "raster/post/blur_kernels.hpp"

#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/post/blur_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<Level> levels;
constexpr std::size_t level_count = hn::MaxLanes(levels);
static_assert(level_count <= level_padding);

// As many levels as a vector has pixels.
constexpr hn::Rebind<Level, decltype(words)> few_levels;

HWY_INLINE auto each(int level) {
    return hn::Set(levels, safe_to_broadcast(static_cast<Level>(level)));
}

HWY_INLINE U widened(const Level* from) {
    return hn::PromoteTo(words, hn::LoadU(few_levels, from));
}

} // namespace

void fade_row(Level* to, const Level* from, std::size_t count, Fade fade) {
    const auto kept = each(fade.kept);
    const auto lost = each(fade.lost);
    for (std::size_t i = 0; i < count; i += level_count) {
        hn::StoreU(hn::SaturatedSub(hn::MulHigh(hn::LoadU(levels, from + i), kept), lost), levels, to + i);
    }
}

void cover_row(Level* row, const Color* pixels, std::size_t count, int channel) {
    const auto cover = [&](Level* behind, const void* over) HWY_ATTR {
        const U bits = hn::LoadU(words, static_cast<const std::uint32_t*>(over));
        const U own = hn::ShiftLeft<level_bits>(hn::ShiftRightSame(bits, 8 * channel) & word(255));
        const U clear = (word(255) - hn::ShiftRight<24>(bits)) * word(257); // From 0 to 65535.
        const U sum = own + hn::ShiftRight<16>(widened(behind) * clear + word(0x8000));
        hn::StoreU(hn::DemoteTo(few_levels, hn::BitCast(integers, hn::Min(sum, word(full_level)))), few_levels, behind);
    };
    std::size_t done = 0;
    for (; done + lane_count <= count; done += lane_count) {
        cover(row + done, pixels + done);
    }
    std::array<std::uint32_t, lane_count> rest{};
    std::memcpy(rest.data(), pixels + done, (count - done) * sizeof(Color));
    cover(row + done, rest.data());
}

void smooth_row(Level* to, const Level* before, const Level* middle, const Level* after, std::size_t count) {
    const auto half = each(2);
    for (std::size_t i = 0; i < count; i += level_count) {
        const auto own = hn::LoadU(levels, middle + i);
        const auto sum = hn::LoadU(levels, before + i) + own + own + hn::LoadU(levels, after + i);
        hn::StoreU(hn::ShiftRight<2>(sum + half), levels, to + i);
    }
}

std::pair<std::size_t, std::size_t> used_of_row(const Level* row, std::size_t count) {
    const auto is_clear = [row](std::size_t i)
                              HWY_ATTR { return hn::AllTrue(levels, hn::LoadU(levels, row + i) == each(0)); };
    std::size_t first = 0;
    std::size_t end = count;
    while (end - first >= level_count && is_clear(first)) {
        first += level_count;
    }
    while (end - first >= level_count && is_clear(end - level_count)) {
        end -= level_count;
    }
    while (first < end && row[first] == 0) {
        ++first;
    }
    while (first < end && row[end - 1] == 0) {
        --end;
    }
    return {first, end};
}

void pack_row(Color* to, const Level* red, const Level* green, const Level* blue, const Level* alpha,
              std::size_t count) {
    const auto packed = [&](std::size_t i) HWY_ATTR {
        const auto byte = [i](const Level* row) HWY_ATTR {
            return hn::ShiftRight<level_bits>(widened(row + i) + word(1 << (level_bits - 1)));
        };
        return byte(red) | hn::ShiftLeft<8>(byte(green)) | hn::ShiftLeft<16>(byte(blue)) |
               hn::ShiftLeft<24>(byte(alpha));
    };
    std::size_t done = 0;
    for (; done + lane_count <= count; done += lane_count) {
        hn::StoreU(packed(done), words, reinterpret_cast<std::uint32_t*>(to + done));
    }
    std::array<std::uint32_t, lane_count> rest{};
    hn::StoreU(packed(done), words, rest.data());
    std::memcpy(static_cast<void*>(to + done), rest.data(), (count - done) * sizeof(Color));
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

BlurKernels::BlurKernels(Target target)
    : fade(MOTES_FOR_TARGET(fade_row, target)), cover(MOTES_FOR_TARGET(cover_row, target)),
      smooth(MOTES_FOR_TARGET(smooth_row, target)), used(MOTES_FOR_TARGET(used_of_row, target)),
      pack(MOTES_FOR_TARGET(pack_row, target)) {}

} // namespace motes::detail
#endif
