// Giving an emitter what its names stand for. Each of these reports what it cannot find. `path` is the emitter's key.
#pragma once

#include "compile/program.hpp"

namespace motes::detail {

/// Emitters that name one mask, and use it in the same way, share it.
using MasksByName = std::map<std::tuple<std::string, bool, bool>, Result<std::shared_ptr<const ShapeTable>>>;

void bind_sprite(Emitter& emitter, const Showing& showing, SpriteLibrary& library, const std::string& path,
                 Report& report);
void bind_motion(Emitter& emitter, const Resources& resources, const std::string& path, Report& report);
void bind_mask(Emitter& emitter, MasksByName& made, SpriteLibrary& library, const std::string& path, Report& report);

} // namespace motes::detail
