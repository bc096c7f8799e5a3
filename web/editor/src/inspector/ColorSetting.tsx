// A colour, in any of its spellings.
import { Blend, Circle, Columns3, Dices, MoveHorizontal, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { colorSpellingOf, colorSpellings, isSwatch, readRamp, resolve, respellColor, toHex } from "../model/colors";
import type { ColorSpelling } from "../model/colors";
import { writeKeys } from "../model/numbers";
import { useSession } from "../state/session";
import { isTable, type Value } from "../toml/value";
import { IconButton, Labelled, Switch } from "../ui/controls";
import type { MenuItem } from "../ui/Flyout";
import { GradientBar } from "./GradientBar";
import { OverFormula, OverSelect } from "./OverControls";
import { Row, Unreadable, type ControlProps } from "./Row";
import { SwatchField } from "./SwatchField";
import { paramItems } from "./ValueSetting";

const icons = { swatch: Circle, gradient: Blend, steps: Columns3, between: MoveHorizontal, pick: Dices };

const spellingsOfType: Record<string, ColorSpelling[]> = {
  color: ["swatch", "gradient", "steps", "between", "pick"],
  ramp: ["gradient", "steps"],
  swatch: ["swatch"],
};

export function ColorSetting(props: ControlProps & { isOption?: boolean }): JSX.Element {
  const { spec, name, value, onChange, isOption } = props;
  const session = useSession();
  const file = session.file.value;
  const spelling = colorSpellingOf(value);
  const items: MenuItem[] = (spellingsOfType[spec.type] ?? []).slice(0, isOption ? 3 : undefined).map((it) => ({
    label: colorSpellings[it],
    icon: icons[it],
    isChosen: it === spelling,
    run: () => it !== spelling && onChange(respellColor(value, it, file)),
  }));
  if (spelling === "swatch") {
    items.push(...paramItems(session, props, "color", toHex(resolve(value, file))));
  }
  const row = { ...props, menu: { icon: icons[spelling ?? "swatch"], items } };
  if (isSwatch(value)) {
    return <Row {...row} control={<SwatchField label={name} value={value} onChange={onChange} />} />;
  }
  if (!isTable(value) || !spelling) {
    return <Row {...row} control={<Unreadable value={value} />} />;
  }

  const options = value[spelling] as Value[];
  const ramp = readRamp(value);
  const write = (list: Value[]) => onChange({ ...value, [spelling]: list });
  if (ramp) {
    return (
      <Row {...row} control={spec.type === "color" && <OverSelect {...props} value={value} />}>
        <GradientBar
          {...{ name, ramp, value }}
          onChange={(keys) => write(writeKeys(keys, options, spelling === "steps"))}
        />
        <OverFormula {...props} value={value} />
      </Row>
    );
  }
  const control = (
    <>
      <span class="summary">{colorSpellings[spelling]}</span>
      <IconButton
        icon={Plus}
        label={`Add to ${name}`}
        onClick={() => write([...options, options.at(-1) ?? "#ffffff"])}
      />
    </>
  );
  return (
    <Row {...row} control={control}>
      {options.map((option, index) => (
        <ColorSetting
          key={index}
          isOption
          {...{ spec, label: `${index + 1}`, name: `${name} ${index + 1}`, value: option }}
          onChange={(it) => write(options.with(index, it))}
          onRemove={options.length > 2 ? () => write(options.toSpliced(index, 1)) : undefined}
        />
      ))}
      {spelling === "between" && (
        <Labelled label="Per channel">
          <Switch
            label={`${name} per channel`}
            isOn={value.per_channel === true}
            onChange={(isOn) => onChange({ ...value, per_channel: isOn || undefined })}
          />
        </Labelled>
      )}
    </Row>
  );
}
