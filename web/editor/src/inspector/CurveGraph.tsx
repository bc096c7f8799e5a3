// Curves that can be dragged.
import { Trash2 } from "lucide-preact";
import type { Vec2 } from "motes";
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { keyTable } from "../model/keys";
import { clamp, extentOf, isNumber, roundTo, roundUp, stepFor, tidy, type Key } from "../model/numbers";
import { valueAt, type Table, type Value } from "../toml/value";
import { IconButton, NumberField } from "../ui/controls";
import { arrowOf, percent, pointOf, shareOf, startDrag, useLatest } from "../ui/gesture";
import type { Limits } from "../ui/Slider";
import { canRemoveKey, insertKey, moveKey, timeLimits } from "./key-edits";

interface Knob extends Key<number> {
  label: string;
  isSelected?: boolean;
  onMove: (to: Key<number>) => void;
  onSelect?: () => void;
  onRemove?: () => void;
}

interface GraphProps {
  /** One line, or the two edges of a band. */
  lines: Key<number>[][];
  knobs: Knob[];
  limits: Limits;
  onAdd?: (key: Key<number>) => void;
  children?: ComponentChildren;
}

// A drag that is nearly upright keeps its time, and so evenly spaced keys keep their short spelling.
const sidewaysSlack = 6;

function Graph({ lines, knobs, limits, onAdd, children }: GraphProps) {
  const plot = useRef<HTMLDivElement>(null);
  const latest = useLatest(knobs);
  const [held, setHeld] = useState<[number, number]>();
  const values = lines.flat().map((it) => it.value);
  const room = (size: number) => (size > 0 ? roundUp(size) : 0);
  const top = room(Math.max(...values)) || (Math.min(...values) < 0 ? 0 : limits.reach);
  const isNarrow = limits.max - limits.min <= 1;
  const [low, high] = held ?? (isNarrow ? [limits.min, limits.max] : [-room(-Math.min(...values)) + 0, top]);
  const step = stepFor(2.5 * (high - low));
  const heightOf = (value: number) => 1 - (value - low) / (high - low);
  const allowed = (value: number) => clamp(value, limits.min, limits.max);
  const keyAt = (at: Vec2) => {
    const { x, y } = shareOf(plot.current, at);
    return { time: roundTo(x, 0.01), value: allowed(roundTo(low + (1 - y) * (high - low), step)) };
  };

  // Each move starts from the curve as it was, so a key that was pushed aside comes back if the drag does.
  const grab = (event: PointerEvent, index: number) => {
    let first: Knob | undefined; // Not this render's: what was half typed elsewhere takes effect as the drag begins.
    const { width = 1, height = 1 } = plot.current?.getBoundingClientRect() ?? {};
    const hasBegun = startDrag(event, {
      move: (_, { x, y }) => {
        const knob = (first ??= latest.current[index]);
        knob?.onMove({
          time: Math.abs(x) < sidewaysSlack ? knob.time : roundTo(knob.time + x / width, 0.01),
          value: Math.abs(y) < 2 ? knob.value : allowed(roundTo(knob.value - (y / height) * (high - low), step)),
        });
      },
      end: () => setHeld(undefined),
    });
    setHeld(hasBegun ? [low, high] : undefined);
  };
  const press = (event: KeyboardEvent, knob: Knob) => {
    const arrow = arrowOf(event);
    if (arrow) {
      const time = arrow.x === 0 ? knob.time : roundTo(knob.time + arrow.x / 100, 0.01);
      knob.onMove({ time, value: allowed(tidy(knob.value - arrow.y * step)) });
    } else if (event.key === "Delete" || event.key === "Backspace") {
      event.preventDefault();
      knob.onRemove?.();
    }
  };

  const points = (line: Key<number>[]) => line.map((it) => `${it.time},${heightOf(it.value)}`).join(" ");
  const [upper = [], lower = [1, 0].map((time) => ({ time, value: clamp(0, low, high) })).reverse()] = lines;
  return (
    <div class="graph">
      <div
        class="paper"
        onDblClick={(event) => !(event.target instanceof HTMLButtonElement) && onAdd?.(keyAt(pointOf(event)))}
      >
        <span class="high">{high}</span>
        <span class="low">{low}</span>
        <div class="plot" ref={plot}>
          <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
            <path class="grid" d="M0 0H1M0 .5H1M0 1H1M0 0V1M.25 0V1M.5 0V1M.75 0V1M1 0V1" />
            <polygon points={points([...upper, ...lower.toReversed()])} />
            {lines.map((line, index) => (
              <polyline key={index} points={points(line)} />
            ))}
          </svg>
          {knobs.map((knob, index) => (
            <button
              key={index}
              class="knob"
              aria-label={knob.label}
              aria-current={knob.isSelected}
              style={{ left: percent(clamp(knob.time, 0, 1)), top: percent(clamp(heightOf(knob.value), -0.08, 1.08)) }}
              onFocus={knob.onSelect}
              onPointerDown={(event) => grab(event, index)}
              onKeyDown={(event) => press(event, knob)}
              onDblClick={knob.onRemove}
            />
          ))}
        </div>
      </div>
      {children}
    </div>
  );
}

export function KeysGraph(props: {
  name: string;
  keys: Key<number>[];
  limits: Limits;
  onChange: (keys: Key<number>[]) => void;
}): JSX.Element {
  const { name, keys, limits, onChange } = props;
  const [selected, select] = useState<number>();
  const remover = (index: number) => (canRemoveKey(keys, index) ? () => onChange(keys.toSpliced(index, 1)) : undefined);
  const knobs = keys.map((key, index) => ({
    ...key,
    label: `${name} key ${index + 1}`,
    isSelected: index === selected,
    onSelect: () => select(index),
    onMove: (to: Key<number>) => onChange(moveKey(keys, index, to)),
    onRemove: remover(index),
  }));
  const add = (key: Key<number>) => {
    const [more, index] = insertKey(keys, key);
    select(index);
    onChange(more);
  };
  const knob = knobs[selected ?? -1];
  const [min, max] = timeLimits(keys, selected ?? 0);
  return (
    <Graph lines={[keys]} knobs={knobs} limits={limits} onAdd={add}>
      {knob ? (
        <div class="key-fields">
          At
          <NumberField
            {...{ min, max }}
            label={`${name} key time`}
            step={0.01}
            value={roundTo(knob.time, 1e-4)}
            onChange={(time) => knob.onMove({ time, value: knob.value })}
          />
          Value
          <NumberField
            {...limits}
            label={`${name} key value`}
            step={0.1}
            value={knob.value}
            onChange={(value) => knob.onMove({ time: knob.time, value })}
          />
          <IconButton
            icon={Trash2}
            label={`Remove ${name} key`}
            disabled={!knob.onRemove}
            onClick={() => knob.onRemove?.()}
          />
        </div>
      ) : (
        <div class="key-fields hint">Drag a key. Double-click to add or remove one.</div>
      )}
    </Graph>
  );
}

export function EaseGraph(props: {
  name: string;
  value: Table;
  params: Value | undefined;
  limits: Limits;
  onChange: (value: Table) => void;
}): JSX.Element {
  const { name, value, params, limits, onChange } = props;
  const easing = typeof value.curve === "string" ? valueAt(keyTable().easings, value.curve.toLowerCase()) : undefined;
  const heights = (Array.isArray(easing) ? easing : [0, 1]).filter(isNumber);
  const [from, end] = [extentOf(value.from, params), extentOf(value.to ?? value.by, params)];
  const lines = ([1, 0] as const).map((edge) => {
    const change = end[edge] - (value.by === undefined ? from[edge] : 0);
    const valueAtHeight = (height: number) => clamp(from[edge] + change * height, limits.min, limits.max);
    return heights.map((height, index) => ({ time: index / (heights.length - 1), value: valueAtHeight(height) }));
  });
  const knobs = ["from", "to"].flatMap((key, time) => {
    const ends = [value[key]].flat();
    return ends.flatMap((number, index) => {
      const moved = (to: number) =>
        ends.map((it, i) => (i === index ? to : isNumber(it) ? (i > index ? Math.max : Math.min)(it, to) : (it ?? 0)));
      const onMove = (to: Key<number>) => onChange({ ...value, [key]: ends.length > 1 ? moved(to.value) : to.value });
      const label = `${name} ${key}${ends.length > 1 ? (index ? " high" : " low") : ""} key`;
      return isNumber(number) ? { time, value: number, label, onMove } : [];
    });
  });
  const isBand = from[0] !== from[1] || end[0] !== end[1];
  return <Graph lines={isBand ? lines : lines.slice(1)} knobs={knobs} limits={limits} />;
}
