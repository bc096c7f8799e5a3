// Which formula each of the engine's messages points into.
import type { Diagnostic } from "motes";
import type { Document } from "../toml/document";
import { expressionsOf } from "./formulas";
import { spellingOf } from "./numbers";

/** The text of the formula, for those that are about one that has a field to itself. */
export function formulasOfProblems(problems: readonly Diagnostic[], document: Document): Map<Diagnostic, string> {
  const { root, text } = document;
  const formulas = (problems.length > 0 ? expressionsOf(root) : []).filter(
    ({ key, path, text }) =>
      (path.at(-1) === "over" || /value|real|whole|lets|sets/.test(key.type)) &&
      spellingOf(text, root.params) === "formula",
  );
  const spots = formulas.flatMap((it) => document.spotsOf(it.path).map((spot) => ({ ...spot, text: it.text })));
  const lines = text.split("\n");
  const placeOf = ({ line, column }: Diagnostic) =>
    [
      ...lines.slice(0, line - 1),
      Array.from(lines[line - 1] ?? "")
        .slice(0, column - 1)
        .join(""),
    ].join("\n").length;
  return new Map(
    problems.flatMap((it) => {
      const at = it.line > 0 ? placeOf(it) : -1;
      const spot = spots.find(({ from, to }) => from <= at && at < to);
      return spot ? [[it, spot.text] as const] : [];
    }),
  );
}
