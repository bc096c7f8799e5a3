// What is drawn over the preview for an emitter: outlines, and handles that change its settings.
import type { Vec2 } from "motes";
import type { Emitter } from "../model/emitters";
import { itemsOf } from "../model/keys";
import { mostEntries } from "../model/numbers";
import { origin } from "../model/preview";
import type { Session } from "../state/session";
import type { Path } from "../toml/value";
import { near, Numbers } from "./emitter-numbers";
import { add, angleOf, arc, lengthOf, polar, turn } from "./geometry";

export interface Handle {
  label: string;
  at: Vec2;
  move: (to: Vec2) => void;
  /** How it looks, if not as a dot. An arrow points at `angle`. */
  kind?: "arrow" | "diamond" | "square";
  angle?: number;
}

/** All is in the effect's own pixels, from the instance. */
export interface Guides {
  outlines: { points: Vec2[]; isFaint?: boolean }[];
  handles: Handle[];
}

// From the shape's centre, before it is turned.
function shapeGuides(numbers: Numbers): Guides {
  const guides: Guides = { outlines: [], handles: [] };
  const key = (...path: Path) => ["shape", ...path];
  const has = (name: string) => numbers.get(key(name)) !== undefined;
  const outline = (points: Vec2[]) => guides.outlines.push({ points });
  const pointHandle = (label: string, path: Path) => {
    guides.handles.push({ label, at: numbers.point(path), move: (to) => numbers.setPoint(path, to) });
    return numbers.point(path);
  };
  const type = numbers.get(key("type"));
  const is = (...types: string[]) => typeof type === "string" && types.includes(type.toLowerCase());
  const [middle, spread] = [numbers.middle(key("direction")), numbers.most(key("spread"), 360)];

  for (const name of ["radius", "inner_radius"].filter(has)) {
    outline(arc(middle, spread, numbers.most(key(name))));
    if (numbers.canChange(key(name))) {
      const move = (to: Vec2) => numbers.setLength(key(name), lengthOf(to), name === "radius" ? 1 : 0);
      guides.handles.push({
        label: `Shape ${name.replace("_", " ")}`,
        at: polar(middle, numbers.most(key(name))),
        move,
      });
    }
  }
  if (is("box", "ellipse")) {
    const [x, y] = [numbers.most(key("width")) / 2, numbers.most(key("height")) / 2];
    const corners = [
      { x, y },
      { x, y: -y },
      { x: -x, y: -y },
      { x: -x, y },
      { x, y },
    ];
    outline(is("box") ? corners : arc(middle, spread, x, y));
    guides.handles.push(
      { label: "Shape width", at: { x, y: 0 }, move: (to) => numbers.setLength(key("width"), 2 * Math.abs(to.x)) },
      { label: "Shape height", at: { x: 0, y }, move: (to) => numbers.setLength(key("height"), 2 * Math.abs(to.y)) },
    );
  }
  if (is("line")) {
    outline(["from", "to"].map((name) => pointHandle(`Shape ${name}`, key(name))));
  }
  const list = numbers.get(key("points"));
  if (Array.isArray(list) && list.length <= mostEntries) {
    const points = list.map((_, index) => pointHandle(`Shape point ${index + 1}`, key("points", index)));
    outline(is("polyline") ? [...points, ...points.slice(0, numbers.get(key("closed")) === true ? 1 : 0)] : []);
  }
  return guides;
}

function launchGuides(numbers: Numbers, reach: number): Guides {
  if (numbers.get(["direction"]) === undefined || numbers.get(["outward"]) === true) {
    return { outlines: [], handles: [] };
  }
  const [least, most] = numbers.extent(["direction"]);
  const middle = (least + most) / 2;
  const width = Math.min(most - least + numbers.most(["spread"]), 360);
  const spread = (to: Vec2) => 2 * Math.abs(near(angleOf(to), middle) - middle) - (most - least);
  const handles: Handle[] = [
    {
      label: "Direction",
      kind: "arrow",
      angle: middle,
      at: polar(middle, reach),
      move: (to) => numbers.setAngle(["direction"], angleOf(to)),
    },
    {
      label: "Spread",
      at: polar(middle + width / 2, 0.7 * reach),
      move: (to) => numbers.setLength(["spread"], spread(to), 0),
    },
  ];
  return {
    outlines: [
      [origin, polar(middle, reach)],
      [origin, ...arc(middle, width, 0.7 * reach), origin],
    ].map((points) => ({ points, isFaint: true })),
    handles: handles.filter((it) => numbers.canChange([it.label.toLowerCase()])),
  };
}

function forceGuides(numbers: Numbers, index: number): Guides {
  const force = Array.isArray(numbers.get(["forces"])) ? ["forces", index] : ["forces"];
  const [offset, radius] = [
    [...force, "offset"],
    [...force, "radius"],
  ];
  const [at, label] = [numbers.point(offset), `Force ${index + 1}`];
  const guides: Guides = {
    outlines: [],
    handles: [{ label, at, kind: "diamond", move: (to) => numbers.setPoint(offset, to) }],
  };
  if (numbers.get(radius) !== undefined) {
    guides.outlines.push({ points: arc(0, 360, numbers.most(radius)).map((it) => add(it, at)), isFaint: true });
    const move = (to: Vec2) => numbers.setLength(radius, lengthOf(add(to, at, -1)));
    guides.handles.push({ label: `${label} radius`, at: add(at, polar(0, numbers.most(radius))), move });
  }
  // One with a position of its own is not placed by the instance.
  return numbers.get([...force, "position"]) === undefined ? guides : { outlines: [], handles: [] };
}

function placed({ outlines, handles }: Guides, center: Vec2, degrees: number): Guides {
  const out = (point: Vec2) => add(center, turn(point, degrees));
  return {
    outlines: outlines.map((it) => ({ ...it, points: it.points.map(out) })),
    handles: handles.map((it) => ({
      ...it,
      at: out(it.at),
      move: (to) => it.move(turn(add(to, center, -1), -degrees)),
    })),
  };
}

/** `reach` is the length of an arrow. */
export function guidesOf(session: Session, emitter: Emitter, reach: number): Guides {
  const numbers = new Numbers(session, emitter);
  const center = numbers.point(["offset"]);
  const all = [
    placed(shapeGuides(numbers), center, numbers.middle(["shape", "rotation"])),
    ...itemsOf(emitter.all.forces)
      .slice(0, mostEntries)
      .map((_, index) => forceGuides(numbers, index)),
  ];
  // The arrow's length means nothing, so it gives way to the other handles.
  const others = all.flatMap((it) => it.handles);
  const isClear = ({ at }: Handle) => others.every((it) => lengthOf(add(it.at, at, -1)) > reach / 6);
  const arrows = [1, 1.25, 1.6, 2].map((factor) => placed(launchGuides(numbers, factor * reach), center, 0));
  all.unshift(...[arrows.find((it) => it.handles.every(isClear)) ?? arrows[0] ?? []].flat());
  const guides = { outlines: all.flatMap((it) => it.outlines), handles: all.flatMap((it) => it.handles) };
  if (emitter.all.offset !== undefined) {
    guides.handles.push({
      label: "Offset",
      kind: "square",
      at: center,
      move: (to) => numbers.setPoint(["offset"], to),
    });
  }
  const floor = ["collision", "floor"];
  if (numbers.get(floor) !== undefined) {
    const y = numbers.middle(floor);
    guides.outlines.push({ points: [-40, 40].map((side) => ({ x: side * reach, y })), isFaint: true });
    guides.handles.push({
      label: "Floor",
      at: { x: -2 * reach, y },
      move: (to) => numbers.shift(floor, Math.round(to.y) - y),
    });
  }
  return guides;
}
