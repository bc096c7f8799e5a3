// Points and angles, in degrees.
import type { Vec2 } from "motes";

export const add = (a: Vec2, b: Vec2, factor = 1): Vec2 => ({ x: a.x + b.x * factor, y: a.y + b.y * factor });
export const angleOf = ({ x, y }: Vec2) => (Math.atan2(y, x) * 180) / Math.PI;
export const lengthOf = ({ x, y }: Vec2) => Math.hypot(x, y);
export const polar = (degrees: number, x: number, y = x): Vec2 => ({
  x: x * Math.cos((degrees * Math.PI) / 180),
  y: y * Math.sin((degrees * Math.PI) / 180),
});
export const turn = (point: Vec2, degrees: number) => polar(angleOf(point) + degrees, lengthOf(point));
export const arc = (middle: number, spread: number, x: number, y = x) =>
  Array.from({ length: 65 }, (_, i) => polar(middle + spread * (i / 64 - 0.5), x, y));
