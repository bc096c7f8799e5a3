// Edits to the keys of a curve or a gradient. Their times rise from exactly 0 to, unless they are steps, exactly 1.
import { clamp, roundTo, type Key } from "../model/numbers";

const gap = 0.001;

export function timeLimits(keys: Key<unknown>[], index: number, stepped = false): [number, number] {
  const [before, after] = [keys[index - 1]?.time, keys[index + 1]?.time ?? (stepped ? 1 : undefined)];
  const own = keys[index]?.time ?? 0;
  return before === undefined || after === undefined
    ? [own, own]
    : [Math.min(own, roundTo(before + gap, gap)), Math.max(own, roundTo(after - gap, gap))];
}

export function moveKey<T>(keys: Key<T>[], index: number, to: Key<T>, stepped = false): Key<T>[] {
  return keys.with(index, { time: clamp(to.time, ...timeLimits(keys, index, stepped)), value: to.value });
}

export function canRemoveKey(keys: Key<unknown>[], index: number, stepped = false): boolean {
  return index > 0 && (stepped || index < keys.length - 1);
}

/** Returns the keys, and the index of the one at that time. */
export function insertKey<T>(keys: Key<T>[], key: Key<T>): [Key<T>[], number] {
  const time = clamp(key.time, 0.01, 0.99);
  const near = keys.findIndex((it) => Math.abs(it.time - time) < gap);
  const index = keys.filter((it) => it.time < time).length;
  return near >= 0 ? [keys, near] : [keys.toSpliced(index, 0, { time, value: key.value }), index];
}
