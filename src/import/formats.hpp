// The importer of each format, and the pass that follows them all. Each fills the job, or throws a Refusal.
#pragma once

#include "import/job.hpp"

namespace motes::importing {

bool is_designer_effect(const Entry& table);
void import_designer(const Entry& table, Job& job);

void import_libgdx(const Entry& emitters, Job& job);

bool is_pixi_effect(const Entry& table);
void import_pixi(const Entry& table, Job& job);

void import_godot(std::string_view text, Job& job);

/// Rounds numbers, keeps them within their keys' ranges, and removes settings that do nothing.
void tidy(EffectDef& def, Journal& journal);

} // namespace motes::importing
