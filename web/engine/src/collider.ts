import { motes_collider_def, motes_collider_type, motes_tile } from "./abi.js";
import { nameOf, withScratch } from "./calls.js";
import type { Vec2 } from "./color.js";
import { memory, type Fields, type Scratch } from "./memory.js";
import { isVector, optionCheck, pairOf } from "./options.js";
import { c } from "./runtime.js";
import type { World } from "./world.js";

/**
 * What a cell of a grid is. A "platform" stops only what comes down on its top. Slopes are named as they are seen on the
 * screen, from left to right: "slope_up" rises by a whole tile, and "slope_up_low" and then "slope_up_high" do so between
 * them. A ceiling is solid above its diagonal.
 */
export type Tile = (typeof motes_tile)[number];

export interface TileGrid {
  type: "tile_grid";
  /** The corner of its first cell. */
  origin?: Vec2;
  tileSize: Vec2;
  columns: number;
  /** Row by row. They are copied, so call `setTile` when the map changes. */
  cells: Uint8Array | Uint16Array | Uint32Array;
  /** What each number stands for; those past the end are empty. Without this, all but 0 are solid. */
  kinds?: readonly Tile[];
}

/** The collider keeps the tiles that it has, if it has as many columns and rows, and is otherwise empty. */
interface GridWithoutCells extends Omit<TileGrid, "cells" | "kinds"> {
  rows: number;
}

interface Outline {
  /** They are copied. They are measured from `position`, and turned about it, so a body that moves keeps the same ones. */
  points: readonly Vec2[];
  position?: Vec2;
  rotation?: number;
  /** Grows it by this much all round, with round corners. */
  radius?: number;
}

/** It is solid and convex. It has from 3 to 256 points, which go round it either way. */
interface Polygon extends Outline {
  type: "polygon";
}

/** A line of walls, such as a hill or a cup, through at least 2 points. */
interface Chain extends Outline {
  type: "chain";
  /** The last point leads back to the first. */
  closed?: boolean;
  /**
   * A wall that runs along (x, y) then stops only what comes from the side of (y, -x). With y down, that is the top of a
   * line from left to right, and the outside of a clockwise loop.
   */
  oneSided?: boolean;
}

export type Shape =
  /** All is solid behind it: `normal` points to the open side. */
  | { type: "plane"; point?: Vec2; normal: Vec2 }
  | { type: "box"; center?: Vec2; size: Vec2; rotation?: number }
  | { type: "circle"; center?: Vec2; radius: number; rotation?: number }
  | { type: "segment"; from: Vec2; to: Vec2; radius?: number }
  | Polygon
  | Chain
  | TileGrid
  | GridWithoutCells;

/** An emitter hits it if its `collision.mask` has one of the bits of `category`. `tag` comes back in each event. */
export type ColliderOptions = Shape & { category?: number; tag?: number };

type AnyShape = Partial<
  Record<"point" | "normal" | "center" | "size" | "from" | "to" | "origin" | "tileSize" | "position", Vec2> &
    Record<"rotation" | "radius" | "category" | "tag", number> &
    Record<"closed" | "oneSided", boolean>
>;
type Def = Fields<typeof motes_collider_def>;

const checkFor = (...keys: string[]) =>
  optionCheck<Record<string, unknown>>("type", ...keys, "category", "tag") as (options: object) => void;
const checks = {
  plane: checkFor("point", "normal"),
  box: checkFor("center", "size", "rotation"),
  circle: checkFor("center", "radius", "rotation"),
  segment: checkFor("from", "to", "radius"),
  polygon: checkFor("points", "position", "rotation", "radius"),
  chain: checkFor("points", "position", "rotation", "radius", "closed", "oneSided"),
  tile_grid: checkFor("origin", "tileSize", "columns", "rows", "cells", "kinds"),
};

/** @internal */
export function numberOfTile(tile: Tile): number {
  const number = motes_tile.indexOf(tile);
  if (number < 0) {
    throw new TypeError(`unknown kind of tile "${tile}"; expected one of: ${motes_tile.join(", ")}`);
  }
  return number;
}

// WebAssembly would take 2.5, NaN or 2 ** 32 for some other cell.
function checkCell(column: number, row: number): void {
  if ((column | 0) !== column || (row | 0) !== row) {
    throw new TypeError(`expected a column and a row that are whole numbers, not ${column} and ${row}`);
  }
}

function writePoints(scratch: Scratch, { points }: Outline): Def {
  if (!Array.isArray(points) || !points.every(isVector)) {
    throw new TypeError("a polygon or a chain needs an array of points { x, y }");
  }
  const address = scratch.room(8 * points.length);
  const view = memory();
  for (let index = 0; index < points.length; ++index) {
    const { x, y } = points[index] as Vec2;
    view.setFloat32(address + 8 * index, x, true);
    view.setFloat32(address + 8 * index + 4, y, true);
  }
  return { points: address, point_count: points.length };
}

function writeGrid(scratch: Scratch, grid: TileGrid | GridWithoutCells): Def {
  const { columns, rows, cells, kinds = [] }: { columns: number } & Partial<TileGrid & GridWithoutCells> = grid;
  const height = rows ?? (cells ? cells.length / columns : NaN);
  if (!Number.isInteger(height) || (cells && cells.length !== columns * height)) {
    throw new TypeError("a tile grid needs whole rows of `cells`, or else its number of `rows`");
  }
  return {
    copy: true,
    columns,
    rows: height,
    cells: cells && scratch.bytes(cells),
    cell_bytes: cells?.BYTES_PER_ELEMENT,
    kinds: scratch.bytes(Uint8Array.from(kinds, numberOfTile)),
    kind_count: kinds.length,
  };
}

/** @internal Returns the address of its definition. */
export function writeCollider(scratch: Scratch, options: ColliderOptions): number {
  const type = motes_collider_type.indexOf(options.type);
  if (type < 0) {
    throw new TypeError(`a collider's type is one of: ${motes_collider_type.join(", ")}`);
  }
  checks[options.type](options);
  const it: AnyShape = options;
  const [x, y] = pairOf(it.point ?? it.center ?? it.from ?? it.origin ?? it.position);
  const [width, height] = pairOf(it.size ?? it.tileSize);
  const [normal_x, normal_y] = pairOf(it.normal);
  const [to_x, to_y] = pairOf(it.to);
  const { rotation, radius, category, tag, closed, oneSided: one_sided } = it;
  const def = {
    type,
    x,
    y,
    width,
    height,
    normal_x,
    normal_y,
    to_x,
    to_y,
    rotation,
    radius,
    category,
    tag,
    closed,
    one_sided,
  };
  if (options.type === "tile_grid") {
    Object.assign(def, writeGrid(scratch, options));
  } else if (options.type === "polygon" || options.type === "chain") {
    Object.assign(def, writePoints(scratch, options));
  }
  return scratch.struct(motes_collider_def, def);
}

/** Something solid, for emitters that have `collision`. It stays until it is removed. Events give back this very object. */
export class Collider {
  /** @internal */
  constructor(
    readonly world: World,
    readonly id: bigint,
  ) {}

  /**
   * Moves and turns it, over the time of the next `advance` or `step`, so that it sweeps, pushes and carries particles.
   * All else changes at once. It jumps instead if it has not yet had a tick, or is given another type, other points or
   * another number of tiles.
   */
  set(options: ColliderOptions): void {
    withScratch((scratch) => this.world.call(c.motes_world_set_collider, this.id, writeCollider(scratch, options)));
  }

  /** The same, but it always jumps. It pushes out the particles that it then covers, and gives them no speed. */
  teleport(options: ColliderOptions): void {
    withScratch((scratch) =>
      this.world.call(c.motes_world_teleport_collider, this.id, writeCollider(scratch, options)),
    );
  }

  /** Changes one tile of a grid. It throws for a cell beyond the grid. */
  setTile(column: number, row: number, tile: Tile): void {
    checkCell(column, row);
    this.world.call(c.motes_world_set_tile, this.id, column, row, numberOfTile(tile));
  }

  /** It is "empty" beyond the grid, and for a collider that is not one. */
  tile(column: number, row: number): Tile {
    checkCell(column, row);
    return nameOf(motes_tile, this.world.call(c.motes_world_get_tile, this.id, column, row));
  }

  remove(): void {
    this.world.call(c.motes_world_remove_collider, this.id);
  }
}
