// `motes/pixi`: effects as display objects of PixiJS 8. Importing it teaches Assets to load effect files.
import { extensions } from "pixi.js";
import { motesClock } from "./plugins/pixi/clocks.js";
import { loadMotes } from "./plugins/pixi/loader.js";

export { init } from "./core.js";
export type { FollowOptions, MotesControls, MotesOptions } from "./plugins/controls.js";
export { setMaterial } from "./plugins/painter.js";
export { motesWorld } from "./plugins/pixi/clocks.js";
export { MotesParticles, type MotesParticlesOptions } from "./plugins/pixi/particles.js";

extensions.add(loadMotes, motesClock);
