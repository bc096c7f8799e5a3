import { motes_collider_def, motes_collider_type } from "./abi.js";
import { withScratch } from "./calls.js";
import { copyIn, type Fields } from "./memory.js";
import { Resource } from "./resource.js";
import { c } from "./runtime.js";
import type { World } from "./world.js";

const tiles = ["empty", "solid", "platform"] as const;

/** `x` and `y` are the corner of its first cell, and `width` and `height` those of one tile. */
export interface TileGrid {
  type: "tile_grid";
  width: number;
  height: number;
  columns: number;
  /** Row by row. They are copied, so set the collider again when the map changes. */
  cells: Uint8Array | Uint16Array | Uint32Array;
  /** What each number stands for; those past the end are empty. Without this, all but 0 are solid. */
  kinds?: readonly (typeof tiles)[number][];
}

/** `x` and `y` are a point of a plane, the centre of a box or a circle, or one end of a segment. */
export type ColliderOptions = { x?: number; y?: number; category?: number; tag?: number } & (
  | { type: "plane"; normalX: number; normalY: number }
  | { type: "box"; width: number; height: number; rotation?: number }
  | { type: "circle"; radius: number }
  | { type: "segment"; toX: number; toY: number; radius?: number }
  | TileGrid
);

/** @internal The engine reads a grid where it lies, so the world and its snapshots hold on to this. */
export class GridMemory extends Resource {
  readonly fields: Fields<typeof motes_collider_def>;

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
  const grid = options.type === "tile_grid" ? new GridMemory(options) : undefined;
  const fields: Fields<typeof motes_collider_def> = {
    ...(options.type === "tile_grid" ? { ...options, cells: 0, kinds: 0, ...grid?.fields } : options),
    ...(options.type === "plane" && { normal_x: options.normalX, normal_y: options.normalY }),
    ...(options.type === "segment" && { to_x: options.toX, to_y: options.toY }),
    type: motes_collider_type.indexOf(options.type),
  };
  const id = withScratch((scratch) => apply(scratch.struct(motes_collider_def, fields)));
  if (id !== 0n) {
    world.grids.delete(id);
    if (grid) {
      world.grids.set(id, grid);
    }
  }
  return id;
}

/** Something solid, for emitters that have `collision`. It stays until it is removed. */
export class Collider {
  /** @internal */
  constructor(
    readonly world: World,
    /** Two objects stand for the same collider if their worlds and ids are equal. */
    readonly id: bigint,
  ) {}

  /** Moves or changes it, at once. It pushes out the particles that it then covers. */
  set(options: ColliderOptions): void {
    applyCollider(this.world, options, (def) => (this.world.call(c.motes_set_collider, this.id, def) ? this.id : 0n));
  }

  remove(): void {
    this.world.call(c.motes_remove_collider, this.id);
    this.world.grids.delete(this.id);
  }
}
