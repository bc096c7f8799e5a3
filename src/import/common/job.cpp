#include "import/common/job.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>

namespace motes::importing {
namespace {

template <class Defs>
std::string unused_name(const Defs& defs, const std::string& wanted, std::string_view kind, Place place) {
    if (defs.size() == detail::limits::list_entries) {
        throw Refusal{Problem::too_large, fmt::format("there are more than {} {}", defs.size(), kind), place};
    }
    std::string name = wanted;
    for (int number = 2; std::any_of(defs.begin(), defs.end(), [&](const auto& it) { return it.name == name; });
         ++number) {
        name = fmt::format("{}_{}", wanted, number);
    }
    return name;
}

} // namespace

EmitterDef& Job::add_emitter(std::string_view name, Place place) {
    const std::string wanted = one_line(trimmed(name), 60);
    def.emitters.push_back({.name = unused_name(def.emitters, wanted.empty() ? "particles" : wanted, "emitters", place),
                            .draw = Draw::sprite,
                            .filter = Filter::linear});
    log.subject = wanted.empty() ? "" : def.emitters.back().name;
    return def.emitters.back();
}

std::string Job::add_sprite(SpriteDef sprite, Place place) {
    const std::string wanted = sprite.name;
    for (const SpriteDef& other : def.sprites) {
        sprite.name = other.name;
        if (sprite == other) {
            return other.name;
        }
    }
    sprite.name = unused_name(def.sprites, wanted + "_frames", "sprites", place);
    return def.sprites.emplace_back(std::move(sprite)).name;
}

int whole_count(double number) {
    return static_cast<int>(std::clamp(number, 0.0, detail::limits::number));
}

} // namespace motes::importing
