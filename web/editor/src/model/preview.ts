// What a file's [preview] says about showing it.
import type { Rgba, Size, Timing, Vec2 } from "motes";
import { valueAt, type Table } from "../toml/value";
import { resolve } from "./colors";
import { clamp, numberOr } from "./numbers";

export const tickRate = 60;
export const longestSeconds = 120;
export const origin: Vec2 = { x: 0, y: 0 };

export interface Preview {
  size: Size;
  background: Rgba;
  camera: Vec2;
  pan: Vec2;
  move: Vec2;
  moves: boolean;
  seconds: number | undefined;
  time: number | undefined;
}

export function previewOf(file: Table): Preview {
  const read = (otherwise: number, ...path: string[]) => numberOr(valueAt(file, "preview", ...path), otherwise);
  const vector = (name: string) => ({ x: read(0, name, "x"), y: read(0, name, "y") });
  const [pan, move] = [vector("pan"), vector("move")];
  return {
    size: { width: read(256, "size", "width"), height: read(256, "size", "height") },
    background: resolve(valueAt(file, "preview", "background") ?? "#000", file),
    camera: vector("camera"),
    pan,
    move,
    moves: [pan.x, pan.y, move.x, move.y].some((it) => it !== 0),
    seconds: read(0, "seconds") || undefined,
    time: read(0, "time") || undefined,
  };
}

/** The seconds to play before starting again: all of a one-shot, or enough of an endless effect to judge it. */
export function lengthOf(preview: Preview, timing: Timing): number {
  const whole = timing.isEndless ? Math.max(6, Math.ceil(2 * timing.full)) : Math.ceil(timing.settled * 4 + 0.5) / 4;
  const asFramed = preview.seconds ?? (timing.isEndless ? 3 : whole);
  return clamp(preview.moves ? asFramed : Math.max(whole, preview.seconds ?? 0), 0.5, longestSeconds);
}
