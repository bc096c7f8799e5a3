// What every control of the inspector has in common.
import { Trash2, X, type LucideIcon } from "lucide-preact";
import type { EffectKey } from "motes/tools";
import type { ComponentChildren, JSX } from "preact";
import { format, type Table, type Value } from "../toml/value";
import { IconButton, TextField } from "../ui/controls";
import { Menu, type MenuItem } from "../ui/Flyout";
import type { Limits } from "../ui/Slider";

export interface ControlProps<Spelled = Value> {
  spec: EffectKey;
  label: string;
  /** In full, as "Gravity y". */
  name: string;
  /** As the file has it, which may be anything at all. */
  value: Spelled;
  onChange: (value: Value) => void;
  onRemove?: () => void;
  /** For one whose label is a name that the user chose. */
  onRename?: (name: string) => void;
  /** The table that it is a member of. */
  siblings?: Table;
}

interface RowProps extends ControlProps {
  control?: ComponentChildren;
  /** The other ways to spell it. */
  menu?: { icon: LucideIcon; items: MenuItem[] };
  /** They go below, at full width. */
  children?: ComponentChildren;
}

export function Row({ spec, label, name, onRemove, onRename, control, menu, children }: RowProps): JSX.Element {
  const removal = onRemove ? [{ label: "Remove", icon: Trash2, startsGroup: true, run: onRemove }] : [];
  const help = [spec.help.replaceAll("`", ""), spec.unit && `In ${spec.unit}.`].join(" ");
  return (
    <div class="setting" role="group" aria-label={name}>
      <div class="row">
        {onRename ? (
          <TextField class="label param" label={`Name of ${name}`} value={label} onCommit={onRename} />
        ) : (
          <span class="label" title={help}>
            <span>{label}</span>
            {spec.unit && !/^[xy]$/.test(spec.name) && <small>{spec.unit.replace("degrees", "°")}</small>}
          </span>
        )}
        <div class="control">{control}</div>
        {menu ? (
          <Menu label={`${name} options`} face={<menu.icon />} items={[...menu.items, ...removal]} />
        ) : (
          onRemove && <IconButton icon={X} class="remove" label={`Remove ${name}`} onClick={onRemove} />
        )}
      </div>
      {children && <div class="details">{children}</div>}
    </div>
  );
}

export function Unreadable({ value }: { value: Value }): JSX.Element {
  return (
    <code class="unreadable" title="No control can show this. Change it in the text.">
      {format(value).slice(0, 80)}
    </code>
  );
}

const reachOfUnit: Record<string, number> = { px: 64, "px/s": 200, "px/s²": 400, s: 2, degrees: 360, "degrees/s": 360 };

export function limitsOf(spec: EffectKey): Limits {
  const example = Math.abs(Number(spec.example || spec.default)) || 0.5;
  const byUnit = reachOfUnit[spec.unit];
  return {
    min: spec.min,
    max: spec.max,
    reach: byUnit ?? (spec.type === "whole" ? 8 : 4 * example),
    isSigned: spec.min < 0 && (/^[xy]$/.test(spec.name) || /²|degrees\//.test(spec.unit) || spec.type === "whole"),
    isWhole: spec.type === "whole",
    isAngle: spec.unit === "degrees",
  };
}
