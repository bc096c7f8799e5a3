#include "compile/lower_look.hpp"

#include "compile/lower_color.hpp"
#include "effect/look_rules.hpp"

namespace motes::detail {
namespace {

class Looks {
public:
    Expr& operator[](Look which) { return all_[static_cast<std::size_t>(which)]; }
    void set(Look first, std::initializer_list<Expr> values) {
        std::copy(values.begin(), values.end(), &(*this)[first]);
    }
    std::span<const Expr> all() const { return all_; }

private:
    std::array<Expr, look_count> all_;
};

// Works out everything, in the world's pixels. Each routine keeps only what its results need.
class LookLowering : public Lowering {
public:
    enum class Subject : std::uint8_t {
        drawn,  // A particle between two of its steps.
        staged, // One whose columns have been given the values of some moment.
    };

    explicit LookLowering(const EmitterSource& source, Subject subject = Subject::drawn) : Lowering(source) {
        now.back = code.input(Input::back);
        if (subject == Subject::drawn) {
            const auto [ticks, share] = code.call_for<2>(
                Op::shown_age, {code.column(Column::age), curve_ticks(), code.input(Input::age_offset)});
            now.age = ticks;
            now.share = share;
        } else {
            now.age = code.column(Column::age);
            now.share = code.call(Op::share_of_life, {now.age, curve_ticks()});
        }
        age = now.age;
        const ExprXY flow = has.keeps_flow ? code.column_xy(Column::flow_x) : along_world_axes(vector(emitter.drift));
        velocity = vector_to_world(code.column_xy(Column::vx) + flow);
        now.place = subject == Subject::staged ? code.column_xy(Column::x)
                    : emitter.beam             ? place_on_beam(now)
                                               : place_between_steps(flow);
        position = point_to_world(*now.place);
        if (emitter.catches_up) {
            position = code.call_xy(Op::catch_up, {position.x, position.y, age, code.input(Input::lag_x),
                                                   code.input(Input::lag_y), code.input(Input::lag_fade)});
        } else if (emitter.rotates_with_instance) {
            position = position + parallax_slip();
        }
        find_size();
        if (def.draw == Draw::sprite && emitter.flipbook->frame_count > 1) {
            choose_frame();
        }
        find_angle();
        if (emitter.is_quad() || has_only_a_size(def)) {
            fit();
        }
        if (emitter.is_quad() && !emitter.stretch.is(0)) {
            stretch();
        }
        own = own_color(*this);
        color = tinted(*this, own, code.input(Input::tint));
    }

    // How much of `seconds` of travel can be shown behind each particle.
    Expr trailing(const Formula& seconds) {
        const Expr turned = has.keeps_contact && has.keeps_hit_age ? code.column(Column::hit_age) : 0;
        return code.call(Op::trailing_time, {value(seconds), age, turned, code.input(Input::tick_rate)});
    }

    Expr age;
    ExprXY position;
    ExprXY velocity; // With all that carries it.
    ExprXY offset;   // From the position to a quad's centre.
    ExprXY size;
    Expr frame;
    Expr angle;
    ExprColor own; // Without the instance's tint.
    ExprColor color;

private:
    ExprXY place_between_steps(const ExprXY& flow) {
        const ExprXY at = code.column_xy(Column::x);
        const ExprXY own_velocity = code.column_xy(Column::vx);
        if (has.keeps_previous) {
            const ExprXY previous = code.column_xy(Column::previous_x);
            return code.call_xy(Op::between_steps,
                                {at.x, at.y, previous.x, previous.y, code.column(Column::age),
                                 code.input(Input::fraction), code.input(Input::ticks), code.input(Input::back)});
        }
        const Expr seconds = code.input(Input::back_seconds);
        // Only what the game gives it can move a still particle, so this is nearly always skipped.
        const auto if_moved = [&](Expr place, Expr speed) {
            return code.call(Op::add_product, {place, 0 - seconds, speed});
        };
        return !has.keeps_velocity && flow.is(0)
                   ? ExprXY{if_moved(at.x, own_velocity.x), if_moved(at.y, own_velocity.y)}
                   : code.call_xy(Op::step_back, {at.x, at.y, own_velocity.x, own_velocity.y, flow.x, flow.y, seconds});
    }

    // Two sizes, of which one is the largest of a life. For a curve they come where it is lowest and highest. For a
    // formula, a few moments must do.
    ExprXY extreme_sizes() {
        const auto size_at = [&](double share) {
            Moment then = now;
            then.share = to_float(share);
            then.age = curve_ticks() * then.share;
            return value(emitter.size, then);
        };
        if (emitter.size.depends(on_text)) {
            const Expr early = code.call(Op::max, {size_at(0), size_at(0.25)});
            return {code.call(Op::max, {early, size_at(0.5)}), code.call(Op::max, {size_at(0.75), size_at(1)})};
        }
        const KeyTable& curve = *emitter.size.curve();
        std::size_t lowest = 0;
        std::size_t highest = 0;
        for (std::size_t key = 1; key < curve.times.size(); ++key) {
            const auto height = [&](std::size_t at) { return curve.tracks[0][at].constant; };
            lowest = height(key) < height(lowest) ? key : lowest;
            highest = height(key) >= height(highest) ? key : highest;
        }
        return {size_at(curve.times[lowest]), size_at(curve.times[highest])};
    }

    void find_size() {
        Expr width = value(emitter.size);
        const Expr given = code.column(Column::own_size);
        if (emitter.size.depends(on_life)) { // The size that the game gives is the largest of its life.
            const ExprXY extremes = extreme_sizes();
            width = code.call(Op::own_size, {width, extremes.x, extremes.y, given});
        } else {
            width = code.call(Op::prefer, {width, given});
        }
        size.x = width * world_scale();
        size.y = emitter.is_quad() && def.height ? value(emitter.height) * world_scale() : size.x * emitter.proportion;
    }

    void choose_frame() {
        const Flipbook& book = *emitter.flipbook;
        // A name that is taken in turn may still have several clips.
        const std::size_t turns = def.sprite.in_turn ? def.sprite.names.size() : 1;
        const std::size_t choices = book.clip_starts.size() / turns;
        const Expr clips = static_cast<float>(choices);
        const Expr picked =
            code.call(Op::random, {code.column(Column::seed), Expr::integer(salt_of("sprite")), 0, clips});
        const Expr clip =
            (def.sprite.in_turn ? code.column(Column::sprite_index) : 0) * clips + code.call(Op::floor, {picked});
        const Expr length = code.look_up(book.clip_lengths, clip);
        // How many frames have gone by is rounded up a hair, so that a frame which is due on a tick comes on that tick.
        const Expr played =
            def.flipbook.frame ? value(def.flipbook.frame)
            : def.flipbook.rate
                ? age * value(def.flipbook.rate) * (1.000001F / code.input(Input::tick_rate))
                : code.call(Op::clamp, {now.share + 1e-6F, 0, 0.999999F}) * value(def.flipbook.cycles) * length;
        frame = code.call(Op::play_frames, {code.look_up(book.clip_starts, clip), length,
                                            def.flipbook.frame ? 0 : value(def.flipbook.start), played,
                                            def.flipbook.loop ? 1.0F : 0.0F});
        if (!book.widths.empty() && !def.equal_frames) {
            size = size * ExprXY{code.look_up(book.widths, frame), code.look_up(book.heights, frame)};
        } else if (!book.widths.empty() && !def.height) {
            size.y = size.x * code.look_up(book.proportions, frame);
        }
    }

    void find_angle() {
        angle = code.column(Column::angle);
        if (!of(def.spin).is(0)) {
            const Expr ticks = has.spin_changes ? 0 - code.input(Input::back) : age;
            angle = code.call(Op::turn_by, {angle, if_free(value(def.spin)), ticks, code.input(Input::tick_length)});
        }
        if (of(def.rotation).depends(on_life)) {
            angle = code.call(Op::turn_by, {angle, value(def.rotation), 1, 1});
        }
        if (emitter.rotates_with_instance) {
            angle = code.call(Op::orient,
                              {angle, has.is_aligned ? 0 : code.input(Input::angle), code.input(Input::mirror)});
        }
        if (has.is_aligned) {
            const ExprXY before = vector_to_world(code.column_xy(Column::heading_x));
            angle = code.call(Op::align, {angle, velocity.x, velocity.y, before.x, before.y});
        }
    }

    // Applies `size_scale` and `pivot`.
    void fit() {
        const ExprXY scale = vector(emitter.size_scale);
        size = size * scale;
        if (emitter.is_quad() && !emitter.pivot.is(0.5F)) {
            const ExprXY pivot = vector(emitter.pivot);
            offset = code.call_xy(Op::pivot, {angle, size.x, size.y, pivot.x, pivot.y});
        }
        if (range_of(emitter.size_scale.x, nullptr).low < 0 || range_of(emitter.size_scale.y, nullptr).low < 0) {
            angle = code.call(Op::flip, {angle, scale.x, scale.y});
            size = {code.call(Op::abs, {size.x}), code.call(Op::abs, {size.y})};
        }
    }

    void stretch() {
        const auto [width, height, x, y] =
            code.call_for<4>(Op::stretch, {size.x, size.y, offset.x, offset.y, angle, velocity.x, velocity.y,
                                           trailing(emitter.stretch)});
        size = {width, height};
        offset = {x, y};
    }
};

// From one of the effect's own frames to the stage that its materials have reached, among the frames of its Sprite.
Expr staged_frame(LookLowering& out) {
    Builder& code = out.code;
    const Flipbook& book = *out.emitter.flipbook;
    const Stages& stages = book.stages;
    Expr frame = book.places.empty()       ? out.frame
                 : out.frame.is_constant() ? book.places[0]
                                           : code.look_up(book.places, out.frame);
    const auto step = [&](const Stages::Axis& axis, Expr value, Vec2 range) {
        const auto last = static_cast<float>(axis.count - 1);
        const Expr place = code.call(Op::clamp, {(value - range.x) * (last / (range.y - range.x)) + 0.5F, 0, last});
        frame = frame + code.call(Op::floor, {place}) * static_cast<float>(axis.stride);
    };
    if (const auto count = static_cast<float>(stages.patterns.count); count > 1) {
        step(stages.patterns, out.chance(code.column(Column::seed), "dissolve"), {0.5F / count, 1 - 0.5F / count});
    }
    if (stages.follows_life) {
        step(stages.amounts, out.now.share, {0, 1});
    } else if (stages.amounts.count > 1 && out.def.dissolve) {
        step(stages.amounts, out.value(out.def.dissolve->amount), stages.amount_range);
    }
    if (stages.brightnesses.count > 1 && out.def.color_map) {
        step(stages.brightnesses, out.value(out.def.color_map->brightness), stages.brightness_range);
    }
    return frame;
}

Expr mark_color(LookLowering& out, const ExprColor& straight) {
    const Expr color = out.code.call(Op::premultiply,
                                     {straight[0], straight[1], straight[2], straight[3], out.code.input(Input::tint)});
    return out.emitter.adds_light ? out.code.call(Op::uncover, {color, out.value(out.def.additive)}) : color;
}

void add_materials(LookLowering& out, Looks& looks) {
    if (out.emitter.has_edges() && out.def.dissolve) {
        const auto channel = [&](std::size_t which) {
            return out.code.term(out.of.scope.channel_of(out.def.dissolve->edge_color, which));
        };
        looks[Look::edge_color] = mark_color(out, {channel(0), channel(1), channel(2), channel(3) * out.own[3]});
    }
    if (const std::optional<MaterialDef>& it = out.def.material) {
        looks.set(Look::value, {out.value(it->x), out.value(it->y), out.value(it->z), out.value(it->w)});
    }
}

// Puts the results that are places where marks need them.
void place_marks(LookLowering& out, Looks& looks) {
    const Emitter& emitter = out.emitter;
    const bool is_ribbon = out.def.draw == Draw::ribbon;
    const Expr camera_snaps = emitter.is_quad() || is_ribbon ? out.code.input(Input::camera_snaps) : 1;
    const Expr snaps = emitter.filter == Filter::nearest && !is_ribbon ? camera_snaps : 0;
    ExprXY shift;
    if (!emitter.parallax.is(1)) {
        const Expr parallax = out.value(emitter.parallax);
        shift = {out.code.call(Op::camera_shift, {out.code.input(Input::camera_x), parallax, camera_snaps}),
                 out.code.call(Op::camera_shift, {out.code.input(Input::camera_y), parallax, camera_snaps})};
    }
    const auto set = [&](Look x, const ExprXY& at) {
        if (shift.is(0) && out.offset.is(0)) {
            looks.set(x, {at.x, at.y});
        } else {
            const ExprXY placed =
                out.code.call_xy(Op::place_mark, {at.x, at.y, out.offset.x, out.offset.y, shift.x, shift.y, snaps});
            looks.set(x, {placed.x, placed.y});
        }
    };
    set(Look::x, out.position);
    if (out.def.draw == Draw::streak) {
        set(Look::tail_x, out.code.call_xy(Op::step_back, {out.position.x, out.position.y, out.velocity.x,
                                                           out.velocity.y, 0, 0, out.trailing(emitter.streak)}));
    } else if (is_ribbon) {
        const ExprXY of_head = out.has.is_spawned ? shift : shift - out.parallax_slip();
        looks.set(Look::shift_x, {of_head.x, of_head.y});
        if (emitter.has_blade) {
            const ExprXY blade =
                out.vector_to_world(out.code.column_xy(Column::blade_x)) * out.value(emitter.size_scale.x);
            looks.set(Look::tail_x, {blade.x, blade.y});
        }
    }
}

} // namespace

Dataflow lower_look(const EmitterSource& source) {
    LookLowering out(source);
    Looks looks;
    looks[Look::age] = out.age;
    place_marks(out, looks);
    const bool is_quad = out.emitter.is_quad();
    const Expr width = out.def.draw == Draw::pixel ? 1
                       : out.emitter.has_blade ? out.code.call(Op::length, {looks[Look::tail_x], looks[Look::tail_y]})
                                               : out.size.x;
    looks.set(Look::width, {width, is_quad ? out.size.y : width, is_quad ? out.angle : 0, mark_color(out, out.own),
                            out.color[4], out.emitter.has_frames ? staged_frame(out) : 0});
    add_materials(out, looks);
    return out.code.finish(looks.all());
}

Dataflow lower_describe(const EmitterSource& source) {
    LookLowering out(source);
    Looks looks;
    looks.set(Look::age, {out.age, out.position.x, out.position.y, out.size.x, out.size.y, out.angle});
    looks.set(Look::vx, {out.velocity.x, out.velocity.y, out.color[0], out.color[1], out.color[2], out.color[3]});
    return out.code.finish(looks.all());
}

Dataflow lower_locate(const EmitterSource& source) {
    LookLowering out(source);
    Looks looks;
    looks.set(Look::age, {out.age, out.position.x, out.position.y});
    return out.code.finish(looks.all());
}

Dataflow lower_event(const EmitterSource& source) {
    LookLowering out(source, LookLowering::Subject::staged);
    Builder& code = out.code;
    const auto give = [&](FormulaInput input, Expr value) { out.inputs[static_cast<std::size_t>(input)] = value; };
    const Expr per_pixel = code.call(Op::inverse, {out.world_scale()});
    give(FormulaInput::size, out.size.x * per_pixel);
    give(FormulaInput::height, out.size.y * per_pixel);
    give(FormulaInput::alpha, out.own[3]);
    // A child's own rotation is measured from the instance's, too.
    give(FormulaInput::rotation,
         (code.call(Op::degrees_of, {out.angle}) - code.input(Input::angle)) * code.input(Input::mirror));
    std::vector<Expr> results = {code.call(Op::to_bytes, {out.own[0], out.own[1], out.own[2], out.own[3]})};
    for (const Formula& value : out.emitter.exports) {
        results.push_back(out.value(value));
    }
    return code.finish(results);
}

Dataflow lower_depth(const EmitterSource& source) {
    Lowering out(source);
    out.now.age = out.code.column(Column::age) + out.code.input(Input::fraction);
    out.now.share = out.code.call(Op::share_of_life, {out.now.age, out.curve_ticks()});
    return out.code.finish(std::array{out.value(out.emitter.parallax)});
}

} // namespace motes::detail
