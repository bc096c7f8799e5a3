import { motes_motion_block, motes_param, motes_param_type } from "./abi.js";
import { checked, required, withScratch } from "./calls.js";
import type { Pixels, Region } from "./color.js";
import { MotesError, type Diagnostic } from "./errors.js";
import { fetchEffect } from "./fetch-effect.js";
import { bytesAt, urlOf } from "./files.js";
import { pixelsOf, textureOf } from "./game-textures.js";
import { builtinEffectNames, builtinEffectText } from "./library.js";
import { Loan } from "./loans.js";
import { copyIn, readStruct, readText, type Scratch } from "./memory.js";
import { optionCheck } from "./options.js";
import { Resource } from "./resource.js";
import { addCallback, c, removeCallback, type Callback } from "./runtime.js";

/** Some live particles of one instance, in pixels and seconds with y down. The arrays last only for the call. */
export interface MotionBlock {
  /** As Instance.id. */
  instanceId: bigint;
  count: number;
  x: Float32Array;
  y: Float32Array;
  vx: Float32Array;
  vy: Float32Array;
  /** Set it to 0 to kill the particle. */
  life: Float32Array;
  age: Float32Array;
  dt: Float32Array;
  random: Float32Array;
  /** The game's own. */
  data: [Float32Array, Float32Array, Float32Array, Float32Array];
}

/** It must not call on motes. */
export type Motion = (block: MotionBlock) => void;

/**
 * One of the game's own, for a GPU to draw. WebGlRenderer.texture makes one, which is also read back when an effect is
 * loaded, for a Canvas or a Blur. For any other, give those its pixels in `images`, under the same name.
 */
export interface Texture {
  /** Any whole number but 0. It comes back in a Sprite. */
  handle: number;
  width: number;
  height: number;
  premultiplied?: boolean;
}

/** What the names in an effect file stand for. */
export interface LoadOptions {
  /** Pixels, or the bytes of a PNG file. */
  images?: Record<string, Pixels | Uint8Array>;
  textures?: Record<string, Texture>;
  /** Parts of an image, a texture or a PNG file, which `atlas` names. */
  regions?: Record<string, Region & { atlas: string }>;
  motions?: Record<string, Motion>;
  /** Makes an unknown motion a warning: for tools that show an effect without its game. */
  motionsOptional?: boolean;
  /** Whatever collides gives `hit` events, even if its file does not ask for them. */
  reportHits?: boolean;
}

export interface TextOptions extends LoadOptions {
  /** Names the text in diagnostics, and says where its images and the files that it includes are. */
  path?: string;
  /**
   * Returns the bytes of a PNG file or an included effect file, or undefined if there is none. The path starts with the
   * folder of the file that names it. It may be asked for one file more than once.
   */
  read?: (path: string) => Uint8Array | undefined;
}

const checkOptions = optionCheck<TextOptions>(
  "images",
  "textures",
  "regions",
  "motions",
  "motionsOptional",
  "reportHits",
  "path",
  "read",
);

// Only the Loans of effects keep a motion alive.
const motionContexts = new WeakMap<Motion, number>();
const forgottenMotions = new FinalizationRegistry(removeCallback);

function contextOf(motion: Motion): number {
  let context = motionContexts.get(motion);
  if (context === undefined) {
    context = addCallback(callbackOf(new WeakRef(motion)));
    motionContexts.set(motion, context);
    forgottenMotions.register(motion, context);
  }
  return context;
}

function callbackOf(motion: WeakRef<Motion>): Callback {
  return (address) => {
    const it = readStruct(motes_motion_block, address);
    const column = (start: number) => new Float32Array(c.memory.buffer, start, it.count);
    motion.deref()?.({
      instanceId: it.instance,
      count: it.count,
      x: column(it.x),
      y: column(it.y),
      vx: column(it.vx),
      vy: column(it.vy),
      life: column(it.life),
      age: column(it.age),
      dt: column(it.dt),
      random: column(it.random),
      data: [column(it.data0), column(it.data1), column(it.data2), column(it.data3)],
    });
    return 0;
  };
}

// The text of an effect and of all that it includes. Only the engine knows which files those are, so it has a first try.
function textWithIncludes(file: Uint8Array, options: TextOptions): string {
  const texts = [new TextDecoder().decode(file)];
  if (!texts[0]?.includes("include")) {
    return texts.join("");
  }
  const given = Object.keys({ ...options.images, ...options.textures, ...options.regions });
  const read = (path: string) => {
    const isPicture = /\.png$/i.test(path) || given.some((name) => `/${path}`.endsWith(`/${name}`));
    const bytes = isPicture ? undefined : options.read?.(path);
    texts.push(new TextDecoder().decode(bytes));
    return bytes;
  };
  try {
    Effect.fromText(file, { path: options.path, read }).destroy();
  } catch (error) {
    if (!(error instanceof MotesError)) {
      throw error;
    }
  }
  const builtins = builtinEffectNames().filter((name) => texts.some((it) => it.toLowerCase().includes(name)));
  return [...texts, ...builtins.map(builtinEffectText)].join("\n");
}

// Reading a texture back is slow, so that is done only for those that the text names, or names a region of.
function imagesOfTextures(file: Uint8Array, options: TextOptions) {
  const { textures = {}, images = {}, regions = {} } = options;
  const text = textWithIncludes(file, options);
  const atlases = Object.entries(regions).flatMap(([name, { atlas }]) => (text.includes(name) ? [atlas] : []));
  const isWanted = (name: string) => !Object.hasOwn(images, name) && (text.includes(name) || atlases.includes(name));
  return Object.fromEntries(
    Object.entries(textures).flatMap(([name, texture]) => {
      const pixels = isWanted(name) && pixelsOf(texture);
      return pixels ? [[name, pixels] as const] : [];
    }),
  );
}

function loanOf({ textures = {}, motions = {} }: LoadOptions): Loan {
  return new Loan([...Object.values(textures).map((it) => textureOf(it.handle)), ...Object.values(motions)]);
}

// A motion may refer to its own effect, which could never be collected if this held the loan.
function releaseEffect(loan: WeakRef<Loan>, handle: bigint): void {
  c.motes_effect_destroy(handle);
  loan.deref()?.drop();
  ++Loan.endings;
}

function bindNames(loader: bigint, options: LoadOptions, scratch: Scratch): void {
  const bind = <T>(items: Record<string, T> | undefined, add: (name: number, item: T) => number) =>
    Object.entries(items ?? {}).forEach(([name, item]) => required(add(scratch.text(name), item)));
  bind(options.images, (name, it) =>
    "data" in it
      ? c.motes_loader_add_image(loader, name, scratch.pixels(it), it.width, it.height)
      : c.motes_loader_add_png(loader, name, scratch.bytes(it), it.length),
  );
  bind(options.textures, (name, it) =>
    c.motes_loader_add_texture(loader, name, BigInt(it.handle), it.width, it.height, it.premultiplied ? 1 : 0),
  );
  bind(options.regions, (name, it) =>
    c.motes_loader_add_region(loader, name, scratch.text(it.atlas), scratch.region(it)),
  );
  bind(options.motions, (name, it) => c.motes_loader_add_motion(loader, name, c.motion_function(), contextOf(it)));
  c.motes_loader_set_motions_optional(loader, options.motionsOptional ? 1 : 0);
  c.motes_loader_set_report_hits(loader, options.reportHits ? 1 : 0);
}

/** Stands for a parameter's name, in any effect that has it, so that a frame need pass no string. */
export type ParamId = bigint & { readonly of: "param" };
/** The same for an emitter's. */
export type EmitterId = bigint & { readonly of: "emitter" };

/** A compiled effect, which any number of worlds can play. Instances carry on after it is destroyed. */
export class Effect extends Resource {
  /** What is odd in its file, but no error. */
  warnings: readonly Diagnostic[];
  /** @internal */
  loan: Loan;
  /** @internal What a plugin asks in every frame. */
  passes: { blurLeadIn: number; hasOthers: boolean };

  private constructor(handle: bigint, loan: Loan) {
    const warnings = required(handle);
    super(handle, releaseEffect.bind(undefined, new WeakRef(loan)));
    this.loan = loan;
    this.warnings = warnings;
    this.passes = { blurLeadIn: this.blurLeadIn, hasOthers: c.motes_effect_has_passes(handle) !== 0 };
  }

  /** @internal For a reload: each becomes the version that the other was. */
  trade(other: Effect): void {
    this.tradeHandles(other);
    [this.warnings, other.warnings] = [other.warnings, this.warnings];
    [this.loan, other.loan] = [other.loan, this.loan];
    [this.passes, other.passes] = [other.passes, this.passes];
    this.loan.watched = this;
  }

  /** @internal */
  hasColor(param: string): boolean {
    return withScratch((scratch) => {
      const address = scratch.struct(motes_param);
      const isFound = checked(c.motes_effect_get_param(this.handle, scratch.text(param), address)) !== 0;
      return isFound && motes_param_type[readStruct(motes_param, address).type] === "color";
    });
  }

  /** Undefined if it has no such parameter. */
  paramId(name: string): ParamId | undefined {
    const id = withScratch((scratch) => checked(c.motes_effect_get_param_id(this.handle, scratch.text(name))));
    return id === 0n ? undefined : (id as ParamId);
  }

  /** Undefined if it has no such emitter. */
  emitterId(name: string): EmitterId | undefined {
    const id = withScratch((scratch) => checked(c.motes_effect_get_emitter_id(this.handle, scratch.text(name))));
    return id === 0n ? undefined : (id as EmitterId);
  }

  /** For a tool that jumps in time: nothing from further back than so many seconds has any bearing on its blurs. */
  get blurLeadIn(): number {
    return checked(c.motes_effect_get_blur_lead_in(this.handle));
  }

  /** Whether it has matter or a flock. It then never repeats, and a seek must play it from the start. */
  get interacts(): boolean {
    return checked(c.motes_effect_interacts(this.handle)) !== 0;
  }

  /** Compiles the text or the bytes of an effect file. Throws a MotesError with all that is wrong in it. */
  static fromText(file: string | Uint8Array, options: TextOptions = {}): Effect {
    checkOptions(options);
    const bytes = typeof file === "string" ? new TextEncoder().encode(file) : file;
    const loader = c.motes_loader_create();
    const reader = addCallback((path, size) => {
      const found = options.read?.(readText(path));
      new DataView(c.memory.buffer).setUint32(size, found?.length ?? 0, true);
      return found ? copyIn(found) : 0;
    });
    try {
      return withScratch((scratch) => {
        const images = options.textures ? { ...options.images, ...imagesOfTextures(bytes, options) } : options.images;
        bindNames(loader, { ...options, images }, scratch);
        c.motes_loader_set_reader(loader, c.read_function(), c.release_function(), reader);
        const path = scratch.text(options.path);
        return new Effect(c.motes_load_effect_text(loader, scratch.bytes(bytes), bytes.length, path), loanOf(options));
      });
    } finally {
      removeCallback(reader);
      c.motes_loader_destroy(loader);
    }
  }

  /**
   * Fetches an effect file, the files that it includes and the images of each, from its own site. In Node.js, it also
   * takes a path. Under Vite's dev server, the effect changes in place when one of those files does.
   */
  static async load(place: string | URL, options: LoadOptions = {}): Promise<Effect> {
    checkOptions(options);
    return fetchEffect(urlOf(place), bytesAt, {
      compile: (text, files) => Effect.fromText(text, { ...options, ...files }),
    });
  }

  /** One of `builtinEffectNames()`. `motes/core` has none. */
  static builtin(name: string): Effect {
    return Effect.fromText(builtinEffectText(name), { path: name });
  }
}
