#include "compile/compiled_value.hpp"

#include "base/exact.hpp"
#include "base/hash.hpp"
#include "effect/easing.hpp"
#include "simd/target.hpp"

#include <algorithm>
#include <cassert>

namespace motes::detail {
namespace {

void pad(std::vector<float>& table) {
    table.resize(table.size() + max_lanes, table.back());
}

template <class Keys>
Knots make_knots(const Keys& keys, bool stepped, Axis axis, std::uint32_t salt = 0) {
    assert(!keys.empty() && "validation refuses an empty list");
    Knots knots = {.axis = axis, .salt = salt, .stepped = stepped || keys.size() == 1};
    knots.segments = knots.stepped ? keys.size() : keys.size() - 1;
    // Steps must change at exactly their times, which a product can miss. A curve is continuous, so it can afford to.
    knots.even = knots.segments > 8 && (!knots.stepped || axis == Axis::chance);
    for (std::size_t i = 0; i < knots.segments; ++i) {
        const double width = (i + 1 < keys.size() ? keys[i + 1].time : 1) - keys[i].time;
        knots.starts.push_back(to_float(keys[i].time));
        knots.inverse_widths.push_back(static_cast<float>(1 / std::max(width, 1e-9)));
        knots.even = knots.even && keys[i].time == static_cast<double>(i) / static_cast<double>(knots.segments);
    }
    pad(knots.starts);

    return knots;
}

Knots make_pick_knots(std::size_t options, std::uint32_t salt) {
    return make_knots(steps(std::vector<Swatch>(options)).keys, true, Axis::chance, salt);
}

Track make_track(const Knots& knots, std::span<const Term> terms) {
    assert(terms.size() == knots.segments + (knots.stepped ? 0 : 1));
    Track track;
    for (const Term& term : terms) {
        if (term.slot) {
            track.params.emplace_back(track.values.size(), term);
        }
        track.values.push_back(to_float(term.constant));
        track.flat = track.flat && !term.slot && track.values.back() == track.values.front();
    }
    pad(track.values);
    track.slopes.resize(track.values.size());
    find_slopes(knots, track.values.data(), track.slopes.data());
    return track;
}

ParamSlot use_param(std::string_view name, std::size_t component, const EffectDef& def, Dependencies& needs) {
    const auto slot = static_cast<ParamSlot>(find_param(def.params, name).value_or(FoundParam{}).slot + component);
    if (std::find(needs.params.begin(), needs.params.end(), slot) == needs.params.end()) {
        needs.params.push_back(slot);
    }
    return slot;
}

Term channel_of_param(const Swatch& swatch, std::size_t channel, const EffectDef& def, Dependencies& needs) {
    const double shade = channel < 3 ? swatch.shade : 0;
    return {std::max(shade, 0.0), use_param(swatch.param, channel, def, needs), 1 - std::abs(shade)};
}

Axis axis_for(Over over, Dependencies& needs) {
    needs.emitter_progress = needs.emitter_progress || over == Over::emitter;
    return over == Over::emitter ? Axis::emitter : Axis::life;
}

CompiledDistribution compile_choice(const Choice& choice, std::string_view key, const EffectDef& def,
                                    Dependencies& needs) {
    CompiledDistribution distribution = {.type = choice.distribution, .salt = salt_of(key), .terms = {}};
    for (const Number& number : choice.numbers) {
        distribution.terms.push_back(
            number.param.empty() ? Term{number.value} : Term{0, use_param(number.param, 0, def, needs), number.value});
    }
    if (choice.distribution == Distribution::pick) {
        distribution.knots = make_pick_knots(distribution.terms.size(), distribution.salt);
    } else if (choice.distribution == Distribution::between && choice.numbers.size() > 2) {
        std::vector<CurveKey> places = curve(std::vector<double>(choice.numbers.size())).keys;
        for (std::size_t i = 0; i < choice.shares.size(); ++i) {
            places[i].time = choice.shares[i];
        }
        distribution.knots = make_knots(places, false, Axis::chance, distribution.salt);
    }
    if (distribution.is_table()) {
        distribution.track = make_track(distribution.knots, distribution.terms);
    }
    return distribution;
}

bool reads_params(const CompiledDistribution& distribution) {
    return std::any_of(distribution.terms.begin(), distribution.terms.end(),
                       [](const Term& term) { return term.slot.has_value(); });
}

CompiledGradient compile_ramp(Knots knots, std::span<const Swatch> colors, const EffectDef& def, Dependencies& needs) {
    std::array<std::vector<Term>, color_channels> terms;
    for (const Swatch& swatch : colors) {
        const bool indexed = swatch.param.empty() && swatch.index;
        std::array<double, 4> rgba{};
        write_slots(indexed ? def.palette[static_cast<std::size_t>(*swatch.index)] : swatch.color, rgba.data());
        for (std::size_t channel = 0; channel < rgba.size(); ++channel) {
            terms[channel].push_back(swatch.param.empty() ? Term{rgba[channel]}
                                                          : channel_of_param(swatch, channel, def, needs));
        }
        // A blend of palette entries is not itself an entry.
        terms.back().push_back({indexed && knots.stepped ? *swatch.index + 1.0 : 0.0});
    }
    CompiledGradient ramp = {std::move(knots), {}};
    std::transform(terms.begin(), terms.end(), ramp.channels.begin(),
                   [&](const auto& row) { return make_track(ramp.knots, row); });
    return ramp;
}

double draw_from(const CompiledDistribution& distribution, const double* params, std::uint32_t seed,
                 bool whole = false) {
    const double u = uniform(seed, distribution.salt);
    if (distribution.type != Distribution::between) {
        return distribution.terms[static_cast<std::size_t>(u * static_cast<double>(distribution.terms.size()))].get(
            params);
    }
    if (distribution.is_table()) {
        const std::span<const float> later(distribution.knots.starts.data() + 1, distribution.knots.segments - 1);
        const auto k = static_cast<std::size_t>(std::upper_bound(later.begin(), later.end(), u) - later.begin());
        const double share = (u - distribution.knots.starts[k]) * distribution.knots.inverse_widths[k];
        return distribution.terms[k].get(params) +
               (distribution.terms[k + 1].get(params) - distribution.terms[k].get(params)) * share;
    }
    const double low = std::min(distribution.terms[0].get(params), distribution.terms[1].get(params));
    const double high = std::max(distribution.terms[0].get(params), distribution.terms[1].get(params));
    if (whole) {
        const double first = std::floor(low + 0.5);
        return first + std::floor(u * (std::floor(high + 0.5) - first + 1));
    }
    return low + (high - low) * u;
}

} // namespace

void find_slopes(const Knots& knots, const float* values, float* slopes) {
    for (std::size_t k = 0; k < knots.segments; ++k) {
        slopes[k] = knots.stepped ? 0 : (values[k + 1] - values[k]) * knots.inverse_widths[k];
    }
}

std::uint32_t salt_of(std::string_view key) {
    return Hasher().add(key).value32();
}

CompiledValue compile_value(const Value& value, const Field& rules, std::string_view key, const EffectDef& def,
                            Dependencies& needs) {
    CompiledValue compiled = {.base = compile_choice(value.base, key, def, needs), .min = rules.min, .max = rules.max};
    if (value.curve) {
        compiled.from = compile_choice(value.curve->from, key_path(key, "from"), def, needs);
        compiled.to = compile_choice(value.curve->to, key_path(key, "to"), def, needs);
        compiled.relative = value.curve->relative;
        compiled.keys = keys_of(*value.curve);
        const Over over = rules.when == When::emission ? Over::emitter : value.curve->over;
        compiled.knots = make_knots(compiled.keys, false, axis_for(over, needs));
        std::vector<Term> terms;
        const bool is_plain =
            value.curve->from == Choice(0) && value.curve->to == Choice(1) && !value.curve->keys.empty();
        for (const CurveKey& point : compiled.keys) {
            terms.push_back({point.value});
            compiled.may_leave_range = compiled.may_leave_range || (!is_plain && !in_range(point.value, 0, 1));
        }
        compiled.shape = make_track(compiled.knots, terms);
    }
    compiled.reads_params = reads_params(compiled.base) || reads_params(compiled.from) || reads_params(compiled.to);
    compiled.may_leave_range = compiled.may_leave_range || compiled.reads_params;
    const bool is_constant = !value.curve && value.base.distribution == Distribution::fixed && !compiled.reads_params;
    compiled.constant = is_constant ? std::optional(to_float(value.base.numbers[0].value)) : std::nullopt;
    return compiled;
}

GradientSet compile_color(const ColorValue& color, std::string_view key, const EffectDef& def, Dependencies& needs) {
    GradientSet gradients = {
        .distribution = color.distribution, .salt = salt_of(key), .per_channel = color.per_channel};
    const auto is_plain = [](const Ramp& ramp) { return ramp.keys.size() == 1; };
    std::vector<Swatch> colors;
    if (color.distribution == Distribution::pick && std::all_of(color.ramps.begin(), color.ramps.end(), is_plain)) {
        // One lookup, however many colours there are to pick from.
        for (const Ramp& ramp : color.ramps) {
            colors.push_back(ramp.keys[0].color);
        }
        gradients.distribution = Distribution::fixed;
        gradients.ramps.push_back(compile_ramp(make_pick_knots(colors.size(), gradients.salt), colors, def, needs));
        return gradients;
    }
    for (const Ramp& ramp : color.ramps) {
        colors.clear();
        for (const ColorKey& point : ramp.keys) {
            colors.push_back(point.color);
        }
        const Axis axis = is_plain(ramp) ? Axis::none : axis_for(ramp.over, needs);
        gradients.ramps.push_back(compile_ramp(make_knots(ramp.keys, ramp.stepped, axis), colors, def, needs));
    }
    return gradients;
}

double evaluate_once(const CompiledValue& compiled, const double* params, std::uint32_t seed, double progress) {
    double value = draw_from(compiled.base, params, seed);
    if (!compiled.keys.empty()) {
        const auto after = std::upper_bound(compiled.keys.begin() + 1, compiled.keys.end() - 1, progress,
                                            [](double time, const CurveKey& point) { return time < point.time; });
        const CurveKey& before = *(after - 1);
        const double shape =
            before.value + (after->value - before.value) * ((progress - before.time) / (after->time - before.time));
        const double from = draw_from(compiled.from, params, seed);
        value *= from + (draw_from(compiled.to, params, seed) - (compiled.relative ? 0 : from)) * shape;
    }
    return std::clamp(value, compiled.min, compiled.max);
}

double greatest(const CompiledValue& compiled, const double* params) {
    if (compiled.constant) {
        return std::abs(*compiled.constant);
    }
    const auto largest = [&](const CompiledDistribution& distribution) {
        double size = 0;
        for (const Term& term : distribution.terms) {
            size = std::max(size, std::abs(term.get(params)));
        }
        return size;
    };
    double curve = compiled.keys.empty() ? 1 : 0;
    for (const CurveKey& key : compiled.keys) {
        const double kept = compiled.relative ? 1 : std::abs(1 - key.value);
        curve = std::max(curve, largest(compiled.from) * kept + largest(compiled.to) * std::abs(key.value));
    }
    return largest(compiled.base) * curve;
}

std::int64_t evaluate_count(const CompiledValue& compiled, const double* params, std::uint32_t seed, double progress) {
    const double count = compiled.keys.empty() ? draw_from(compiled.base, params, seed, true)
                                               : evaluate_once(compiled, params, seed, progress);
    return static_cast<std::int64_t>(std::floor(std::clamp(count, compiled.min, compiled.max) + 0.5));
}

} // namespace motes::detail
