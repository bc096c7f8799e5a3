// What a host's camera sees, as a View and a matrix that puts its pixels on the target.
import type { Region, Size, Vec2 } from "../color.js";
import type { View } from "../world.js";
import { boxThrough, inverseOf, pointThrough, product, scaleOf, type Affine } from "./affine.js";

/** What a host is drawing into, in its own pixels from the top left. */
export interface Target extends Size {
  /** The part that the camera shows. */
  region: Region;
  /** Its top is at the bottom of clip space. */
  isFlipped: boolean;
}

const longestSide = 99000;

const toNearest = (value: number, steps: number) => Math.round(value * steps) / steps;

/**
 * A product of floats is a little off what it stands for, which could move an edge across a pixel's centre. This
 * rounds that away. `anchor` is the point that must stay where it is.
 */
export function cleaned(it: Affine, anchor: Vec2): Affine {
  const clean = (value: number) => (Math.abs(value - toNearest(value, 256)) < 4e-6 ? toNearest(value, 256) : value);
  const linear = { a: clean(it.a), b: clean(it.b), c: clean(it.c), d: clean(it.d), tx: 0, ty: 0 };
  const [wanted, moved] = [pointThrough(it, anchor), pointThrough(linear, anchor)];
  return { ...linear, tx: toNearest(wanted.x - moved.x, 64), ty: toNearest(wanted.y - moved.y, 64) };
}

/**
 * The view is always upright, and the matrix does any turning or stretching, as it does for the host's own sprites.
 * @param toTarget From the world.
 */
export function sightOf(toTarget: Affine, target: Target, snap: boolean): { view: View; toClip: number[] } {
  const { region } = target;
  const toWorld = inverseOf(toTarget);
  const middle = pointThrough(toWorld, { x: region.x + (region.width >> 1), y: region.y + (region.height >> 1) });
  const center = { x: Math.fround(toNearest(middle.x, 1024)), y: Math.fround(toNearest(middle.y, 1024)) };
  const { width, height } = boxThrough(toWorld, region);
  const zoom = Math.fround(
    Math.min(Math.max(Math.min(scaleOf(toTarget), longestSide / Math.max(width, height)), 1 / 1024), 1024),
  );
  // The margin is for a camera that snaps to a whole pixel of the world.
  const halfOf = (side: number) => Math.ceil(Math.min(side * zoom, longestSide) / 2 + Math.min(zoom, 256)) + 1;
  const half = { x: halfOf(width), y: halfOf(height) };
  const cornerOf = (axis: "x" | "y") => (snap ? Math.floor(center[axis]) : center[axis]) - half[axis] / zoom;
  const fromView = { a: 1 / zoom, b: 0, c: 0, d: 1 / zoom, tx: cornerOf("x"), ty: cornerOf("y") };
  const down = target.isFlipped ? 1 : -1;
  const clip = { a: 2 / target.width, b: 0, c: 0, d: (2 * down) / target.height, tx: -1, ty: -down };
  const { a, b, c, d, tx, ty } = product(clip, product(toTarget, fromView));
  return {
    view: { width: 2 * half.x, height: 2 * half.y, center, zoom, snap },
    toClip: [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, tx, ty, 0, 1],
  };
}
