// Which effect is open. The address says: nothing for the gallery, #new, #builtin/NAME, or #work/ID once it is kept.
import { batch, effect, signal } from "@preact/signals";
import { builtinEffectNames, builtinEffectText } from "motes";
import { blankEffect, freeName } from "../model/emitters";
import { complain, notify } from "./notices";
import { Session } from "./session";
import {
  allWorks,
  forgetWork,
  idOfKey,
  keepAttachments,
  keepWork,
  newWork,
  readAttachments,
  readWork,
  revision,
} from "./storage";
import type { Attachments, Work } from "./storage";

export const current = signal<Session>();

// They stay open, each with its own history to undo.
const sessions = new Map<string, { session: Session; stopKeeping: () => void }>();

// What another tab has written is not written back: that could reach it late, and undo its next change.
let isFollowingAnotherTab = false;

// A new or built-in effect is not kept until something in it has been changed.
function start(work: Work, attachments: Attachments, isKept: boolean): Session {
  const session = new Session(work, attachments);
  let kept = attachments;
  const stopKeeping = effect(() => {
    const [now, images, backdrop] = [session.work, session.images.value, session.backdropFile.value];
    if (images !== kept.images || backdrop !== kept.backdrop) {
      void keepAttachments(work.id, (kept = { images, backdrop }));
    }
    if (!isKept && (now.text !== work.text || now.name !== work.name || kept !== attachments)) {
      isKept = true;
      history.replaceState(null, "", `#work/${work.id}`);
    }
    if (isKept && !isFollowingAnotherTab) {
      keepWork(now);
    }
  });
  sessions.set(work.id, { session, stopKeeping });
  return session;
}

// Another tab has the same work open, and has changed it. That can be undone here like any other edit.
addEventListener("storage", ({ key }) => {
  const session = sessions.get(idOfKey(key))?.session;
  const work = session && readWork(session.id);
  if (work) {
    isFollowingAnotherTab = true;
    session.editor.replace(work.text, false);
    session.name.value = work.name;
    isFollowingAnotherTab = false;
  }
});

async function sessionAt(address: string): Promise<Session | undefined> {
  const [kind, name = ""] = address.slice(1).split("/");
  if (kind === "builtin" && builtinEffectNames().includes(name)) {
    return start(newWork(name, builtinEffectText(name)), { images: new Map() }, false);
  }
  if (kind === "new") {
    const taken = allWorks().map((it) => it.name);
    return start(newWork(freeName("untitled", taken), blankEffect), { images: new Map() }, false);
  }
  const work = readWork(name);
  return sessions.get(name)?.session ?? (work && start(work, await readAttachments(name), true));
}

// The one that was open may have changed, and this one may include it.
function show(session: Session | undefined): void {
  batch(() => {
    revision.value += 1;
    current.value = session;
  });
}

export async function followAddress(): Promise<void> {
  const address = location.hash;
  const session = await sessionAt(address);
  if (address === location.hash) {
    show(session);
  }
}

addEventListener("hashchange", () => void followAddress().catch(complain));

/** Opens a file's text as a work of its own, so that nothing that was open is lost. */
export function openWork(name: string, text: string): void {
  const session = start(newWork(name, text), { images: new Map() }, true);
  show(session);
  history.pushState(null, "", `#work/${session.id}`);
}

export async function deleteWork(work: Work): Promise<void> {
  const attachments = await readAttachments(work.id);
  sessions.get(work.id)?.stopKeeping();
  sessions.delete(work.id);
  forgetWork(work.id);
  const restore = async () => {
    await keepAttachments(work.id, attachments);
    keepWork(work);
    revision.value += 1;
  };
  notify({ text: `Deleted ${work.name}.`, action: { label: "Undo", run: () => void restore() } });
}
