import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { isSwatch } from "../model/colors";
import { isNumber, numberOr } from "../model/numbers";
import { addParam, limitsOfParam, renameParam, usesOf } from "../model/params";
import { complain, notify } from "../state/notices";
import { useSession } from "../state/session";
import { entriesOf, isTable, valueAt, type Value } from "../toml/value";
import { IconButton, TextField } from "../ui/controls";
import { Menu } from "../ui/Flyout";
import { Slider } from "../ui/Slider";
import { Unreadable } from "./Row";
import { Section } from "./Section";
import { SwatchField } from "./SwatchField";

// A parameter states no range, so its slider goes by its value and its uses.
function ParamSlider(props: { label: string; value: number; isSigned?: boolean; onChange: (value: number) => void }) {
  const { label, value, isSigned, onChange } = props;
  const uses = limitsOfParam(useSession().file.value, label.slice(1));
  const limits = { ...uses, reach: isSigned ? 100 : 1, isSigned };
  return <Slider label={label} values={[value]} limits={limits} onChange={([it = 0]) => onChange(it)} />;
}

function Parameter({ name, value }: { name: string; value: Value }) {
  const session = useSession();
  const label = `$${name}`;
  const set = (it: Value, ...inner: string[]) => session.set(["params", name, ...inner], it);
  const rename = (wanted: string) => {
    if (!/^[\w-]+$/.test(wanted) || valueAt(session.file.value.params, wanted) !== undefined) {
      complain("A parameter needs a name of its own, made of letters, digits, _ and -.");
    } else {
      session.edit((patch) => renameParam(patch, name, wanted));
    }
  };
  const remove = () => {
    const uses = usesOf(session.file.value, name).length;
    if (uses > 0) {
      notify({ text: `${label} is still used in ${uses === 1 ? "one place" : `${uses} places`}.` });
    } else {
      session.set(["params", name], undefined);
    }
  };

  let control = <Unreadable value={value} />;
  if (isNumber(value)) {
    control = <ParamSlider {...{ label, value }} onChange={set} />;
  } else if (isSwatch(value)) {
    control = <SwatchField isHexOnly {...{ label, value }} onChange={set} />;
  } else if (isTable(value)) {
    const axis = (it: string) => (
      <ParamSlider
        key={it}
        isSigned
        label={`${label} ${it}`}
        value={numberOr(value[it], 0)}
        onChange={(to) => set(to, it)}
      />
    );
    control = <div class="stack">{["x", "y"].map(axis)}</div>;
  }
  return (
    <div class="row">
      <TextField class="label param" label={`Name of ${label}`} value={name} onCommit={rename} />
      <div class="control">{control}</div>
      <IconButton icon={X} class="remove" label={`Remove ${label}`} onClick={remove} />
    </div>
  );
}

/** Their sliders set the defaults in the file. */
export function Parameters(): JSX.Element {
  const session = useSession();
  const kinds: [string, string, Value][] = [
    ["Number", "amount", 1],
    ["Vector", "velocity", { x: 0, y: 0 }],
    ["Colour", "color", "#ffffff"],
  ];
  const items = kinds.map(([label, name, value]) => ({
    label,
    run: () => session.edit((patch) => addParam(patch, name, value)),
  }));
  return (
    <Section title="Parameters" action={<Menu label="Add a parameter" face={<Plus />} items={items} />}>
      {entriesOf(session.file.value.params)
        .slice(0, 64)
        .map(([name, value]) => (
          <Parameter key={name} {...{ name, value }} />
        ))}
    </Section>
  );
}
