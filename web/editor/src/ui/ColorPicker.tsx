import { toRgba, type Rgba, type Vec2 } from "motes";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { fromHsv, isHex, toHex, toHsv, type Hsv } from "../model/colors";
import { clamp } from "../model/numbers";
import { notify } from "../state/notices";
import { NumberField, TextField } from "./controls";
import { arrowOf, percent, pointOf, shareOf, startDrag, useLatest } from "./gesture";

function Pad(props: { label: string; class: string; at: Vec2; color: string; onChange: (at: Vec2) => void }) {
  const latest = useLatest(props);
  const set = ({ x, y }: Vec2) => latest.current.onChange({ x: clamp(x, 0, 1), y: clamp(y, 0, 1) });
  const { x, y } = props.at;
  return (
    <div
      class={`pad ${props.class}`}
      role="slider"
      tabIndex={0}
      aria-label={props.label}
      aria-valuenow={Math.round(100 * x)}
      style={{ "--color": props.color }}
      onPointerDown={(event) => {
        const pad = event.currentTarget;
        if (startDrag(event, { move: (at) => set(shareOf(pad, at)) })) {
          set(shareOf(pad, pointOf(event)));
        }
      }}
      onKeyDown={(event) => {
        const arrow = arrowOf(event);
        if (arrow) {
          set({ x: x + arrow.x / 100, y: y + arrow.y / 100 });
        }
      }}
    >
      <i style={{ left: percent(x), top: percent(y) }} />
    </div>
  );
}

export function HexField(props: { label: string; value: string; onChange: (hex: string) => void }): JSX.Element {
  const commit = (text: string) => {
    const hex = `#${text.trim().replace(/^#/, "")}`;
    if (isHex(hex)) {
      // Six digits say nothing of opacity, so a colour that fades out goes on doing so.
      const { a } = toRgba(props.value);
      props.onChange(hex.length < 9 && a < 255 ? toHex({ ...toRgba(hex), a }) : hex);
    } else {
      notify({ text: `“${text}” is not a colour. Write #rgb, #rrggbb or #rrggbbaa.` });
    }
  };
  return <TextField class="hex" label={props.label} value={props.value} onCommit={commit} />;
}

export function ColorPicker(props: { color: Rgba; isOpaque?: boolean; onChange: (hex: string) => void }): JSX.Element {
  const { color, isOpaque, onChange } = props;
  // Grey and black have no hue of their own, so the one that led to them is remembered.
  const [last, setLast] = useState(() => toHsv(color));
  const hsv = toHex(fromHsv(last, color.a)) === toHex(color) ? last : toHsv(color);
  const set = (change: Partial<Hsv>) => {
    setLast({ ...hsv, ...change });
    onChange(toHex(fromHsv({ ...hsv, ...change }, color.a)));
  };
  const [pure, solid] = [toHex(fromHsv({ h: hsv.h, s: 1, v: 1 }, 255)), toHex({ ...color, a: 255 })];
  return (
    <div class="picker">
      <Pad
        label="Shade"
        class="shades"
        color={pure}
        at={{ x: hsv.s, y: 1 - hsv.v }}
        onChange={(at) => set({ s: at.x, v: 1 - at.y })}
      />
      <Pad label="Hue" class="hues" color={pure} at={{ x: hsv.h, y: 0.5 }} onChange={(at) => set({ h: at.x })} />
      {!isOpaque && (
        <Pad
          label="Opacity"
          class="alphas"
          color={solid}
          at={{ x: color.a / 255, y: 0.5 }}
          onChange={(at) => onChange(toHex({ ...color, a: Math.round(255 * at.x) }))}
        />
      )}
      <div class="control">
        <HexField
          label="Hex"
          value={toHex(color)}
          onChange={(hex) => onChange(isOpaque ? toHex({ ...toRgba(hex), a: 255 }) : hex)}
        />
        {!isOpaque && (
          <NumberField
            label="Opacity in percent"
            min={0}
            max={100}
            value={Math.round(color.a / 2.55)}
            onChange={(it) => onChange(toHex({ ...color, a: Math.round(2.55 * it) }))}
          />
        )}
        {!isOpaque && "%"}
      </div>
    </div>
  );
}
