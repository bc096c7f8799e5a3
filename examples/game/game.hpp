// The rules: a wizard must break every gem. Nothing here knows of motes or of SDL.
#pragma once

#include "level.hpp"

#include <vector>

namespace game {

constexpr float tick_seconds = 1.0F / 60;

/// The buttons that are down.
struct Buttons {
    bool left = false, right = false, jump = false, fire = false;
    bool warp = false, weather = false, slow = false, pause = false, restart = false;
};

/// Positions are the centres of things.
struct Body {
    Point position = {};
    Point velocity = {};
};

struct Slime {
    Point position = {};
    Point velocity = {};
    float home = 0; ///< The x that it paces about.
};

struct Fireball {
    Point position = {};
    float lair = 0; ///< The y at which it waits under the lava.
    float clock = 0;
};

enum class Weather { rain, hail, snow };

struct Event {
    enum Kind { level_began, weather_changed, field_jumped, gem_broke, slime_died, wizard_appeared };
    Kind kind;
    Point position = {};
};

/// All that starting again resets.
struct Level {
    Level();

    Body wizard;
    float facing = 1;
    bool is_standing = false;
    Point checkpoint;

    Body field;            ///< The force field, which surrounds the wizard until it is fired.
    float flight_left = 0; ///< Seconds until it comes back.

    std::vector<Point> gems, torches, portals;
    std::vector<Slime> slimes;
    std::vector<Fireball> fireballs;
    int gems_broken = 0;
    float time = 0;
    float time_since_won = 0;
};

class Game : public Level {
public:
    void tick(const Buttons& buttons);

    /// The centre of the screen, in whole pixels.
    Point camera() const;
    bool is_missile() const { return flight_left > 0; }

    std::vector<Event> events; ///< From the latest tick.
    Weather weather = Weather::rain;
    bool is_paused = false;
    float speed = 1;

private:
    void move_wizard(const Buttons& buttons, float dt);
    void move_field(bool fire, float dt);
    void move_enemies(float dt);
    void collide();
    void go_to_checkpoint();

    Buttons before_;
    bool has_begun_ = false;
};

} // namespace game
