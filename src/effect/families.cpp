#include "effect/families.hpp"

#include <bitset>

namespace motes::detail {
namespace {

using EmitterSet = std::bitset<limits::list_entries>;

// From "leads straight to" to "leads to", by Warshall's algorithm.
void close_over(std::vector<EmitterSet>& leads_to) {
    for (std::size_t via = 0; via < leads_to.size(); ++via) {
        for (EmitterSet& set : leads_to) {
            set |= set[via] ? leads_to[via] : EmitterSet();
        }
    }
}

} // namespace

void trace_families(std::vector<Emitter>& emitters) {
    std::vector<EmitterSet> descendants(emitters.size());
    std::vector<EmitterSet> kin(emitters.size());
    for (std::size_t e = 0; e < emitters.size(); ++e) {
        kin[e].set(e);
        for (const Link& link : emitters[e].links) {
            descendants[e].set(link.emitter);
            kin[e].set(link.emitter);
            kin[link.emitter].set(e);
        }
    }
    close_over(descendants);
    close_over(kin);
    for (std::size_t e = 0; e < emitters.size(); ++e) {
        Emitter& emitter = emitters[e];
        while (!kin[e][emitter.family]) {
            ++emitter.family;
        }
        while (emitter.spawn_cycle != e &&
               !(descendants[e][emitter.spawn_cycle] && descendants[emitter.spawn_cycle][e])) {
            ++emitter.spawn_cycle;
        }
        for (Link& link : emitter.links) {
            link.is_cyclic = descendants[link.emitter][e];
        }
        emitter.columns |= descendants[e][e] ? set_of(Column::generation) : 0;
    }
}

} // namespace motes::detail
