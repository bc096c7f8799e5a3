// The transforms of a display list, and what they are to the engine: an instance's pose, and a view.
import type { Region, Vec2 } from "../color.js";

/** It takes (x, y) to (a x + c y + tx, b x + d y + ty). The matrices of both hosts are such. */
export interface Affine {
  a: number;
  b: number;
  c: number;
  d: number;
  tx: number;
  ty: number;
}

export const identity: Affine = { a: 1, b: 0, c: 0, d: 1, tx: 0, ty: 0 };

export const copyOf = ({ a, b, c, d, tx, ty }: Affine): Affine => ({ a, b, c, d, tx, ty });

export const determinantOf = (it: Affine): number => it.a * it.d - it.b * it.c;

export const pointThrough = (it: Affine, { x, y }: Vec2): Vec2 => ({
  x: it.a * x + it.c * y + it.tx,
  y: it.b * x + it.d * y + it.ty,
});

/** `inner`, and then `outer`. */
export const product = (outer: Affine, inner: Affine): Affine => ({
  a: outer.a * inner.a + outer.c * inner.b,
  b: outer.b * inner.a + outer.d * inner.b,
  c: outer.a * inner.c + outer.c * inner.d,
  d: outer.b * inner.c + outer.d * inner.d,
  tx: outer.a * inner.tx + outer.c * inner.ty + outer.tx,
  ty: outer.b * inner.tx + outer.d * inner.ty + outer.ty,
});

export function inverseOf(it: Affine): Affine {
  const by = 1 / determinantOf(it);
  const [a, b, c, d] = [it.d * by, -it.b * by, -it.c * by, it.a * by];
  return { a, b, c, d, tx: -(a * it.tx + c * it.ty), ty: -(b * it.tx + d * it.ty) };
}

/** The most by which it stretches either axis. */
export const scaleOf = (it: Affine): number => Math.sqrt(Math.max(it.a ** 2 + it.b ** 2, it.c ** 2 + it.d ** 2));

/** Whether floats can hold it. */
export const isHeldByFloats = (it: Affine): boolean => scaleOf(it) + Math.abs(it.tx) + Math.abs(it.ty) < 1e12;

/** Whether it also has an inverse. */
export const isSound = (it: Affine): boolean => Math.abs(determinantOf(it)) > 1e-12 && isHeldByFloats(it);

/** The box around what a box becomes. */
export function boxThrough(it: Affine, { x, y, width, height }: Region): Region {
  const middle = pointThrough(it, { x: x + width / 2, y: y + height / 2 });
  const wide = Math.abs(it.a) * width + Math.abs(it.c) * height;
  const high = Math.abs(it.b) * width + Math.abs(it.d) * height;
  return { x: middle.x - wide / 2, y: middle.y - high / 2, width: wide, height: high };
}

/** As much of a transform as an instance can take, apart from its position. */
export interface Pose {
  rotation: number;
  scale: number;
  flipX: boolean;
  flipY: boolean;
}

const degrees = 180 / Math.PI;
const [leastScale, largestScale] = [0.001, 10000];

/** A mirror image is a flip along either axis, with half a turn between the two. The one nearer `before` is taken. */
export function poseOf(it: Affine, before: Pose): Pose {
  // Rounding keeps a turned object's scale at exactly 1.
  const scale = Math.fround(Math.min(Math.max(scaleOf(it), leastScale), largestScale));
  if (!isSound(it)) {
    return { ...before, scale }; // It is flat, as at the start of a tween, and has no angle.
  }
  const angle = Math.atan2(it.b, it.a) * degrees;
  const isMirrored = determinantOf(it) < 0;
  const flipX = isMirrored && Math.cos((angle - before.rotation) / degrees) < 0;
  const rotation = flipX ? Math.atan2(-it.b, -it.a) * degrees : angle;
  return { rotation: Math.fround(rotation), scale, flipX, flipY: isMirrored && !flipX };
}

export function affineOf({ rotation, scale, flipX, flipY }: Pose, tx: number, ty: number): Affine {
  const [cos, sin] = [scale * Math.cos(rotation / degrees), scale * Math.sin(rotation / degrees)];
  const [x, y] = [flipX ? -1 : 1, flipY ? -1 : 1];
  return { a: x * cos, b: x * sin, c: -y * sin, d: y * cos, tx, ty };
}
