import type { motes_problem } from "./abi.js";

/** The kind of a diagnostic. Test this rather than the wording. */
export type Problem = (typeof motes_problem)[number];

export interface Diagnostic {
  problem: Problem;
  isWarning: boolean;
  /** All of the below in one line: `file:line:column: message`. */
  text: string;
  message: string;
  /** The setting concerned, such as `emitter[0].gravity.y`; may be empty. */
  key: string;
  file: string;
  /** From 1, or 0 if unknown. A column counts code points. */
  line: number;
  column: number;
}

/** A bad file or a mistaken call. Its message has a line for each diagnostic. */
export class MotesError extends Error {
  override name = "MotesError";

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map((it) => it.text).join("\n"));
  }
}
