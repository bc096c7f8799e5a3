// What goes around each call of the C API: room for its arguments, and its diagnostics as exceptions.
import { motes_diagnostic, motes_problem } from "./abi.js";
import { MotesError, type Diagnostic, type Problem } from "./errors.js";
import { readStruct, readText, Scratch } from "./memory.js";
import { c, rethrow } from "./runtime.js";

export function withScratch<T>(work: (scratch: Scratch) => T): T {
  const scratch = new Scratch();
  try {
    return work(scratch);
  } finally {
    scratch.free();
  }
}

/** Gives `fill` the addresses of two floats, and returns what it wrote there. */
export function readVector(fill: (x: number, y: number) => void): { x: number; y: number } {
  return withScratch((scratch) => {
    const address = scratch.room(8);
    fill(address, address + 4);
    const [x = 0, y = 0] = new Float32Array(c.memory.buffer, address, 2);
    return { x, y };
  });
}

/** The name of a C enum's value. */
export function nameOf<Name>(names: readonly Name[], value: number): Name {
  return names[value] as Name;
}

export function takeDiagnostics(): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (let address; (address = c.motes_next_diagnostic()) !== 0;) {
    const it = readStruct(motes_diagnostic, address);
    diagnostics.push({
      problem: nameOf(motes_problem, it.problem),
      isWarning: it.is_warning,
      text: readText(it.text),
      message: readText(it.message),
      key: readText(it.key),
      file: readText(it.file),
      line: it.line,
      column: it.column,
    });
  }
  rethrow();
  return diagnostics;
}

/** Throws the call's diagnostics if its result is zero. Otherwise returns them: they are warnings. */
export function required(result: number | bigint): Diagnostic[] {
  const diagnostics = takeDiagnostics();
  if (!result) {
    throw new MotesError(diagnostics);
  }
  return diagnostics;
}

export type Log = (diagnostic: Diagnostic) => void;
export const toConsole: Log = (diagnostic) => console.warn(`motes: ${diagnostic.text}`);
const shortages: Problem[] = ["budget_full", "too_large", "out_of_memory"];
const isMistake = (it: Diagnostic) => !it.isWarning && !shortages.includes(it.problem);

/** Passes on a call's result. A mistake is thrown, but a full budget must not stop a game, and is only logged. */
export function checked<T>(result: T, log: Log = toConsole): T {
  const diagnostics = takeDiagnostics();
  if (diagnostics.some(isMistake)) {
    throw new MotesError(diagnostics);
  }
  diagnostics.forEach((it) => log(it));
  return result;
}
