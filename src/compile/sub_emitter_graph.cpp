#include "compile/sub_emitter_graph.hpp"

namespace motes::detail {
namespace {

// From "leads straight to" to "leads to", by Warshall's algorithm.
void close_over(std::vector<EmitterSet>& leads_to) {
    for (std::size_t via = 0; via < leads_to.size(); ++via) {
        for (EmitterSet& set : leads_to) {
            set |= set[via] ? leads_to[via] : EmitterSet();
        }
    }
}

} // namespace

void find_sub_emitter_graphs(std::vector<Emitter>& emitters) {
    std::vector<EmitterSet> descendants(emitters.size());
    std::vector<EmitterSet> connected(emitters.size());
    for (std::size_t e = 0; e < emitters.size(); ++e) {
        for (std::size_t other = 0; other < emitters.size(); ++other) {
            const std::uint64_t group = emitters[e].interaction_group;
            connected[e][other] =
                connected[e][other] || other == e || (group != 0 && group == emitters[other].interaction_group);
        }
        for (const SubEmitter& sub_emitter : emitters[e].sub_emitters) {
            descendants[e].set(sub_emitter.child);
            connected[e].set(sub_emitter.child);
            connected[sub_emitter.child].set(e);
        }
    }
    close_over(descendants);
    close_over(connected);
    for (std::size_t e = 0; e < emitters.size(); ++e) {
        Emitter& emitter = emitters[e];
        while (!connected[e][emitter.graph]) {
            ++emitter.graph;
        }
        while (emitter.spawn_cycle != e &&
               !(descendants[e][emitter.spawn_cycle] && descendants[emitter.spawn_cycle][e])) {
            ++emitter.spawn_cycle;
        }
        for (SubEmitter& sub_emitter : emitter.sub_emitters) {
            sub_emitter.is_cyclic = descendants[sub_emitter.child][e];
            Emitter& child = emitters[sub_emitter.child];
            const bool is_born_on_parent =
                child.def->shape.type == ShapeType::point && child.def->offset == VectorValue() && !child.has_blade;
            if (sub_emitter.def->on == Trigger::path && child.def->draw == Draw::ribbon && is_born_on_parent &&
                (child.ribbon_parents.empty() || child.ribbon_parents.back() != e)) {
                child.ribbon_parents.push_back(static_cast<std::uint32_t>(e));
            }
        }
        emitter.columns |= descendants[e][e] ? set_of(Column::generation) : ColumnSet();
    }
}

} // namespace motes::detail
