// The outlines of the preview's colliders, and the handles that change them.
import type { Vec2 } from "motes";
import { expressionsOf } from "../model/formulas";
import { shapesOf, type PreviewCollider, type PreviewShape } from "../model/preview";
import type { Session } from "../state/session";
import { startsWith, valueAt, type Path } from "../toml/value";
import { add, angleOf, arc, lengthOf, turn } from "./geometry";
import type { Guides, Handle } from "./guides";

const whole = ({ x, y }: Vec2) => ({ x: Math.round(x), y: Math.round(y) });

function outlineOf(collider: PreviewShape): Vec2[] {
  if (collider.type === "box") {
    const { center, size, rotation } = collider;
    const corner = (across: number, down: number) =>
      add(center, turn({ x: (across * size.x) / 2, y: (down * size.y) / 2 }, rotation));
    return [corner(1, 1), corner(1, -1), corner(-1, -1), corner(-1, 1), corner(1, 1)];
  }
  const [from, to] = collider.type === "circle" ? [collider.center, collider.center] : [collider.from, collider.to];
  if (collider.radius === 0) {
    return [from, to];
  }
  const ahead = angleOf(add(to, from, -1));
  const cap = (end: Vec2, middle: number) => arc(middle, 180, collider.radius).map((it) => add(end, it));
  const points = [...cap(to, ahead), ...cap(from, ahead + 180)];
  return [...points, ...points.slice(0, 1)];
}

function handlesOf(
  collider: PreviewCollider,
  name: string,
  set: (path: Path, value: number | { x: number; y: number }) => void,
): Handle[] {
  const point = (key: string, at: Vec2): Handle => ({
    label: `${name} ${key}`,
    kind: "square",
    at,
    move: (to) => set([key], whole(to)),
  });
  if (collider.type === "chain") {
    return collider.points.map((at, index) => ({
      ...point(`point ${index + 1}`, at),
      move: (to) => set(["points", index], whole(to)),
    }));
  }
  if (collider.type === "segment") {
    return [point("from", collider.from), point("to", collider.to)];
  }
  const { center } = collider;
  const rim =
    collider.type === "circle"
      ? { x: collider.radius, y: 0 }
      : turn({ x: collider.size.x / 2, y: collider.size.y / 2 }, collider.rotation);
  const resize = (to: Vec2) => {
    if (collider.type === "circle") {
      set(["radius"], Math.round(lengthOf(add(to, center, -1))));
    } else {
      const { x, y } = turn(add(to, center, -1), -collider.rotation);
      set(["size"], whole({ x: 2 * Math.abs(x), y: 2 * Math.abs(y) }));
    }
  };
  return [point("center", center), { label: `${name} size`, at: add(center, rim), move: resize }];
}

/** Unlike an emitter's, these are in the world's pixels. */
export function colliderGuides(session: Session, colliders: PreviewCollider[]): Guides {
  const list = ["preview", "colliders"];
  const file = session.file.value;
  const pathOf = (index: number) => (Array.isArray(valueAt(file, ...list)) ? [...list, index] : list);
  // A drag would write numbers over its formulas.
  const expressions = expressionsOf(file);
  const hasFormula = (index: number) => expressions.some((it) => startsWith(it.path, pathOf(index)));
  return {
    outlines: colliders.flatMap(shapesOf).map((it) => ({ points: outlineOf(it) })),
    handles: colliders.flatMap((it, index) =>
      hasFormula(index)
        ? []
        : handlesOf(it, `Collider ${index + 1}`, (path, value) => session.set([...pathOf(index), ...path], value)),
    ),
  };
}
