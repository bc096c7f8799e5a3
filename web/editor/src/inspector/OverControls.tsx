// What a curve or a gradient runs over.
import type { JSX } from "preact";
import { isOverFormula } from "../model/formulas";
import type { Table } from "../toml/value";
import { Select } from "../ui/controls";
import { FormulaField } from "./FormulaField";
import { Row, type ControlProps } from "./Row";

export function OverSelect({ spec, name, value, onChange }: ControlProps<Table>): JSX.Element {
  const hasLife = spec.type !== "value" || spec.curves === "life";
  const word = typeof value.over === "string" ? value.over.trim().toLowerCase() : hasLife ? "life" : "emitter";
  const spelled = {
    life: undefined,
    emitter: spec.curves === "emission" ? undefined : "emitter",
    formula: hasLife ? "t" : "time",
  };
  return (
    <Select
      label={`${name} over`}
      value={isOverFormula(value.over) ? "formula" : word}
      options={hasLife ? ["life", "emitter", "formula"] : ["emitter", "formula"]}
      labelOf={(it) => `over ${it}`}
      onChange={(it) => onChange({ ...value, over: spelled[it] })}
    />
  );
}

export function OverFormula({ spec, name, value, onChange }: ControlProps<Table>): JSX.Element | null {
  const { over } = value;
  const row = {
    spec: { ...spec, unit: "", help: "The place along it, from 0 to 1." },
    ...{ label: "Over", name: `${name} over formula` },
    onChange: (it: Table[string]) => onChange({ ...value, over: it }),
  };
  return isOverFormula(over) ? (
    <Row {...row} value={over} control={<FormulaField label={row.name} value={over} onChange={row.onChange} />} />
  ) : null;
}
