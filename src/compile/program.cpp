#include "compile/program.hpp"

namespace motes::detail {

bool Emitter::is_endless() const {
    const bool streams = !rate.is(0) || !distance_rate.is(0);
    const auto never_ends = [](const BurstDef& burst) { return burst.every && !burst.times; };
    return def->duration ? def->loop && (streams || !bursts.empty())
                         : streams || std::any_of(def->bursts.begin(), def->bursts.end(), never_ends);
}

} // namespace motes::detail
