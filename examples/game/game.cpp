#include "game.hpp"

#include <algorithm>
#include <cmath>

namespace game {
namespace {

constexpr float gravity = 450;
constexpr float run_speed = 60;
constexpr float jump_speed = 160;
constexpr float missile_speed = 85;
constexpr float map_width = map_columns * tile_size;
constexpr float map_height = map_rows * tile_size;

bool are_near(Point a, Point b, float distance) {
    return std::abs(a.x - b.x) < distance && std::abs(a.y - b.y) < distance;
}

// Whether a body 6 wide and 8 high would be inside a solid tile.
bool is_blocked(Point at) {
    const auto side_is_blocked = [&](float x) {
        return is_solid(tile_at({x, at.y - 4})) || is_solid(tile_at({x, at.y + 3.99F}));
    };
    return side_is_blocked(at.x - 3) || side_is_blocked(at.x + 2.99F);
}

} // namespace

Level::Level() {
    for (int row = 0; row < map_rows; ++row) {
        for (int column = 0; column < map_columns; ++column) {
            const Point at = {(static_cast<float>(column) + 0.5F) * tile_size,
                              (static_cast<float>(row) + 0.5F) * tile_size};
            switch (tile_at(column, row)) {
            case '@': wizard.position = field.position = checkpoint = at; break;
            case 'g':
            case 'G': gems.push_back(at); break;
            case 's':
            case 'S': slimes.push_back({at, {-10, 0}, at.x}); break;
            case 't':
            case 'i': torches.push_back({at.x, at.y - 4}); break;
            case 'O': portals.push_back({at.x, at.y - 4}); break;
            case 'f': fireballs.push_back({at, at.y, static_cast<float>(column) * 0.45F}); break;
            default: break;
            }
        }
    }
}

void Game::tick(const Buttons& buttons) {
    const auto pressed = [&](bool Buttons::*button) { return buttons.*button && !(before_.*button); };
    events.clear();
    if (!has_begun_ || pressed(&Buttons::weather)) {
        weather = has_begun_ ? static_cast<Weather>((static_cast<int>(weather) + 1) % 3) : Weather::rain;
        events.push_back({Event::weather_changed});
    }
    if (!has_begun_ || pressed(&Buttons::restart) || time_since_won > 4) {
        static_cast<Level&>(*this) = Level();
        is_paused = false;
        events.push_back({Event::level_began});
    }
    is_paused = is_paused != pressed(&Buttons::pause);
    speed = buttons.slow ? 0.25F : 1;

    if (!is_paused) {
        const float dt = tick_seconds * speed;
        time += dt;
        time_since_won += gems.empty() ? dt : 0;
        const auto is_entered = [&](Point portal) { return are_near(portal, wizard.position, 5); };
        if (pressed(&Buttons::warp) || std::any_of(portals.begin(), portals.end(), is_entered)) {
            facing = wizard.position.x < map_width / 2 ? -1 : 1;
            const Point exit = facing < 0 ? portals.back() : portals.front();
            checkpoint = {exit.x + 12 * facing, exit.y + 4};
            go_to_checkpoint();
        }
        move_wizard(buttons, dt);
        move_field(pressed(&Buttons::fire), dt);
        move_enemies(dt);
        collide();
    }
    before_ = buttons;
    has_begun_ = true;
}

Point Game::camera() const {
    constexpr float half = screen_size / 2.0F;
    return {std::floor(std::clamp(wizard.position.x, half, map_width - half)),
            std::floor(std::clamp(wizard.position.y - 8, half, map_height - half))};
}

void Game::move_wizard(const Buttons& buttons, float dt) {
    auto& [position, velocity] = wizard;
    velocity.x = (buttons.right ? run_speed : 0) - (buttons.left ? run_speed : 0);
    facing = velocity.x == 0 ? facing : velocity.x / run_speed;
    velocity.y = buttons.jump && is_standing ? -jump_speed : std::min(velocity.y + gravity * dt, 200.0F);
    if (!is_blocked({position.x + velocity.x * dt, position.y})) {
        position.x += velocity.x * dt;
    }

    const float y = position.y + velocity.y * dt;
    const float surface = std::floor((y + 4) / tile_size) * tile_size; // Of the tile that his feet would be in.
    const bool meets_plank = position.y + 4 <= surface && (tile_at({position.x - 3, surface}) == '=' ||
                                                           tile_at({position.x + 2.99F, surface}) == '=');
    const bool is_stopped = is_blocked({position.x, y}) || (meets_plank && velocity.y > 0);
    is_standing = is_stopped && velocity.y > 0;
    position.y = is_standing ? surface - 4 : is_stopped ? position.y : y;
    velocity.y = is_stopped ? 0 : velocity.y;
}

void Game::move_field(bool fire, float dt) {
    if (is_missile()) {
        field.position.x += field.velocity.x * dt;
        flight_left = is_solid(tile_at(field.position)) ? 0 : flight_left - dt;
        if (is_missile()) {
            return;
        }
        events.push_back({Event::field_jumped});
    } else if (fire) {
        field.velocity.x = missile_speed * facing;
        flight_left = 0.8F;
    }
    field.position = wizard.position;
}

void Game::move_enemies(float dt) {
    for (auto& [position, velocity, home] : slimes) {
        if (std::abs(position.x + velocity.x * dt - home) > 10) {
            velocity.x = -velocity.x;
        }
        position.x += velocity.x * dt;
    }
    for (Fireball& fireball : fireballs) {
        constexpr float leap = 1.8F; // Seconds, and then it rests.
        fireball.clock = std::fmod(fireball.clock + dt, leap + 0.9F);
        fireball.position.y = fireball.lair - std::max(0.0F, 75 * fireball.clock * (leap - fireball.clock));
    }
}

void Game::collide() {
    const auto is_shot = [&](Point at) { return is_missile() && are_near(field.position, at, 6); };
    const auto destroyed = [&](bool is_hit, Event::Kind kind, Point at) {
        if (is_hit) {
            events.push_back({kind, at});
        }
        return is_hit;
    };
    gems_broken += static_cast<int>(std::erase_if(gems, [&](Point gem) {
        return destroyed(is_shot(gem) || are_near(wizard.position, gem, 7), Event::gem_broke, gem);
    }));
    std::erase_if(slimes, [&](const Slime& slime) {
        return destroyed(is_shot(slime.position), Event::slime_died, slime.position);
    });

    const auto touches = [&](const auto& enemy) { return are_near(wizard.position, enemy.position, 5); };
    if (std::any_of(slimes.begin(), slimes.end(), touches) ||
        std::any_of(fireballs.begin(), fireballs.end(), touches) || tile_at(wizard.position) == '~') {
        go_to_checkpoint();
    }
}

void Game::go_to_checkpoint() {
    wizard = field = {checkpoint};
    flight_left = 0;
    events.push_back({Event::wizard_appeared, checkpoint});
    events.push_back({Event::field_jumped});
}

} // namespace game
