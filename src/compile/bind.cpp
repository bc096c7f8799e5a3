#include "compile/bind.hpp"

#include <algorithm>

namespace motes::detail {

void bind_sprite(Emitter& emitter, const Showing& showing, SpriteLibrary& library, const std::string& path,
                 Report& report) {
    emitter.flipbook = library.flipbook(emitter.def->sprite.names, showing, key_path(path, "sprite"));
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
    } else if (name.find_first_of("=+*(;$") != std::string::npos) {
        report.error(
            Problem::wrong_type, key_path(path, "motion"),
            "this names a function of the game's own; for formulas, use `update`, as in update = \"vx -= 10 * dt\"");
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

void bind_mask(Emitter& emitter, MasksByName& made, SpriteLibrary& library, const std::string& path, Report& report) {
    const ShapeDef& shape = emitter.def->shape;
    const bool is_per_pixel = has_burst_per_pixel(*emitter.def);
    const std::tuple name(shape.image, shape.colored, is_per_pixel);
    const std::optional<Cutout> pixels = library.pixels(shape.image, path + ".shape.image");
    if (!pixels) {
        return;
    }
    if (!made.contains(name)) {
        Result<ShapeTable> mask = mask_table_of(shape, *pixels, is_per_pixel);
        const auto table = mask ? std::make_shared<const ShapeTable>(std::move(mask.value())) : nullptr;
        made.try_emplace(name, table, mask.diagnostics());
    }
    for (const Diagnostic& found : made.at(name).diagnostics()) {
        report.add(about_key(path + ".shape.image", found.problem, found.message, found.severity));
    }
    emitter.shape_table = made.at(name).value();
}

} // namespace motes::detail
