// A game's renderer with an adapter on it, as the shared test sees it.
#pragma once

#include <motes/motes.hpp>

#include <functional>
#include <memory>
#include <ostream>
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

/// What adapters have logged, through `hear`.
inline Diagnostics heard;
inline void hear(const Diagnostic& said) {
    heard.push_back(said);
}

class Host {
public:
    virtual ~Host() = default;

    /// Fills the target with a premultiplied colour.
    virtual void clear(Color color) = 0;
    virtual Diagnostics draw(const DrawList& list) = 0;
    virtual Diagnostics draw_slice(const DrawList& list, const Slice& slice) = 0;
    /// Premultiplied, from the top row down.
    virtual Image read() = 0;
    /// A Canvas that holds the colours that the target can.
    virtual CanvasDef like_target() const { return {.width = target_width, .height = target_height}; }
};

class TexturedHost : public Host {
public:
    virtual Diagnostics draw_blurred(const DrawList& list, const Blur& blur) = 0;
    /// For a library in which a texture's filter is fixed when it is made.
    virtual void expect_filter(Filter /*filter*/) {}
    /// A texture of the game's own, with the nearest filter.
    virtual Texture make_texture(const Image& pixels, bool premultiplied) = 0;
    /// Sets all that should not affect the adapter to something awkward.
    virtual void upset_state() = 0;
    /// All the settings that the game could notice.
    virtual std::vector<long> state() = 0;
    virtual void set_clip(const Region& region) = 0;
};

/// A game that can lose its graphics context, with all that was made in it, and then makes another, and a target.
class FragileHost : public TexturedHost {
public:
    /// As much is destroyed and made again as the library allows. The adapter is left alone.
    virtual void lose_context() = 0;
    /// As much as an adapter can be kept through.
    virtual void lose_context_and_keep_adapter() { lose_context(); }
    /// Makes a new one, and only then destroys the old.
    virtual void replace_adapter() = 0;
};

struct HostKind {
    std::string name;
    std::function<std::unique_ptr<Host>()> make; ///< Throws if the machine cannot give it what it needs.
    bool issues_calls = true;
    bool distorts = true;
};

inline void PrintTo(const HostKind& kind, std::ostream* out) { // NOLINT(readability-identifier-naming)
    *out << kind.name;
}

inline Image blank_target() {
    return {target_width, target_height, std::vector<Color>(std::size_t{target_width} * target_height)};
}

} // namespace motes::test
