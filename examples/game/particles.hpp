// The game's one link to motes.
#pragma once

#include "game.hpp"

#include <motes/motes.hpp>
#include <motes/sdl2.hpp>

namespace game {

class Particles {
public:
    /// The game must outlive it.
    Particles(const Game& game, SDL_Renderer* renderer);

    /// Call after each of the game's ticks.
    void tick();
    void draw(const motes::Selection& layers);

private:
    motes::Instance play(const std::string& file, Point at, motes::PlayOptions options = {});
    void begin_level();
    void begin_weather();
    void kick_snow();

    const Game& game_;
    motes::World world_;
    motes::Watcher effects_;
    motes::DrawList list_;
    motes::Sdl2Renderer renderer_;
    motes::Instance field_;
    motes::Instance weather_;
    motes::Instance drifts_;
    std::vector<motes::Instance> flames_;
};

} // namespace game
