import type { JSX } from "preact";
import { isHex, paletteOf, readColorParam, resolve, toHex, writeColorParam, type Swatch } from "../model/colors";
import { paramNames } from "../model/params";
import { useSession } from "../state/session";
import { ColorPicker, HexField } from "../ui/ColorPicker";
import { Labelled } from "../ui/controls";
import { Flyout } from "../ui/Flyout";
import { Slider } from "../ui/Slider";

interface SwatchProps {
  label: string;
  value: Swatch;
  /** Where an entry of the palette or a parameter is not allowed. */
  isHexOnly?: boolean;
  /** Only the patch of colour. */
  isSmall?: boolean;
  onChange: (value: Swatch) => void;
}

function Choices({ value, isHexOnly, onChange }: SwatchProps) {
  const file = useSession().file.value;
  const param = readColorParam(value);
  const names = isHexOnly ? [] : paramNames(file, "color");
  const palette = paletteOf(file.palette);
  const patch = (swatch: Swatch) => ({ "--color": toHex(resolve(swatch, file)) });
  return (
    <div class="color-choices">
      <ColorPicker color={resolve(value, file)} onChange={onChange} />
      {palette.length > 0 && (
        <div class="palette">
          {palette.map((color, index) => (
            <button
              key={index}
              class="patch"
              aria-label={`Palette entry ${index}`}
              title={`${index}: ${toHex(color)}`}
              aria-current={value === index}
              style={patch(index)}
              onClick={() => onChange(isHexOnly ? toHex(color) : index)}
            />
          ))}
        </div>
      )}
      {names.length > 0 && (
        <div class="chips">
          {names.map((name) => (
            <button key={name} aria-current={param?.name === name} onClick={() => onChange(`$${name}`)}>
              <i class="patch" style={patch(`$${name}`)} />${name}
            </button>
          ))}
        </div>
      )}
      {param && (
        <Labelled label="Lighten">
          <Slider
            label="Lighten"
            values={[param.percent]}
            limits={{ min: -100, max: 100, reach: 100, isSigned: true }}
            onChange={([percent = 0]) => onChange(writeColorParam({ ...param, percent }))}
          />
        </Labelled>
      )}
    </div>
  );
}

export function SwatchField(props: SwatchProps): JSX.Element {
  const { label, value, isSmall, onChange } = props;
  const color = toHex(resolve(value, useSession().file.value));
  const isPlain = isHex(String(value));
  const face = (
    <>
      <i class="patch" style={{ "--color": color }} />
      {!isPlain && !isSmall && <span>{typeof value === "number" ? `Palette ${value}` : value}</span>}
    </>
  );
  return (
    <div class="swatch-field">
      <Flyout class={isPlain || isSmall ? "swatch" : "swatch named"} label={`Choose ${label}`} face={face}>
        {() => <Choices {...props} />}
      </Flyout>
      {isPlain && !isSmall && <HexField label={`${label} hex`} value={String(value)} onChange={onChange} />}
    </div>
  );
}
