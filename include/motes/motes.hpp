// All that a game needs from motes. Link the target motes::motes.
//
// Throughout: structs can gain members and enums can gain values, so name the members that you set, and give a switch a
// default. An object that has been moved from may only be assigned to or destroyed. A function that you lend to motes
// must not throw. Namespace `detail` is private. docs/compatibility.md has all that later releases promise.
#pragma once

#include "motes/blur.hpp"
#include "motes/canvas.hpp"
#include "motes/colliders.hpp"
#include "motes/compositor.hpp"
#include "motes/draw_list.hpp"
#include "motes/effect.hpp"
#include "motes/io.hpp"
#include "motes/threads.hpp"
#include "motes/watcher.hpp"
#include "motes/world.hpp"
