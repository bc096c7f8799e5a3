// All that a game needs from motes. Link the target motes::motes.
#pragma once

#include "motes/blur.hpp"
#include "motes/canvas.hpp"
#include "motes/colliders.hpp"
#include "motes/draw_list.hpp"
#include "motes/effect.hpp"
#include "motes/io.hpp"
#include "motes/threads.hpp"
#include "motes/watcher.hpp"
#include "motes/world.hpp"
