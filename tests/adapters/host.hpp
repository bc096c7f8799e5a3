// A game's renderer with an adapter on it, as the shared test sees it.
#pragma once

#include <motes/motes.hpp>

#include <memory>
#include <string>
#include <vector>

namespace motes::test {

inline constexpr int target_width = 160;
inline constexpr int target_height = 120;

/// What has been asked of the real library.
struct Tally {
    int draws = 0;
    int textures_made = 0;
    int textures_freed = 0;
};
inline Tally tally;

class Host {
public:
    virtual ~Host() = default;

    /// Fills the target with a premultiplied colour.
    virtual void clear(Color color) = 0;
    virtual Diagnostics draw(const DrawList& list) = 0;
    /// Premultiplied, from the top row down.
    virtual Image read() = 0;
    /// A texture of the game's own, with the nearest filter.
    virtual Texture make_texture(const Image& pixels, bool premultiplied) = 0;
    /// Sets all that should not affect the adapter to something awkward.
    virtual void upset_state() = 0;
    /// All the settings that the game could notice.
    virtual std::vector<long> state() = 0;
    virtual void set_clip(const Region& region) = 0;
};

/// These throw if the machine cannot give them what they need.
std::unique_ptr<Host> make_sdl2_host(const std::string& driver);
std::unique_ptr<Host> make_opengl_host(bool is_es);

} // namespace motes::test
