#include "effect/bind.hpp"

#include <algorithm>

namespace motes::detail {

void bind_sprite(Emitter& emitter, SpriteShelf& shelf, const std::string& path, Report& report) {
    emitter.flipbook = shelf.flipbook(emitter.def->sprite.names, key_path(path, "sprite"));
    const auto is_still = [](float frames) { return frames == 1; };
    if (emitter.flipbook && emitter.def->draw == Draw::sprite && emitter.def->flipbook != FlipbookDef() &&
        std::all_of(emitter.flipbook->clip_lengths.begin(), emitter.flipbook->clip_lengths.end(), is_still)) {
        report.warning(
            Problem::ignored, key_path(path, "flipbook"),
            "the sprite has only one frame; cut a sheet into frames with `columns` and `rows` in a [[sprite]]");
    }
}

void bind_motion(Emitter& emitter, const Resources& resources, const std::string& path, Report& report) {
    const std::string& name = emitter.def->motion;
    if (const auto found = resources.motions.find(name); found != resources.motions.end() && found->second) {
        emitter.motion = found->second;
    } else if (resources.motions_optional) {
        report.warning(Problem::ignored, key_path(path, "motion"),
                       in_quotes(name) + " is the game's own code, and is left out here");
    } else {
        report.error(Problem::unknown_name, key_path(path, "motion"),
                     "unknown motion " + in_quotes(name) +
                         (resources.motions.empty() ? "; add it to Resources::motions"
                                                    : suggest(name, names_in(resources.motions))));
    }
}

void bind_mask(Emitter& emitter, MasksByName& made, SpriteShelf& shelf, const std::string& path, Report& report) {
    const ShapeDef& shape = emitter.def->shape;
    const std::pair name(shape.image, shape.colored);
    const std::optional<Cutout> pixels = shelf.pixels(shape.image, path + ".shape.image");
    if (!pixels) {
        return;
    }
    if (!made.contains(name)) {
        Result<Places> mask = places_of_mask(shape, *pixels);
        const auto places = mask ? std::make_shared<const Places>(std::move(mask.value())) : nullptr;
        made.try_emplace(name, places, mask.diagnostics());
    }
    for (const Diagnostic& found : made.at(name).diagnostics()) {
        report.add(about_key(path + ".shape.image", found.problem, found.message, found.severity));
    }
    emitter.shape.places = made.at(name).value();
}

} // namespace motes::detail
