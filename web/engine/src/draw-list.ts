import {
  motes_batch,
  motes_blend,
  motes_compose_def,
  motes_filter,
  motes_gpu_marks,
  motes_mark_kind,
  motes_slice,
  motes_sprite,
  motes_triangles,
} from "./abi.js";
import { checked, nameOf, withScratch, type Log } from "./calls.js";
import type { Size, Vec2 } from "./color.js";
import type { Loan } from "./loans.js";
import { bytesIn, memory, readStruct, readText, type Layout, type Scratch } from "./memory.js";
import { optionCheck } from "./options.js";
import { Resource } from "./resource.js";
import { c } from "./runtime.js";

export type Blend = (typeof motes_blend)[number];

/** Draw with `texture` if it is not 0, or else with `pixels`. */
export interface Sprite {
  /** A Texture's handle. */
  texture: number;
  textureIsPremultiplied: boolean;
  /** Equal for equal pixels, so that a renderer can upload them once. */
  imageId: bigint;
  /** Premultiplied. */
  pixels: Uint8Array;
  width: number;
  height: number;
  /** The x, y, width and height of each, in the texture or, without one, in the pixels. */
  frames: Int32Array;
  /** It is a picture of one frame, whose id will not come again. */
  isFleeting: boolean;
}

export interface Material {
  blend: Blend;
  filter: (typeof motes_filter)[number];
  /** Undefined for plain colour. */
  sprite: Sprite | undefined;
  /** The name of the game's own, if any. */
  material?: string;
}

/** A part of one list. */
export interface Slice {
  /** For a sorted list: only what is further down the screen than this y, and no further than `upTo`. */
  after?: number;
  upTo?: number;
  minLayer?: number;
  maxLayer?: number;
}

export interface ComposeOptions {
  slice?: Slice;
  /** Nothing will read the target's alpha or fade the marks, so calls can be fewer. Draw those whole, and not batch by batch. */
  isOpaque?: boolean;
  /** The seconds by which blurs step, in place of the list's. */
  time?: number;
}

/** Marks of one emitter, as the packed columns that draw_list.hpp describes. A column that it lacks is empty. */
export interface Batch extends Material {
  kind: (typeof motes_mark_kind)[number];
  layer: number;
  /** The draw call that it is part of. */
  call: number;
  /** A mark lands on the target at origin + position * zoom. */
  origin: Vec2;
  zoom: number;
  count: number;
  x: Float32Array;
  y: Float32Array;
  tailX: Float32Array;
  tailY: Float32Array;
  extent: Uint32Array;
  detail: Uint32Array;
  /** Four bytes for each, premultiplied. */
  color: Uint8Array;
  frame: Uint32Array;
  /** In a sorted list, the y of its row from the camera's. */
  ground: number;
  /** The four columns that a material gets. */
  values: Float32Array[];
}

export interface Triangles extends Material {
  /** Twenty bytes for each: floats x, y, u and v, and then a premultiplied colour. */
  vertices: Uint8Array;
  indices: Uint32Array;
  /** With a material, four for each vertex. */
  values: Float32Array;
  /** Replace the pixels with those that the target had at (u, v), which run from 0 to 1 across the view. */
  distorts: boolean;
}

/** @internal As much of a Sprite as a GPU needs. Its pixels are an address. */
export type Picture = Omit<Sprite, "frames" | "pixels"> & { pixels: number };

/** @internal One call, as gpu_marks.hpp describes it. */
export interface GpuMarks extends Omit<Material, "sprite"> {
  sprite: Picture | undefined;
  distorts: boolean;
  origin: Vec2;
  zoom: number;
  count: number;
  marks: Uint8Array;
  values: Uint8Array | undefined;
}

const checkSlice = optionCheck<Slice>("after", "upTo", "minLayer", "maxLayer");
const checkComposing = optionCheck<ComposeOptions>("slice", "isOpaque", "time");

/** @internal */
export function sliceIn(scratch: Scratch, slice: Slice): number {
  checkSlice(slice);
  return scratch.struct(motes_slice, {
    has_after: slice.after !== undefined,
    after: slice.after,
    has_up_to: slice.upTo !== undefined,
    up_to: slice.upTo,
    min_layer: slice.minLayer,
    max_layer: slice.maxLayer,
  });
}

const floats = (address: number, count: number) => new Float32Array(c.memory.buffer, address, address && count);
const words = (address: number, count: number) => new Uint32Array(c.memory.buffer, address, address && count);

type Field = Layout["fields"][string];

function pictureAt(address: number): Picture {
  const [view, { fields }] = [memory(), motes_sprite];
  const word = (field: Field) => view.getUint32(address + field[1], true);
  return {
    texture: Number(view.getBigUint64(address + fields.texture[1], true)),
    textureIsPremultiplied: view.getUint8(address + fields.texture_is_premultiplied[1]) !== 0,
    imageId: view.getBigUint64(address + fields.image_id[1], true),
    pixels: word(fields.pixels),
    width: word(fields.width),
    height: word(fields.height),
    isFleeting: view.getUint8(address + fields.is_fleeting[1]) !== 0,
  };
}

function spriteAt(address: number): Sprite {
  const { pixels, ...picture } = pictureAt(address);
  const { frames, frame_count } = readStruct(motes_sprite, address);
  return {
    ...picture,
    pixels: bytesIn(pixels, pixels && 4 * picture.width * picture.height),
    frames: new Int32Array(c.memory.buffer, frames, 4 * frame_count),
  };
}

function materialOf(it: { blend: number; filter: number; sprite: number; material: number }): Material {
  return {
    blend: nameOf(motes_blend, it.blend),
    filter: nameOf(motes_filter, it.filter),
    sprite: it.sprite === 0 ? undefined : spriteAt(it.sprite),
    material: it.material === 0 ? undefined : readText(it.material),
  };
}

/**
 * What World.draw fills, for a WebGlRenderer, a Canvas or a renderer of your own. Keep one and reuse it.
 * The arrays that it gives are views of the engine's memory: use them before the next call on motes.
 */
export class DrawList extends Resource {
  /** @internal */
  view: Size = { width: 0, height: 0 };
  /** @internal That of the world that filled it, which hears of whatever cannot be drawn. */
  log: Log | undefined;
  /** @internal Those of the effects that it may show. */
  loans: readonly Loan[] = [];

  constructor() {
    super(checked(c.motes_draw_list_create()), c.motes_draw_list_destroy);
  }

  /** That of the latest view, as is the height. */
  get width(): number {
    return this.view.width;
  }

  get height(): number {
    return this.view.height;
  }

  /**
   * For a renderer of your own. Fills this list with another's marks and the pictures of its blurs, merges and blooms,
   * and returns it. It is empty once the other has been drawn into. It keeps the trails of blurs, so reuse it.
   */
  compose(list: DrawList, options: ComposeOptions = {}): this {
    checkComposing(options);
    const { slice = {}, isOpaque, time } = options;
    withScratch((scratch) => {
      const def = scratch.struct(motes_compose_def, { is_opaque: isOpaque, has_time: time !== undefined, time });
      checked(c.motes_draw_list_compose(list.handle, this.handle, sliceIn(scratch, slice), def), list.log);
    });
    this.view = list.view;
    this.log = list.log;
    return this;
  }

  /** Forgets the trails that `compose` has kept. */
  clearTrails(): void {
    checked(c.motes_draw_list_clear_trails(this.handle));
  }

  /** The triangles of each draw call in turn, from back to front, and then undefined. */
  triangles(call: number): Triangles | undefined {
    const address = checked(c.motes_draw_list_get_triangles(this.handle, call), this.log);
    if (address === 0) {
      return undefined;
    }
    const it = readStruct(motes_triangles, address);
    return {
      ...materialOf(it),
      vertices: bytesIn(it.vertices, 20 * it.vertex_count),
      indices: words(it.indices, it.index_count),
      values: floats(it.values, 4 * it.vertex_count),
      distorts: it.distorts,
    };
  }

  /** @internal */
  gpuMarks(call: number): GpuMarks | undefined {
    const address = checked(c.motes_draw_list_get_gpu_marks(this.handle, call), this.log);
    if (address === 0) {
      return undefined;
    }
    // A crowd in a display list has hundreds of calls in a frame, so these fields are read one by one.
    const [view, { fields }] = [memory(), motes_gpu_marks];
    const word = (field: Field) => view.getUint32(address + field[1], true);
    const float = (field: Field) => view.getFloat32(address + field[1], true);
    const [count, sprite, material] = [word(fields.count), word(fields.sprite), word(fields.material)];
    return {
      blend: nameOf(motes_blend, word(fields.blend)),
      filter: nameOf(motes_filter, word(fields.filter)),
      sprite: sprite === 0 ? undefined : pictureAt(sprite),
      material: material === 0 ? undefined : readText(material),
      distorts: view.getUint8(address + fields.distorts[1]) !== 0,
      origin: { x: float(fields.origin_x), y: float(fields.origin_y) },
      zoom: float(fields.zoom),
      count,
      marks: bytesIn(word(fields.marks), 28 * (count + 1)),
      values: material === 0 ? undefined : bytesIn(word(fields.values), 16 * (count + 1)),
    };
  }

  /** Each batch in turn, and then undefined: for a renderer that expands marks in its own shader. */
  batch(index: number): Batch | undefined {
    const address = checked(c.motes_draw_list_get_batch(this.handle, index));
    if (address === 0) {
      return undefined;
    }
    const it = readStruct(motes_batch, address);
    return {
      ...materialOf(it),
      kind: nameOf(motes_mark_kind, it.kind),
      layer: it.layer,
      call: it.call,
      origin: { x: it.origin_x, y: it.origin_y },
      zoom: it.zoom,
      count: it.count,
      x: floats(it.x, it.count),
      y: floats(it.y, it.count),
      tailX: floats(it.tail_x, it.count),
      tailY: floats(it.tail_y, it.count),
      extent: words(it.extent, it.count),
      detail: words(it.detail, it.count),
      color: bytesIn(it.color, 4 * it.count),
      frame: words(it.frame, it.count),
      ground: it.ground,
      values: [it.value_x, it.value_y, it.value_z, it.value_w].map((column) => floats(column, it.count)),
    };
  }
}
