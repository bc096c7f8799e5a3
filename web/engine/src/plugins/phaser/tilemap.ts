// A layer of a tile map as a collider.
import * as Phaser from "phaser";
import type { Collider } from "../../collider.js";
import type { ParticleEvent } from "../../world.js";
import { stageOf, type SceneStage } from "./scenes.js";

export interface TilemapColliderOptions {
  /** As any collider's. */
  category?: number;
  tag?: number;
}

/** What a MotesParticles emits. */
export interface TileEvent extends ParticleEvent {
  /** For a hit on a layer of a tile map. */
  tile?: Phaser.Tilemaps.Tile;
}

const kinds = ["empty", "solid", "platform"] as const;
const [empty, solid, platform] = [0, 1, 2];
// Phaser tells nobody of a changed tile, so each frame looks at those in view, and at this many more in turn.
const tilesInAFrame = 4096;

const layers = new WeakMap<Collider, TilemapCollider["layer"]>();

function kindOf(tile: Phaser.Tilemaps.Tile | null | undefined): number {
  if (!tile || tile.index === -1 || !tile.collides) {
    return empty;
  }
  return tile.collideDown || tile.collideLeft || tile.collideRight ? solid : platform;
}

/** @internal */
export function withTile(event: ParticleEvent): TileEvent {
  const layer = event.collider && layers.get(event.collider);
  return layer?.scene ? { ...event, tile: layer.layer.data[event.row]?.[event.column] } : event;
}

/**
 * The tiles that collide, as `setCollision` and its like have them. One that collides only at its top is a platform. It
 * follows the layer's position, scale and tiles, and ends with the layer.
 */
export class TilemapCollider {
  /** The one that events name. */
  readonly collider: Collider;
  readonly #stage: SceneStage;
  #place = "";
  #row = 0;

  constructor(
    readonly layer: Phaser.Tilemaps.TilemapLayer | Phaser.Tilemaps.TilemapGPULayer,
    private readonly options: TilemapColliderOptions = {},
  ) {
    if (layer.layer.orientation !== (Phaser.Tilemaps.Orientation.ORTHOGONAL as unknown)) {
      throw new Error("motes collides only with orthogonal tile maps");
    }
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

  destroy(): void {
    if (this.#isLive) {
      this.collider.remove();
    }
    this.#stage.preparations.delete(this.#update);
  }

  get #isLive(): boolean {
    return !this.#stage.isDestroyed && this.#stage.preparations.has(this.#update);
  }

  #placeNow(): string {
    const { x, y, scaleX, scaleY, layer } = this.layer;
    return [x, y, scaleX, scaleY, layer.width, layer.height, layer.baseTileWidth, layer.baseTileHeight].join();
  }

  #read() {
    const { x, y, scaleX, scaleY, layer } = this.layer;
    const { width, height, data } = layer;
    this.#place = this.#placeNow();
    const cells = new Uint8Array(width * height);
    data.forEach((tiles, row) => cells.set(tiles.map(kindOf), row * width));
    const tileSize = { x: layer.baseTileWidth * scaleX, y: layer.baseTileHeight * scaleY };
    return { ...this.options, type: "tile_grid", origin: { x, y }, tileSize, columns: width, cells, kinds } as const;
  }

  readonly #update = (): void => {
    if (this.#place !== this.#placeNow()) {
      this.refresh();
      return;
    }
    const { x, y, scaleX, scaleY, scene, layer } = this.layer;
    const [wide, high] = [layer.baseTileWidth * scaleX, layer.baseTileHeight * scaleY];
    for (const { worldView: seen } of scene.cameras.cameras) {
      this.#look((seen.x - x) / wide, (seen.right - x) / wide, (seen.y - y) / high, (seen.bottom - y) / high);
    }
    const end = this.#row + Math.ceil(tilesInAFrame / layer.width);
    this.#look(0, layer.width, this.#row, end);
    this.#row = end < layer.height ? end : 0;
  };

  // Copies the tiles that a box touches. It is measured in tiles.
  #look(left: number, right: number, top: number, bottom: number): void {
    const { width, height, data } = this.layer.layer;
    const cells = this.#stage.world.grids.get(this.collider.id)?.bytes;
    for (let row = Math.max(Math.floor(top), 0); cells && row < Math.min(bottom, height); ++row) {
      for (let column = Math.max(Math.floor(left), 0); column < Math.min(right, width); ++column) {
        cells[row * width + column] = kindOf(data[row]?.[column]);
      }
    }
  }
}
