// Plain buttons and fields.
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { clamp, tidy } from "../model/numbers";
import { notify } from "../state/notices";
import { isTabbing } from "./gesture";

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
  /** With "many", Enter starts a line, and it takes Ctrl+Enter to finish. */
  lines?: "wrapped" | "many";
  onCommit: (text: string) => void;
  /** For the up and down arrows. It is given what is in the field. */
  onStep?: (steps: number, text: string) => void;
}

/** What is typed takes effect on Enter, or on leaving. Escape drops it. */
export function TextField({ label, value, placeholder, lines, onCommit, onStep, ...rest }: FieldProps): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const commit = (text: string) => {
    setDraft(undefined);
    if (text !== value) {
      onCommit(text);
    }
  };
  const Field = (lines ? "textarea" : "input") as "input"; // All that is used here is common to both.
  return (
    <Field
      {...(lines && { rows: (draft ?? value).split("\n").length })}
      class={rest.class}
      aria-label={label}
      placeholder={placeholder}
      spellcheck={false}
      autocomplete="off"
      value={draft ?? value}
      data-draft={draft !== undefined || undefined}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onFocus={(event) => rest.class === "number" && event.currentTarget.select()}
      onBlur={(event) => draft !== undefined && commit(event.currentTarget.value)}
      onKeyDown={(event) => {
        const { key, shiftKey, ctrlKey, metaKey, isComposing, currentTarget: input } = event;
        const finishes = key === "Enter" && (lines !== "many" || ctrlKey || metaKey);
        const steps = (Number(key === "ArrowUp") - Number(key === "ArrowDown")) * (shiftKey ? 10 : 1);
        if (onStep && steps !== 0) {
          event.preventDefault();
          setDraft(undefined);
          onStep(steps, input.value);
        } else if ((finishes || key === "Escape") && !isComposing) {
          // Leaving it hands the keyboard back to the shortcuts.
          event.preventDefault();
          input.value = key === "Enter" ? input.value : value;
          input.blur();
        }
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
  const nudge = (steps: number, text: string) =>
    onChange(clamp(tidy((readNumber(text || (props.placeholder ?? "")) ?? value ?? 0) + steps * step), min, max));
  const text = (props.decimals === undefined ? value?.toString() : value?.toFixed(props.decimals)) ?? "";
  return (
    <TextField
      class="number"
      {...{ label, value: text, placeholder: props.placeholder }}
      onCommit={commit}
      onStep={nudge}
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
    <select
      aria-label={label}
      value={value}
      onChange={({ currentTarget: select }) => {
        onChange(select.value as Option);
        // Or the next shortcut would choose the option with that initial.
        if (!isTabbing()) {
          select.blur();
        }
      }}
    >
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
