// Settings that are names, or lists of them.
import { Dices, Image, ListOrdered, Minus, Plus } from "lucide-preact";
import { builtinEffectNames } from "motes";
import type { JSX } from "preact";
import { isSwatch, paletteOf, toHex } from "../model/colors";
import { keyTable } from "../model/keys";
import { mostEntries } from "../model/numbers";
import { worksByFile } from "../state/library";
import { useSession } from "../state/session";
import { valueAt, type Value } from "../toml/value";
import { IconButton, Select, TextField } from "../ui/controls";
import { Row, Unreadable, type ControlProps } from "./Row";
import { SpriteField } from "./SpriteField";
import { SwatchField } from "./SwatchField";

export function TextSetting(props: ControlProps): JSX.Element {
  const { spec, name: label, value, onChange } = props;
  const { emitters, emitter, source } = useSession();
  if (typeof value !== "string") {
    return <Row {...props} control={<Unreadable value={value} />} />;
  }
  if (spec.refersTo === "emitter") {
    const names = emitters.value.filter((it) => spec.inherited || it !== emitter.value).map((it) => it.name);
    return <Row {...props} control={<Select {...{ label, value, onChange }} options={names} />} />;
  }
  if (spec.refersTo === "effect") {
    const files = [...worksByFile.value.keys()].filter((it) => it !== source.value.path).sort();
    const options = [...files, ...builtinEffectNames()];
    return <Row {...props} control={<Select {...{ label, value, options, onChange }} />} />;
  }
  if (spec.code) {
    return (
      <Row {...props}>
        <TextField class="code" lines="many" {...{ label, value }} onCommit={onChange} />
      </Row>
    );
  }
  const field = spec.refersTo ? (
    <SpriteField {...{ label, value, onChange }} />
  ) : (
    <TextField {...{ label, value }} onCommit={onChange} />
  );
  return <Row {...props} control={field} />;
}

function Names(props: Parameters<typeof Row>[0] & { names: Value[]; write: (names: Value[]) => void }) {
  const { spec, name, names, write } = props;
  const add = <IconButton icon={Plus} label={`Add to ${name}`} onClick={() => write([...names, names.at(-1) ?? ""])} />;
  return (
    <Row {...props} control={[<span class="summary">{names.length} in all</span>, add]}>
      {names.slice(0, 64).map((value, index) => (
        <TextSetting
          key={index}
          {...{ spec, value, label: `${index + 1}`, name: `${name} ${index + 1}` }}
          onChange={(it) => write(names.with(index, it))}
          onRemove={names.length > 1 ? () => write(names.toSpliced(index, 1)) : undefined}
        />
      ))}
    </Row>
  );
}

export function TextsSetting(props: ControlProps): JSX.Element {
  const { spec, name, value, onChange } = props;
  if (!spec.picture) {
    return Array.isArray(value) ? (
      <Names {...props} names={value} write={onChange} />
    ) : (
      <TextSetting {...props} value={[value]} />
    );
  }
  const text = [value]
    .flat()
    .filter((it) => typeof it === "string")
    .join("\n");
  const write = (typed: string) => onChange(Array.isArray(value) ? typed.trimEnd().split("\n") : typed);
  return (
    <Row {...props}>
      <textarea
        aria-label={name}
        spellcheck={false}
        rows={Math.min(text.split("\n").length, 16)}
        value={text}
        onChange={(event) => write(event.currentTarget.value)}
      />
    </Row>
  );
}

export function SpriteSetting(props: ControlProps): JSX.Element {
  const { name, value, onChange } = props;
  const kind = ["pick", "in_turn"].find((it) => Array.isArray(valueAt(value, it)));
  const names = kind ? (valueAt(value, kind) as Value[]) : [value];
  const items = [
    { label: "One sprite", icon: Image, isChosen: !kind, run: () => onChange(names[0] ?? "") },
    { label: "One of a list", icon: Dices, isChosen: kind === "pick", run: () => onChange({ pick: names }) },
    { label: "Each in turn", icon: ListOrdered, isChosen: kind === "in_turn", run: () => onChange({ in_turn: names }) },
  ];
  const row = { ...props, menu: { icon: items.find((it) => it.isChosen)?.icon ?? Image, items } };
  if (kind) {
    return <Names {...row} names={names} write={(it) => onChange({ [kind]: it })} />;
  }
  const field =
    typeof value === "string" ? <SpriteField label={name} {...{ value, onChange }} /> : <Unreadable value={value} />;
  return <Row {...row} control={field} />;
}

export function PaletteSetting(props: ControlProps): JSX.Element {
  const { name, value, onChange } = props;
  const colors = Array.isArray(value) ? value : paletteOf(value).map(toHex);
  const select = (
    <Select
      label={name}
      value={typeof value === "string" ? value.toLowerCase() : "custom"}
      options={[...keyTable().palettes, "custom"]}
      onChange={(it) => onChange(it === "custom" ? colors : it)}
    />
  );
  return (
    <Row {...props} control={select}>
      <div class="palette">
        {colors.slice(0, mostEntries).map((color, index) => (
          <SwatchField
            key={index}
            isHexOnly
            isSmall
            label={`${name} ${index}`}
            value={isSwatch(color) ? color : ""}
            onChange={(it) => onChange(colors.with(index, it))}
          />
        ))}
        <IconButton icon={Plus} label={`Add to ${name}`} onClick={() => onChange([...colors, "#ffffff"])} />
        <IconButton
          icon={Minus}
          label={`Shorten ${name}`}
          disabled={colors.length < 2}
          onClick={() => onChange(colors.slice(0, -1))}
        />
      </div>
    </Row>
  );
}
