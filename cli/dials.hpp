// An effect's parameters as a list of numbers that keys can step through and turn.
#pragma once

#include "overlay.hpp"

#include <motes/effect_def.hpp>

namespace motes::cli {

class Dials {
public:
    /// Takes the effect's parameters. Those that have been set keep their values, if it still has them.
    void load(const EffectDef& effect);
    /// Also takes one component, such as "wind.x". Ignores a parameter that does not fit the effect.
    void set(const Param& param);
    void select_next(int direction);
    /// Turns the selected number up or down by some notches. Returns its parameter, or null if there are none.
    const Param* turn(int notches);

    /// Those that differ from the file because they have been set.
    std::vector<Param> changed() const;
    std::vector<TextLine> lines() const;

private:
    struct Entry {
        Param param;
        ParamValue usual;
        bool is_set = false;
    };
    struct Dial {
        std::size_t entry = 0;
        std::size_t component = 0;
        std::string label;
    };

    std::vector<Entry> entries_;
    std::vector<Dial> dials_;
    std::size_t selected_ = 0;
};

} // namespace motes::cli
