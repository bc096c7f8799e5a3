#include "draw/ribbons.hpp"

#include "base/color.hpp"
#include "sim/world/emitter_space.hpp"

#include <cassert>

namespace motes::detail {
namespace {

// Points nearer than this give no direction.
constexpr double least_step = 0.02;

// Calls `visit(block, slot, looks, looks at birth)` for each of a run's particles that is shown.
template <class Visit>
void for_each_shown(const RibbonRun& run, std::size_t emitter, Workspace& workspace, const Visit& visit) {
    const Span span = used_span(run.effect.pools[emitter], run.instance);
    const LookContext context = look_context(run.effect, emitter, run.instance, run.between_ticks);
    LookContext newborn = context;
    newborn.as_newborn = true;
    for_each_block(run.world, run.effect, emitter, span, workspace, [&](Block& block, auto... /*slots*/) {
        const Looks at_birth = emitter == run.emitter ? run_look_stages(block, newborn) : Looks();
        const Looks looks = run_look_stages(block, context);
        for (std::size_t i = 0; i < block.count; ++i) {
            if (looks.age[i] < block.columns[Column::life][i]) {
                visit(block, i, looks, at_birth);
            }
        }
    });
}

RibbonLook look_of(const Looks& looks, std::size_t i) {
    const ColorOperands& color = looks.color;
    return {
        std::min(looks.width[i], largest_extent), {color[0][i], color[1][i], color[2][i], color[3][i]}, color[4][i]};
}

// The particles, and a head for each ribbon that is still being born: without one its end would jump from birth to
// birth.
bool gather(const RibbonRun& run, Workspace& workspace, Array<RibbonPoint>& points) {
    bool ok = true;
    const auto add = [&](RibbonPoint point) {
        point.order = static_cast<std::uint32_t>(points.size());
        ok = ok && points.push_back(point);
    };
    for_each_shown(run, run.emitter, workspace,
                   [&](const Block& block, std::size_t i, const Looks& now, const Looks& then) {
                       add({.strand = bit_copy<std::uint32_t>(block.columns[Column::strand][i]),
                            .age = now.age[i],
                            .life = block.columns[Column::life][i],
                            .at = {now.position.x[i], now.position.y[i]},
                            .parallax = now.parallax[i],
                            .look = look_of(now, i),
                            .at_birth = look_of(then, i)});
                   });
    if (const std::optional<Vec2> head = ribbon_head(run)) {
        add({.strand = run.effect.instances[run.instance].strand, .age = -1, .at = *head});
    }
    const std::vector<Emitter>& emitters = run.effect.program->emitters;
    const bool is_born_on_parent =
        emitters[run.emitter].def->shape.type == ShapeType::point && emitters[run.emitter].offset.is(0);
    for (std::size_t parent = 0; parent < emitters.size() && is_born_on_parent; ++parent) {
        for (const SubEmitter& sub_emitter : emitters[parent].sub_emitters) {
            if (sub_emitter.child != run.emitter || sub_emitter.def->on != Trigger::path) {
                continue;
            }
            for_each_shown(run, parent, workspace,
                           [&](const Block& block, std::size_t i, const Looks& now, const Looks&) {
                               add({.strand = sub_emitter.seed_for(bit_copy<std::uint32_t>(block.seed.column()[i])) +
                                              bit_copy<std::uint32_t>(block.columns[Column::period_index][i]),
                                    .age = -1,
                                    .at = {now.position.x[i], now.position.y[i]}});
                           });
        }
    }
    return ok;
}

// As the oldest point nears its death it slides up to the next, so that the ribbon shortens smoothly.
void draw_in_old_end(RibbonPoint& oldest, const RibbonPoint& next) {
    const float left = oldest.life - oldest.age;
    const float slide = std::min(oldest.age - next.age, left + next.age); // It starts no earlier than the next is born.
    if (left >= slide) {
        return;
    }
    const float share = 1 - left / slide;
    oldest.at = oldest.at + (next.at - oldest.at) * share;
    oldest.look.width += (next.look.width - oldest.look.width) * share;
    for (std::size_t c = 0; c < oldest.look.color.size(); ++c) {
        oldest.look.color[c] += (next.look.color[c] - oldest.look.color[c]) * share;
    }
}

// Puts a ribbon's points where they are drawn. Returns false if none of it can be seen.
bool lay_out(std::span<RibbonPoint> ribbon, bool closed, const Camera& camera) {
    assert(ribbon.size() > 1);
    const auto shift = [&](float center, float parallax) {
        return camera.snap ? std::floor(center * parallax) : center * parallax - (center - std::floor(center));
    };
    if (RibbonPoint& head = ribbon.back(); head.age < 0) {
        const RibbonPoint& newest = ribbon[ribbon.size() - 2];
        head.age = 0;
        head.look = newest.at_birth;
        head.parallax = newest.parallax;
    }
    Extent reach = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (RibbonPoint& point : ribbon) {
        point.at = point.at - Point(shift(camera.center.x, point.parallax), shift(camera.center.y, point.parallax));
        if (!(std::abs(point.at.x) + std::abs(point.at.y) < farthest_mark / 2)) {
            return false;
        }
        reach = joined(reach, Extent::around(point.at, point.at, point.look.width));
    }
    if (!closed) {
        draw_in_old_end(ribbon[0], ribbon[1]);
    } else if (const Point seam = ribbon[0].at - ribbon.back().at; seam.length() > least_step) {
        ribbon.back().forward = seam * (1 / seam.length());
    }
    for (std::size_t i = ribbon.size() - 1; i-- > 0;) {
        const Point step = ribbon[i + 1].at - ribbon[i].at;
        ribbon[i].forward = step.length() > least_step ? step * (1 / step.length()) : ribbon[i + 1].forward;
    }
    return ribbon[0].forward.length() > 0 && reach.meets({Point(camera.sees) * -1, camera.sees});
}

// From a point to the right edge, for a width of 2. At a corner it lengthens to keep the width, but at most doubles.
Point mitre(Point arriving, Point leaving) {
    const Point sum = arriving + leaving;
    const double length = sum.length();
    if (arriving.length() == 0 || leaving.length() == 0 || length < 1e-6) {
        return (arriving.length() > 0 ? arriving : leaving).across();
    }
    return sum.across() * (std::min(2 / length, 2.0) / length);
}

// A closed ribbon ends on its first point again.
std::size_t rung_count(std::span<const RibbonPoint> ribbon, const EmitterDef& def) {
    return ribbon.size() + (def.closed ? 1 : 0);
}

void write_rungs(std::span<const RibbonPoint> ribbon, const EmitterDef& def, ExtraMarks& rungs) {
    const std::size_t count = rung_count(ribbon, def);
    assert(rungs.used + count <= rungs.columns.capacity());
    double length = 0;
    Point arriving;
    for (std::size_t i = 1; i < count; ++i) {
        const double step = (ribbon[i % ribbon.size()].at - ribbon[i - 1].at).length();
        length += step;
        arriving = def.closed && step > least_step ? ribbon[i - 1].forward : arriving;
    }
    double along = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const RibbonPoint& point = ribbon[i % ribbon.size()];
        const RibbonLook& look = point.look;
        const double step = i > 0 ? (point.at - ribbon[i - 1].at).length() : 0;
        along += step;
        arriving = step > least_step ? ribbon[i - 1].forward : arriving;
        const Point right = mitre(arriving, point.forward) * (look.width / 2.0);

        const std::size_t place = def.newest == Newest::front ? i : count - 1 - i;
        const auto put = [&](MarkColumn column, auto value) {
            std::memcpy(column_of(rungs.columns, column) + rungs.used + place, &value, sizeof(float));
        };
        const auto whole = [](double value) { return static_cast<std::uint32_t>(std::floor(value + 0.5)); };
        const auto byte = [&](float share) { return static_cast<std::uint8_t>(whole(share * look.color[3] * 255)); };
        put(MarkColumn::x, static_cast<float>(point.at.x - right.x));
        put(MarkColumn::y, static_cast<float>(point.at.y - right.y));
        put(MarkColumn::tail_x, static_cast<float>(point.at.x + right.x));
        put(MarkColumn::tail_y, static_cast<float>(point.at.y + right.y));
        put(MarkColumn::extent, whole(look.width / extent_unit) * 0x10001U);
        put(MarkColumn::detail,
            whole(along / length * 65535) | whole(look.palette_entry) << 16U | (place == 0 ? mirror_bit : 0));
        put(MarkColumn::color, Color{byte(look.color[0]), byte(look.color[1]), byte(look.color[2]), byte(1)});
    }
    rungs.used += count;
}

} // namespace

std::optional<Vec2> ribbon_head(const RibbonRun& run) {
    const Emitter& emitter = run.effect.program->emitters[run.emitter];
    const InstanceState& instance = run.effect.instances[run.instance];
    const Run& state = run.effect.pools[run.emitter].runs[run.instance];
    const auto is_fixed = [](const CompiledValue& value) {
        return value.keys.empty() && value.base.type == Distribution::fixed;
    };
    if ((emitter.rate.is(0) && emitter.distance_rate.is(0)) || emitter.def->shape.type != ShapeType::point ||
        !is_fixed(emitter.offset.x) || !is_fixed(emitter.offset.y) || emitter.def->orbit.radius || !instance.emitting ||
        instance.resumed ||
        !state.schedule.births_to_come(run.world.sim.schedule_inputs(run.effect, run.emitter, run.instance))) {
        return std::nullopt;
    }
    const auto read = [&](const CompiledValue& value) {
        return to_float(evaluate_once(value, run.effect.params_of(run.instance), 0));
    };
    const EmitterSpace space = latest_space_of(instance);
    return space.point_to_world({read(emitter.offset.x), read(emitter.offset.y)});
}

bool build_ribbons(const RibbonRun& run, const Camera& camera, Workspace& workspace, Array<RibbonPoint>& points,
                   ExtraMarks& rungs) {
    points.clear();
    if (!gather(run, workspace, points)) {
        return false;
    }
    std::sort(points.begin(), points.end(), [](const RibbonPoint& a, const RibbonPoint& b) {
        return std::tuple(a.strand, b.age, a.order) < std::tuple(b.strand, a.age, b.order);
    });
    const EmitterDef& def = *run.effect.program->emitters[run.emitter].def;
    for (RibbonPoint* first = points.begin(); first != points.end();) {
        RibbonPoint* const end =
            std::find_if(first, points.end(), [&](const RibbonPoint& point) { return point.strand != first->strand; });
        const std::span<RibbonPoint> ribbon(first, static_cast<std::size_t>(end - first));
        if (ribbon.size() > 1 && lay_out(ribbon, def.closed, camera) && rungs.make_room(rung_count(ribbon, def))) {
            write_rungs(ribbon, def, rungs);
        }
        first = end;
    }
    return true;
}

} // namespace motes::detail
