import { motes_bounds, motes_particle_def, motes_play_options, motes_param, motes_timing } from "./abi.js";
import { readVector, withScratch } from "./calls.js";
import { toRgba, type Color, type Pixels, type Rgba, type Vec2 } from "./color.js";
import type { Effect, EmitterId, ParamId } from "./effect.js";
import { readStruct, type Fields, type Scratch } from "./memory.js";
import { isVector, optionCheck, pairOf, pointOf } from "./options.js";
import { c } from "./runtime.js";
import type { World } from "./world.js";

/** For a parameter that is a colour, a number is one too. */
export type ParamValue = Vec2 | Color;

export interface PlayOptions {
  position?: Vec2;
  /** Turns the shape, the launch and the particles, but not gravity, drift or wobble. */
  rotation?: number;
  /** Multiplies every length, speed and acceleration. */
  scale?: number;
  flipX?: boolean;
  flipY?: boolean;
  tint?: Color;
  /** Added to each emitter's. */
  layer?: number;
  group?: number;
  timeScale?: number;
  params?: Record<string, ParamValue>;
  /** Instances with one seed look alike. If unset, each gets its own. */
  seed?: number | bigint;
  /** Keeps it from finishing until it is stopped, so that the game can `emitParticle` into it. */
  keepAlive?: boolean;
  /** If this is off, particles ignore their effect's own `collision.floor`. */
  ownFloor?: boolean;
  /** What is endless in the effect repeats after so many ticks. */
  periodTicks?: number;
  /** For one that is already under way. Its first births can inherit this, but it is the game that moves it. */
  velocity?: Vec2;
}

/** A particle that the game emits by hand. What is unset comes from the emitter's settings. */
export interface ParticleOptions {
  position?: Vec2;
  velocity?: Vec2;
  life?: number;
  size?: number;
  rotation?: number;
  tint?: Color;
  /** Up to four numbers, for a custom motion. */
  data?: readonly number[];
}

export interface Bounds {
  min: Vec2;
  max: Vec2;
}

/** How an instance goes on if it is left as it is, in seconds from `play`. */
export interface Timing {
  endless: boolean;
  /** The longest that a particle of its endless parts can last. */
  longestLife: number;
  /** From then on, those parts look as they always will. */
  fullAt: number;
  /** By then, all else has gone. */
  settledAt: number;
}

const checkPlayOptions = optionCheck<PlayOptions>(
  "position",
  "rotation",
  "scale",
  "flipX",
  "flipY",
  "tint",
  "layer",
  "group",
  "timeScale",
  "params",
  "seed",
  "keepAlive",
  "ownFloor",
  "periodTicks",
  "velocity",
);
const checkParticle = optionCheck<ParticleOptions>("position", "velocity", "life", "size", "rotation", "tint", "data");

function paramFields(effect: Effect, name: string, value: ParamValue): Fields<typeof motes_param> {
  if (typeof value === "number" && !(Number.isInteger(value) && effect.hasColor(name))) {
    return { type: 0, number: value };
  }
  return isVector(value) ? { type: 1, x: value.x, y: value.y } : { type: 2, color: value };
}

/** @internal */
export function writePlayOptions(scratch: Scratch, effect: Effect, options: PlayOptions): number {
  checkPlayOptions(options);
  const params = Object.entries(options.params ?? {});
  const [vx, vy] = pairOf(options.velocity);
  return scratch.struct(motes_play_options, {
    vx,
    vy,
    rotation: options.rotation,
    scale: options.scale,
    flip_x: options.flipX,
    flip_y: options.flipY,
    tint: options.tint,
    layer: options.layer,
    group: options.group,
    time_scale: options.timeScale,
    keep_alive: options.keepAlive,
    own_floor: options.ownFloor,
    has_seed: options.seed !== undefined,
    seed: options.seed,
    params: scratch.structs(
      motes_param,
      params.map(([name, value]) => ({ name: scratch.text(name), ...paramFields(effect, name, value) })),
    ),
    param_count: params.length,
    period_ticks: options.periodTicks,
  });
}

/**
 * One playing effect. It need not be kept or freed, and once it has finished, calls on it do nothing.
 * While the game holds it, events and `finished` give back this very object.
 */
export class Instance {
  #colors: Map<string | ParamId, boolean> | undefined;

  /** @internal */
  constructor(
    readonly world: World,
    readonly id: bigint,
  ) {}

  /** True until no birth is still to come, and its last particle has died. */
  get alive(): boolean {
    return this.#call(c.motes_instance_is_alive) !== 0;
  }

  /** The seconds that it has run, on its own clock. */
  get time(): number {
    return this.#call(c.motes_instance_get_time);
  }

  /** These three are what the game last set, or 0 once it has finished. */
  get position(): Vec2 {
    return readVector((x, y) => this.#call(c.motes_instance_get_position, x, y));
  }

  get rotation(): number {
    return this.#call(c.motes_instance_get_rotation);
  }

  get scale(): number {
    return this.#call(c.motes_instance_get_scale);
  }

  /** Births are spread along the way, over the next `advance` or `step`. Before its first tick, it starts there. */
  move(position: Vec2): void;
  move(x: number, y: number): void;
  move(first: number | Vec2, second?: number): void {
    const { x, y } = pointOf(first, second);
    this.#call(c.motes_instance_move, x, y);
  }

  /** Jumps there, with no births on the way. */
  teleport(position: Vec2): void;
  teleport(x: number, y: number): void;
  teleport(first: number | Vec2, second?: number): void {
    const { x, y } = pointOf(first, second);
    this.#call(c.motes_instance_teleport, x, y);
  }

  setRotation(degrees: number): void {
    this.#call(c.motes_instance_set_rotation, degrees);
  }

  setScale(scale: number): void {
    this.#call(c.motes_instance_set_scale, scale);
  }

  setFlip(flipX: boolean, flipY: boolean): void {
    this.#call(c.motes_instance_set_flip, flipX ? 1 : 0, flipY ? 1 : 0);
  }

  setTint(tint: Color): void {
    withScratch((scratch) => this.#call(c.motes_instance_set_tint, scratch.colors(tint)));
  }

  setLayer(layer: number): void {
    this.#call(c.motes_instance_set_layer, layer);
  }

  setGroup(group: number): void {
    this.#call(c.motes_instance_set_group, group);
  }

  setTimeScale(timeScale: number): void {
    this.#call(c.motes_instance_set_time_scale, timeScale);
  }

  /** A paused instance is drawn, but its time stands still. */
  setPaused(paused: boolean): void {
    this.#call(c.motes_instance_set_paused, paused ? 1 : 0);
  }

  /** While this is off, particles move but scheduled births are skipped. */
  setEmitting(emitting: boolean): void {
    this.#call(c.motes_instance_set_emitting, emitting ? 1 : 0);
  }

  setParam(name: string | ParamId, given: ParamValue): void {
    const value = Number.isInteger(given) && this.#hasColor(name) ? toRgba(given as number) : given;
    if (typeof name === "bigint") {
      this.#setParamById(name, value);
      return;
    }
    withScratch((scratch) => {
      if (typeof value === "number") {
        this.#call(c.motes_instance_set_param_number, scratch.text(name), value);
      } else if (isVector(value)) {
        this.#call(c.motes_instance_set_param_vector, scratch.text(name), value.x, value.y);
      } else {
        this.#call(c.motes_instance_set_param_color, scratch.text(name), scratch.colors(value));
      }
    });
  }

  /** What the game last set, or else the effect's default. Undefined once it has finished. */
  param(name: string | ParamId): number | Vec2 | Rgba | undefined {
    return withScratch((scratch) => {
      const address = scratch.struct(motes_param);
      const isFound =
        typeof name === "bigint"
          ? this.#call(c.motes_instance_get_param_by_id, name, address)
          : this.#call(c.motes_instance_get_param, scratch.text(name), address);
      const { type, number, x, y, color } = readStruct(motes_param, address);
      return isFound === 0 ? undefined : [number, { x, y }, color][type];
    });
  }

  /** Ends emission for good. It finishes when its last particle dies. */
  stop(): void {
    this.#call(c.motes_instance_stop);
  }

  /** Finishes it now, and removes its particles. */
  kill(): void {
    this.#call(c.motes_instance_kill);
  }

  /** Puts it as it would be that long after `play`, at the cost of about one lifetime. False if it has stopped. */
  seek(seconds: number): boolean {
    return this.#call(c.motes_instance_seek, seconds) !== 0;
  }

  /** Adds one particle to the named emitter. False if the instance has stopped. */
  emitParticle(emitter: string | EmitterId, particle: ParticleOptions = {}): boolean {
    checkParticle(particle);
    const { position, velocity, life, size, rotation, tint, data: [data0, data1, data2, data3] = [] } = particle;
    const [[x, y], [vx, vy]] = [pairOf(position), pairOf(velocity)];
    return withScratch((scratch) => {
      const def = scratch.struct(motes_particle_def, {
        ...{ x, y, vx, vy, life, size, rotation, tint, data0, data1, data2, data3 },
        has_position: position !== undefined,
        has_velocity: velocity !== undefined,
        has_life: life !== undefined,
        has_size: size !== undefined,
        has_rotation: rotation !== undefined,
      });
      return typeof emitter === "bigint"
        ? this.#call(c.motes_instance_emit_particle_by_id, emitter, def) !== 0
        : this.#call(c.motes_instance_emit_particle, scratch.text(emitter), def) !== 0;
    });
  }

  /** Emits a particle for each pixel of a sprite that is not transparent, in its colour. Returns how many. */
  shatter(emitter: string, image: Pixels): number {
    return withScratch((scratch) =>
      this.#call(
        c.motes_instance_shatter,
        scratch.text(emitter),
        scratch.pixels(image),
        image.width,
        image.height,
        image.width,
      ),
    );
  }

  /** How many particles of the named emitter, or of all, are alive. */
  count(emitter?: string | EmitterId): number {
    return typeof emitter === "bigint"
      ? this.#call(c.motes_instance_get_count_by_id, emitter)
      : withScratch((scratch) => this.#call(c.motes_instance_get_count, scratch.text(emitter)));
  }

  /** A box that holds all that it draws, or undefined if it has no particles. */
  bounds(): Bounds | undefined {
    return withScratch((scratch) => {
      const address = scratch.struct(motes_bounds);
      const hasAny = this.#call(c.motes_instance_get_bounds, address) !== 0;
      const it = readStruct(motes_bounds, address);
      return hasAny ? { min: { x: it.min_x, y: it.min_y }, max: { x: it.max_x, y: it.max_y } } : undefined;
    });
  }

  timing(): Timing {
    return withScratch((scratch) => {
      const address = scratch.struct(motes_timing);
      this.#call(c.motes_instance_get_timing, address);
      const it = readStruct(motes_timing, address);
      return { endless: it.endless, longestLife: it.longest_life, fullAt: it.full_at, settledAt: it.settled_at };
    });
  }

  // It is asked once for each name, since a frame may set many.
  #hasColor(param: string | ParamId): boolean {
    let isColor = (this.#colors ??= new Map<string | ParamId, boolean>()).get(param);
    if (isColor === undefined) {
      const value = this.param(param);
      this.#colors.set(param, (isColor = typeof value === "object" && !isVector(value)));
    }
    return isColor;
  }

  #setParamById(id: ParamId, value: ParamValue): void {
    if (typeof value === "number") {
      this.#call(c.motes_instance_set_param_number_by_id, id, value);
    } else if (isVector(value)) {
      this.#call(c.motes_instance_set_param_vector_by_id, id, value.x, value.y);
    } else {
      withScratch((scratch) => this.#call(c.motes_instance_set_param_color_by_id, id, scratch.colors(value)));
    }
  }

  #call<Rest extends unknown[], T>(call: (world: bigint, instance: bigint, ...rest: Rest) => T, ...rest: Rest): T {
    return this.world.call(call, this.id, ...rest);
  }
}
