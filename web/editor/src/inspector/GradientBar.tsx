import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { cssImageOf, mix, resolve, toHex, type Ramp, type Swatch } from "../model/colors";
import { clamp, roundTo, type Key } from "../model/numbers";
import { useSession } from "../state/session";
import type { Value } from "../toml/value";
import { IconButton, NumberField } from "../ui/controls";
import { arrowOf, percent, pointOf, shareOf, startDrag, useLatest } from "../ui/gesture";
import { canRemoveKey, insertKey, moveKey, timeLimits } from "./key-edits";
import { SwatchField } from "./SwatchField";

interface GradientProps {
  name: string;
  value: Value;
  ramp: Ramp;
  onChange: (keys: Key<Swatch>[]) => void;
}

/** A gradient or steps, with stops to drag. A click on the bar adds one. */
export function GradientBar({ name, value, ramp: { kind, keys }, onChange }: GradientProps): JSX.Element {
  const file = useSession().file.value;
  const stepped = kind === "steps";
  const bar = useRef<HTMLDivElement>(null);
  const [wanted, select] = useState(0);
  const selected = Math.min(wanted, keys.length - 1);
  const latest = useLatest({ keys, onChange });

  const change = (index: number, to: Partial<Key<Swatch>>) => {
    const now = latest.current;
    now.onChange(moveKey(now.keys, index, { time: 0, value: 0, ...now.keys[index], ...to }, stepped));
  };
  const remove = (index: number) => canRemoveKey(keys, index, stepped) && onChange(keys.toSpliced(index, 1));
  const add = (time: number) => {
    const [before, after] = [keys.findLast((it) => it.time <= time), keys.find((it) => it.time > time)];
    if (before) {
      const share = after ? (time - before.time) / (after.time - before.time) : 0;
      const blend = toHex(mix(resolve(before.value, file), resolve(after?.value, file), share));
      const [more, index] = insertKey(keys, { time, value: stepped ? before.value : blend });
      select(index);
      onChange(more);
    }
  };
  const press = (event: KeyboardEvent, { time }: Key<Swatch>, index: number) => {
    const arrow = arrowOf(event);
    if (arrow?.x) {
      change(index, { time: roundTo(time + arrow.x / 100, 0.01) });
    } else if (event.key === "Delete" || event.key === "Backspace") {
      event.preventDefault();
      remove(index);
    }
  };

  const key = keys[selected] ?? { time: 0, value: 0 };
  const [min, max] = timeLimits(keys, selected, stepped);
  return (
    <div class="gradient">
      <div
        ref={bar}
        class="bar"
        title="Click to add a stop"
        style={{ "--image": cssImageOf(value, file) }}
        onClick={(event) => add(roundTo(shareOf(bar.current, pointOf(event)).x, 0.01))}
      />
      <div class="stops">
        {keys.map((stop, index) => (
          <button
            key={index}
            class="stop"
            aria-label={`${name} stop ${index + 1}`}
            aria-current={index === selected}
            style={{
              left: percent(clamp(stop.time, 0, 1)),
              "--color": toHex({ ...resolve(stop.value, file), a: 255 }),
            }}
            onFocus={() => select(index)}
            onKeyDown={(event) => press(event, stop, index)}
            onDblClick={() => bar.current?.parentElement?.querySelector<HTMLElement>(".swatch")?.click()}
            onPointerDown={(event) =>
              startDrag(event, { move: (at) => change(index, { time: roundTo(shareOf(bar.current, at).x, 0.01) }) })
            }
          />
        ))}
      </div>
      <div class="key-fields">
        At
        <NumberField
          {...{ min, max }}
          label={`${name} stop time`}
          step={0.01}
          value={roundTo(key.time, 1e-4)}
          onChange={(time) => change(selected, { time })}
        />
        <SwatchField label={`${name} stop`} value={key.value} onChange={(it) => change(selected, { value: it })} />
        <IconButton
          icon={Trash2}
          label={`Remove ${name} stop`}
          disabled={!canRemoveKey(keys, selected, stepped)}
          onClick={() => remove(selected)}
        />
      </div>
    </div>
  );
}
