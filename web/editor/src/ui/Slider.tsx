import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { clamp, roundTo, roundUp, stepFor, tidy } from "../model/numbers";
import { NumberField } from "./controls";
import { arrowOf, percent, pointOf, shareOf, startDrag, useLatest } from "./gesture";

export interface Limits {
  min: number;
  max: number;
  /** How far from 0 a value might usually go. */
  reach: number;
  /** Whether it goes as far below 0. */
  isSigned?: boolean;
  isWhole?: boolean;
  /** The track is then never shorter than the reach. */
  isAngle?: boolean;
}

// Most limits are far too wide for a track. It is sized to suit the value, but seldom, and never under the pointer.
function useTrack(values: number[], limits: Limits, isHeld: boolean): [number, number] {
  const { min, max, reach, isSigned, isAngle } = limits;
  const track = useRef({ reach: 0, isSigned });
  const size = Math.max(...values.map(Math.abs));
  if (!isHeld) {
    const wanted = size === 0 || (isAngle && size <= reach) ? reach : roundUp(Math.max(1.5 * size, reach / 4));
    const isStillGood = size < track.current.reach && wanted * 8 > track.current.reach;
    track.current = {
      reach: isStillGood ? track.current.reach : wanted,
      isSigned: track.current.isSigned === true || values.some((it) => it < 0),
    };
  }
  const far = track.current.reach;
  return max - min <= (isSigned ? 200 : 8)
    ? [min, max]
    : [Math.max(min, track.current.isSigned ? -far : 0), Math.min(max, far)];
}

interface SliderProps {
  label: string;
  /** One number, or the two ends of a range. */
  values: number[];
  limits: Limits;
  onChange: (values: number[]) => void;
}

/** A drag can go on past the track's ends, as far as the limits. A range can be dragged whole, by its middle. */
export function Slider({ label, values, limits, onChange }: SliderProps): JSX.Element {
  const { min, max, isWhole } = limits;
  const rail = useRef<HTMLDivElement>(null);
  const [isHeld, setHeld] = useState(false);
  const [low, high] = useTrack(values, limits, isHeld);
  const step = Math.max(stepFor(high - low), isWhole ? 1 : 0);
  const latest = useLatest({ values, onChange });
  const placeOf = (value: number) => clamp((value - low) / (high - low), 0, 1);
  const names = values.length > 1 ? [`${label} low`, `${label} high`] : [label];

  // The other end gives way, so that they never cross, and comes back if the drag does.
  const setEnd = (end: number, wanted: number, ends = latest.current.values) => {
    const value = clamp(wanted, min, max);
    const give = end === 0 ? Math.max : Math.min;
    const isReversed = (ends[0] ?? 0) > (ends[1] ?? Infinity);
    latest.current.onChange(ends.map((it, index) => (index === end ? value : isReversed ? it : give(it, value))));
  };

  const grab = (event: PointerEvent) => {
    const under = (at = pointOf(event)) => low + shareOf(rail.current, at).x * (high - low);
    const start = under();
    const distances = values.map((it, index) => Math.abs(it + index * 1e-9 - start));
    const end = distances.indexOf(Math.min(...distances));
    const part = (event.target as Element).className;
    const slack = part === "thumb" ? (values[end] ?? 0) - start : 0;
    let [last, travel] = [start, 0];
    let first: number[] | undefined;
    rail.current?.querySelectorAll<HTMLElement>(".thumb")[end]?.focus();
    const hasBegun = startDrag(event, {
      move: (at, _, { shiftKey }) => {
        const ends = (first ??= latest.current.values);
        const fine = shiftKey && !isWhole ? 10 : 1;
        travel += (under(at) - last) / fine;
        last = under(at);
        const shift = clamp(roundTo(travel, step / fine), min - Math.min(...ends), max - Math.max(...ends));
        if (part === "fill" && values.length > 1) {
          latest.current.onChange(ends.map((it) => tidy(it + shift)));
        } else {
          setEnd(end, roundTo(start + slack + travel, step / fine), ends);
        }
      },
      end: (hasMoved) => {
        setHeld(false);
        if (!hasMoved && part !== "thumb") {
          setEnd(end, roundTo(start, step));
        }
      },
    });
    setHeld(hasBegun);
  };

  const places = (values.length > 1 ? values : [0, ...values]).map(placeOf);
  const field = (end: number) => (
    <NumberField
      {...{ min, max, step, isWhole }}
      label={names[end] ?? ""}
      value={values[end]}
      onChange={(it) => setEnd(end, it)}
    />
  );
  return (
    <div class={values.length > 1 ? "slider range" : "slider"}>
      {values.length > 1 && field(0)}
      <div class="track" onPointerDown={grab}>
        <div class="rail" ref={rail}>
          <div class="fill" style={{ left: percent(Math.min(...places)), right: percent(1 - Math.max(...places)) }} />
          {values.map((value, end) => (
            <div
              key={end}
              class="thumb"
              role="slider"
              tabIndex={-1}
              aria-label={names[end]}
              aria-valuenow={value}
              aria-valuemin={Math.min(low, value)}
              aria-valuemax={Math.max(high, value)}
              style={{ left: percent(placeOf(value)) }}
              onKeyDown={(event) => {
                const arrow = arrowOf(event);
                if (arrow) {
                  setEnd(end, tidy(value + (arrow.x - arrow.y) * step));
                }
              }}
            />
          ))}
        </div>
      </div>
      {field(values.length - 1)}
    </div>
  );
}
