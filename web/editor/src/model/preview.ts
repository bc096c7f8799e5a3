// What a file's [preview] says about showing it.
import type { Rgba, Size, Timing, Vec2 } from "motes";
import { valueAt, type Path, type Table, type Value } from "../toml/value";
import { resolve } from "./colors";
import { constantOf } from "./constants";
import { itemsOf } from "./keys";
import { clamp, mostEntries } from "./numbers";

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
  colliders: PreviewCollider[];
}

export type PreviewCollider =
  | { type: "box"; center: Vec2; size: Vec2; rotation: number }
  | { type: "circle"; center: Vec2; radius: number }
  | { type: "segment"; from: Vec2; to: Vec2; radius: number }
  | { type: "chain"; points: Vec2[]; closed: boolean; radius: number };

/** What a world is given for one. */
export type PreviewShape = Exclude<PreviewCollider, { type: "chain" }>;

function colliderOf(table: Value): PreviewCollider {
  const read = (...path: Path) => constantOf(valueAt(table, ...path)) ?? 0;
  const vector = (...path: Path) => ({ x: read(...path, "x"), y: read(...path, "y") });
  const type = valueAt(table, "type");
  switch (typeof type === "string" && type.toLowerCase()) {
    case "circle":
      return { type: "circle", center: vector("center"), radius: read("radius") };
    case "segment":
      return { type: "segment", from: vector("from"), to: vector("to"), radius: read("radius") };
    case "chain": {
      const points = itemsOf(valueAt(table, "points"))
        .slice(0, mostEntries)
        .map((_, index) => vector("points", index));
      return { type: "chain", points, closed: valueAt(table, "closed") === true, radius: read("radius") };
    }
    default:
      return { type: "box", center: vector("center"), size: vector("size"), rotation: read("rotation") };
  }
}

/** A chain is given as its segments, as the `motes` command gives it, so that the two have the same hash. */
export function shapesOf(collider: PreviewCollider): PreviewShape[] {
  if (collider.type !== "chain") {
    return [collider];
  }
  const { points, closed, radius } = collider;
  return points.flatMap((from, index) => {
    const to = points[closed ? (index + 1) % points.length : index + 1];
    return to ? { type: "segment" as const, from, to, radius } : [];
  });
}

export function previewOf(file: Table): Preview {
  const read = (otherwise: number, ...path: string[]) => constantOf(valueAt(file, "preview", ...path)) ?? otherwise;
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
    colliders: itemsOf(valueAt(file, "preview", "colliders"))
      .slice(0, mostEntries)
      .map(colliderOf),
  };
}

/** The seconds to play before starting again: all of a one-shot, or enough of an endless effect to judge it. */
export function lengthOf(preview: Preview, timing: Timing): number {
  const whole = timing.endless ? Math.max(6, Math.ceil(2 * timing.fullAt)) : Math.ceil(timing.settledAt * 4 + 0.5) / 4;
  const asFramed = preview.seconds ?? (timing.endless ? 3 : whole);
  return clamp(preview.moves ? asFramed : Math.max(whole, preview.seconds ?? 0), 0.5, longestSeconds);
}
