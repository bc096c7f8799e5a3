#include "raster/post/coarse.hpp"

#include "base/hash.hpp"

namespace motes::detail {
namespace {

// `shift` is the log of a coarse texel's side.
Cells coarsened(const Cells& cells, int shift) {
    return {cells.left >> shift, cells.top >> shift, ((cells.right - 1) >> shift) + 1,
            ((cells.bottom - 1) >> shift) + 1};
}

bool make_coarse_islands(Workshop& workshop, const TexelGrid& grid, int shift, int margin, int planes) {
    workshop.clusters.clear();
    for (const DrawnMarks::Patch& patch : workshop.marks.patches()) {
        // Light is lost past the view's edge, as it would be if the view were larger.
        workshop.clusters.add(
            grown(coarsened(patch.area, shift), margin).within(grown(coarsened(grid.clip, shift), margin / 2 + 1)));
    }
    return workshop.islands.reset(workshop.clusters.boxes(), planes);
}

// Adds to each coarse texel the mean of `levels_of(pixel)`, which gives one for each plane. The marks were drawn
// finely, so a small one gives the same light wherever it lies.
template <std::size_t planes, class LevelsOf>
bool add_means(Workshop& workshop, int shift, const LevelsOf& levels_of) {
    for (const DrawnMarks::Patch& patch : workshop.marks.patches()) {
        const Cells area = coarsened(patch.area, shift);
        const Island& island = workshop.islands.holding(area);
        Array<std::uint32_t>& sums = workshop.sums;
        if (!sums.resize(planes * width_of(area))) {
            return false;
        }
        for (std::int64_t row = area.top; row < area.bottom; ++row) {
            std::fill(sums.begin(), sums.end(), 0);
            for (std::int64_t y = std::max(row << shift, patch.area.top);
                 y < std::min((row + 1) << shift, patch.area.bottom); ++y) {
                const Color* pixel = patch.row(y);
                for (std::int64_t x = patch.area.left; x < patch.area.right; ++x, ++pixel) {
                    if (bit_copy<std::uint32_t>(*pixel) != 0) {
                        const std::array<std::uint32_t, planes> levels = levels_of(*pixel);
                        std::uint32_t* const own =
                            sums.data() + planes * static_cast<std::size_t>((x >> shift) - area.left);
                        std::transform(own, own + planes, levels.begin(), own, std::plus());
                    }
                }
            }
            for (std::size_t plane = 0; plane < planes; ++plane) {
                Level* const to = island.at(static_cast<int>(plane), area.left, row);
                for (std::size_t x = 0; x < width_of(area); ++x) {
                    to[x] = static_cast<Level>(to[x] + (sums[planes * x + plane] >> 2 * shift));
                }
            }
        }
    }
    return true;
}

int bloom_shift(const BloomDef& def, const TexelGrid& grid) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(def.radius * grid.scale / 12)));
}

} // namespace

int bloom_texel(const BloomDef& def, const TexelGrid& grid) {
    return 1 << bloom_shift(def, grid);
}

// Three blurs, each twice as wide as the last, add up to a bright core with a long skirt, as in a lens.
bool bloom_marks(const BloomDef& def, const TexelGrid& grid, Workshop& workshop, PassPicture& picture) {
    constexpr int first_sum = 3;
    const BlurKernels kernels(grid.target);
    const int shift = bloom_shift(def, grid);
    const float radius = def.radius * grid.scale / static_cast<float>(1 << shift);
    const auto share_of = [&](float share) { return std::max(static_cast<int>(radius * share + 0.499F), 1); };
    const std::array radii = {share_of(0.25F), share_of(0.5F), share_of(1)};
    std::array<std::uint32_t, 256> gains = {}; // In 64ths, by a pixel's brightest channel.
    for (std::size_t level = 1; level < gains.size(); ++level) {
        gains[level] =
            static_cast<std::uint32_t>(64 * std::max(1 - def.threshold * 255 / static_cast<float>(level), 0.0F));
    }
    const auto light_of = [&](Color pixel) {
        const std::uint32_t gain = gains[std::max({pixel.r, pixel.g, pixel.b})];
        return std::array{pixel.r * gain, pixel.g * gain, pixel.b * gain};
    };
    if (!make_coarse_islands(workshop, grid, shift, radii[0] + radii[1] + radii[2] + 1, first_sum + 3) ||
        !add_means<3>(workshop, shift, light_of) || !picture.begin(workshop.clusters.boxes(), false)) {
        return false;
    }
    const auto gain = static_cast<std::uint32_t>(def.strength * 1024 / 3);
    for (std::size_t i = 0; i < workshop.islands.all().size(); ++i) {
        const Island& island = workshop.islands.all()[i];
        const Cells& area = island.area;
        for (int plane = 0; plane < 3; ++plane) {
            const Level* const levels = island.at(plane, area.left, area.top);
            Level* const sums = island.at(first_sum + plane, area.left, area.top);
            for (const int each : radii) {
                if (!smooth(kernels, island, plane, each, workshop.spare)) {
                    return false;
                }
                std::transform(sums, sums + island.stride * height_of(area), levels, sums, std::plus<Level>());
            }
        }
        const PassPicture::Page page = picture.page(i);
        for (std::int64_t y = area.top; y < area.bottom; ++y) {
            const auto row = [&](int plane) { return island.at(first_sum + plane, area.left, y); };
            const auto [reds, greens, blues] = std::array{row(0), row(1), row(2)};
            Color* const pixels = page.pixels + static_cast<std::size_t>(y - area.top) * page.pitch;
            for (std::size_t x = 0; x < width_of(area); ++x) {
                const auto byte = [&](const Level* sums) {
                    return static_cast<std::uint8_t>(std::min((sums[x] * gain + 0x8000) >> 16U, 255U));
                };
                pixels[x] = {byte(reds), byte(greens), byte(blues), std::max({byte(reds), byte(greens), byte(blues)})};
            }
        }
    }
    return true;
}

// Opacity is taken for the thickness of a lens, which bends by its slope. The shifts go on the corners of a grid of
// rectangles, so a renderer needs no shader for them.
bool distort_by_marks(const DistortionDef& def, float scale, const TexelGrid& grid, const DrawList& list,
                      Workshop& workshop, Array<Vertex>& rectangles) {
    // At a scale of 1, opacity that rises from 0 to 1 in this many world pixels has the whole strength.
    constexpr float steepest_run = 12;
    constexpr float least_shift = 0.04F;
    const int shift = grid.scale < 1 ? 1 : 2;
    const auto side = static_cast<float>(1 << shift);
    rectangles.clear();
    if (!make_coarse_islands(workshop, grid, shift, 4, 1) ||
        !add_means<1>(workshop, shift, [](Color pixel) { return std::array{std::uint32_t{pixel.a} << level_bits}; })) {
        return false;
    }
    const Vec2 view = {static_cast<float>(list.width()), static_cast<float>(list.height())};
    const float per_level = steepest_run * scale * grid.scale / (2 * side * full_level);
    const auto on_target = [&](std::int64_t texel, std::int64_t from, float origin, float start) {
        return start + (static_cast<float>((texel << shift) - from) + side / 2 - origin) / grid.scale * list.zoom() -
               quad_nudge;
    };
    for (const Island& island : workshop.islands.all()) {
        if (!smooth(BlurKernels(grid.target), island, 0, 1, workshop.spare)) {
            return false;
        }
        const auto corner_at = [&](std::int64_t x, std::int64_t y, bool& is_shifted) {
            const Level* const here = island.at(0, x, y);
            const Vec2 slope = {static_cast<float>(here[1] - here[-1]) * per_level,
                                static_cast<float>(here[island.stride] - *(here - island.stride)) * per_level};
            const float steepness = std::sqrt(slope.x * slope.x + slope.y * slope.y);
            const float reach = def.strength * list.zoom() / std::max(steepness, 1.0F);
            is_shifted = is_shifted || std::abs(reach) * steepness > least_shift;
            const Vec2 at = {on_target(x, grid.shift[0], grid.origin.x, list.origin().x),
                             on_target(y, grid.shift[1], grid.origin.y, list.origin().y)};
            return Vertex{at.x, at.y, (at.x + slope.x * reach) / view.x, (at.y + slope.y * reach) / view.y, Color()};
        };
        const Cells inner = grown(island.area, -1);
        for (std::int64_t y = inner.top; y + 1 < inner.bottom; ++y) {
            for (std::int64_t x = inner.left; x + 1 < inner.right; ++x) {
                bool is_shifted = false;
                const std::array corners = {corner_at(x, y, is_shifted), corner_at(x + 1, y, is_shifted),
                                            corner_at(x + 1, y + 1, is_shifted), corner_at(x, y + 1, is_shifted)};
                for (std::size_t c = 0; c < corners.size() && is_shifted; ++c) {
                    if (!rectangles.push_back(corners[c])) {
                        rectangles.clear();
                        return false;
                    }
                }
            }
        }
    }
    return true;
}

} // namespace motes::detail
