// Tables of names with values: an emitter's `let`, and what an include sets.
import { ListPlus, Plus } from "lucide-preact";
import type { EffectKey } from "motes/tools";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { freeName } from "../model/emitters";
import { paramsOfIncluded } from "../model/includes";
import { emitterKeys } from "../model/keys";
import { refusalOfLetName, renameLet, usesOfLet } from "../model/lets";
import { mostEntries } from "../model/numbers";
import { kindOf } from "../model/params";
import { complain, notify } from "../state/notices";
import { useSession } from "../state/session";
import { entriesOf, isTable, valueAt, type Value } from "../toml/value";
import { IconButton } from "../ui/controls";
import { Menu } from "../ui/Flyout";
import { Row, Unreadable, type ControlProps } from "./Row";
import { Setting } from "./Setting";

const asNumber = (spec: EffectKey): EffectKey => ({ ...spec, type: "value", example: "", default: "" });

export function LetsSetting(props: ControlProps): JSX.Element {
  const { spec, name, value, onChange } = props;
  const session = useSession();
  const emitter = session.emitter.value;
  if (!isTable(value) || !emitter) {
    return <Row {...props} control={<Unreadable value={value} />} />;
  }
  const entries = entriesOf(value).slice(0, mostEntries);
  const names = entries.map(([it]) => it);
  const add = () => onChange({ ...value, [freeName("a", names)]: "random(0, 1)" });
  const rename = (old: string, wanted: string) => {
    const refusal = names.includes(wanted) ? `Another value is called ${wanted}.` : refusalOfLetName(wanted);
    return refusal ? complain(refusal) : session.edit((patch) => renameLet(patch, emitter, old, wanted));
  };
  const remove = (doomed: string) => {
    const uses = usesOfLet(session.file.value, emitter, doomed).filter((it) => it.path.at(-1) !== doomed).length;
    if (uses > 0) {
      notify({ text: `${doomed} is still used in ${uses === 1 ? "one place" : `${uses} places`}.` });
    } else if (names.length === 1 && props.onRemove) {
      props.onRemove();
    } else {
      onChange({ ...value, [doomed]: undefined });
    }
  };
  const control = [<span class="summary" />, <IconButton icon={Plus} label={`Add to ${name}`} onClick={add} />];
  return (
    <Row {...props} control={control}>
      {entries.map(([label, item]) => (
        <Setting
          key={label}
          {...{ spec: asNumber(spec), label, name: `${name} ${label}`, value: item }}
          onChange={(it) => onChange({ ...value, [label]: it })}
          onRename={(it) => rename(label, it.trim())}
          onRemove={() => remove(label)}
        />
      ))}
    </Row>
  );
}

function specLike(spec: EffectKey, param: Value): EffectKey {
  const keys = emitterKeys().find((it) => it.name === "offset")?.keys ?? [];
  const plain = { ...asNumber(spec), curves: "none" as const, example: typeof param === "number" ? `${param}` : "" };
  const kind = kindOf(param);
  return kind === "vector"
    ? { ...plain, type: "vector", keys: keys.map((it) => ({ ...it, curves: "none" })) }
    : { ...plain, type: kind === "color" ? "swatch" : "value" };
}

export function SetsSetting(props: ControlProps): JSX.Element {
  const { spec, name, value, onChange, siblings } = props;
  const library = useSession().library.value;
  const effect = typeof siblings?.effect === "string" ? siblings.effect : "";
  const params = useMemo(() => paramsOfIncluded(effect, library), [effect, library]);
  if (!isTable(value)) {
    return <Row {...props} control={<Unreadable value={value} />} />;
  }
  const items = entriesOf(params)
    .filter(([label]) => valueAt(value, label) === undefined)
    .map(([label, usual]) => ({ label, run: () => onChange({ ...value, [label]: usual }) }));
  const control = (
    <>
      <span class="summary">{entriesOf(params).length === 0 && "It has no parameters"}</span>
      {items.length > 0 && <Menu label={`Add to ${name}`} face={<ListPlus />} items={items} />}
    </>
  );
  return (
    <Row {...props} control={control}>
      {entriesOf(value)
        .slice(0, mostEntries)
        .map(([label, item]) => (
          <Setting
            key={label}
            {...{ spec: specLike(spec, valueAt(params, label) ?? item), label, name: `${name} ${label}`, value: item }}
            onChange={(it) => onChange({ ...value, [label]: it })}
            onRemove={() => onChange({ ...value, [label]: undefined })}
          />
        ))}
    </Row>
  );
}
