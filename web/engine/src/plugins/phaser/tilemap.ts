// A layer of a tile map as a collider.
import * as Phaser from "phaser";
import { motes_tile } from "../../abi.js";
import { nameOf } from "../../calls.js";
import type { Collider, Tile } from "../../collider.js";
import type { Vec2 } from "../../color.js";
import { pointOf } from "../../options.js";
import type { ParticleEvent } from "../../world.js";
import { stageOf, type SceneStage } from "./scenes.js";
import { kindReader } from "./tile-kinds.js";

export interface TilemapColliderOptions {
  /** As any collider's. */
  category?: number;
  tag?: number;
  /**
   * What the tiles with these indices are, whether or not they collide: `{ 7: "slope_up" }`. A slope is flipped and
   * turned with its tile, but a gentle one that is then on its side or upside down is solid.
   */
  kinds?: Readonly<Record<number, Tile>>;
}

/** What a MotesParticles emits. */
export interface TileEvent extends ParticleEvent {
  /** For a hit on a layer of a tile map. */
  tile?: Phaser.Tilemaps.Tile;
}

// Phaser tells nobody of a changed tile, so each frame looks at those in view, and at this many more in turn.
const tilesInAFrame = 4096;

const layers = new WeakMap<Collider, TilemapCollider["layer"]>();

/** @internal */
export function withTile(event: ParticleEvent): TileEvent {
  const layer = event.collider && layers.get(event.collider);
  return layer?.scene ? { ...event, tile: layer.layer.data[event.row]?.[event.column] } : event;
}

/**
 * The tiles that collide, as `setCollision` and its like have them. One that collides only at its top is a platform. It
 * follows the layer's position, scale and tiles, and ends with the layer. A layer that moves pushes and carries particles.
 */
export class TilemapCollider {
  /** The one that events name. */
  readonly collider: Collider;
  readonly #stage: SceneStage;
  readonly #options: Omit<TilemapColliderOptions, "kinds">;
  readonly #kindOf: ReturnType<typeof kindReader>;
  // The tiles that the world has, until it is restored. To ask it for each would cost more than all the looking.
  #given = { cells: new Uint8Array(), columns: 0, restores: 0 };
  #row = 0;

  constructor(
    readonly layer: Phaser.Tilemaps.TilemapLayer | Phaser.Tilemaps.TilemapGPULayer,
    { kinds, ...options }: TilemapColliderOptions = {},
  ) {
    if (layer.layer.orientation !== (Phaser.Tilemaps.Orientation.ORTHOGONAL as unknown)) {
      throw new Error("motes collides only with orthogonal tile maps");
    }
    this.#options = options;
    this.#kindOf = kindReader(kinds);
    this.#stage = stageOf(layer.scene);
    this.collider = this.#stage.world.addCollider(this.#read());
    layers.set(this.collider, layer);
    this.#stage.preparations.add(this.#update);
    layer.once("destroy", () => this.destroy());
  }

  /** In a layer of more than 4,096 tiles, a change that is out of view can take some frames to count. This makes it count now. */
  refresh(): void {
    if (this.#isLive) {
      this.collider.set(this.#read());
    }
  }

  /** Puts the layer there, without sweeping up the particles on its way. */
  teleport(position: Vec2): void;
  teleport(x: number, y: number): void;
  teleport(first: number | Vec2, second?: number): void {
    const { x, y } = pointOf(first, second);
    if (this.#isLive) {
      this.layer.setPosition(x, y);
      this.collider.teleport(this.#canKeepTiles ? this.#gridNow() : this.#read());
    }
  }

  destroy(): void {
    if (this.#isLive) {
      this.collider.remove();
    }
    this.#stage.preparations.delete(this.#update);
  }

  get #isLive(): boolean {
    return !this.#stage.isDestroyed && this.#stage.preparations.has(this.#update);
  }

  #gridNow() {
    const { x, y, scaleX, scaleY, layer } = this.layer;
    const tileSize = { x: layer.baseTileWidth * scaleX, y: layer.baseTileHeight * scaleY };
    const [columns, rows] = [layer.width, layer.height];
    return { ...this.#options, type: "tile_grid", origin: { x, y }, tileSize, columns, rows } as const;
  }

  #read() {
    const grid = this.#gridNow();
    const cells = new Uint8Array(grid.columns * grid.rows);
    this.layer.layer.data.forEach((tiles, row) => cells.set(tiles.map(this.#kindOf), row * grid.columns));
    this.#given = { cells, columns: grid.columns, restores: this.#stage.world.restores };
    return { ...grid, cells, kinds: motes_tile };
  }

  get #canKeepTiles(): boolean {
    const { width, height } = this.layer.layer;
    const { cells, columns, restores } = this.#given;
    return columns === width && cells.length === width * height && restores === this.#stage.world.restores;
  }

  readonly #update = (): void => {
    if (!this.#canKeepTiles) {
      this.refresh();
      return;
    }
    const grid = this.#gridNow();
    this.collider.set(grid);
    const [{ x, y }, { x: wide, y: high }] = [grid.origin, grid.tileSize];
    for (const { worldView: seen } of this.layer.scene.cameras.cameras) {
      this.#look((seen.x - x) / wide, (seen.right - x) / wide, (seen.y - y) / high, (seen.bottom - y) / high);
    }
    const end = this.#row + Math.ceil(tilesInAFrame / grid.columns);
    this.#look(0, grid.columns, this.#row, end);
    this.#row = end < grid.rows ? end : 0;
  };

  // Passes on the changed tiles that a box touches. It is measured in tiles.
  #look(left: number, right: number, top: number, bottom: number): void {
    const { width, height, data } = this.layer.layer;
    const { cells } = this.#given;
    for (let row = Math.max(Math.floor(top), 0); row < Math.min(bottom, height); ++row) {
      for (let column = Math.max(Math.floor(left), 0); column < Math.min(right, width); ++column) {
        const kind = this.#kindOf(data[row]?.[column]);
        if (kind !== cells[row * width + column]) {
          cells[row * width + column] = kind;
          this.collider.setTile(column, row, nameOf(motes_tile, kind));
        }
      }
    }
  }
}
