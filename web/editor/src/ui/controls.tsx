// Plain buttons and fields.
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { clamp, tidy } from "../model/numbers";
import { notify } from "../state/notices";

export function IconButton(props: {
  icon: LucideIcon;
  label: string;
  keys?: string;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
  onClick: () => void;
}): JSX.Element {
  const { icon: Icon, label, keys, pressed, disabled, onClick } = props;
  return (
    <button
      class={`icon ${props.class ?? ""}`}
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}

interface FieldProps {
  label: string;
  value: string;
  class?: string;
  placeholder?: string;
  onCommit: (text: string) => void;
  onKeyDown?: (event: KeyboardEvent) => void;
}

/** What is typed takes effect on Enter, or on leaving. Escape drops it. */
export function TextField({ label, value, placeholder, onCommit, onKeyDown, ...rest }: FieldProps): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const commit = (text: string) => {
    setDraft(undefined);
    if (text !== value) {
      onCommit(text);
    }
  };
  return (
    <input
      class={rest.class}
      aria-label={label}
      placeholder={placeholder}
      spellcheck={false}
      autocomplete="off"
      value={draft ?? value}
      data-draft={draft !== undefined || undefined}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => commit(event.currentTarget.value)}
      onFocus={(event) => rest.class === "number" && event.currentTarget.select()}
      onBlur={() => setDraft(undefined)}
      onKeyDown={(event) => {
        if (event.key === "Escape") {
          event.currentTarget.value = value;
          event.currentTarget.blur();
        }
        onKeyDown?.(event);
      }}
    />
  );
}

/** A comma is a decimal point, unless it could as well part thousands. */
export function readNumber(typed: string): number | undefined {
  const text = typed.trim().replace("−", "-");
  const plain = /[1-9]\d*,\d{3}$/.test(text) ? text : text.replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) && Number.isFinite(+plain) ? Number(plain) + 0 : undefined;
}

export function NumberField(props: {
  label: string;
  value: number | undefined;
  step?: number;
  min?: number;
  max?: number;
  isWhole?: boolean;
  /** If unset, all that it has. */
  decimals?: number;
  placeholder?: string;
  onChange: (value: number) => void;
  /** If given, it can be left empty. */
  onClear?: () => void;
}): JSX.Element {
  const { label, value, step = 1, min = -1e9, max = 1e9, isWhole, onChange, onClear } = props;
  const commit = (text: string) => {
    const number = readNumber(text);
    if (onClear && text.trim() === "") {
      onClear();
    } else if (number === undefined) {
      notify({ text: `${label} takes a number such as 1200 or 1.5, not “${text}”.` });
    } else if (number < min || number > max || (isWhole && !Number.isInteger(number))) {
      notify({ text: `${label} takes a ${isWhole ? "whole " : ""}number from ${min} to ${max}, not ${number}.` });
    } else {
      onChange(number);
    }
  };
  const nudge = (event: KeyboardEvent) => {
    const steps = (Number(event.key === "ArrowUp") - Number(event.key === "ArrowDown")) * (event.shiftKey ? 10 : 1);
    if (steps !== 0) {
      event.preventDefault();
      onChange(clamp(tidy((value ?? 0) + steps * step), min, max));
    }
  };
  const text = (props.decimals === undefined ? value?.toString() : value?.toFixed(props.decimals)) ?? "";
  return (
    <TextField
      class="number"
      {...{ label, value: text, placeholder: props.placeholder }}
      onCommit={commit}
      onKeyDown={nudge}
    />
  );
}

/** A value that is not among the options is shown too, so that the control never lies. */
export function Select<Option extends string>(props: {
  label: string;
  value: string;
  options: readonly Option[];
  labelOf?: (option: Option) => string;
  onChange: (option: Option) => void;
}): JSX.Element {
  const { label, value, options, labelOf = String, onChange } = props;
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as Option)}>
      {!options.includes(value as Option) && <option value={value}>{value}</option>}
      {options.map((it) => (
        <option key={it} value={it}>
          {labelOf(it)}
        </option>
      ))}
    </select>
  );
}

export function Switch(props: { label: string; isOn: boolean; onChange: (isOn: boolean) => void }): JSX.Element {
  const { label, isOn, onChange } = props;
  return <button class="switch" role="switch" aria-label={label} aria-checked={isOn} onClick={() => onChange(!isOn)} />;
}

export function Labelled({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="labelled">
      <span>{label}</span>
      <div class="control">{children}</div>
    </div>
  );
}

/** Help from the engine, in which `code` is between backticks. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split("`").map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>;
}
