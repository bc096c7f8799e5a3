import {
  motes_blast,
  motes_bounds,
  motes_event,
  motes_event_type,
  motes_profile,
  motes_selection,
  motes_sort,
  motes_view,
  motes_world_def,
  motes_world_stats,
} from "./abi.js";
import { checked, nameOf, readVector, required, withScratch } from "./calls.js";
import { Collider, writeCollider, type ColliderOptions } from "./collider.js";
import type { Rgba, Vec2 } from "./color.js";
import type { DrawList } from "./draw-list.js";
import type { Effect, EmitterId } from "./effect.js";
import type { Diagnostic } from "./errors.js";
import { Identities } from "./identities.js";
import { Instance, writePlayOptions, type Bounds, type PlayOptions } from "./instance.js";
import { Loans } from "./loans.js";
import { readStruct, readText, type Scratch } from "./memory.js";
import { optionCheck, pairOf, pointOf } from "./options.js";
import { addWorld } from "./reload.js";
import { Resource } from "./resource.js";
import { c } from "./runtime.js";

export interface WorldOptions {
  /** Ticks a second: 60 by default. */
  tickRate?: number;
  seed?: number | bigint;
  /** With `yUp`, the game's axes. Effect files stay in pixels, with y down. */
  pixelsPerUnit?: number;
  yUp?: boolean;
  /** The most seconds that one `advance` runs: 0.5 by default. */
  maxCatchUp?: number;
  /** Births past this are dropped and counted: a million by default. */
  maxParticles?: number;
  maxInstances?: number;
  maxEvents?: number;
  /** Hears of warnings and full budgets, which otherwise go to the console. A mistaken call throws instead. */
  log?: (diagnostic: Diagnostic) => void;
}

/** The part of the world to draw. */
export interface View {
  /** Of the target, in its own pixels. With a side of 0, as a hidden canvas has, nothing is seen. */
  width: number;
  height: number;
  center?: Vec2;
  /** Target pixels to one world pixel. */
  zoom?: number;
  /** Keeps the camera, squares and sprites on whole world pixels. Turn it off for smooth motion under zoom. */
  snap?: boolean;
  /** For a game with its own fixed step: from 0 (the tick before the latest) to 1 (the latest). */
  betweenTicks?: number;
  /** Degrees by which the camera is turned about its centre. */
  rotation?: number;
  /** Without it, effects that have a `[blur]` are drawn sharp. */
  blur?: boolean;
}

/** Which particles to draw. They must meet every condition, and both ends of the layers are included. */
export interface Selection {
  minLayer?: number;
  maxLayer?: number;
  group?: number;
  instance?: Instance;
  /** By y, so that a game can draw slices of the list between its own sprites. */
  sort?: (typeof motes_sort)[number];
}

/** A sudden push. A particle at its centre gains all of `speed` and `velocity`, and one at its edge gains nothing. */
export interface Blast {
  position: Vec2;
  radius: number;
  /** Away from the centre, or towards it if negative. */
  speed?: number;
  /** The same way for all, as from a kick. */
  velocity?: Vec2;
}

export interface WorldStats {
  ticks: number;
  instances: number;
  particles: number;
  births: number;
  droppedBirths: number;
  droppedEvents: number;
  droppedInstances: number;
  bytes: number;
  peakBytes: number;
}

/** Where time has gone since `startProfile`, in seconds. A browser's clock is coarse, so let it run for many frames. */
export interface Profile {
  ticks: number;
  /** Those alive after each of the ticks, added up. */
  particles: number;
  /** In `play`, `seek` and `replace`, with their prewarms. */
  play: number;
  /** Forces, collision and custom motion. */
  move: number;
  /** Finding events, and the parents of children. */
  events: number;
  /** Schedules and births. */
  spawn: number;
  /** The rest of a tick. */
  upkeep: number;
  /** In `World.draw`, and not in a renderer. */
  draw: number;
  total: number;
}

export interface ParticleEvent {
  type: (typeof motes_event_type)[number];
  instance: Instance;
  emitter: string;
  emitterId: EmitterId;
  id: number;
  position: Vec2;
  velocity: Vec2;
  color: Rgba;
  /** The rest are for a hit. There is no collider if it was the effect's own floor. */
  normal: Vec2;
  collider: Collider | undefined;
  tag: number;
  column: number;
  row: number;
}

/** The instances that were played with one `group`. */
export interface Group {
  /** These two also hold for instances that join later. */
  setPaused(paused: boolean): void;
  setTimeScale(timeScale: number): void;
  stop(): void;
  kill(): void;
}

const checkWorldOptions = optionCheck<WorldOptions>(
  "tickRate",
  "seed",
  "pixelsPerUnit",
  "yUp",
  "maxCatchUp",
  "maxParticles",
  "maxInstances",
  "maxEvents",
  "log",
);
const checkView = optionCheck<View>("width", "height", "center", "zoom", "snap", "betweenTicks", "rotation", "blur");
const checkSelection = optionCheck<Selection>("minLayer", "maxLayer", "group", "instance", "sort");
const checkBlast = optionCheck<Blast>("position", "radius", "speed", "velocity");

/** A world's saved state. */
export class Snapshot extends Resource {
  /** @internal */
  loans = new Loans();

  constructor() {
    super(checked(c.motes_snapshot_create()), c.motes_snapshot_destroy);
  }
}

/** Plays effects: it owns their instances and particles, and moves them on in whole ticks. */
export class World extends Resource {
  /** @internal How often it has been restored. */
  restores = 0;
  #loans = new Loans();
  readonly #log: WorldOptions["log"];
  readonly #instances = new Identities((id) => new Instance(this, id));
  readonly #colliders = new Identities((id) => new Collider(this, id));

  constructor(options: WorldOptions = {}) {
    checkWorldOptions(options);
    const def = {
      tick_rate: options.tickRate,
      seed: options.seed,
      pixels_per_unit: options.pixelsPerUnit,
      y_up: options.yUp,
      max_catch_up: options.maxCatchUp,
      max_particles: options.maxParticles,
      max_instances: options.maxInstances,
      max_events: options.maxEvents,
    };
    super(
      withScratch((scratch) => c.motes_world_create(scratch.struct(motes_world_def, def))),
      c.motes_world_destroy,
    );
    this.#log = options.log;
    checked(undefined, this.#log);
    addWorld(this);
  }

  /** Starts an instance, whose first births come in the next tick. */
  play(effect: Effect, options: PlayOptions = {}): Instance {
    const [x = 0, y = 0] = pairOf(options.position);
    const id = withScratch((scratch) =>
      c.motes_world_play(this.handle, effect.handle, x, y, writePlayOptions(scratch, effect, options)),
    );
    try {
      this.#loans.add(this.handle, checked(id, this.#log), effect.loan);
      return this.#instances.of(id);
    } catch (error) {
      // The engine plays on without a bad parameter, but the game would have no Instance to end that with.
      if (id !== 0n) {
        c.motes_instance_kill(this.handle, id);
      }
      throw error;
    }
  }

  /** Makes it as it was when new. Its instances and colliders then name nothing. */
  clear(): void {
    this.call(c.motes_world_clear);
    this.#loans = new Loans();
  }

  /** Runs one tick. */
  step(): void {
    this.call(c.motes_world_step);
    this.#loans.sweep(this);
  }

  /** Lets so many seconds pass, and runs the ticks that fall due. */
  advance(seconds: number): void {
    this.call(c.motes_world_advance, seconds);
    this.#loans.sweep(this);
  }

  /** Replaces the contents of `list` with what the view sees, and returns it. */
  draw(view: View, list: DrawList, selection: Selection = {}): DrawList {
    checkSelection(selection);
    return this.#fill(view, list, (seen, scratch) => {
      this.call(c.motes_world_draw, seen, list.handle, this.#select(scratch, selection));
    });
  }

  /**
   * The same with these instances alone, each whole and over those before it: for a game that has a display list. It
   * costs little more than one `draw`.
   */
  drawInstances(view: View, list: DrawList, instances: readonly Instance[]): DrawList {
    return this.#fill(view, list, (seen, scratch) => {
      const address = scratch.room(8 * instances.length);
      const ids = new BigUint64Array(c.memory.buffer, address, instances.length);
      instances.forEach((it, index) => (ids[index] = it.world === this ? it.id : 0n));
      this.call(c.motes_world_draw_instances, seen, list.handle, address, instances.length);
    });
  }

  /** For hot reload: changes every instance of one effect to the other, and keeps their clocks and particles. */
  replace(oldEffect: Effect, newEffect: Effect): void {
    this.call(c.motes_world_replace, oldEffect.handle, newEffect.handle);
    this.#loans.move(this.handle, oldEffect.loan, newEffect.loan);
  }

  group(group: number): Group {
    return {
      setPaused: (paused) => this.call(c.motes_group_set_paused, group, paused ? 1 : 0),
      setTimeScale: (timeScale) => this.call(c.motes_group_set_time_scale, group, timeScale),
      stop: () => this.call(c.motes_group_stop, group),
      kill: () => this.call(c.motes_group_kill, group),
    };
  }

  addCollider(options: ColliderOptions): Collider {
    const id = withScratch((scratch) => this.call(c.motes_world_add_collider, writeCollider(scratch, options)));
    return this.#colliders.of(id);
  }

  /** A velocity, of which each emitter's `wind` says how much is added to its motion. */
  setWind(velocity: Vec2): void;
  setWind(x: number, y: number): void;
  setWind(first: number | Vec2, second?: number): void {
    const { x, y } = pointOf(first, second);
    this.call(c.motes_world_set_wind, x, y);
  }

  wind(): Vec2 {
    return readVector((x, y) => this.call(c.motes_world_get_wind, x, y));
  }

  /** Adds to the velocity of the selected particles within its radius, and wakes them. */
  blast(blast: Blast, selection: Selection = {}): void {
    checkBlast(blast);
    checkSelection(selection);
    const { x, y } = pointOf(blast.position, undefined);
    const [velocity_x, velocity_y] = pairOf(blast.velocity);
    const { radius = NaN, speed } = blast as Partial<Blast>;
    withScratch((scratch) => {
      const given = scratch.struct(motes_blast, { x, y, radius, speed, velocity_x, velocity_y });
      this.call(c.motes_world_blast, given, this.#select(scratch, selection));
    });
  }

  /** How many of the selected particles have their centres in the box: of all emitters, or of those with that name. */
  countIn(box: Bounds, selection: Selection = {}, emitter = ""): number {
    checkSelection(selection);
    const [min, max] = [pointOf(box.min, undefined), pointOf(box.max, undefined)];
    return withScratch((scratch) => {
      const given = scratch.struct(motes_bounds, { min_x: min.x, min_y: min.y, max_x: max.x, max_y: max.y });
      return this.call(c.motes_world_count_in, given, this.#select(scratch, selection), scratch.text(emitter));
    });
  }

  quality(): number {
    return this.call(c.motes_world_get_quality);
  }

  /** The share of scheduled births that happen, from 0 to 1. */
  setQuality(share: number): void {
    this.call(c.motes_world_set_quality, share);
  }

  /** Makes that point the origin. Take it from your camera too, and nothing is seen to move. */
  shiftOrigin(origin: Vec2): void;
  shiftOrigin(x: number, y: number): void;
  shiftOrigin(first: number | Vec2, second?: number): void {
    const { x, y } = pointOf(first, second);
    this.call(c.motes_world_shift_origin, x, y);
  }

  /** What emitters' `events` asked for, from the latest `step` or `advance`. */
  events(): ParticleEvent[] {
    const events: ParticleEvent[] = [];
    withScratch((scratch) => {
      const address = scratch.struct(motes_event);
      while (this.call(c.motes_world_get_event, events.length, address) !== 0) {
        const it = readStruct(motes_event, address);
        events.push({
          type: nameOf(motes_event_type, it.type),
          instance: this.#instances.of(it.instance),
          emitter: readText(it.emitter),
          emitterId: it.emitter_id as EmitterId,
          id: it.id,
          position: { x: it.x, y: it.y },
          velocity: { x: it.vx, y: it.vy },
          color: it.color,
          normal: { x: it.normal_x, y: it.normal_y },
          collider: it.collider === 0n ? undefined : this.#colliders.of(it.collider),
          tag: Number(BigInt.asIntN(64, it.tag)),
          column: it.column,
          row: it.row,
        });
      }
    });
    return events;
  }

  /** The instances that finished in the latest `step` or `advance`. */
  finished(): Instance[] {
    const instances: Instance[] = [];
    for (let id; (id = this.call(c.motes_world_get_finished, instances.length)) !== 0n;) {
      instances.push(this.#instances.of(id));
    }
    return instances;
  }

  /** Sets all the figures to zero, and times the work from now on. */
  startProfile(): void {
    this.call(c.motes_world_start_profile);
  }

  /** Keeps the figures as they are. */
  stopProfile(): void {
    this.call(c.motes_world_stop_profile);
  }

  /** Of one effect's instances, or of the whole world. */
  profile(effect?: Effect): Profile {
    const { ticks, particles, play, move, events, spawn, upkeep, draw } = withScratch((scratch) => {
      const address = scratch.struct(motes_profile);
      if (effect) {
        this.call(c.motes_world_get_effect_profile, effect.handle, address);
      } else {
        this.call(c.motes_world_get_profile, address);
      }
      return readStruct(motes_profile, address);
    });
    const total = play + move + events + spawn + upkeep + draw;
    return { ticks: Number(ticks), particles: Number(particles), play, move, events, spawn, upkeep, draw, total };
  }

  stats(): WorldStats {
    const it = withScratch((scratch) => {
      const address = scratch.struct(motes_world_stats);
      this.call(c.motes_world_get_stats, address);
      return readStruct(motes_world_stats, address);
    });
    return {
      ticks: Number(it.ticks),
      instances: Number(it.instances),
      particles: Number(it.particles),
      births: Number(it.births),
      droppedBirths: Number(it.dropped_births),
      droppedEvents: Number(it.dropped_events),
      droppedInstances: Number(it.dropped_instances),
      bytes: Number(it.bytes),
      peakBytes: Number(it.peak_bytes),
    };
  }

  /** Equal for equal states, on every machine: sixteen hex digits, as `motes hash` prints them. */
  hash(): string {
    return BigInt.asUintN(64, this.call(c.motes_world_get_hash)).toString(16).padStart(16, "0");
  }

  /** Costs about a copy of the live particles. Saving into an old snapshot reuses its memory. */
  save(snapshot = new Snapshot()): Snapshot {
    required(c.motes_world_save(this.handle, snapshot.handle));
    snapshot.loans = this.#loans.copy(this.handle);
    return snapshot;
  }

  /** Goes back to a saved state, with its colliders and their tiles. Instances from before the save work again. */
  restore(snapshot: Snapshot): void {
    required(c.motes_world_restore(this.handle, snapshot.handle));
    this.restores += 1;
    this.#loans = snapshot.loans.restored(this.handle);
  }

  /** @internal */
  call<Rest extends unknown[], T>(call: (world: bigint, ...rest: Rest) => T, ...rest: Rest): T {
    return checked(call(this.handle, ...rest), this.#log);
  }

  #select(scratch: Scratch, selection: Selection): number {
    return scratch.struct(motes_selection, {
      min_layer: selection.minLayer,
      max_layer: selection.maxLayer,
      has_group: selection.group !== undefined,
      group: selection.group,
      has_instance: selection.instance !== undefined,
      instance: selection.instance?.world === this ? selection.instance.id : 0n,
      sort: motes_sort.indexOf(selection.sort ?? "none"),
    });
  }

  #fill(view: View, list: DrawList, draw: (view: number, scratch: Scratch) => void): DrawList {
    checkView(view);
    const [center_x, center_y] = pairOf(view.center);
    const [width, height] = [Math.trunc(view.width), Math.trunc(view.height)];
    const isEmpty = Math.min(width, height) === 0;
    withScratch((scratch) => {
      const seen = scratch.struct(motes_view, {
        width: isEmpty ? 1 : view.width,
        height: isEmpty ? 1 : view.height,
        center_x,
        center_y,
        zoom: view.zoom,
        snap: view.snap,
        has_between_ticks: view.betweenTicks !== undefined,
        between_ticks: view.betweenTicks,
        rotation: view.rotation,
        no_blur: view.blur === false,
      });
      return isEmpty ? this.call(c.motes_world_draw_instances, seen, list.handle, 0, 0) : draw(seen, scratch);
    });
    list.view = { width, height };
    list.log = this.#log;
    list.loans = this.#loans.all;
    return list;
  }
}
