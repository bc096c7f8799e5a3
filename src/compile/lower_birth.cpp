#include "compile/lower_birth.hpp"

#include "compile/layout.hpp"
#include "compile/lower_shape.hpp"

namespace motes::detail {
namespace {

class BirthLowering : public Lowering {
public:
    using Lowering::Lowering;

    Dataflow run(ColumnSet columns) {
        is_birth = true;
        begin_life();
        find_pose();
        launch(place());
        if (def.orbit.radius) {
            start_orbit();
        }
        if (def.collision && def.collision->floor) {
            const Expr ground = part_way(Input::ground, Input::ground_travel);
            const Expr part = part_offset(instance_axes(code.input(Input::scale))).y;
            code.set(Column::floor, ground + part + value(def.collision->floor) * world_scale());
        }
        code.set(Column::head_start, value(def.head_start));
        for (std::size_t k = 0; k < emitter.variables.size(); ++k) {
            code.set(variable_column(k), variable(k));
        }
        if (!of(def.chance).is(1)) { // Those that miss their chance leave a vacant slot.
            code.set(Column::life, code.call(Op::if_less, {chance(code.column(Column::seed), "chance.draw"),
                                                           value(def.chance) + code.input(Input::is_manual),
                                                           code.column(Column::life), vacant}));
        }
        fill_the_rest(columns);
        return code.finish();
    }

private:
    // Along the instance's axes, from the instance or from a parent.
    struct Place {
        ExprXY center;
        ExprXY point;
        ExprXY outward;
    };

    Place find_place() {
        ShapePoint point = {{}, def.outward ? code.input_xy(Input::outward_x) : ExprXY()};
        if (def.shape.type != ShapeType::point) {
            point = point_in_shape(*this, even_total_);
        }
        // A child starts from its parent, which is in its part's place already.
        const Expr is_own = has.is_spawned ? 1 - code.input(Input::is_child) : 1;
        const ExprXY tip = def.blade ? vector(of(def.blade->to)) : ExprXY();
        const ExprXY center = vector(of.place) * is_own + (vector(of(def.offset)) + tip) * value(emitter.scale);
        return {center, center + point.position * value(emitter.scale), point.outward};
    }

    // Returns the way out of the shape.
    ExprXY place() {
        const Place found = find_place();
        code.set(Column::x, unless_given(Column::x, emitter.beam ? place_on_beam(now) : in_place(found.point)));
        code.set(Column::center_x, in_place(found.center));
        if (def.ground == Ground::birth) {
            const ExprXY born = code.column_xy(Column::x);
            code.set(Column::birth_y, emitter.rotates_with_instance
                                          ? transform(instance_axes(code.input(Input::scale)), born).y
                                          : born.y);
        }
        if (emitter.has_blade) {
            code.set(Column::blade_x, transform(axes_, vector(emitter.blade)));
        }
        if (has.moves_births) {
            constexpr float seconds = 1.0F / 256;
            nudge = -seconds;
            const ExprXY before = find_place().point;
            nudge = seconds;
            const ExprXY later = find_place().point;
            nudge = 0;
            const ExprXY way =
                code.call_xy(Op::slope, {before.x, before.y, found.point.x, found.point.y, later.x, later.y});
            own_velocity_ = transform(upright_if_wrapped(), way * (1 / seconds));
        }
        return found.outward;
    }

    // What the game gives a particle is put in after this routine. If formulas must see it, the column has it before,
    // too.
    Expr unless_given(Column column, Expr own) {
        return of.reads_newborn ? code.call(Op::if_less, {vacant, code.column(column), code.column(column), own}) : own;
    }

    ExprXY unless_given(Column x, const ExprXY& own) { return {unless_given(x, own.x), unless_given(after(x), own.y)}; }

    void begin_life() {
        code.set(Column::seed, code.call(Op::mix, {code.column(Column::seed)}));
        code.set(Column::cycle_seed, code.input(Input::cycle_seed));
        const auto [life, age] = code.call_for<2>(
            Op::begin_life, {unless_given(Column::life, value(emitter.life)), code.input(Input::tick_rate),
                             code.column(Column::lived), code.input(Input::fraction)});
        code.set(Column::life, life);
        code.set(Column::age, age);
        even_total_ = has.has_even_bursts ? code.input(Input::even_total) : 0;
    }

    // Where the instance, or the parent, was at the moment of each birth.
    void find_pose() {
        if (!emitter.follows_instance || has.is_spawned) {
            const ExprXY start = code.input_xy(Input::origin_x);
            const ExprXY travel = code.input_xy(Input::travel_x);
            origin_ = code.call_xy(Op::birth_place, {start.x, start.y, travel.x, travel.y, code.input(Input::since),
                                                     code.column(Column::lived)});
        }
        if (!emitter.rotates_with_instance) {
            origin_ = origin_ + within_tile(parallax_slip());
            scale_ = code.input(Input::scale);
            rotation_ = part_way(Input::start_angle, Input::turn);
            axes_ = {unit_at(rotation_) * scale_, code.input(Input::mirror)};
        }
        if (emitter.has_formulas) {
            const ExprXY own = in_place(vector(emitter.place));
            const auto unless_child = [&](Expr usual, Expr for_child) {
                return has.is_spawned ? code.call(Op::if_less, {0, code.input(Input::is_child), for_child, usual})
                                      : usual;
            };
            now.origin = {unless_child(own.x, part_position().x), unless_child(own.y, part_position().y)};
        }
    }

    // Any copy of a place would look the same, but the nearest is the most precise.
    ExprXY within_tile(const ExprXY& way) {
        const auto nearest = [&](Expr along, bool wraps, Input size) {
            return wraps && !along.is(0) ? along - code.call(Op::whole_tiles, {along, 0, code.input(size), 1}) : along;
        };
        return {nearest(way.x, def.wrap.width.has_value(), Input::tile_width),
                nearest(way.y, def.wrap.height.has_value(), Input::tile_height)};
    }

    // Of the place of birth, which may be far out on an instance that turns or grows.
    ExprXY velocity_to_inherit() {
        const ExprXY velocity = code.input_xy(Input::velocity_x) + own_velocity_;
        const ExprXY at = code.column_xy(Column::x);
        if (!emitter.inherits_velocity || emitter.follows_instance || emitter.wraps ||
            (at.x == origin_.x && at.y == origin_.y)) {
            return velocity;
        }
        return code.call_xy(Op::sweep, {velocity.x, velocity.y, at.x, at.y, origin_.x, origin_.y,
                                        code.input(Input::spin), code.input(Input::growth)});
    }

    Expr part_way(Input start, Input change) {
        return code.call(Op::part_way,
                         {code.input(start), code.column(Column::lived), code.input(Input::ticks), code.input(change)});
    }

    // A box that was turned would no longer fill a tile evenly.
    Basis upright_if_wrapped() const { return emitter.wraps ? Basis{{scale_, 0}} : axes_; }
    ExprXY in_place(const ExprXY& point) { return transform(upright_if_wrapped(), point, origin_); }

    Expr oriented(Expr degrees, Expr from) { return code.call(Op::orient, {degrees, from, axes_.mirror}); }

    // An even burst spaces its births across a range of angles.
    Expr spaced_angle(const Formula& angle) {
        const Formula* const range = angle.as_range();
        if (range == nullptr || even_total_.is(0)) {
            return value(angle);
        }
        const ExprXY ends = {value(range->operands[0]), value(range->operands[1])};
        const Expr width = ends.y - ends.x;
        return code.call(Op::space_evenly,
                         {value(angle), (ends.x + ends.y) * 0.5F,
                          width.is_constant() ? std::abs(width.constant()) : code.call(Op::abs, {width}),
                          static_cast<float>(Spacing::angle), code.column(Column::rank), even_total_});
    }

    // And across the cone, unless a range of directions or `outward` has already fanned them out.
    Expr within_cone(Expr direction) {
        Expr total = even_total_;
        if (of.direction().as_range() != nullptr || (def.outward && def.shape.type != ShapeType::point)) {
            total = 0;
        } else if (def.outward && !total.is(0)) {
            const ExprXY given = code.input_xy(Input::outward_x);
            total = code.call(Op::if_less, {0, code.call(Op::length, {given.x, given.y}), total, 0});
        }
        return Scatterer{*this, seed_for("spread"), total}(Spacing::angle_about, direction, value(def.spread),
                                                           salt_of("spread.place"));
    }

    void launch(const ExprXY& outward) {
        Basis from_outward;
        if (def.outward) {
            const Scatterer scatter = {*this, code.column(Column::seed), even_total_};
            const ExprXY any_way = unit_at(scatter(Spacing::angle, 180, 360, salt_of("outward")));
            from_outward = {code.call_xy(Op::unit_outward, {outward.x, outward.y, any_way.x, any_way.y})};
        }
        const auto launched = [&](Expr speed, Expr direction) {
            return transform(from_outward, unit_at(direction) * speed) * vector(of(def.launch_scale)) *
                   value(emitter.scale);
        };
        const Expr direction = within_cone(spaced_angle(of.direction()));
        if (of.direction().depends(on_life)) {
            code.set(Column::ahead_x, transform(axes_, launched(1, within_cone(0))));
            code.set(Column::aside_x, transform(axes_, launched(1, within_cone(0) + 90)));
        } else {
            code.set(Column::ahead_x, transform(axes_, launched(1, direction)));
        }
        const ExprXY own = transform(axes_, launched(value(def.speed), direction));
        code.set(Column::vx, unless_given(Column::vx, own + velocity_to_inherit() * value(def.inherit_velocity)));

        // A curve over life is added when drawing, as is the heading, which takes the place of the instance's rotation.
        Expr degrees = of(def.rotation).depends(on_life) ? 0 : value(def.rotation);
        if (def.align == Align::launch && !has.is_aligned) {
            const ExprXY ahead = launched(1, direction);
            degrees = code.call(Op::degrees_along, {ahead.x, ahead.y}) + degrees;
        }
        code.set(Column::angle, oriented(degrees, has.is_aligned ? 0 : rotation_));
    }

    void start_orbit() {
        // Mirroring takes a direction to 180 degrees minus it, where it takes a rotation to minus it.
        const Expr angle = oriented(spaced_angle(of(def.orbit.phase)) + (axes_.mirror - 1) * 90, rotation_);
        const Expr radius = value(def.orbit.radius) * value(emitter.scale) * scale_;
        code.set(Column::orbit_angle, angle);
        code.set(Column::orbit_radius, radius);
        const ExprXY out = unit_at(code.call(Op::degrees_of, {angle}));
        code.set(Column::x, code.column_xy(Column::x) + out * (vector(of(def.orbit.scale)) * radius));
    }

    void fill_the_rest(ColumnSet columns) {
        code.set(Column::strand, code.input(Input::strand));
        code.set(Column::period_index, code.input(Input::period_index));
        code.set(Column::generation, code.input(Input::generation));
        constexpr ColumnSet filled = record_columns | set_of(Column::emitter_progress, Column::sprite_index) |
                                     set_of(Column::index, Column::count);
        const Layout wanted(columns & ~filled);
        for (const Column column : wanted.columns()) {
            if (!code.has_set(column) && column < Column::variable) {
                code.set(column, blank_cell(column));
            }
        }
    }

    Expr even_total_;
    ExprXY origin_;
    ExprXY own_velocity_; // With which its settings move the place of birth.
    Expr scale_ = 1;
    Expr rotation_;
    Basis axes_; // From the instance's to those of the stored positions.
};

} // namespace

Dataflow lower_birth(const EmitterSource& source, ColumnSet columns) {
    return BirthLowering(source).run(columns);
}

} // namespace motes::detail
