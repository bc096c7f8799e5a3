// What the display objects of both hosts have in common.
import type { Vec2 } from "../color.js";
import type { Effect } from "../effect.js";
import type { Instance, ParamValue, PlayOptions } from "../instance.js";
import { pairOf, pointOf } from "../options.js";
import type { World } from "../world.js";
import type { Playback } from "./playback.js";

export interface MotesOptions extends Pick<PlayOptions, "params" | "seed" | "keepAlive" | "ownFloor"> {
  /** Without it, the object waits for `play`. */
  autoPlay?: boolean;
  /** Destroys the object when its effect has finished. */
  autoDestroy?: boolean;
  /** Particles move, turn and stretch with the object, and are never left behind. They then meet no colliders. */
  local?: boolean;
  /** As a View's: turn it off for smooth motion under zoom. */
  snap?: boolean;
  /** Without it, an effect that has a `[blur]` is drawn sharp. */
  blur?: boolean;
}

/** @internal */
export const optionNames = [
  ...(["params", "seed", "keepAlive", "ownFloor"] as const),
  ...(["autoPlay", "autoDestroy", "local", "snap", "blur"] as const),
];

export interface FollowOptions {
  /** In the target's own space, so it turns and flips with that. */
  offset?: Vec2;
  /** Also takes the target's rotation. */
  rotate?: boolean;
}

/**
 * The object emits "hit", "death" and "arrival", each with a ParticleEvent, and "complete" when all has finished. Any
 * emitter that collides gives hits. The other two come from emitters whose `events` ask for them.
 */
export interface MotesControls {
  readonly effect: Effect;
  /** It is shared with the other effects on the same clock. Give it colliders and wind. */
  readonly world: World;
  /** That of the latest `play`, for `emitParticle`, `seek`, `count` and the like. */
  readonly instance: Instance | undefined;
  /** From `play` until "complete" or `clear`. */
  readonly playing: boolean;
  /** Its particles are drawn, but stand still. */
  paused: boolean;
  /** While this is off, particles move but scheduled births are skipped. */
  emitting: boolean;
  timeScale: number;
  /** Starts the effect again. What has been emitted lives on. */
  play(): this;
  /** Ends emission. It completes when its last particle has died. */
  stop(): this;
  /** Removes its particles now, with no event. */
  clear(): this;
  /** It also holds for later plays. */
  setParam(name: string, value: ParamValue): this;
  /** Sets its position, with no births on the way. */
  teleport(position: Vec2): this;
  teleport(x: number, y: number): this;
  /** Keeps it at a display object, wherever that is in the scene, or at any point. It stops when that is destroyed. */
  follow(target: Vec2 | null, options?: FollowOptions): this;
}

/** @internal */
export interface Followed extends FollowOptions {
  target: Vec2;
}

/** @internal What the class that is made below needs of its subclass. */
export interface Controlled extends Vec2 {
  playback: Playback;
  followed: Followed | undefined;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- TypeScript asks this of a mixin.
type Class<T> = new (...args: any[]) => T;

export function withControls<Base extends Class<Vec2>>(base: Base): Base & Class<MotesControls> {
  return class extends base implements MotesControls, Controlled {
    declare playback: Playback;
    declare followed: Followed | undefined;

    get effect() {
      return this.playback.effect;
    }

    get world() {
      return this.playback.stage.world;
    }

    get instance() {
      return this.playback.latest;
    }

    get playing() {
      return this.playback.isPlaying;
    }

    get paused() {
      return this.playback.isPaused;
    }

    set paused(paused) {
      this.playback.isPaused = paused;
    }

    get emitting() {
      return this.playback.isEmitting;
    }

    set emitting(emitting) {
      this.playback.forEach((it) => it.setEmitting(emitting));
      this.playback.isEmitting = emitting;
    }

    get timeScale() {
      return this.playback.timeScale;
    }

    set timeScale(timeScale) {
      this.playback.forEach((it) => it.setTimeScale(timeScale));
      this.playback.timeScale = timeScale;
    }

    play() {
      this.playback.play();
      return this;
    }

    stop() {
      this.playback.forEach((it) => it.stop());
      return this;
    }

    clear() {
      this.playback.kill();
      return this;
    }

    setParam(name: string, value: ParamValue) {
      this.playback.setParam(name, value);
      return this;
    }

    teleport(first: number | Vec2, second?: number) {
      ({ x: this.x, y: this.y } = pointOf(first, second));
      this.playback.jump();
      return this;
    }

    follow(target: Vec2 | null, options: FollowOptions = {}) {
      [target ?? undefined, options.offset].forEach(pairOf);
      this.followed = target ? { ...options, target } : undefined;
      this.playback.jump();
      return this;
    }
  };
}
