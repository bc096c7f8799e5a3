// JavaScript would ignore an option that is misspelled, or of the wrong kind, and the mistake would be hard to find.
import type { Vec2 } from "./color.js";

/** Returns a function that throws unless its argument is an object with only these keys. */
export function optionCheck<Options>(...known: (keyof Options & string)[]): (options: Options) => void {
  return (options) => {
    if (typeof options !== "object" || options === null) {
      throw new TypeError(`expected an object of options, not ${String(options)}`);
    }
    for (const key of Object.keys(options)) {
      if (!known.some((it) => it === key)) {
        throw new TypeError(`unknown option "${key}"; expected one of: ${known.join(", ")}`);
      }
    }
  };
}

export const isVector = (value: unknown): value is Vec2 =>
  typeof value === "object" && value !== null && "x" in value && "y" in value;

/** For a call that takes a point, or its x and y. */
export function pointOf(first: number | Vec2, second: number | undefined): Vec2 {
  if (typeof first === "number" && typeof second === "number") {
    return { x: first, y: second };
  }
  if (!isVector(first) || second !== undefined) {
    throw new TypeError(`expected a point { x, y } or two numbers, not ${JSON.stringify([first, second])}`);
  }
  return first;
}

/** Its x and y, or nothing if it is left out. */
export function pairOf(vector: Vec2 | undefined): [number?, number?] {
  if (vector !== undefined && !isVector(vector)) {
    throw new TypeError(`expected a vector { x, y }, not ${JSON.stringify(vector)}`);
  }
  return vector ? [vector.x, vector.y] : [];
}
