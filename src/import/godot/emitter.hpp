// One of Godot's particle nodes on its way to being an emitter.
#pragma once

#include "import/godot/resources.hpp"
#include "import/godot/tree.hpp"

namespace motes::importing {

/// A number that each particle draws, times a curve over its life.
struct GodotParameter {
    Span span;
    Signal curve = flat(1);

    Value value(double factor) const { return fitted_value(curve, span * factor); }
    bool is_zero() const { return value(1) == Value(0); }
};

struct GodotEmitter {
    GodotFiles& files;
    const GodotNode& node;
    Settings process; ///< The node's own settings, or those of its process material.
    EmitterDef& def;
    double pace = 1; ///< `speed_scale`.
    bool is_local = false;

    /// The node's transform as it acts on particles after their birth.
    Transform frame() const { return is_local ? node.transform : Transform(); }
    GodotParameter parameter(const std::string& name, double usual = 0) const;
    GodotParameter orbit_velocity() const;
    /// Whether Godot keeps its particles in the plane.
    bool is_flat() const { return node.is_cpu || particle_flag("disable_z") || has_new_material(); }
    /// Its process material is as Godot makes it for 3D, and a 2D node converts such a one.
    bool has_new_material() const;
    /// By its name in Godot 3, less "flag_".
    bool particle_flag(const std::string& name) const {
        return process.flag("particle_flag_" + name, process.flag("flag_" + name));
    }
};

} // namespace motes::importing
