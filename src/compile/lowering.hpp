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

class Lowering : public EmitterSource {
public:
    explicit Lowering(const EmitterSource& source)
        : EmitterSource(source), def(*source.emitter.def), code(source.program.default_params.data()) {}

    /// A setting for each particle. Curves over life are read at `life`, or else at `life_share`.
    Expr value(const Formula& formula, std::optional<Expr> life = {}, std::optional<Expr> own_seed = {});
    Expr value(const Value& member) { return value(of(member)); }
    Expr value(const std::optional<Value>& member) { return value(of(member)); }
    ExprXY vector(const FormulaXY& formula, std::optional<Expr> life = {});

    /// The source of the random numbers of a key, such as "shape".
    Expr seed_for(std::string_view key);
    /// Uniform from 0 to 1. `name` says what it is for.
    Expr chance(Expr seed, std::string_view name);
    /// The ticks that curves over life take.
    Expr curve_ticks();
    /// `amount`, but 0 for a particle that is touching a surface.
    Expr if_free(Expr amount);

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
    /// When the origin shifts, an instance shifts in full and a particle only by its parallax. This is how far that has
    /// left the instance's place among the particles from the instance itself.
    ExprXY parallax_slip();

    const EmitterDef& def;
    Builder code;
    Expr life_share = 0;
};

} // namespace motes::detail
