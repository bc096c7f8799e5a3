import type { Diagnostic } from "motes";
import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { TextField } from "../ui/controls";
import { Problems } from "./Problems";

/** What is wrong in the formulas of one setting, each with the text of its formula. */
export const FormulaProblems = createContext<readonly [Diagnostic, string][]>([]);

export function FormulaField(props: { label: string; value: string; onChange: (text: string) => void }): JSX.Element {
  const { label, value, onChange } = props;
  const problems = useContext(FormulaProblems).flatMap(([it, formula]) => (formula === value ? [it] : []));
  return (
    <div class="formula">
      <TextField class="code" lines="wrapped" {...{ label, value }} onCommit={onChange} />
      <Problems diagnostics={problems} />
    </div>
  );
}
