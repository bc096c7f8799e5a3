import type { Vec2 } from "motes";
import type { Emitter } from "../model/emitters";
import { extentOf, isNumber, readParamTerm, roundTo, spellingOf, tidy } from "../model/numbers";
import type { Session } from "../state/session";
import { valueAt, type Path, type Value } from "../toml/value";

/** The same direction, as near as it can be to another. */
export const near = (degrees: number, other: number): number => degrees - 360 * Math.round((degrees - other) / 360);

/** Numbers of an emitter, read and changed by where they are, however they are spelled. */
export class Numbers {
  constructor(
    readonly session: Session,
    readonly emitter: Emitter,
  ) {}

  // A vector's parameter stands for both of its components.
  get(path: Path): Value | undefined {
    const whole = readParamTerm(valueAt(this.emitter.all, ...path.slice(0, -1)));
    return whole ? `$${whole.name}.${String(path.at(-1))} * ${whole.factor}` : valueAt(this.emitter.all, ...path);
  }

  extent(path: Path, otherwise = 0): [number, number] {
    return extentOf(this.get(path) ?? otherwise, this.session.file.value.params);
  }

  most(path: Path, otherwise = 0): number {
    return this.extent(path, otherwise)[1];
  }

  middle(path: Path): number {
    return (this.extent(path)[0] + this.extent(path)[1]) / 2;
  }

  point(path: Path): Vec2 {
    return { x: this.middle([...path, "x"]), y: this.middle([...path, "y"]) };
  }

  canChange(path: Path): boolean {
    const value = this.get(path) ?? 0;
    return (
      /number|param/.test(spellingOf(value, this.session.file.value.params) ?? "") ||
      (Array.isArray(value) && value.every(isNumber))
    );
  }

  /** A range keeps its width, and a parameter has its default changed. */
  shift(path: Path, by: number, least = -Infinity): void {
    const value = this.get(path) ?? 0;
    const term = readParamTerm(value);
    const shifted = (number: number) => tidy(Math.max(number + by, least));
    if (Math.abs(by) < 1e-9 || !this.canChange(path) || term?.factor === 0) {
      return;
    }
    if (term) {
      this.session.set(["params", ...term.name.split(".")], roundTo(shifted(this.most(path)) / term.factor, 0.001));
    } else {
      const numbers = [value].flat().filter(isNumber).map(shifted);
      this.session.set([...this.emitter.path, ...path], Array.isArray(value) ? numbers : numbers[0]);
    }
  }

  setLength(path: Path, length: number, least = 1): void {
    this.shift(path, Math.max(Math.round(length), least) - this.most(path), 0);
  }

  setPoint(path: Path, to: Vec2): void {
    const from = this.point(path);
    this.shift([...path, "x"], Math.round(to.x) - from.x);
    this.shift([...path, "y"], Math.round(to.y) - from.y);
  }

  setAngle(path: Path, degrees: number): void {
    this.shift(path, Math.round(near(degrees, this.middle(path))) - this.middle(path));
  }
}
