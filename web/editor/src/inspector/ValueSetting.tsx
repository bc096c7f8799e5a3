// A number, in any of its spellings.
import { ChartNoAxesColumn, Dices, Equal, List, MoveHorizontal, MoveUpRight, Plus } from "lucide-preact";
import { Sigma, Spline, Variable } from "lucide-preact";
import type { EffectKey } from "motes/tools";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { extentOf, isNumber, isTerm, readKeys, readParamTerm, respell, spellingOf, spellings } from "../model/numbers";
import { holdsFormula, writeKeys, writeParamTerm, type Spelling } from "../model/numbers";
import { addParam, paramNames, timesParam, type ParamKind } from "../model/params";
import { useSession, type Session } from "../state/session";
import { isTable, type Table, type Value } from "../toml/value";
import { IconButton, NumberField, Select } from "../ui/controls";
import type { MenuItem } from "../ui/Flyout";
import { Slider } from "../ui/Slider";
import { EaseGraph, KeysGraph } from "./CurveGraph";
import { EasingField } from "./EasingField";
import { FormulaField } from "./FormulaField";
import { OverFormula, OverSelect } from "./OverControls";
import { limitsOf, Row, Unreadable, type ControlProps } from "./Row";

const icons = {
  number: Equal,
  range: MoveHorizontal,
  ease: MoveUpRight,
  curve: Spline,
  pick: Dices,
  between: ChartNoAxesColumn,
  param: Variable,
  formula: Sigma,
};

/** To use a parameter instead, or to make one that starts at `value`. */
export function paramItems(session: Session, props: ControlProps, kind: ParamKind, value: Value): MenuItem[] {
  const hasFormula = kind !== "color" && holdsFormula(props.value, session.file.value.params);
  const make = () => {
    const wanted = props.name.toLowerCase().replace(/\W+/g, "_");
    // What varies is multiplied instead, and so goes on varying.
    const varies = kind === "number" && (typeof props.value === "object" || hasFormula);
    let name = "";
    session.edit((patch) => (name = addParam(patch, wanted, varies ? 1 : value)));
    props.onChange(varies ? timesParam(props.value, name) : `$${name}`);
  };
  const use = (name: string) => ({ label: `$${name}`, icon: Variable, run: () => props.onChange(`$${name}`) });
  return [
    ...(kind === "vector" && hasFormula ? [] : [{ label: "New parameter", icon: Plus, startsGroup: true, run: make }]),
    ...paramNames(session.file.value, kind).map(use),
  ];
}

export function ParamTermControl({ name, value, onChange, kind }: ControlProps & { kind: ParamKind }): JSX.Element {
  const names = paramNames(useSession().file.value, kind);
  const term = readParamTerm(value) ?? { name: "", factor: 1 };
  return (
    <div class="term">
      <Select
        label={`${name} parameter`}
        value={term.name}
        options={names}
        labelOf={(it) => `$${it}`}
        onChange={(it) => onChange(writeParamTerm({ ...term, name: it }))}
      />
      ×
      <NumberField
        label={`${name} factor`}
        value={term.factor}
        step={0.1}
        onChange={(factor) => onChange(writeParamTerm({ ...term, factor }))}
      />
    </div>
  );
}

const withoutCurves = (spec: EffectKey): EffectKey => ({ ...spec, curves: "none" });
const asFactor = (spec: EffectKey): EffectKey => ({
  ...withoutCurves(spec),
  name: "",
  unit: "",
  example: "",
  default: "",
});

export function ValueSetting(props: ControlProps & { isTermOnly?: boolean }): JSX.Element {
  const { spec, name, value, onChange, isTermOnly } = props;
  const session = useSession();
  const params = session.file.value.params;
  // A parameter is a formula too, so only the user's choice can say that it is to be shown as one.
  const [wantsFormula, setWantsFormula] = useState(false);
  const [listsKeys, setListsKeys] = useState(false);
  const spelling = wantsFormula && typeof value === "string" ? "formula" : spellingOf(value, params);
  const offered = (Object.keys(spellings) as Spelling[]).flatMap((it) =>
    it === "param" || (isTermOnly && !/number|formula/.test(it)) || (spec.curves === "none" && /ease|curve/.test(it))
      ? []
      : it,
  );
  const items: MenuItem[] = offered.map((it) => ({
    label: spellings[it],
    icon: icons[it],
    isChosen: it === spelling,
    run: () => {
      setWantsFormula(it === "formula");
      if (it !== spelling) {
        onChange(respell(value, it, spec, params));
      }
    },
  }));
  const isCurve = isTable(value) && (spelling === "curve" || spelling === "ease");
  if (isCurve && value.scale === undefined) {
    items.push({ label: "Add a random scale", icon: Plus, run: () => onChange({ ...value, scale: [0.75, 1] }) });
  }
  if (isCurve && readKeys(value.curve, isNumber)) {
    items.push({ label: "List the keys", icon: List, isChosen: listsKeys, run: () => setListsKeys(!listsKeys) });
  }
  const setParam = (it: Value) => {
    setWantsFormula(false);
    onChange(it);
  };
  items.push(...paramItems(session, { ...props, onChange: setParam }, "number", extentOf(value, params)[1]));

  const row = { ...props, menu: { icon: icons[spelling ?? "number"], items } };
  const numbers = (Array.isArray(value) ? value : [value]).filter(isNumber);
  if (spelling === "number" || (spelling === "range" && numbers.length === 2)) {
    const set = (ends: number[]) => onChange(ends.length > 1 ? ends : (ends[0] ?? 0));
    return <Row {...row} control={<Slider label={name} values={numbers} limits={limitsOf(spec)} onChange={set} />} />;
  }
  if (spelling === "param") {
    return <Row {...row} control={<ParamTermControl {...props} kind="number" />} />;
  }
  if (spelling === "formula" && typeof value === "string") {
    return <Row {...row} control={<FormulaField label={`${name} formula`} {...{ value, onChange }} />} />;
  }
  if (isCurve) {
    return (
      <Row {...row} control={<CurveOptions {...props} value={value} />}>
        <CurveDetails {...props} {...{ value, listsKeys }} />
      </Row>
    );
  }
  if (spelling === undefined) {
    return <Row {...row} control={<Unreadable value={value} />} />;
  }
  return <TermList {...row} spelling={spelling} />;
}

// A pick, a weighted range, or a range that has a parameter or a formula for an end.
function TermList(props: Parameters<typeof Row>[0] & { spelling: Spelling }) {
  const { spec, name, value, onChange, spelling } = props;
  const list = isTable(value) ? value[spelling] : value;
  const keys = readKeys(list, isTerm) ?? [];
  const write = (items: Value[]) => onChange(isTable(value) ? { ...value, [spelling]: items } : items);
  const terms = keys.map((it) => it.value);
  const canResize = spelling !== "range" && !(Array.isArray(list) && Array.isArray(list[0]));
  const control = (
    <>
      <span class="summary">{spellings[spelling]}</span>
      {canResize && (
        <IconButton icon={Plus} label={`Add to ${name}`} onClick={() => write([...terms, terms.at(-1) ?? 0])} />
      )}
    </>
  );
  return (
    <Row {...props} control={control}>
      {keys.map((key, index) => (
        <ValueSetting
          key={index}
          isTermOnly
          spec={spec}
          label={spelling === "between" ? `${Math.round(100 * key.time)}%` : `${index + 1}`}
          name={`${name} ${index + 1}`}
          value={key.value}
          onChange={(term) => write(writeKeys(keys.with(index, { ...key, value: term as number }), list))}
          onRemove={canResize && keys.length > 2 ? () => write(terms.toSpliced(index, 1)) : undefined}
        />
      ))}
    </Row>
  );
}

function CurveOptions(props: ControlProps<Table>) {
  const { name, value, onChange } = props;
  const easing = Array.isArray(value.curve) ? "keys" : typeof value.curve === "string" ? value.curve : "linear";
  return (
    <>
      {value.from !== undefined && (
        <EasingField
          label={`${name} easing`}
          value={easing.toLowerCase()}
          onChange={(it) =>
            onChange({ ...value, curve: it === "keys" ? [0, 0.5, 1] : it === "linear" ? undefined : it })
          }
        />
      )}
      <OverSelect {...props} />
    </>
  );
}

// A graph can show only numbers, but each of these rows can be a formula.
function KeyList({ spec, name, value, onChange }: ControlProps<Table>) {
  const keys = readKeys(value.curve, isTerm) ?? [];
  const set = (index: number, time: number, term: Value) =>
    onChange({
      ...value,
      curve: writeKeys([...keys.slice(0, index), { time, value: term }, ...keys.slice(index + 1)], value.curve),
    });
  return (
    <>
      {keys.map((key, index) => (
        <ValueSetting
          key={index}
          isTermOnly
          {...{ spec, label: `${Math.round(100 * key.time)}%`, name: `${name} key ${index + 1}`, value: key.value }}
          onChange={(term) => set(index, key.time, term)}
        />
      ))}
    </>
  );
}

function CurveDetails(props: ControlProps<Table> & { listsKeys: boolean }) {
  const { spec, name, value, onChange, listsKeys } = props;
  const params = useSession().file.value.params;
  const keys = readKeys(value.curve, isNumber);
  const isFactor = value.scale !== undefined || value.from !== undefined;
  const limits = isFactor ? { min: spec.min < 0 ? -1e9 : 0, max: 1e9, reach: 1 } : limitsOf(spec);
  const largest = Math.max(...(keys ?? []).map((it) => Math.abs(it.value)));
  const part = (key: string, label: string, partSpec: EffectKey) =>
    value[key] !== undefined && (
      <ValueSetting
        {...{ spec: partSpec, label, name: `${name} ${key}`, value: value[key] }}
        onChange={(it) => onChange({ ...value, [key]: it })}
        onRemove={key === "scale" ? () => onChange({ ...value, scale: undefined }) : undefined}
      />
    );
  return (
    <>
      {keys && !listsKeys ? (
        <KeysGraph
          {...{ name, keys, limits }}
          onChange={(it) => onChange({ ...value, curve: writeKeys(it, value.curve) })}
        />
      ) : Array.isArray(value.curve) ? (
        <KeyList {...props} spec={isFactor ? { ...asFactor(spec), min: limits.min, max: limits.max } : spec} />
      ) : (
        !holdsFormula({ ...value, scale: undefined }, params) && (
          <EaseGraph {...{ name, value, params, onChange }} limits={limitsOf(spec)} />
        )
      )}
      <OverFormula {...props} />
      {part("from", "From", withoutCurves(spec))}
      {part("to", "To", withoutCurves(spec))}
      {part("by", "By", { ...withoutCurves(spec), min: -1e9 })}
      {part(
        "scale",
        "Scale",
        value.from === undefined && largest <= 1 ? withoutCurves(spec) : { ...asFactor(spec), max: 1e9 },
      )}
    </>
  );
}
