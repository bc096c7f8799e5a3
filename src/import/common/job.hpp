// One import under way.
#pragma once

#include "import/common/curve_fitting.hpp"
#include "import/common/pictures.hpp"

namespace motes::importing {

struct Job {
    const std::string& path;
    const ImportOptions& options;
    ImportLog& log;
    Pictures pictures;
    EffectDef def = {};

    /// Adds an emitter that draws a smooth sprite. Its name is made unique, and heads the log's messages. The
    /// reference lasts until the next is added.
    EmitterDef& add_emitter(std::string_view name, Place place);
    /// Adds a sprite, unless there is an equal one, and returns the name that it got.
    std::string add_sprite(SpriteDef sprite, Place place);
};

/// For `max_particles` and the like.
int whole_count(double number);

} // namespace motes::importing
