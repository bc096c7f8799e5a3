#include "sim/world/param_notes.hpp"

#include <bit>

namespace motes::detail {
namespace {

// Calls `visit(blank, param)` for each of a program's parameters, with a note that only names it.
template <class Visit>
void for_each_param(const Program& program, Instance instance, const Visit& visit) {
    for (const auto& [id, param] : program.params_by_id) {
        if (const std::size_t kind = param.value.index(); kind == program.def.params[param.index].value.index()) {
            visit(ParamNote{instance, id, static_cast<std::uint8_t>(kind)}, param);
        }
    }
}

// Handles grow in the order that instances are played.
template <class Notes>
auto notes_of(Notes& all, Instance instance) {
    const auto first =
        std::partition_point(all.begin(), all.end(), [&](const ParamNote& it) { return it.instance.id < instance.id; });
    return std::span(first,
                     std::find_if(first, all.end(), [&](const ParamNote& it) { return it.instance != instance; }));
}

ParamNote* find_note(std::span<ParamNote> notes, const ParamNote& like) {
    const auto found = std::find_if(notes.begin(), notes.end(),
                                    [&](const ParamNote& it) { return it.name == like.name && it.kind == like.kind; });
    return found != notes.end() ? &*found : nullptr;
}

// The parameter's place was given when the instance had been shifted by so much. The file's are from when it was
// played.
void shift_targets(EffectState& effect, std::size_t index, std::optional<ParamSlot> source, Vec2 shifted_then) {
    const Point since = Point(shifted_then) - effect.instances[index].shifted;
    for (const TargetAxis& axis : effect.program->target_axes) {
        if (!source || axis.source == source) {
            effect.params_of(index)[axis.shift] = axis.is_y ? since.y : since.x;
            effect.has_own_params = effect.has_own_params || since.length() > 0;
        }
    }
}

void take_from_note(ParamNote& note, EffectState& effect, std::size_t index, const FoundParam& param) {
    const std::size_t slots = slot_count(param.value);
    std::copy_n(note.value.begin(), slots, effect.params_of(index) + param.slot);
    effect.instances[index].params_set |= std::uint64_t{1} << param.index;
    for (std::size_t k = 0; k < std::min(slots, note.shifted.size()); ++k) {
        shift_targets(effect, index, static_cast<ParamSlot>(param.slot + k), note.shifted[k]);
    }
    note.has_value = false;
}

} // namespace

void note_origin_of(EffectState& effect, std::size_t instance, const FoundParam& param) {
    const InstanceState& state = effect.instances[instance];
    Array<ParamNote>& all = effect.param_notes;
    if ((state.shifted == Vec2{} && all.empty()) || std::holds_alternative<Color>(param.value)) {
        return;
    }
    for_each_param(*effect.program, state.handle, [&](const ParamNote& blank, const FoundParam& whole) {
        if (whole.index != param.index) {
            return;
        }
        const std::span<ParamNote> own = notes_of(all, state.handle);
        const auto place = own.data() - all.data();
        ParamNote* note = find_note(own, blank);
        if (note == nullptr && state.shifted != Vec2{} && all.push_back(blank)) {
            note = all.begin() + place;
            std::rotate(note, all.end() - 1, all.end());
        }
        for (std::size_t k = 0; note != nullptr && k < slot_count(param.value); ++k) {
            note->shifted[param.slot + k - whole.slot] = state.shifted;
        }
    });
}

bool carry_params(const EffectState& from, EffectState& to, std::size_t instance) {
    const InstanceState& before = from.instances[instance];
    const std::span<const ParamNote> old_notes = notes_of(from.param_notes, before.handle);
    Array<ParamNote>& all = to.param_notes;
    const std::size_t first = all.size();
    if (!all.reserve(first + old_notes.size() + static_cast<std::size_t>(std::popcount(before.params_set)))) {
        return false;
    }
    const auto own = [&] { return std::span(all.begin() + first, all.end()); };
    for (const ParamNote& note : old_notes) {
        all.push_reserved(note);
    }
    for_each_param(*from.program, before.handle, [&](const ParamNote& blank, const FoundParam& param) {
        if ((before.params_set >> param.index & 1U) == 0) {
            return;
        }
        if (find_note(own(), blank) == nullptr) {
            all.push_reserved(blank);
        }
        ParamNote& note = *find_note(own(), blank);
        note.has_value = true;
        std::copy_n(from.params_of(instance) + param.slot, slot_count(param.value), note.value.begin());
    });

    to.instances[instance].params_set = 0;
    shift_targets(to, instance, std::nullopt, {});
    for_each_param(*to.program, before.handle, [&](const ParamNote& blank, const FoundParam& param) {
        if (ParamNote* const note = find_note(own(), blank); note != nullptr && note->has_value) {
            take_from_note(*note, to, instance, param);
        }
    });
    const auto is_useless = [](const ParamNote& it) {
        return !it.instance || (!it.has_value && it.shifted == std::array<Vec2, 2>{});
    };
    all.truncate(static_cast<std::size_t>(std::remove_if(all.begin() + first, all.end(), is_useless) - all.begin()));
    return true;
}

void forget_param_notes(const Simulation& sim, EffectState& effect) {
    effect.param_notes.erase_if([&](const ParamNote& note) { return sim.find(note.instance) == nullptr; });
}

} // namespace motes::detail
