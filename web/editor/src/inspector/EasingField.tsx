import { ChevronDown } from "lucide-preact";
import type { JSX } from "preact";
import { keyTable } from "../model/keys";
import { Flyout } from "../ui/Flyout";

/** One of the engine's easings, or "keys" for a shape of one's own. */
export function EasingField(props: { label: string; value: string; onChange: (name: string) => void }): JSX.Element {
  const { label, value, onChange } = props;
  const { linear = [], ...others } = keyTable().easings;
  const shapes = { ...others, linear, keys: [0, 0.8, 0.4, 1] };
  const face = (
    <>
      <span>{value.replaceAll("_", " ")}</span>
      <ChevronDown />
    </>
  );
  return (
    <Flyout class="sprite-field easing-field" label={label} face={face}>
      {(close) => (
        <div class="sprites easings">
          {Object.entries(shapes).map(([name, heights]) => (
            <button
              key={name}
              aria-current={name === value}
              onClick={() => name !== value && onChange(name)}
              onDblClick={close}
            >
              <svg viewBox="0 -0.3 1 1.6" preserveAspectRatio="none" aria-hidden="true">
                <polyline points={heights.map((it, index) => `${index / (heights.length - 1)},${1 - it}`).join(" ")} />
              </svg>
              <span>{name.replaceAll("_", " ")}</span>
            </button>
          ))}
        </div>
      )}
    </Flyout>
  );
}
