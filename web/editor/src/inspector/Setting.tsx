// The control for any key. Only its type decides which, so a new key needs no code here.
import { Equal, ListPlus, Move, Plus, Sigma, Variable } from "lucide-preact";
import type { EffectKey } from "motes/tools";
import type { JSX } from "preact";
import { freeName } from "../model/emitters";
import {
  applies,
  itemLimits,
  itemsOf,
  labelOf,
  nextPoint,
  startingTable,
  startingValue,
  suitType,
} from "../model/keys";
import { extentOf, isNumber, numberOr, readParamTerm, respell, spellings, tidy } from "../model/numbers";
import { useSession, type Session } from "../state/session";
import { parseValue } from "../toml/document";
import { isTable, valueAt, type Table, type Value } from "../toml/value";
import { IconButton, Select, Switch } from "../ui/controls";
import { Menu } from "../ui/Flyout";
import { Slider } from "../ui/Slider";
import { ColorSetting } from "./ColorSetting";
import { FormulaField } from "./FormulaField";
import { LetsSetting, SetsSetting } from "./NamedSettings";
import { limitsOf, Row, Unreadable, type ControlProps } from "./Row";
import { PaletteSetting, SpriteSetting, TextSetting, TextsSetting } from "./TextSettings";
import { paramItems, ParamTermControl, ValueSetting } from "./ValueSetting";

const mostItemsShown = 24;

/** One for a new setting to refer to: the next, if there is one. */
export function otherEmitter({ emitters, emitter }: Session): string {
  const index = emitters.value.findIndex((it) => it === emitter.value);
  return (emitters.value[index + 1] ?? emitters.value[index - 1] ?? emitter.value)?.name ?? "";
}

// One that never varies, though a formula may work it out.
function NumberSetting(props: ControlProps) {
  const { spec, name, value, onChange } = props;
  const isFormula = typeof value === "string";
  const become = (to: "number" | "formula") => () => onChange(respell(value, to, spec, undefined));
  const items = [
    { label: spellings.number, icon: Equal, isChosen: !isFormula, run: become("number") },
    { label: spellings.formula, icon: Sigma, isChosen: isFormula, run: become("formula") },
  ];
  let control = <Unreadable value={value} />;
  if (isFormula) {
    control = <FormulaField label={`${name} formula`} {...{ value, onChange }} />;
  } else if (isNumber(value)) {
    control = <Slider label={name} values={[value]} limits={limitsOf(spec)} onChange={([it = 0]) => onChange(it)} />;
  }
  return <Row {...props} control={control} menu={{ icon: isFormula ? Sigma : Equal, items }} />;
}

function PlainSetting(props: ControlProps) {
  const { spec, name: label, value, onChange } = props;
  let control = <Unreadable value={value} />;
  if (spec.type === "boolean" && typeof value === "boolean") {
    control = <Switch label={label} isOn={value} onChange={onChange} />;
  } else if (spec.type === "choice" && typeof value === "string") {
    control = <Select {...{ label, onChange }} value={value.toLowerCase()} options={spec.names} labelOf={labelOf} />;
  }
  return <Row {...props} control={control} />;
}

// A key that is always shown has its default until it is changed.
function Members({ spec, name, value, onChange, shown }: ControlProps<Table> & { shown: EffectKey[] }) {
  const set = (key: EffectKey, it: Value | undefined) => onChange({ ...value, [key.name]: it });
  return (
    <>
      {shown.map((key) => (
        <Setting
          key={key.name}
          spec={{ ...key, unit: key.unit || spec.unit, help: key.help || spec.help }}
          label={labelOf(key.name)}
          name={`${name} ${key.name.replaceAll("_", " ")}`}
          value={value[key.name] ?? parseValue(key.default) ?? 0}
          siblings={value}
          onChange={(it) => set(key, it)}
          onRemove={key.required || value[key.name] === undefined ? undefined : () => set(key, undefined)}
        />
      ))}
    </>
  );
}

function VectorSetting(props: ControlProps) {
  const { spec, value, onChange } = props;
  const session = useSession();
  const { params } = session.file.value;
  const term = readParamTerm(value);
  const component = ({ name, default: usual }: EffectKey) =>
    term
      ? tidy(numberOr(valueAt(params, term.name, name), 0) * term.factor)
      : extentOf(valueAt(value, name) ?? parseValue(usual), params)[1];
  const plain = Object.fromEntries(spec.keys.map((key) => [key.name, component(key)]));
  const items = [
    { label: "X and Y", icon: Move, isChosen: isTable(value), run: () => !isTable(value) && onChange(plain) },
    ...paramItems(session, props, "vector", plain),
  ];
  const row = { ...props, menu: { icon: term ? Variable : Move, items } };
  if (!isTable(value)) {
    return (
      <Row {...row} control={term ? <ParamTermControl {...props} kind="vector" /> : <Unreadable value={value} />} />
    );
  }
  return (
    <Row {...row}>
      <Members {...props} value={value} shown={spec.keys} />
    </Row>
  );
}

function TableSetting(props: ControlProps) {
  const { spec, name, value, onChange } = props;
  const session = useSession();
  if (!isTable(value)) {
    return <Row {...props} control={<Unreadable value={value} />} />;
  }
  const type = spec.keys.some((it) => it.onlyFor.length > 0) ? spec.keys[0] : undefined;
  const others = spec.keys.filter((it) => it !== type);
  const shown = others.filter((it) => value[it.name] !== undefined || !it.help);
  const unset = others.filter((it) => !shown.includes(it) && applies(it, spec.keys, value));
  const adder = (key: EffectKey) => ({
    label: labelOf(key.name),
    run: () => onChange({ ...value, [key.name]: startingValue(key, otherEmitter(session)) }),
  });
  const chosen = type && (value[type.name] ?? parseValue(type.default));
  const control = (
    <>
      {type ? (
        <Select
          label={`${name} ${type.name}`}
          value={typeof chosen === "string" ? chosen.toLowerCase() : ""}
          options={type.names}
          labelOf={labelOf}
          onChange={(it) => onChange(suitType(spec.keys, { ...value, [type.name]: it }, otherEmitter(session)))}
        />
      ) : (
        <span class="summary" />
      )}
      {unset.length > 0 && <Menu label={`Add to ${name}`} face={<ListPlus />} items={unset.map(adder)} />}
    </>
  );
  return (
    <Row {...props} control={control}>
      {shown.length > 0 && <Members {...props} value={value} shown={shown} />}
    </Row>
  );
}

function ListSetting(props: ControlProps) {
  const { spec, name, value, onChange } = props;
  const session = useSession();
  const items = itemsOf(value);
  const { least, most } = itemLimits(spec, props.siblings);
  const fresh = (): Value => {
    const next = spec.name === "points" ? nextPoint(items) : undefined;
    const item = next ?? itemsOf(parseValue(spec.example))[0] ?? startingTable(spec.keys, otherEmitter(session));
    const taken = items.map((it) => valueAt(it, "name"));
    return isTable(item) && typeof item.name === "string" ? { ...item, name: freeName(item.name, taken) } : item;
  };
  const add = items.length < most && (
    <IconButton icon={Plus} label={`Add to ${name}`} onClick={() => onChange([...items, fresh()])} />
  );
  const rest = items.length - mostItemsShown;
  return (
    <Row {...props} control={[<span class="summary" />, add]}>
      {items.slice(0, mostItemsShown).map((item, index) => (
        <TableSetting
          key={index}
          {...{
            spec,
            label: `${labelOf(spec.name.replace(/s$/, ""))} ${index + 1}`,
            name: `${name} ${index + 1}`,
            value: item,
          }}
          onChange={(it) => onChange(Array.isArray(value) ? items.with(index, it) : it)}
          onRemove={items.length > least ? () => onChange(items.toSpliced(index, 1)) : props.onRemove}
        />
      ))}
      {rest > 0 && <p class="hint">There are {rest} more in the text.</p>}
    </Row>
  );
}

const controls: Partial<Record<EffectKey["type"], (props: ControlProps) => JSX.Element>> = {
  value: ValueSetting,
  real: NumberSetting,
  whole: NumberSetting,
  vector: VectorSetting,
  color: ColorSetting,
  ramp: ColorSetting,
  swatch: ColorSetting,
  sprite: SpriteSetting,
  text: TextSetting,
  texts: TextsSetting,
  table: TableSetting,
  list: ListSetting,
  palette: PaletteSetting,
  lets: LetsSetting,
  sets: SetsSetting,
};

export function Setting(props: ControlProps): JSX.Element {
  const Control = controls[props.spec.type] ?? PlainSetting;
  return <Control {...props} />;
}
