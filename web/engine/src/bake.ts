import { motes_animation_info, motes_bake_def, motes_blend, motes_sheet_def, motes_sheet_layout } from "./abi.js";
import { nameOf, required, withScratch } from "./calls.js";
import type { Color, Size, Vec2 } from "./color.js";
import type { Blend } from "./draw-list.js";
import type { Effect } from "./effect.js";
import type { Diagnostic } from "./errors.js";
import { writePlayOptions, type PlayOptions } from "./instance.js";
import type { Loan } from "./loans.js";
import { bytesIn, readStruct, type Scratch } from "./memory.js";
import { optionCheck, pairOf } from "./options.js";
import { Resource } from "./resource.js";
import { addCallback, c, removeCallback } from "./runtime.js";

export interface BakeOptions {
  /** For a sheet's JSON. */
  name?: string;
  tickRate?: number;
  /** The world's, as `--seed` is. */
  seed?: number | bigint;
  play?: Omit<PlayOptions, "position">;
  wind?: Vec2;
  /** The effect's velocity, the view's centre, and the velocity of that. */
  move?: Vec2;
  camera?: Vec2;
  pan?: Vec2;
  /** If unset, the view is moved and sized to hold all that is drawn. */
  size?: Size;
  /** Without a `size`, the effect is scaled down until its view is no larger than this. */
  maxSize?: Size;
  /** Files show each pixel as a square of so many a side. */
  scale?: number;
  /** That of the first frame. If unset, a one-shot starts once it shows, and an endless effect once it is full. */
  time?: number;
  /** Any two of these three decide the other. By default there are 30 frames a second, while a one-shot shows. */
  seconds?: number;
  fps?: number;
  frameCount?: number;
  /** Makes an endless effect repeat exactly. */
  loop?: boolean;
  /** Transparent by default. */
  background?: Color;
  outline?: Color;
  palette?: readonly Color[];
  dither?: boolean;
  /** Whether to use the effect's `[blur]`, as by default. */
  blur?: boolean;
  /** Likewise the colliders of its `[preview]`. */
  colliders?: boolean;
  /** Is told how many frames of a pass are done. `count` is 0 if it is not known. To cancel, throw. */
  progress?: (done: number, count: number) => void;
}

export interface SheetOptions {
  /** Equal cells, as by default, or trimmed and packed frames. */
  layout?: (typeof motes_sheet_layout)[number];
  padding?: number;
  /** These two are a grid's. */
  columns?: number;
  cell?: Size;
  maxSize?: Size;
  /** Gives transparent pixels the colour of their neighbours, as by default. */
  bleed?: boolean;
  /** These two are for the JSON: the PNG's name, and what goes before each frame's number. */
  imageFile?: string;
  keyPrefix?: string;
}

const checkBakeOptions = optionCheck<BakeOptions>(
  "name",
  "tickRate",
  "seed",
  "play",
  "wind",
  "move",
  "camera",
  "pan",
  "size",
  "maxSize",
  "scale",
  "time",
  "seconds",
  "fps",
  "frameCount",
  "loop",
  "background",
  "outline",
  "palette",
  "dither",
  "blur",
  "colliders",
  "progress",
);
const checkSheetOptions = optionCheck<SheetOptions>(
  "layout",
  "padding",
  "columns",
  "cell",
  "maxSize",
  "bleed",
  "imageFile",
  "keyPrefix",
);

function writeBakeDef(scratch: Scratch, effect: Effect, options: BakeOptions, progress: number): number {
  const { seed, scale, time, seconds, fps, loop, background, outline, palette = [], dither, blur, colliders } = options;
  const vectors = (["wind", "move", "camera", "pan"] as const).flatMap((name) =>
    pairOf(options[name]).map((value, axis) => [`${name}_${"xy".charAt(axis)}`, value] as const),
  );
  return scratch.struct(motes_bake_def, {
    ...{ seed, scale, time, seconds, fps, loop, background, outline, dither, blur, colliders },
    ...Object.fromEntries(vectors),
    ...options.size,
    name: scratch.text(options.name),
    tick_rate: options.tickRate,
    play: writePlayOptions(scratch, effect, options.play ?? {}),
    max_width: options.maxSize?.width,
    max_height: options.maxSize?.height,
    has_time: time !== undefined,
    frame_count: options.frameCount,
    palette: scratch.colors(...palette),
    palette_count: palette.length,
    progress: c.progress_function(),
    progress_context: progress,
  });
}

class FileInMemory {
  readonly #parts: Uint8Array[] = [];
  readonly context = addCallback((address, size) => this.#parts.push(bytesIn(address, size).slice()));

  close(): Uint8Array<ArrayBuffer> {
    removeCallback(this.context);
    const whole = new Uint8Array(this.#parts.reduce((size, part) => size + part.length, 0));
    let offset = 0;
    for (const part of this.#parts) {
      whole.set(part, offset);
      offset += part.length;
    }
    return whole;
  }
}

function releaseAnimation(progress: number, handle: bigint): void {
  removeCallback(progress);
  c.motes_animation_destroy(handle);
}

function progressCallback(progress: BakeOptions["progress"]): number {
  return addCallback((done, count) => {
    progress?.(done, count);
    return 1;
  });
}

/** An effect as frames, which are drawn whenever a file is made. That can take seconds, so a page may want a worker. */
export class BakedAnimation extends Resource {
  /** Of a frame, before it is enlarged. */
  readonly width: number;
  readonly height: number;
  readonly frameCount: number;
  readonly fps: number;
  /** Where the effect stands, from a frame's top left corner. */
  readonly anchor: Vec2;
  readonly loops: boolean;
  /** How it is best laid over a scene. */
  readonly blend: Blend;
  /** Such as a rate that was rounded to fit a loop. */
  readonly warnings: readonly Diagnostic[];
  /** @internal It plays the effect again for each file. */
  readonly loan: Loan;

  /** @internal */
  constructor(effect: Effect, options: BakeOptions) {
    const progress = progressCallback(options.progress);
    const handle = withScratch((scratch) =>
      c.motes_bake(effect.handle, writeBakeDef(scratch, effect, options, progress)),
    );
    super(handle, releaseAnimation.bind(undefined, progress));
    this.warnings = required(handle);
    this.loan = effect.loan;
    const it = withScratch((scratch) => {
      const address = scratch.struct(motes_animation_info);
      c.motes_animation_get_info(handle, address);
      return readStruct(motes_animation_info, address);
    });
    this.width = it.width;
    this.height = it.height;
    this.frameCount = it.frame_count;
    this.fps = it.fps;
    this.anchor = { x: it.anchor_x, y: it.anchor_y };
    this.loops = it.loops;
    this.blend = nameOf(motes_blend, it.blend);
  }

  /** The bytes of an animated PNG. */
  toApng(): Uint8Array<ArrayBuffer> {
    const file = new FileInMemory();
    const isWritten = c.motes_write_apng(this.handle, c.write_function(), file.context);
    const bytes = file.close();
    required(isWritten);
    return bytes;
  }
}

/** Works out the view and the length, which can mean playing the effect through. */
export function bake(effect: Effect, options: BakeOptions = {}): BakedAnimation {
  checkBakeOptions(options);
  return new BakedAnimation(effect, options);
}

/** A sprite sheet, with the JSON that Aseprite and TexturePacker write, and that Phaser and PixiJS read. */
export function makeSheet(
  animations: readonly BakedAnimation[],
  options: SheetOptions = {},
): { png: Uint8Array<ArrayBuffer>; json: string } {
  checkSheetOptions(options);
  const { layout = "grid", padding, columns, bleed, imageFile = "sheet.png", keyPrefix = "" } = options;
  return withScratch((scratch) => {
    const def = scratch.struct(motes_sheet_def, {
      ...{ padding, columns, bleed },
      has_padding: padding !== undefined,
      layout: motes_sheet_layout.indexOf(layout),
      cell_width: options.cell?.width,
      cell_height: options.cell?.height,
      max_width: options.maxSize?.width,
      max_height: options.maxSize?.height,
      image_file: scratch.text(imageFile),
      key_prefix: scratch.text(keyPrefix),
    });
    const clips = scratch.bytes(BigUint64Array.from(animations, (it) => it.handle));
    const [png, json] = [new FileInMemory(), new FileInMemory()];
    const isWritten = c.motes_write_sheet(clips, animations.length, def, c.write_function(), png.context, json.context);
    const sheet = { png: png.close(), json: new TextDecoder().decode(json.close()) };
    required(isWritten);
    return sheet;
  });
}
