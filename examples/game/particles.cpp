// All of the game's particle code. Save one of its effect files while it runs, and the change shows at once.
#include "particles.hpp"

#include "art.hpp"

#include <array>
#include <cmath>

namespace game {
namespace {

constexpr motes::Group level = {0}; // The default group. It pauses, slows and ends with the level;
constexpr motes::Group sky = {1};   // the weather goes on.

motes::Vec2 vec(Point point) {
    return {point.x, point.y};
}

// The custom motion that wisps.toml names: wisps scatter, and then home in on the wizard.
motes::Motion seek(const Point& target) {
    return motes::per_particle([&target](motes::MotionParticle p) {
        const float dx = target.x - p.x;
        const float dy = target.y - p.y;
        const float pull = 90 * p.age * p.age; // A spring that grows stiffer.
        p.vx += pull * dx * p.dt;
        p.vy += pull * dy * p.dt;
        const bool has_arrived = p.age > 0.3F && std::hypot(dx, dy) < 4;
        p.life = has_arrived ? 0 : p.life;
    });
}

// What particles make of each character of the map.
constexpr auto tile_kinds = [] {
    std::array<motes::Tile, 128> kinds = {};
    kinds['#'] = kinds['B'] = kinds['~'] = motes::Tile::solid;
    kinds['='] = motes::Tile::platform;
    return kinds;
}();

constexpr std::array weather_files = {"examples/game/rain.toml", "examples/game/hail.toml", "examples/game/snow.toml"};

} // namespace

Particles::Particles(const Game& game, SDL_Renderer* renderer)
    : game_(game), effects_({.load = {.resources = {.motions = {{"seek", seek(game.wizard.position)}}}}}),
      renderer_(renderer) {
    world_.add_collider({motes::TileGrid{.cells = tiles(),
                                         .columns = map_columns,
                                         .rows = map_rows,
                                         .tile_size = {tile_size, tile_size},
                                         .kinds = tile_kinds}});
}

motes::Instance Particles::play(const std::string& file, Point at, motes::PlayOptions options) {
    options.position = vec(at);
    return world_.play(effects_.effect(ROOT_FOLDER + file), options); // CMake defines the project's folder.
}

void Particles::begin_level() {
    world_.kill(level);
    field_ = play("effects/force_field.toml", game_.field.position, {.time_scale = 2.5F}); // A short, dense wake.
    flames_.clear();
    for (const Fireball& fireball : game_.fireballs) {
        flames_.push_back(play("effects/fireball.toml", fireball.position, {.scale = 0.75F, .layer = -1}));
    }
    for (const Point torch : game_.torches) {
        play("effects/fireball.toml", torch, {.scale = 0.4F, .layer = -1});
    }
    for (const Point portal : game_.portals) {
        play("examples/game/portal.toml", portal, {.layer = -1});
    }
}

void Particles::begin_weather() {
    world_.kill(weather_);
    weather_ = play(weather_files.at(static_cast<std::size_t>(game_.weather)), game_.camera(), {.group = sky});
    world_.kill(drifts_);
    if (game_.weather == Weather::snow) {
        drifts_ = play("examples/game/drifts.toml", {}, {.group = sky});
    }
}

void Particles::kick_snow() {
    const auto& [position, velocity] = game_.wizard;
    if (!game_.is_paused && game_.is_standing && velocity.x != 0) {
        world_.blast({.position = {position.x, position.y + 3}, .radius = 6, .velocity = {velocity.x / 2, -30}},
                     {.instance = drifts_});
    }
}

void Particles::tick() {
    effects_.poll(world_);
    for (const auto& [kind, at] : game_.events) {
        switch (kind) {
        case Event::level_began: begin_level(); break;
        case Event::field_jumped: world_.teleport(field_, vec(game_.field.position)); break;
        case Event::slime_died:
            play("effects/slime.toml", at, {.scale = 0.8F});
            world_.shatter(play("examples/game/crumbs.toml", at), "pixels", image_of(Picture::slime));
            break;
        case Event::wizard_appeared: play("examples/game/flash.toml", at); break;
        case Event::gem_broke:
            play("effects/gem_shards.toml", at);
            play("examples/game/wisps.toml", at);
            break;
        case Event::weather_changed: begin_weather(); break;
        }
    }
    // Weather meets the map only on the tile about its instance, so that follows the camera.
    world_.move(weather_, vec(game_.camera()));
    world_.move(field_, vec(game_.field.position));
    world_.set_param(field_, "radius", game_.is_missile() ? 2 : 6);
    for (std::size_t i = 0; i < flames_.size(); ++i) {
        world_.move(flames_[i], vec(game_.fireballs[i].position));
    }
    kick_snow();
    world_.set_paused(level, game_.is_paused);
    world_.set_time_scale(level, game_.speed);
    world_.step();
}

void Particles::draw(const motes::Selection& layers) {
    world_.draw({.center = vec(game_.camera()), .width = screen_size, .height = screen_size}, list_, layers);
    renderer_.draw(list_);
}

} // namespace game
