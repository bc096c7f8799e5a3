// The keyboard. The help dialog lists this same table.
import { signal } from "@preact/signals";
import * as emitters from "../state/emitter-commands";
import { current } from "../state/navigation";
import { chooseEffect } from "../state/opening";
import { save, saveAs } from "../state/saving";
import type { Session } from "../state/session";
import { isTabbing } from "../ui/gesture";

export const dialog = signal<"export" | "help">();

interface Shortcut {
  /** The first is the one that is listed. Ctrl is ⌘ too. */
  keys: string[];
  does: string;
  run: (session: Session) => unknown;
}

const shortcut = (keys: string, does: string, run: Shortcut["run"]): Shortcut => ({ keys: keys.split(" "), does, run });
const shifted = (by: number) => (session: Session) => emitters.selectedIndex(session) + by;

export const shortcuts: Record<string, Shortcut[]> = {
  Time: [
    shortcut("Space", "Play or pause", (it) => it.viewer.togglePlay()),
    shortcut("← ,", "Step back", (it) => it.viewer.stepBy(-1)),
    shortcut("→ .", "Step on", (it) => it.viewer.stepBy(1)),
    shortcut("Shift+←", "Ten steps back", (it) => it.viewer.stepBy(-10)),
    shortcut("Shift+→", "Ten steps on", (it) => it.viewer.stepBy(10)),
    shortcut("Home", "Restart", (it) => it.viewer.restart()),
    shortcut("R", "Another seed", (it) => it.viewer.rollSeed()),
  ],
  Emitters: [
    shortcut("↑", "The one before", (it) => emitters.select(it, shifted(-1)(it))),
    shortcut("↓", "The next", (it) => emitters.select(it, shifted(1)(it))),
    shortcut("Alt+↑", "Move it up", (it) => emitters.move(it, shifted(0)(it), shifted(-1)(it))),
    shortcut("Alt+↓", "Move it down", (it) => emitters.move(it, shifted(0)(it), shifted(1)(it))),
    shortcut("S", "Solo", (it) => it.emitter.value && it.toggleSolo(it.emitter.value.name)),
    shortcut("Ctrl+D", "Duplicate", (it) => emitters.duplicate(it)),
    shortcut(
      "Delete Backspace",
      "Delete, in the list",
      (it) => document.activeElement?.matches(".list .choose") && emitters.remove(it),
    ),
    shortcut("/", "Add or find a setting", () => document.getElementById("add-setting")?.focus()),
  ],
  View: [
    shortcut("+ =", "Zoom in", (it) => it.viewer.zoomBy(1)),
    shortcut("-", "Zoom out", (it) => it.viewer.zoomBy(-1)),
    shortcut("F", "Fit and recentre", (it) => it.viewer.fit()),
    shortcut("G", "Pixel grid", (it) => it.viewer.toggle("showsGrid")),
    shortcut("H", "Handles", (it) => it.viewer.toggle("showsHandles")),
    shortcut("T", "The text", (it) => it.viewer.toggle("showsText")),
    shortcut("?", "These keys", () => (dialog.value = "help")),
  ],
  File: [
    shortcut("Ctrl+Z", "Undo", (it) => it.editor.undo()),
    shortcut("Ctrl+Shift+Z Ctrl+Y", "Redo", (it) => it.editor.redo()),
    shortcut("Ctrl+O", "Open", chooseEffect),
    shortcut("Ctrl+S", "Save", save),
    shortcut("Ctrl+Shift+S", "Save as", saveAs),
    shortcut("Ctrl+E", "Export", () => (dialog.value = "export")),
  ],
};

function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const names: Record<string, string> = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };
  const hasShift = shiftKey && /^\p{L}/u.test(key); // A sign is the same sign on whichever key it is.
  const name = names[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", hasShift && "Shift", name].filter(Boolean).join("+");
}

function belongsToTarget(name: string, target: Element): boolean {
  const isTyping = target.matches("input, textarea, select, [contenteditable]");
  if (/^Ctrl\+(Shift\+)?[ZY]$/.test(name)) {
    return target.matches("[data-draft], textarea:not(.code), [role=combobox]");
  }
  // After a click on a button, Space should play rather than press it again.
  const isPress = name === "Space" && isTabbing() && target.matches("button");
  return !name.startsWith("Ctrl+") && (isTyping || isPress || target.closest(".flyout") !== null);
}

export function onKeyDown(event: KeyboardEvent): void {
  const [name, session, target] = [nameOf(event), current.value, event.target as HTMLElement];
  const found = Object.values(shortcuts)
    .flat()
    .find((it) => it.keys.includes(name));
  if (!found || event.defaultPrevented || dialog.value || belongsToTarget(name, target)) {
    return;
  }
  if (session) {
    event.preventDefault();
    if (target.matches("[data-draft], textarea")) {
      target.blur(); // What has been typed takes effect before it is saved.
    }
    found.run(session);
  } else if (found.run === chooseEffect) {
    event.preventDefault();
    chooseEffect();
  }
}
