#include "bake/color_histogram.hpp"

#include "base/color.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail::baking {
namespace {

constexpr std::size_t most_bins = 32768;

using Rgb = std::array<double, 3>;

struct Sample {
    Rgb color;
    double weight;
};

Color nearest_color(const Rgb& color) {
    const auto byte = [](double value) { return static_cast<std::uint8_t>(std::floor(value + 0.5)); };
    return {byte(color[0]), byte(color[1]), byte(color[2])};
}

struct Cluster {
    explicit Cluster(std::span<Sample> members) : samples(members) {
        double weight = 0;
        for (const Sample& sample : samples) {
            weight += sample.weight;
            for (std::size_t c = 0; c < 3; ++c) {
                mean[c] += sample.color[c] * sample.weight;
            }
        }
        Rgb spread = {};
        for (std::size_t c = 0; c < 3; ++c) {
            mean[c] /= weight;
            for (const Sample& sample : samples) {
                spread[c] += (sample.color[c] - mean[c]) * (sample.color[c] - mean[c]) * sample.weight;
            }
        }
        widest = static_cast<std::size_t>(std::max_element(spread.begin(), spread.end()) - spread.begin());
        error = samples.size() > 1 ? spread[0] + spread[1] + spread[2] : 0;
    }

    std::span<Sample> samples;
    Rgb mean = {};
    std::size_t widest = 0;
    double error = 0;
};

// Keeps cutting in two the cluster that stands worst for its colours: at its mean, across its widest channel.
std::vector<Color> cluster_means(std::vector<Sample> samples, std::size_t most) {
    std::vector<Cluster> clusters;
    if (!samples.empty()) {
        clusters.emplace_back(samples);
    }
    while (clusters.size() < std::min(most, samples.size())) {
        Cluster& worst = *std::max_element(clusters.begin(), clusters.end(),
                                           [](const Cluster& a, const Cluster& b) { return a.error < b.error; });
        const std::span<Sample> all = worst.samples;
        const auto is_low = [&](const Sample& sample) { return sample.color[worst.widest] < worst.mean[worst.widest]; };
        const auto low = static_cast<std::size_t>(std::stable_partition(all.begin(), all.end(), is_low) - all.begin());
        const std::size_t cut = std::clamp<std::size_t>(low, 1, all.size() - 1);
        worst = Cluster(all.first(cut));
        clusters.emplace_back(all.subspan(cut));
    }
    std::vector<Color> means(clusters.size());
    std::transform(clusters.begin(), clusters.end(), means.begin(),
                   [](const Cluster& it) { return nearest_color(it.mean); });
    return means;
}

template <class Bin>
Rgb mean_of(const Bin& bin) {
    const auto mean = [&](std::size_t c) { return static_cast<double>(bin.sums[c]) / static_cast<double>(bin.pixels); };
    return {mean(0), mean(1), mean(2)};
}

} // namespace

void ColorHistogram::add(Color color, const Bin& more) {
    Bin& bin = bins_[to_bits(color) & mask_];
    bin = {bin.pixels + more.pixels,
           {bin.sums[0] + more.sums[0], bin.sums[1] + more.sums[1], bin.sums[2] + more.sums[2]}};
}

void ColorHistogram::count(const Image& frame) {
    for (auto run = frame.pixels.begin(); run != frame.pixels.end();) {
        const Color color = *run;
        const auto end = std::find_if(run, frame.pixels.end(), [&](Color other) { return other != color; });
        const auto pixels = static_cast<std::uint64_t>(end - std::exchange(run, end));
        if (!is_solid(color)) {
            saw_clear_ = true;
        } else if (Color{color.r, color.g, color.b} == favourite_) {
            saw_favourite_ = true;
        } else {
            add(color, {pixels, {pixels * color.r, pixels * color.g, pixels * color.b}});
        }
        while (bins_.size() > most_bins) {
            mask_ &= mask_ << 1U & 0xFEFEFEU;
            for (const auto& [bits, bin] : std::exchange(bins_, {})) {
                add(color_from_bits(bits), bin);
            }
        }
    }
}

// In an order that does not depend on the library's hash table.
std::vector<ColorHistogram::Bin> ColorHistogram::sorted_bins() const {
    std::vector<Bin> bins;
    bins.reserve(bins_.size());
    for (const auto& entry : bins_) {
        bins.push_back(entry.second);
    }
    std::sort(bins.begin(), bins.end(),
              [](const Bin& a, const Bin& b) { return std::tie(a.pixels, a.sums) > std::tie(b.pixels, b.sums); });
    return bins;
}

// By the square root of its count, a spark has a say against a cloud of smoke.
std::vector<Color> ColorHistogram::choose(std::size_t most) const {
    std::vector<Sample> samples;
    for (const Bin& bin : sorted_bins()) {
        samples.push_back({mean_of(bin), std::sqrt(static_cast<double>(bin.pixels))});
    }
    std::vector<Color> colors = cluster_means(std::move(samples), most - (saw_favourite_ ? 1 : 0));
    colors.insert(colors.begin(), saw_favourite_ ? 1 : 0, favourite_);
    return colors;
}

std::vector<Color> ColorHistogram::commonest(std::size_t most) const {
    std::vector<Color> colors(saw_favourite_ ? 1 : 0, favourite_);
    for (const Bin& bin : sorted_bins()) {
        colors.push_back(nearest_color(mean_of(bin)));
    }
    colors.resize(std::min(colors.size(), most));
    return colors;
}

} // namespace motes::detail::baking
