// What one of Phaser's tiles is to the engine.
import type * as Phaser from "phaser";
import { numberOfTile, type Tile } from "../../collider.js";

const [empty, solid, platform] = [numberOfTile("empty"), numberOfTile("solid"), numberOfTile("platform")];
// A quarter turn clockwise makes each into the next.
const diagonals = (["slope_up", "slope_down", "ceiling_up", "ceiling_down"] as const).map(numberOfTile);
// Each is beside its mirror image.
const gentle = (["slope_up_low", "slope_down_low", "slope_up_high", "slope_down_high"] as const).map(numberOfTile);

// Phaser flips a tile and then turns it. Tiled's vertical flips also come as turns.
function asDrawn(kind: number, { flipX, flipY, rotation }: Phaser.Tilemaps.Tile): number {
  const mirror = flipX === flipY ? 0 : 1;
  const turns = (Math.round(rotation / (Math.PI / 2)) + (flipY ? 2 : 0)) & 3;
  if (diagonals.includes(kind)) {
    return diagonals[((diagonals.indexOf(kind) ^ mirror) + turns) & 3] ?? solid;
  }
  if (gentle.includes(kind)) {
    return turns === 0 ? (gentle[gentle.indexOf(kind) ^ mirror] ?? solid) : solid;
  }
  return kind;
}

/** @internal Returns a function that gives the number of a tile's kind. */
export function kindReader(
  kinds: Readonly<Record<number, Tile>> = {},
): (tile: Phaser.Tilemaps.Tile | null | undefined) => number {
  const named: number[] = [];
  Object.entries(kinds).forEach(([index, kind]) => (named[Number(index)] = numberOfTile(kind)));
  return (tile) => {
    if (!tile || tile.index === -1) {
      return empty;
    }
    const kind = named[tile.index];
    if (kind !== undefined) {
      return asDrawn(kind, tile);
    }
    return !tile.collides ? empty : tile.collideDown || tile.collideLeft || tile.collideRight ? solid : platform;
  };
}
