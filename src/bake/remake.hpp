// Changing the numbers of a plan's effect.
#pragma once

#include "bake/plan.hpp"
#include "compile/compile.hpp"
#include "compile/program.hpp"

namespace motes::detail::baking {

/// Change `def`, and then `finish`. The rest tells of the effect as it was.
class Remake {
public:
    explicit Remake(const Plan& plan)
        : def(EffectAccess::program(plan.effect)->def), effect_(plan.effect), params_(program().row.defaults) {
        for (const Param& param : plan.def.play.params) {
            const std::optional<FoundParam> found = find_param(def.params, param.name);
            if (found && found->value.index() == param.value.index()) {
                write_slots(param.value, &params_[found->slot]);
            }
        }
        program().row.derive(params_.data(), 0, [](ParamSlot /*slot*/) {});
    }

    const Program& program() const { return *EffectAccess::program(effect_); }
    const Emitter& emitter(std::size_t index) const { return program().emitters[index]; }
    /// As the plan sets them.
    const double* params() const { return params_.data(); }

    bool is_spawned(std::size_t index) const {
        const auto leads_here = [&](const SubEmitter& sub_emitter) { return sub_emitter.child == index; };
        return std::any_of(program().emitters.begin(), program().emitters.end(), [&](const Emitter& parent) {
            return std::any_of(parent.sub_emitters.begin(), parent.sub_emitters.end(), leads_here);
        });
    }

    /// The emitters that `spawn` ties together, by their places.
    std::vector<std::vector<std::size_t>> graphs() const {
        std::vector<std::vector<std::size_t>> all(def.emitters.size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[emitter(i).graph].push_back(i);
        }
        std::erase(all, std::vector<std::size_t>());
        return all;
    }

    Effect finish() const { return recompile(effect_, def); }

    EffectDef def;

private:
    Effect effect_;
    std::vector<double> params_;
};

inline void multiply(Value& value, double factor) {
    for (Number& number : value.base.numbers) {
        number.value *= factor;
    }
}

} // namespace motes::detail::baking
