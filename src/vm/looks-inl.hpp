// The operations that work out a particle's place, outline and colour as it is drawn. Compiled once for each target.

#if defined(MOTES_VM_LOOKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VM_LOOKS_INL
#undef MOTES_VM_LOOKS_INL
#else
#define MOTES_VM_LOOKS_INL
#endif

#include "vm/arithmetic-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// The age at the moment shown, which is past any life for a particle that is not yet born; and its share of the
/// curves.
HWY_INLINE Outputs<2> op_shown_age(V stored, V curve_ticks, V offset) {
    const V age = select(stored + offset < splat(0), splat(longest_life), stored + offset);
    return {age, min(age / curve_ticks, splat(1))};
}

/// The position so many seconds earlier, had the particle kept its velocity and what carries it.
HWY_INLINE Pair op_step_back(V x, V y, V vx, V vy, V flow_x, V flow_y, V seconds) {
    return Pair{x, y} - (Pair{vx, vy} + Pair{flow_x, flow_y}) * seconds;
}

/// The position `back` ticks before the end of the latest step. A newborn's previous position is where it was born,
/// less than a whole step ago.
HWY_INLINE Pair op_between_steps(V x, V y, V previous_x, V previous_y, V stored_age, V fraction, V ticks, V back) {
    const V share = clamp(back / min(stored_age + fraction, ticks), 0, 1);
    return {lerp(x, previous_x, share), lerp(y, previous_y, share)};
}

/// Moves a newborn by the whole lag, and older particles by less and less of it.
HWY_INLINE Pair op_catch_up(V x, V y, V age, V lag_x, V lag_y, V fade) {
    const V share = splat(1) - age * fade;
    return choose(hn::And(fade > splat(0), share > splat(0)), Pair{x, y} + Pair{lag_x, lag_y} * share, Pair{x, y});
}

/// A size that the game gave takes the place of the larger of two extremes, and follows the usual one from there.
HWY_INLINE V op_own_size(V usual, V one_extreme, V other_extreme, V own) {
    return select(own < splat(0), usual, own * (usual / max(max(one_extreme, other_extreme), splat(negligible))));
}

/// The stored angle after a rotation that is clockwise unless the particle is mirrored.
HWY_INLINE V op_turn_by(V stored, V degrees_per_second, V ticks, V seconds_per_tick) {
    const V degrees = degrees_per_second * (ticks * seconds_per_tick);
    return store_angle(degrees_in(stored) + clockwise(stored, degrees), mirrored_bit(stored));
}

/// Adds the direction of the velocity to the stored angle, or that of the heading if the particle has stopped.
HWY_INLINE V op_align(V stored, V vx, V vy, V heading_x, V heading_y) {
    // The side that leads is on the left of a mirrored particle.
    const V half_turn = convert(mirrored_bit(stored)) * splat(180);
    const V heading = degrees_along(if_moving({vx, vy}, {heading_x, heading_y}));
    return store_angle(degrees_in(stored) + (heading + half_turn), mirrored_bit(stored));
}

/// From a quad's pivot to its centre.
HWY_INLINE Pair op_pivot(V angle, V width, V height, V x, V y) {
    const Pair right = unit_at(degrees_in(angle));
    return snapped(right * clockwise(angle, (splat(0.5F) - x) * width) + right.across() * ((splat(0.5F) - y) * height));
}

/// The stored angle after a scaling that may be negative. A flip from top to bottom is one from left to right, and half
/// a turn.
HWY_INLINE V op_flip(V angle, V x, V y) {
    const auto one_if = [](Mask mask) { return bits_of(hn::VecFromMask(floats, mask)) & word(1); };
    return store_angle(degrees_in(angle) + hn::IfThenElseZero(y < splat(0), splat(180)),
                       mirrored_bit(angle) ^ one_if(x < splat(0)) ^ one_if(y < splat(0)));
}

/// The size and the offset of a quad that covers its travel of the last so many seconds.
HWY_INLINE Outputs<4> op_stretch(V width, V height, V offset_x, V offset_y, V angle, V vx, V vy, V seconds) {
    const Pair travel = Pair{vx, vy} * seconds;
    const Pair right = unit_at(degrees_in(angle));
    const Pair size = snapped({width + abs(right.dot(travel)), height + abs(right.across().dot(travel))});
    const Pair offset = Pair{offset_x, offset_y} + travel * splat(-0.5F);
    return {size.x, size.y, offset.x, offset.y};
}

/// A tail reaches back no further than the birth, or the latest bounce: it would stick through the wall.
HWY_INLINE V op_trailing_time(V seconds, V age, V age_at_bounce, V tick_rate) {
    return min(seconds, max(age - age_at_bounce, splat(0)) / tick_rate);
}

/// The frame of a clip, when a share of it was `skipped` and so many frames have been `played`.
HWY_INLINE V op_play_frames(V first, V frames, V skipped, V played, V loops) {
    const V last = frames - splat(1);
    const V reached = floor(select(skipped < splat(1), skipped * frames, last) + played);
    const V within = select(is_set(loops), reached - floor(reached / frames) * frames, reached);
    return first + min(max(within, splat(0)), last);
}

/// Keeps saturation and value. A palette entry that has been turned is another colour.
HWY_INLINE Outputs<4> op_shift_hue(V red, V green, V blue, V entry, V degrees) {
    const V most = max(max(red, green), blue);
    const V least = min(min(red, green), blue);
    const V from_primary = select(red == most, green - blue, select(green == most, blue - red, red - green));
    const V primary = select(red == most, splat(0), select(green == most, splat(2), splat(4)));
    const V sixths = primary + divide_or_zero(from_primary, most - least) + degrees * splat(1.0F / 60);
    const Mask is_kept = degrees == splat(0);
    const auto channel = [&](V old, float own_sixths) MOTES_INLINE_LAMBDA {
        const V turns = (sixths - splat(own_sixths)) * splat(1.0F / 6);
        const V away = abs(turns - round(turns)) * splat(6);
        return select(is_kept, old, lerp(most, least, clamp(away - splat(1), 0, 1)));
    };
    return {channel(red, 0), channel(green, 2), channel(blue, 4), hn::IfThenElseZero(is_kept, entry)};
}

/// A palette entry that has been tinted is another colour. Here and below, `cell` is as `tint_cell` gives it.
HWY_INLINE V op_entry_if_white(V entry, V cell) {
    return hn::IfThenElseZero(hn::RebindMask(floats, (bits_of(cell) & word(0xFFFFFF)) == word(0)), entry);
}

HWY_INLINE Outputs<4> op_tint(V red, V green, V blue, V alpha, V cell) {
    const auto share = [](U inverted) { return convert(hn::AndNot(inverted, word(255))) * splat(1.0F / 255); };
    return {red * share(bits_of(cell)), green * share(hn::ShiftRight<8>(bits_of(cell))),
            blue * share(hn::ShiftRight<16>(bits_of(cell))), alpha * share(hn::ShiftRight<24>(bits_of(cell)))};
}

/// Four numbers from 0 to 255 as the bits of a Color.
HWY_INLINE V pack_bytes(V red, V green, V blue, V alpha) {
    const auto byte = [](V value) { return round_to_low_bits(value); };
    // Above its low byte each term is the same constant, whose one surviving copy is subtracted.
    const U sum =
        byte(red) + hn::ShiftLeft<8>(byte(green)) + hn::ShiftLeft<16>(byte(blue)) + hn::ShiftLeft<24>(byte(alpha));
    const auto constant = bit_copy<std::uint32_t>(rounder);
    return from_bits(sum - word(constant + (constant << 8U)));
}

/// The bits of a straight Color.
HWY_INLINE V op_to_bytes(V red, V green, V blue, V alpha) {
    return pack_bytes(red * splat(255), green * splat(255), blue * splat(255), alpha * splat(255));
}

/// The bits of a premultiplied one, where the tint is white.
HWY_INLINE V op_premultiply_untinted(V red, V green, V blue, V alpha, V /*cell*/) {
    const V scale = alpha * splat(255);
    return pack_bytes(red * scale, green * scale, blue * scale, scale);
}

/// The same after any tint.
HWY_INLINE V op_premultiply(V red, V green, V blue, V alpha, V cell) {
    const Outputs<4> color = op_tint(red, green, blue, alpha, cell);
    return op_premultiply_untinted(color[0], color[1], color[2], color[3], cell);
}

/// Takes a share from the alpha of a premultiplied Color, which then adds that share of its light to what is behind.
HWY_INLINE V op_uncover(V color, V share) {
    const U alpha = round_to_low_bits(convert(hn::ShiftRight<24>(bits_of(color))) * (splat(1) - share));
    return from_bits((bits_of(color) & word(0xFFFFFF)) | hn::ShiftLeft<24>(alpha));
}

/// Where the camera is for a particle with parallax. Without the snap, the list's origin carries the fraction of the
/// camera's position.
HWY_INLINE V op_camera_shift(V camera, V parallax, V snaps) {
    return select(is_set(snaps), floor(camera * parallax), camera * parallax - (camera - floor(camera)));
}

/// A pivot moves a quad from the pixel that its particle is in, so that it keeps its place about that pixel.
HWY_INLINE Pair op_place_mark(V x, V y, V offset_x, V offset_y, V shift_x, V shift_y, V snaps) {
    const auto place = [&](V at, V offset, V shift) MOTES_INLINE_LAMBDA {
        return select(is_set(snaps), (floor(at) - shift) + floor(offset + splat(1.0F / 256)), (at - shift) + offset);
    };
    return {place(x, offset_x, shift_x), place(y, offset_y, shift_y)};
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
