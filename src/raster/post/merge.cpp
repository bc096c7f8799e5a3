#include "raster/post/merge.hpp"

#include "base/exact.hpp"

namespace motes::detail {
namespace {

constexpr int alpha_plane = 3;
constexpr int height_plane = 4;
// The light on a flat part, from 0 to 255. It is inside the middle band, or the one above the middle.
constexpr int flat_light = 140;

int in_texels(double length, float scale) {
    return static_cast<int>(std::floor(length * scale + 0.5));
}

// A body's colour is its particles' own, times `kept`, plus `added`.
struct Shade {
    std::uint8_t kept = 0;
    SourceColor added = {};
};

// For each amount of light. `reach` smooths the edges between bands.
std::array<Shade, 256> shades_of(const MergePass& pass, int reach) {
    std::array<Shade, 256> shades;
    const int tones = pass.def.tones;
    const int flat = flat_light * tones / 256;
    const auto step_at = [&](int light) {
        const int band = std::clamp(light, 0, 255) * tones / 256 - flat;
        return band == 0 ? 0
                         : pass.def.contrast * static_cast<float>(band) /
                               static_cast<float>(band < 0 ? flat : tones - 1 - flat);
    };
    for (int light = 0; light < 256; ++light) {
        Shade& shade = shades[static_cast<std::size_t>(light)];
        if (pass.ramp) {
            shade.added = {pass.ramp->around(light, reach), (*pass.ramp)[static_cast<std::size_t>(light)].entry};
            continue;
        }
        float step = 0;
        for (int other = light - reach; other <= light + reach; ++other) {
            step += step_at(other) / static_cast<float>(2 * reach + 1);
        }
        const auto white = static_cast<std::uint8_t>(255 * std::max(step, 0.0F));
        shade = {static_cast<std::uint8_t>(255 - 255 * std::abs(step) + 0.4F), {{white, white, white, 255}}};
    }
    return shades;
}

class BodyPainter {
public:
    BodyPainter(const MergePass& pass, float rotation, float scale)
        : pass_(pass), is_smooth_(pass.filter == Filter::linear),
          outline_(pass.def.outline > 0 ? std::max(in_texels(pass.def.outline, scale), 1) : 0),
          depth_(std::max(in_texels(pass.def.depth, scale), 1)),
          shades_(shades_of(pass, is_smooth_ ? std::min(48 / depth_, 24) : 0)) {
        const SinCos way = sin_cos(double{pass.def.light} + rotation);
        const double step = std::max(depth_ / 2.0, 1.0);
        towards_light_ = {in_texels(way.cos * step, 1), in_texels(way.sin * step, 1)};
    }

    // How far past the contour it reads or draws.
    int margin() const { return std::max(outline_, depth_ / 2) + 2; }

    bool paint(const BlurKernels& kernels, const Island& island, Workshop& workshop,
               const PassPicture::Page& page) const {
        const std::size_t texels = width_of(island.area) * height_of(island.area);
        if (!workshop.bytes.resize(2 * texels)) {
            return false;
        }
        std::uint8_t* const body = workshop.bytes.data();
        find_body(island, body);
        widen(island.area, body, body + texels);
        if (!smooth(kernels, island, height_plane, depth_, workshop.spare)) {
            return false;
        }
        for (std::int64_t y = island.area.top; y < island.area.bottom; ++y) {
            const auto row = static_cast<std::size_t>(y - island.area.top);
            const std::uint8_t* const own = body + row * width_of(island.area);
            paint_row(island, y, own, own + texels, page.pixels + row * page.pitch,
                      page.entries != nullptr ? page.entries + row * page.pitch : nullptr);
        }
        return true;
    }

private:
    // How much of each texel is inside the contour, which also goes in the plane of heights.
    void find_body(const Island& island, std::uint8_t* body) const {
        const Cells& area = island.area;
        const std::size_t width = width_of(area);
        const auto threshold = static_cast<int>(pass_.def.threshold * full_level);
        for (std::int64_t y = area.top; y < area.bottom; ++y, body += width) {
            const Level* const row = island.at(alpha_plane, area.left, y);
            const Level* const above = island.at(alpha_plane, area.left, std::max(y - 1, area.top));
            const Level* const below = island.at(alpha_plane, area.left, std::min(y + 1, area.bottom - 1));
            std::transform(row, row + width, body, [threshold](Level level) { return level >= threshold ? 255 : 0; });
            for (std::size_t x = 1; x + 1 < width && is_smooth_; ++x) {
                const int across = row[x + 1] - row[x - 1];
                const int down = below[x] - above[x];
                const int inside = row[x] - threshold;
                if (4 * std::abs(inside) < std::abs(across) + std::abs(down)) {
                    const float distance =
                        static_cast<float>(2 * inside) / std::sqrt(static_cast<float>(across * across + down * down));
                    body[x] = static_cast<std::uint8_t>(255 * std::clamp(distance + 0.5F, 0.0F, 1.0F));
                }
            }
            std::transform(body, body + width, island.at(height_plane, area.left, y),
                           [](std::uint8_t share) { return static_cast<Level>(share << level_bits); });
        }
    }

    // The body with its outline is all that it covers when it is moved round a circle. Pixel art takes only the four
    // straight ways for a thin line, which leaves no doubled corners.
    void widen(const Cells& area, const std::uint8_t* body, std::uint8_t* widened) const {
        const auto width = static_cast<std::ptrdiff_t>(width_of(area));
        const auto height = static_cast<std::ptrdiff_t>(height_of(area));
        std::copy_n(body, width * height, widened);
        const int ways = outline_ == 0 ? 0 : outline_ == 1 ? 4 : outline_ < 4 ? 8 : 24;
        for (int n = 0; n < ways; ++n) {
            const SinCos way = sin_cos(360.0 * n / ways);
            const auto towards_zero = [&](double share) {
                return static_cast<std::ptrdiff_t>(share * outline_ + (share < 0 ? -0.4 : 0.4));
            };
            const std::ptrdiff_t across = towards_zero(way.cos);
            const std::ptrdiff_t down = towards_zero(way.sin);
            const std::ptrdiff_t first = std::max<std::ptrdiff_t>(-across, 0);
            const std::ptrdiff_t count = width - std::abs(across);
            for (std::ptrdiff_t y = std::max<std::ptrdiff_t>(-down, 0);
                 y < std::min(height, height - down) && count > 0; ++y) {
                std::uint8_t* const to = widened + y * width + first;
                std::transform(to, to + count, body + (y + down) * width + first + across, to,
                               [](std::uint8_t a, std::uint8_t b) { return std::max(a, b); });
            }
        }
    }

    // A slope that rises away from the light faces it.
    void paint_row(const Island& island, std::int64_t y, const std::uint8_t* body, const std::uint8_t* widened,
                   Color* pixels, std::uint16_t* entries) const {
        const Cells& area = island.area;
        const auto last = static_cast<std::ptrdiff_t>(width_of(area)) - 1;
        const auto heights = [&](int side) {
            return island.at(height_plane, area.left,
                             std::clamp(y + std::int64_t{side} * towards_light_[1], area.top, area.bottom - 1));
        };
        const Level* const nearer = heights(1);
        const Level* const further = heights(-1);
        const auto row = [&](int plane) { return island.at(plane, area.left, y); };
        const auto [reds, greens, blues, alphas] = std::array{row(0), row(1), row(2), row(3)};
        const auto opacity = static_cast<std::uint8_t>(in_texels(pass_.def.opacity, 255));
        for (std::ptrdiff_t x = 0; x <= last; ++x) {
            if (widened[x] == 0) {
                continue;
            }
            const float gain = 255 / std::max<float>(alphas[x], 1);
            const auto channel = [&](const Level* levels) {
                return static_cast<std::uint8_t>(std::min(static_cast<float>(levels[x]) * gain + 0.499F, 255.0F));
            };
            const Color own = {channel(reds), channel(greens), channel(blues), 0};
            const auto shaded = [&](const Shade& shade) {
                return SourceColor{color_from_bits(to_bits(scaled(own, shade.kept)) + to_bits(shade.added.color)),
                                   shade.added.entry};
            };
            const int rise = further[std::clamp<std::ptrdiff_t>(x - towards_light_[0], 0, last)] -
                             nearer[std::clamp<std::ptrdiff_t>(x + towards_light_[0], 0, last)];
            SourceColor color =
                shaded(shades_[static_cast<std::size_t>(std::clamp(flat_light + rise / (rise > 0 ? 96 : 64), 0, 255))]);
            if (body[x] < 255) {
                const SourceColor line = pass_.outline ? *pass_.outline : darkened(shaded(shades_[0]).color);
                color = {color_from_bits(to_bits(scaled(color.color, body[x])) +
                                         to_bits(scaled(line.color, widened[x] - body[x]))),
                         line.entry};
            }
            pixels[x] = opacity < 255 ? scaled(color.color, opacity) : color.color;
            if (entries != nullptr) {
                entries[x] = color.entry;
            }
        }
    }

    static Color scaled(Color color, int level) {
        const auto byte = static_cast<std::uint8_t>(level);
        return times(color, {byte, byte, byte, byte});
    }

    static SourceColor darkened(Color color) { return {times(color, {90, 90, 110, 255})}; }

    const MergePass& pass_;
    bool is_smooth_;
    int outline_; // These three are in texels.
    int depth_;
    std::array<int, 2> towards_light_ = {};
    std::array<Shade, 256> shades_;
};

} // namespace

bool merge_marks(const MergePass& pass, float rotation, const TexelGrid& grid, Workshop& workshop,
                 PassPicture& picture) {
    const BlurKernels kernels(grid.target);
    const BodyPainter painter(pass, rotation, grid.scale);
    const int radius = in_texels(pass.def.radius, grid.scale);
    workshop.clusters.clear();
    for (const DrawnMarks::Patch& patch : workshop.marks.patches()) {
        workshop.clusters.add(grown(patch.area, radius + painter.margin()).within(grid.clip));
    }
    if (!workshop.islands.reset(workshop.clusters.boxes(), height_plane + 1) ||
        !picture.begin(workshop.clusters.boxes(), pass.filter == Filter::nearest)) {
        return false;
    }
    workshop.marks.cover(kernels, workshop.islands, alpha_plane + 1);
    for (std::size_t i = 0; i < workshop.islands.all().size(); ++i) {
        const Island& island = workshop.islands.all()[i];
        for (int plane = pass.ramp ? alpha_plane : 0; plane <= alpha_plane; ++plane) {
            if (!smooth(kernels, island, plane, radius, workshop.spare)) {
                return false;
            }
        }
        if (!painter.paint(kernels, island, workshop, picture.page(i))) {
            return false;
        }
    }
    return true;
}

} // namespace motes::detail
