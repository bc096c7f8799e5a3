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
// Phaser tells nobody of a changed tile, so this many are looked at in each frame.
const tilesInAFrame = 4096;

const layers = new WeakMap<Collider, TilemapCollider["layer"]>();

function kindOf(tile: Phaser.Tilemaps.Tile | null | undefined): number {
  if (!tile || tile.index === -1 || !tile.collides) {
    return kinds.indexOf("empty");
  }
  return kinds.indexOf(tile.collideDown || tile.collideLeft || tile.collideRight ? "solid" : "platform");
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

  /** In a layer of more than 4,096 tiles, a change can take some frames to count. This makes it count now. */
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
    const { width, height, data } = this.layer.layer;
    const cells = this.#stage.world.grids.get(this.collider.id)?.bytes;
    for (let rows = Math.min(Math.ceil(tilesInAFrame / width), height); cells && rows > 0; --rows) {
      const row = (this.#row = (this.#row + 1) % height);
      data[row]?.forEach((tile, column) => (cells[row * width + column] = kindOf(tile)));
    }
  };
}
