// The work of a software renderer: one layer of marks.toml, drawn over a screen of premultiplied RGBA.
#pragma once

#include "work.hpp"

namespace motes::bench {

/// A mark as a game would hold it for another library, in the screen's pixels.
struct Stamp {
    int x, y;
    int tail_x, tail_y;
    Vec2 center; ///< Exact, for a sprite that is turned.
    float degrees;
    Color color; ///< Premultiplied.
};

class Drawing : public Work {
public:
    enum class Shape : std::uint8_t { points, lines, circles, alpha, additive, rotated };

    static constexpr int width = 1920;
    static constexpr int height = 1080;
    static constexpr int sprite_side = 16;

    explicit Drawing(const Settings& settings);

    std::size_t count() const override { return stamps_.size(); }
    /// A frame on black must give about the picture that the Canvas does.
    std::map<std::string, double> check() override;

protected:
    Shape shape_;
    Image sprite_; ///< Straight.
    DrawList list_;
    std::vector<Stamp> stamps_;
    std::vector<Color> screen_;
};

std::unique_ptr<Work> make_canvas(const Settings& settings);
std::unique_ptr<Work> make_allegro4(const Settings& settings);
std::unique_ptr<Work> make_sdl2(const Settings& settings);
std::unique_ptr<Work> make_pixman(const Settings& settings);

} // namespace motes::bench
