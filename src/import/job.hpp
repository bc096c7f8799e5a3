// One import under way, and the formats that it can be of.
#pragma once

#include "import/pictures.hpp"
#include "import/tracing.hpp"

namespace motes::importing {

struct Job {
    const std::string& path;
    const ImportOptions& options;
    Journal& journal;
    Pictures pictures;
    EffectDef def = {};

    /// Adds an emitter that draws a smooth sprite. Its name is made unique, and heads the journal's messages.
    EmitterDef& add_emitter(std::string_view name, Place place);
    /// Adds a sprite, unless there is an equal one, and returns the name that it got.
    std::string add_sprite(SpriteDef sprite, Place place);
};

/// For `max_particles` and the like.
int whole_count(double number);

bool is_designer_effect(const Entry& table);
void import_designer(const Entry& table, Job& job);

void import_libgdx(const Entry& emitters, Job& job);

bool is_pixi_effect(const Entry& table);
void import_pixi(const Entry& table, Job& job);

void import_godot(std::string_view text, Job& job);

/// Rounds numbers, keeps them within their keys' ranges, and removes settings that do nothing.
void tidy(EffectDef& def, Journal& journal);

} // namespace motes::importing
