// The commands. Each writes data to stdout and messages to stderr, and throws BadInput or BadUsage to fail.
#pragma once

#include "flags.hpp"

namespace motes::cli {

void list();
void new_effect(const std::string& name, const std::optional<std::string>& output, bool force);
void check(const std::vector<std::string>& effects, const SceneFlags& flags);
void import_file(const std::string& file, const std::string& output, bool force, const SceneFlags& flags);
void dump(const std::string& effect, const SceneFlags& flags);
void hash(const std::string& effect, const SceneFlags& flags);
void render(const std::vector<std::string>& effects, const RenderFlags& wish, const SceneFlags& flags);
void bench(const std::vector<std::string>& effects, int instances, bool as_json, const SceneFlags& flags);
void play(const std::vector<std::string>& effects, const SceneFlags& flags);

} // namespace motes::cli
