import { motes_batch, motes_blend, motes_filter, motes_mark_kind, motes_sprite, motes_triangles } from "./abi.js";
import { checked, nameOf, type Log } from "./calls.js";
import type { Size, Vec2 } from "./color.js";
import type { Loan } from "./loans.js";
import { bytesIn, readStruct } from "./memory.js";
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
}

export interface Material {
  blend: Blend;
  filter: (typeof motes_filter)[number];
  /** Undefined for plain colour. */
  sprite: Sprite | undefined;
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
}

export interface Triangles extends Material {
  /** Twenty bytes for each: floats x, y, u and v, and then a premultiplied colour. */
  vertices: Uint8Array;
  indices: Uint32Array;
}

const floats = (address: number, count: number) => new Float32Array(c.memory.buffer, address, address && count);
const words = (address: number, count: number) => new Uint32Array(c.memory.buffer, address, address && count);

function spriteAt(address: number): Sprite {
  const it = readStruct(motes_sprite, address);
  return {
    texture: Number(it.texture),
    textureIsPremultiplied: it.texture_is_premultiplied,
    imageId: it.image_id,
    pixels: bytesIn(it.pixels, it.pixels && 4 * it.width * it.height),
    width: it.width,
    height: it.height,
    frames: new Int32Array(c.memory.buffer, it.frames, 4 * it.frame_count),
  };
}

function materialOf(it: { blend: number; filter: number; sprite: number }): Material {
  return {
    blend: nameOf(motes_blend, it.blend),
    filter: nameOf(motes_filter, it.filter),
    sprite: it.sprite === 0 ? undefined : spriteAt(it.sprite),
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
    };
  }
}
