#include "import/common/curve_fitting.hpp"

#include <cmath>
#include <queue>
#include <set>

namespace motes::importing {
namespace {

constexpr int time_steps = 10000; // Key times are whole numbers of these.
constexpr int sample_gap = 50;
constexpr std::size_t most_keys = 256;

struct Sample {
    double time;
    Rgba value;
};

std::vector<Sample> sample(const ColorSignal& colors) {
    std::set<int> steps;
    for (int step = 0; step <= time_steps; step += sample_gap) {
        steps.insert(step);
    }
    for (const double corner : colors.corners) {
        for (const double beside : {-1, 0, 1}) {
            steps.insert(static_cast<int>(std::clamp<double>(std::round(corner * time_steps) + beside, 0, time_steps)));
        }
    }
    std::vector<Sample> samples;
    for (const int step : steps) {
        const double time = static_cast<double>(step) / time_steps;
        samples.push_back({time, colors.at(time)});
    }
    return samples;
}

double error_at(const Sample& from, const Sample& to, const Sample& between) {
    const double share = (between.time - from.time) / (to.time - from.time);
    double error = 0;
    for (std::size_t c = 0; c < from.value.size(); ++c) {
        error = std::max(error, std::abs(std::lerp(from.value[c], to.value[c], share) - between.value[c]));
    }
    return error;
}

// Adds the sample that is furthest from the lines so far, until all are near enough. One sample if they are level.
std::vector<Sample> simplify(const std::vector<Sample>& samples, double tolerance) {
    // The error, where it is, and the ends of its line.
    std::priority_queue<std::tuple<double, std::size_t, std::size_t, std::size_t>> worst;
    const auto add_line = [&](std::size_t from, std::size_t to) {
        std::pair<double, std::size_t> found = {tolerance, 0};
        for (std::size_t i = from + 1; i < to; ++i) {
            const double error = error_at(samples[from], samples[to], samples[i]);
            found = error > found.first ? std::pair(error, i) : found;
        }
        if (found.second != 0) {
            worst.emplace(found.first, found.second, from, to);
        }
    };
    std::set<std::size_t> kept = {0, samples.size() - 1};
    for (add_line(0, samples.size() - 1); !worst.empty() && kept.size() < most_keys;) {
        const auto [error, middle, from, to] = worst.top();
        worst.pop();
        kept.insert(middle);
        add_line(from, middle);
        add_line(middle, to);
    }
    if (kept.size() == 2 && error_at(samples.front(), {2, samples.front().value}, samples.back()) <= tolerance / 10) {
        kept = {0};
    }
    std::vector<Sample> keys;
    keys.reserve(kept.size());
    for (const std::size_t i : kept) {
        keys.push_back(samples[i]);
    }
    return keys;
}

} // namespace

Choice Span::clamped(double least, double most) const {
    const Span kept = {std::clamp(low, least, most), std::clamp(high, least, most)};
    if (kept.width() == 0 || kept.width() > 0.99 * width()) {
        return kept.choice();
    }
    const auto share_at = [&](double limit) { return std::round((limit - low) / width() * 1000) / 1000; };
    std::vector<CurveKey> keys = {{0, kept.low}};
    for (const CurveKey& corner : {CurveKey{share_at(kept.low), kept.low}, CurveKey{share_at(kept.high), kept.high}}) {
        if (corner.time > keys.back().time && corner.time < 1) {
            keys.push_back(corner);
        }
    }
    keys.push_back({1, kept.high});
    return choice_along(keys, 1);
}

Signal flat(double value) {
    return {[=](double /*time*/) { return value; }};
}

Signal mapped(const Signal& signal, const std::function<double(double)>& change) {
    return {[change, at = signal.at](double time) { return change(at(time)); }, signal.corners};
}

ColorSignal through(std::vector<double> times, std::vector<Rgba> colors, bool stepped) {
    const auto at = [times, stepped, colors = std::move(colors)](double time) {
        const auto next = static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
        Rgba color = colors[std::max<std::size_t>(next, 1) - 1];
        for (std::size_t c = 0; c < color.size() && next > 0 && next < times.size() && !stepped; ++c) {
            color[c] = std::lerp(color[c], colors[next][c], (time - times[next - 1]) / (times[next] - times[next - 1]));
        }
        return color;
    };
    return {at, std::move(times)};
}

Rgba clamped(Rgba color) {
    for (double& channel : color) {
        channel = channel > 0 ? std::min(channel, 1.0) : 0;
    }
    return color;
}

Color to_color(const Rgba& color) {
    const auto byte = [kept = clamped(color)](std::size_t c) {
        return static_cast<std::uint8_t>(std::lround(kept[c] * 255));
    };
    return {byte(0), byte(1), byte(2), byte(3)};
}

std::vector<CurveKey> fit_curve(const Signal& signal) {
    const std::vector<Sample> samples = sample({[&](double time) { return Rgba{signal.at(time)}; }, signal.corners});
    double peak = 0;
    for (const Sample& one : samples) {
        peak = std::max(peak, std::abs(one.value[0]));
    }
    std::vector<CurveKey> keys;
    for (const Sample& key : simplify(samples, 0.005 * peak)) {
        keys.push_back({key.time, std::abs(key.value[0]) < peak * 1e-3 ? 0 : key.value[0]});
    }
    return keys;
}

Value fitted_value(const Signal& signal, Span scale, Over over) {
    std::vector<CurveKey> keys = fit_curve(signal);
    if (keys.size() == 1 || scale.is(0)) {
        return (scale * keys[0].value).choice();
    }
    if (scale.width() == 0) {
        for (CurveKey& key : keys) {
            key.value *= scale.low;
        }
        scale = 1;
    }
    Curve curve = keys.size() == 2 ? from_to(keys[0].value, keys[1].value) : Curve{.keys = keys};
    curve.over = over;
    return {curve, scale.choice()};
}

Choice choice_along(const std::vector<CurveKey>& quantiles, double scale) {
    Choice choice = between({});
    for (const CurveKey& key : quantiles) {
        choice.numbers.emplace_back(key.value * scale);
        choice.shares.push_back(key.time);
    }
    return choice;
}

Ramp fitted_ramp(const ColorSignal& colors) {
    const auto shown = [&](double time) { return clamped(colors.at(time)); };
    Ramp ramp = {.keys = {}};
    for (const Sample& key : simplify(sample({shown, colors.corners}), 2.0 / 255)) {
        ramp.keys.push_back({key.time, to_color(key.value)});
    }
    return ramp;
}

Value line_value(const Choice& from, const Choice& to) {
    return from == to && from.distribution == Distribution::fixed ? Value(from) : Value(from_to(from, to));
}

double rounded(double number, int digits) {
    double scale = 1;
    while (std::abs(number) * scale < std::pow(10, digits - 1) && scale < std::pow(10, digits + 1)) {
        scale *= 10;
    }
    return std::round(number * scale) / scale + 0.0;
}

} // namespace motes::importing
