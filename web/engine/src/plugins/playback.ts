// The instances of one display object, and what both hosts do with them.
import type { Region, Vec2 } from "../color.js";
import { DrawList } from "../draw-list.js";
import { Effect } from "../effect.js";
import type { Instance, ParamValue } from "../instance.js";
import type { ParticleEvent, World } from "../world.js";
import { affineOf, copyOf, identity, isHeldByFloats, poseOf } from "./affine.js";
import type { Affine, Pose } from "./affine.js";
import type { MotesOptions } from "./controls.js";
import type { Stage } from "./stage.js";

/** What a Playback needs of a display object, which those of both hosts have. */
export interface DisplayObject {
  listenerCount(event: string): number;
  emit(event: string, ...details: unknown[]): unknown;
  destroy(): void;
}

/** What each host does in its own way. */
export interface Hooks {
  /** Moves it to what it follows, and returns its transform in the space where its particles live. */
  locate(): Affine;
  /** Whether the host has it standing still. */
  isHeld(): boolean;
  hear(event: ParticleEvent): void;
}

// Room for a blur's trails and a bloom's glow, which the engine's box leaves out.
const reachOfPasses = 128;

// An object that the game drops without destroying it takes its instances along.
const dropped = new FinalizationRegistry<{ stage: Stage; world: World; instances: Instance[] }>((held) => {
  if (!held.world.isDestroyed) {
    held.instances.forEach((it) => it.kill());
    held.stage.release(held.world);
  }
});

export class Playback {
  readonly world: World;
  /** Those that have not finished, from the oldest. */
  readonly instances: Instance[] = [];
  latest: Instance | undefined;
  /** From the object's own space to the world's, as the instances have it. What is left over is the view's to do. */
  placement = identity;
  isPaused = false;
  timeScale = 1;
  isEmitting = true;

  readonly #params: Record<string, ParamValue>;
  #transform = identity;
  #pose: Pose = { rotation: 0, scale: 1, flipX: false, flipY: false };
  #tint = 0xffffff;
  #isShown = false;
  #isStill = false;
  #jumps = false;
  #isPlaying = false;
  /** The seconds for which a blur will outlast the instances. */
  #fading = 0;
  #trails: DrawList | undefined;
  #lastBox: Region | undefined;
  #updates = 0;
  #isDestroyed = false;

  constructor(
    readonly stage: Stage,
    private readonly object: DisplayObject,
    private readonly hooks: Hooks,
    readonly effect: Effect,
    readonly options: MotesOptions,
  ) {
    if (!(effect instanceof Effect)) {
      throw new TypeError(`expected an effect that has been loaded, not ${String(effect)}`);
    }
    this.world = stage.worldFor(options.local ?? false, effect);
    this.#params = { ...options.params };
    dropped.register(this, { stage, world: this.world, instances: this.instances }, this);
  }

  get isPlaying(): boolean {
    return this.#isPlaying && !this.stage.isDestroyed;
  }

  get isListening(): boolean {
    const { object } = this;
    return object.listenerCount("hit") + object.listenerCount("death") + object.listenerCount("arrival") > 0;
  }

  get blurs(): boolean {
    return this.effect.passes.blurLeadIn > 0 && this.options.blur !== false;
  }

  get hasPasses(): boolean {
    return this.blurs || this.effect.passes.hasOthers;
  }

  /** What its blur is composed into, which keeps the trails. */
  get trails(): DrawList {
    return (this.#trails ??= new DrawList());
  }

  play(): void {
    if (this.#isDestroyed || this.stage.isDestroyed) {
      return;
    }
    if (this.effect.isDestroyed) {
      throw new Error("its effect has been unloaded or destroyed, so it cannot play again");
    }
    this.place(this.hooks.locate());
    const { seed, keepAlive, ownFloor } = this.options;
    const position = { x: this.placement.tx, y: this.placement.ty };
    const given = { seed, keepAlive, ownFloor, position, tint: this.#tint, timeScale: this.timeScale };
    const instance = this.world.play(this.effect, { ...given, ...this.#pose, params: this.#params });
    if (this.latest?.alive && (keepAlive || this.latest.timing().endless)) {
      this.latest.stop();
    }
    if (this.#isStill) {
      instance.setPaused(true);
    }
    if (!this.isEmitting) {
      instance.setEmitting(false);
    }
    this.latest = instance;
    this.#isPlaying = true;
    this.#fading = 0;
    // It is not alive if the world had no room.
    if (instance.alive) {
      this.instances.push(instance);
    }
    if (this.#isShown) {
      this.stage.add(this);
    } else {
      this.#setStill(true);
    }
  }

  forEach(act: (instance: Instance) => void): void {
    if (!this.stage.isDestroyed) {
      this.instances.forEach(act);
    }
  }

  kill(): void {
    this.forEach((it) => it.kill());
    this.stage.remove(this);
    this.instances.length = 0;
    this.#end();
  }

  setParam(name: string, value: ParamValue): void {
    this.forEach((it) => it.setParam(name, value));
    this.#params[name] = value;
  }

  setTint(tint: number): void {
    if (tint !== this.#tint) {
      this.#tint = tint;
      this.forEach((it) => it.setTint(tint));
    }
  }

  /** Its next move lays no trail. */
  jump(): void {
    this.#jumps = true;
  }

  /** Its time runs only while it is in a display list. */
  setShown(isShown: boolean): void {
    if (isShown === this.#isShown || this.#isDestroyed) {
      return;
    }
    this.#isShown = isShown;
    this.#jumps = true;
    if (!isShown) {
      this.stage.remove(this);
      this.#setStill(true);
    } else if (this.isPlaying) {
      this.stage.add(this);
    }
  }

  /** Before each update. */
  prepare(): void {
    this.place(this.hooks.locate());
    this.#jumps = false;
    this.#setStill(this.isPaused || this.hooks.isHeld());
  }

  place(transform: Affine): void {
    const { a, b, c, d, tx, ty } = this.#transform;
    const hasTurned = transform.a !== a || transform.b !== b || transform.c !== c || transform.d !== d;
    const hasMoved = transform.tx !== tx || transform.ty !== ty;
    if ((!hasTurned && !hasMoved) || this.options.local || !isHeldByFloats(transform)) {
      return;
    }
    this.#transform = copyOf(transform);
    if (hasMoved) {
      this.forEach((it) => it[this.#jumps ? "teleport" : "move"](transform.tx, transform.ty));
    }
    if (hasTurned) {
      const { rotation, scale, flipX, flipY } = (this.#pose = poseOf(transform, this.#pose));
      this.forEach((it) => {
        it.setRotation(rotation);
        it.setScale(scale);
        it.setFlip(flipX, flipY);
      });
    }
    this.placement = affineOf(this.#pose, transform.tx, transform.ty);
  }

  hear(event: ParticleEvent): void {
    if (!this.#isDestroyed) {
      this.hooks.hear(event);
    }
  }

  /** The instance has finished. */
  lose(instance: Instance): void {
    this.stage.forget(instance);
    this.instances.splice(this.instances.indexOf(instance), 1);
    this.#fading = this.blurs ? this.effect.passes.blurLeadIn / 4 : 0;
  }

  /** After each update. */
  settle(seconds: number): void {
    // The world does not tell of those that the game has killed or cleared by itself.
    if (++this.#updates % 8 === 0) {
      this.instances.filter((it) => !it.alive).forEach((it) => this.lose(it));
    }
    if (this.instances.length === 0 && (this.#fading -= seconds) <= 0) {
      this.stage.remove(this);
      this.#end();
      this.object.emit("complete", this.object);
      if (this.options.autoDestroy && !this.isPlaying) {
        this.object.destroy();
      }
    }
  }

  /** A box that holds all that it draws, in the world. Where that is endless, as weather is, it is what is `seen`. */
  box(seen: () => Region): Region | undefined {
    let [min, max]: [Vec2, Vec2] = [
      { x: Infinity, y: Infinity },
      { x: -Infinity, y: -Infinity },
    ];
    this.forEach((instance) => {
      const it = instance.bounds() ?? { min, max };
      min = { x: Math.min(min.x, it.min.x), y: Math.min(min.y, it.min.y) };
      max = { x: Math.max(max.x, it.max.x), y: Math.max(max.y, it.max.y) };
    });
    if (min.x <= max.x) {
      const margin = this.hasPasses ? reachOfPasses * Math.max(this.#pose.scale, 1) : 0;
      const box = {
        x: min.x - margin,
        y: min.y - margin,
        width: max.x - min.x + 2 * margin,
        height: max.y - min.y + 2 * margin,
      };
      const { x, width } = box.width < Infinity ? box : seen();
      const { y, height } = box.height < Infinity ? box : seen();
      this.#lastBox = { x, y, width, height };
    } else if (!this.blurs) {
      this.#lastBox = undefined;
    }
    return this.#lastBox;
  }

  destroy(): void {
    this.kill();
    this.#isDestroyed = true;
    dropped.unregister(this);
    this.stage.release(this.world);
  }

  #end(): void {
    this.#isPlaying = false;
    this.#trails?.destroy();
    this.#trails = this.#lastBox = undefined;
  }

  #setStill(isStill: boolean): void {
    if (isStill !== this.#isStill) {
      this.#isStill = isStill;
      this.forEach((it) => it.setPaused(isStill));
    }
  }
}
