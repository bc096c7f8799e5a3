#include "compile/lower_color.hpp"

namespace motes::detail {
namespace {

constexpr std::size_t alpha_channel = 3;
constexpr std::size_t entry_channel = 4;

ExprColor sample_colors(Lowering& out, KeyTable table, std::span<const Swatch> colors, Expr position) {
    // A blend of palette entries is not itself an entry.
    const bool keeps_entries = table.stepped || colors.size() == 1;
    for (std::size_t channel = 0; channel <= entry_channel; ++channel) {
        std::vector<Term> terms;
        for (const Swatch& swatch : colors) {
            const bool is_entry = keeps_entries && swatch.param.empty() && swatch.index;
            terms.push_back(channel < entry_channel ? out.of.scope.channel_of(swatch, channel)
                                                    : Term{is_entry ? *swatch.index + 1.0 : 0.0});
        }
        table.tracks.emplace_back(terms);
    }
    ExprColor color;
    const std::vector<Expr> sampled = out.code.sample(std::make_shared<const KeyTable>(std::move(table)), position);
    std::copy(sampled.begin(), sampled.end(), color.begin());
    return color;
}

ExprColor sample_ramp(Lowering& out, const Ramp& ramp) {
    KeyTable table = {.times = {}, .stepped = ramp.stepped};
    std::vector<Swatch> colors;
    for (const ColorKey& key : ramp.keys) {
        table.times.push_back(key.time);
        colors.push_back(key.color);
    }
    return sample_colors(out, std::move(table), colors, out.value(out.of(ramp)));
}

ExprColor sample_ramps(Lowering& out) {
    const ColorValue& value = out.def.color;
    const Expr seed = out.seed_for("color");
    const Expr fraction = out.chance(seed, "color");
    const auto is_plain = [](const Ramp& ramp) { return ramp.keys.size() == 1; };
    if (value.distribution == Distribution::pick && std::all_of(value.ramps.begin(), value.ramps.end(), is_plain)) {
        // One lookup, however many colours there are to pick from.
        std::vector<Swatch> colors;
        for (const Ramp& ramp : value.ramps) {
            colors.push_back(ramp.keys[0].color);
        }
        return sample_colors(out, KeyTable::for_pick(colors.size()), colors, fraction);
    }
    ExprColor color = sample_ramp(out, value.ramps[0]);
    const auto ramps = static_cast<float>(value.ramps.size());
    for (std::size_t k = 1; k < value.ramps.size() && value.distribution != Distribution::fixed; ++k) {
        const ExprColor other = sample_ramp(out, value.ramps[k]);
        for (std::size_t c = 0; c < color.size(); ++c) {
            if (color[c] == other[c]) {
                continue;
            }
            if (value.distribution == Distribution::pick) {
                color[c] = out.code.call(Op::if_less, {fraction, static_cast<float>(k) / ramps, color[c], other[c]});
                continue;
            }
            const Expr own_salt = Expr::integer(mix(salt_of("color") + static_cast<std::uint32_t>(c)));
            Expr share = value.per_channel ? out.code.call(Op::random, {seed, own_salt, 0, 1}) : fraction;
            if (ramps > 2) { // Ramp k takes over from those before it within its own segment of the fractions.
                share = out.code.call(Op::clamp, {share * (ramps - 1) - static_cast<float>(k - 1), 0, 1});
            }
            color[c] = c == entry_channel ? 0 : out.lerp(color[c], other[c], share);
        }
    }
    return color;
}

} // namespace

ExprColor own_color(Lowering& out) {
    const auto [plain_red, plain_green, plain_blue, alpha, plain_entry] = sample_ramps(out);
    const auto [red, green, blue, entry] =
        out.code.call_for<4>(Op::shift_hue, {plain_red, plain_green, plain_blue, plain_entry, out.value(out.def.hue)});
    ExprColor color = {red, green, blue, alpha, plain_entry.is(0) ? 0 : entry};
    const ColorScaleDef& scale = out.def.color_scale;
    const std::array factors = {&scale.r, &scale.g, &scale.b, &scale.a};
    for (std::size_t c = 0; c < factors.size(); ++c) {
        if (!out.of(*factors[c]).is(1)) {
            color[c] = out.code.call(Op::clamp, {color[c] * out.value(*factors[c]), 0, 1});
            color[entry_channel] = c < alpha_channel ? 0 : color[entry_channel];
        }
    }
    color[alpha_channel] = color[alpha_channel] * out.value(out.def.alpha);
    return tinted(out, color, out.code.column(Column::own_tint));
}

ExprColor tinted(Lowering& out, const ExprColor& color, Expr tint) {
    const auto [red, green, blue, alpha] =
        out.code.call_for<4>(Op::tint, {color[0], color[1], color[2], color[3], tint});
    const Expr entry = color[entry_channel];
    return {red, green, blue, alpha, entry.is(0) ? 0 : out.code.call(Op::entry_if_white, {entry, tint})};
}

} // namespace motes::detail
