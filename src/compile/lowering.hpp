// What the code that writes each of an emitter's routines has to hand.
#pragma once

#include "compile/builder.hpp"
#include "compile/features.hpp"

namespace motes::detail {

/// An emitter whose routines are still to be written.
struct EmitterSource {
    const Program& program;
    const Emitter& emitter;
    const EmitterFormulas& of;
    const Features& has;
};

/// A mirroring in x, and then a rotation and a scaling.
struct Basis {
    ExprXY x_axis = {1, 0}; ///< Where the rotation and the scaling take the unit vector along x.
    Expr mirror = 1;
};

/// The moment of a particle's life at which formulas are read.
struct Moment {
    Expr age = 0;   ///< Ticks.
    Expr share = 0; ///< Of the time that curves over life take.
    Expr back = 0;  ///< Ticks from it to Input::time.
    /// In the emitter's space. If they are unset, the columns give the first, and `part_position` the second.
    std::optional<ExprXY> place = {};
    std::optional<ExprXY> origin = {};
    Expr ahead = 0; ///< Seconds for which it goes on from that place, at its own velocity.
};

class Lowering : public EmitterSource {
public:
    explicit Lowering(const EmitterSource& source)
        : EmitterSource(source), def(*source.emitter.def), code(source.program.row.defaults.data()) {}

    /// A setting for each particle. It is read at that moment, or else `now`.
    Expr value(const Formula& formula, const std::optional<Moment>& moment = {}, std::optional<Expr> own_seed = {});
    Expr value(const Value& member) { return value(of(member)); }
    Expr value(const std::optional<Value>& member) { return value(of(member)); }
    ExprXY vector(const FormulaXY& formula, const std::optional<Moment>& moment = {});
    /// Lengths and speeds are in the effect's own pixels, whatever its scale.
    Expr input(FormulaInput which, const Moment& moment);
    Expr variable(std::size_t index);

    /// The source of the random numbers of a key, such as "shape".
    Expr seed_for(std::string_view key);
    /// Uniform from 0 to 1. `name` says what it is for.
    Expr chance(Expr seed, std::string_view name);
    /// The ticks that curves over life take.
    Expr curve_ticks();
    /// `amount`, but 0 for a particle that is touching a surface.
    Expr if_free(Expr amount);

    /// From the effect's own pixels to the world's, and to those of the stored positions.
    Expr world_scale();
    Expr stored_scale();

    Expr lerp(Expr from, Expr to, Expr share);
    ExprXY unit_at(Expr degrees);
    /// The instance's axes, times `factor`.
    Basis instance_axes(Expr factor);
    ExprXY transform(const Basis& basis, const ExprXY& point, const ExprXY& origin = {});
    /// The other way, but it still scales by the length of the axis.
    ExprXY transform_back(const Basis& basis, const ExprXY& point);
    /// A setting that is given along the world's axes, in the emitter's space and at the instance's scale.
    ExprXY along_world_axes(const ExprXY& given);
    /// From the emitter's space to the world.
    ExprXY vector_to_world(const ExprXY& stored);
    ExprXY point_to_world(const ExprXY& stored);
    /// The instance's position in the emitter's space; and the place of the emitter's part, which is usually the same.
    ExprXY instance_position();
    ExprXY part_position();
    /// From the one to the other, along those axes; or along the world's if it wraps, since a tile stays upright.
    ExprXY part_offset(const Basis& axes);
    /// Where a particle of a beam is, in the emitter's space.
    ExprXY place_on_beam(const Moment& moment);
    /// When the origin shifts, an instance shifts in full and a particle only by its parallax. This is how far that has
    /// left the instance's place among the particles from the instance itself.
    ExprXY parallax_slip();

    const EmitterDef& def;
    Builder code;
    Moment now;
    /// What `update` has so far made of its inputs, and what a look has worked out.
    std::array<std::optional<Expr>, formula_input_count> inputs;

    // A birth works out the variables that other routines read from columns.
    bool is_birth = false;
    /// Seconds from the true moment of a birth to the one at which its settings are being read.
    float nudge = 0;

private:
    Expr progress();

    std::array<std::optional<Expr>, variable_count> variables_;
};

} // namespace motes::detail
