// What a formula comes to. The editor cannot read one, so it has the engine place a particle by it.
import { Effect, MotesError, World } from "motes";
import { format, type Value } from "../toml/value";

const mostKept = 1024;
const kept = new Map<string, number | undefined>();

function workOut(formula: string): number | undefined {
  const world = new World({ log: () => undefined });
  try {
    const effect = Effect.fromText(`[[emitter]]\nbursts = [{ count = 1 }]\noffset.x = ${format(formula)}`);
    const instance = world.play(effect);
    effect.destroy();
    world.step();
    const bounds = instance.bounds();
    return bounds && Number(Number(((bounds.min.x + bounds.max.x) / 2).toPrecision(7)).toFixed(5)) + 0;
  } catch (error) {
    if (!(error instanceof MotesError)) {
      throw error;
    }
    return undefined;
  } finally {
    world.destroy();
  }
}

/** A number, or a formula that needs nothing from its file, to at most seven digits and five decimals. */
export function constantOf(value: Value | undefined): number | undefined {
  if (typeof value !== "string") {
    return typeof value === "number" && Number.isFinite(value) ? value : undefined;
  }
  if (Number.isFinite(Number(value)) && String(Number(value)) === value) {
    return Number(value);
  }
  if (!kept.has(value)) {
    if (kept.size >= mostKept) {
      kept.clear();
    }
    kept.set(value, workOut(value));
  }
  return kept.get(value);
}
