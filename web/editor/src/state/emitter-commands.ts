// What the emitter list's buttons and keys do. The selection follows.
import {
  addChild,
  addEmitter,
  addLayer,
  deleteEmitter,
  duplicateEmitter,
  moveEmitter,
  renameEmitter,
} from "../model/emitters";
import type { Emitter } from "../model/emitters";
import { includesOf } from "../model/includes";
import { clamp } from "../model/numbers";
import { complain } from "./notices";
import type { Session } from "./session";

export function selectedIndex(session: Session): number {
  return session.emitters.value.findIndex((it) => it === session.emitter.value);
}

/** -1 is the effect as a whole. */
export function select(session: Session, index: number): void {
  const within = Math.min(index, session.emitters.value.length - 1);
  session.selected.value = within < 0 ? undefined : within;
  session.editor.revealSelected();
}

export function add(session: Session): void {
  session.edit(addEmitter);
  select(session, Infinity);
}

export function addRelative(session: Session, kind: "layer" | "child", index = selectedIndex(session)): void {
  const emitter = session.emitters.value[index];
  if (emitter) {
    session.edit((patch) => (kind === "layer" ? addLayer : addChild)(patch, emitter));
    select(session, Infinity);
  }
}

export function duplicate(session: Session, index = selectedIndex(session)): void {
  if (index >= 0) {
    session.edit((patch) => duplicateEmitter(patch, index));
    select(session, index + 1);
  }
}

export function move(session: Session, from: number, to: number): void {
  if (from >= 0 && from !== to && to === clamp(to, 0, session.emitters.value.length - 1)) {
    session.edit((patch) => moveEmitter(patch, from, to));
    select(session, to);
  }
}

/** An effect needs an emitter or an include. */
export function canRemove({ emitters, file }: Session): boolean {
  return emitters.value.length > 1 || includesOf(file.value).length > 0;
}

export function remove(session: Session, index = selectedIndex(session)): void {
  if (index >= 0 && canRemove(session)) {
    session.edit((patch) => deleteEmitter(patch, index));
    select(session, index);
  }
}

export function rename(session: Session, emitter: Emitter, name: string): void {
  if (name === "" || session.emitters.value.some((it) => it !== emitter && it.name === name)) {
    complain(name ? `Another emitter is called ${name}.` : "An emitter needs a name.");
  } else {
    session.edit((patch) => renameEmitter(patch, emitter, name));
    if (session.solo.value.has(emitter.name)) {
      session.toggleSolo(name);
    }
  }
}
