import { motes_collider_def, motes_collider_type } from "./abi.js";
import { withScratch } from "./calls.js";
import type { Vec2 } from "./color.js";
import { bytesIn, copyIn, type Fields } from "./memory.js";
import { optionCheck, pairOf } from "./options.js";
import { Resource } from "./resource.js";
import { c } from "./runtime.js";
import type { World } from "./world.js";

const tiles = ["empty", "solid", "platform"] as const;

export interface TileGrid {
  type: "tile_grid";
  /** The corner of its first cell. */
  origin?: Vec2;
  tileSize: Vec2;
  columns: number;
  /** Row by row. They are copied, so set the collider again when the map changes. */
  cells: Uint8Array | Uint16Array | Uint32Array;
  /** What each number stands for; those past the end are empty. Without this, all but 0 are solid. */
  kinds?: readonly (typeof tiles)[number][];
}

export type Shape =
  /** All is solid behind it: `normal` points to the open side. */
  | { type: "plane"; point?: Vec2; normal: Vec2 }
  | { type: "box"; center?: Vec2; size: Vec2; rotation?: number }
  | { type: "circle"; center?: Vec2; radius: number }
  | { type: "segment"; from: Vec2; to: Vec2; radius?: number }
  | TileGrid;

/** An emitter hits it if its `collision.mask` has one of the bits of `category`. `tag` comes back in each event. */
export type ColliderOptions = Shape & { category?: number; tag?: number };

type AnyShape = Partial<
  Record<"point" | "normal" | "center" | "size" | "from" | "to" | "origin" | "tileSize", Vec2> &
    Record<"rotation" | "radius" | "category" | "tag", number>
>;

const keysOf = {
  plane: ["point", "normal"],
  box: ["center", "size", "rotation"],
  circle: ["center", "radius"],
  segment: ["from", "to", "radius"],
  tile_grid: ["origin", "tileSize", "columns", "cells", "kinds"],
};

function fieldsOf(options: ColliderOptions): Fields<typeof motes_collider_def> {
  if (!(options.type in keysOf)) {
    throw new TypeError(`a collider's type is one of: ${motes_collider_type.join(", ")}`);
  }
  optionCheck<Record<string, unknown>>("type", ...keysOf[options.type], "category", "tag")({ ...options });
  const { point, normal, center, size, from, to, origin, tileSize, rotation, radius, category, tag }: AnyShape =
    options;
  const [[x, y], [width, height]] = [pairOf(point ?? center ?? from ?? origin), pairOf(size ?? tileSize)];
  const [[normal_x, normal_y], [to_x, to_y]] = [pairOf(normal), pairOf(to)];
  const type = motes_collider_type.indexOf(options.type);
  return { type, x, y, width, height, normal_x, normal_y, to_x, to_y, rotation, radius, category, tag };
}

/** @internal The engine reads a grid where it lies, so the world and its snapshots hold on to this. */
export class GridMemory extends Resource {
  readonly fields: Fields<typeof motes_collider_def>;

  /** Its cells where the engine reads them, if each is a byte. */
  get bytes(): Uint8Array {
    return bytesIn(Number(this.handle), (this.fields.columns ?? 0) * (this.fields.rows ?? 0));
  }

  constructor({ cells, columns, kinds = [] }: TileGrid) {
    if (cells.length % columns !== 0 || !kinds.every((kind) => tiles.includes(kind))) {
      throw new TypeError(`a tile grid needs whole rows of cells, and kinds that are among: ${tiles.join(", ")}`);
    }
    const bytes = new Uint8Array(cells.byteLength + kinds.length);
    bytes.set(new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength));
    bytes.set(
      Uint8Array.from(kinds, (kind) => tiles.indexOf(kind)),
      cells.byteLength,
    );
    const address = copyIn(bytes);
    super(BigInt(address), freeGrid);
    this.fields = {
      cells: address,
      cell_bytes: cells.BYTES_PER_ELEMENT,
      columns,
      rows: cells.length / columns,
      kinds: address + cells.byteLength,
      kind_count: kinds.length,
    };
  }
}

function freeGrid(address: bigint): void {
  c.free(Number(address));
}

/** @internal `apply` hands the definition to the engine, and returns the collider's id, or 0 if it was refused. */
export function applyCollider(world: World, options: ColliderOptions, apply: (def: number) => bigint): bigint {
  const fields = fieldsOf(options);
  const grid = options.type === "tile_grid" ? new GridMemory(options) : undefined;
  const id = withScratch((scratch) => apply(scratch.struct(motes_collider_def, { ...fields, ...grid?.fields })));
  if (id !== 0n) {
    world.grids.delete(id);
    if (grid) {
      world.grids.set(id, grid);
    }
  }
  return id;
}

/** Something solid, for emitters that have `collision`. It stays until it is removed. Events give back this very object. */
export class Collider {
  /** @internal */
  constructor(
    readonly world: World,
    readonly id: bigint,
  ) {}

  /** Moves or changes it, at once. It pushes out the particles that it then covers. */
  set(options: ColliderOptions): void {
    applyCollider(this.world, options, (def) =>
      this.world.call(c.motes_world_set_collider, this.id, def) ? this.id : 0n,
    );
  }

  remove(): void {
    this.world.call(c.motes_world_remove_collider, this.id);
    this.world.grids.delete(this.id);
  }
}
