// Work that outlasts the page. Text goes in localStorage, which writes at once, so a reload cannot come too soon for
// it. Images would not fit there, and go in IndexedDB.
import { computed, signal } from "@preact/signals";
import { createStore, del, get, set } from "idb-keyval";
import type { Images } from "../model/source";
import { complain } from "./notices";
import type { Settings } from "./viewer";

export interface Work {
  format: 1;
  id: string;
  name: string;
  /** With \n for each line end, and no byte order mark. The next two say how its file had those. */
  text: string;
  lineEnd: "\n" | "\r\n";
  hasMark: boolean;
  /** Whether it has changed since it was last in a file. */
  isUnsaved: boolean;
  edited: number;
  settings: Partial<Settings>;
}

export interface Attachments {
  images: Images;
  backdrop?: Blob;
}

const prefix = "motes.work.";
const database = createStore("motes", "attachments");

/** Changes whenever the list of works, or one that is not open, may have, here or in another tab. */
export const revision = signal(0);
addEventListener("storage", () => (revision.value += 1));

let isLosingWork = false;
// Leaving the page aborts a write to IndexedDB.
const writes = new Set<Promise<void>>();
addEventListener("beforeunload", (event) => (isLosingWork || writes.size > 0) && event.preventDefault());

function warnOfLoss(): void {
  isLosingWork = true;
  complain("This browser has no room to keep your work, or will not. Save it before you close the page.");
}

export function newWork(name: string, file: string): Work {
  return {
    format: 1,
    id: Date.now().toString(36) + Math.random().toString(36).slice(2, 6),
    name,
    text: file.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"),
    lineEnd: file.includes("\r\n") ? "\r\n" : "\n",
    hasMark: file.startsWith("\uFEFF"),
    isUnsaved: false,
    edited: Date.now(),
    settings: {},
  };
}

/** Empty if that key of localStorage holds no work. */
export const idOfKey = (key: string | null): string => (key?.startsWith(prefix) ? key.slice(prefix.length) : "");

export function readWork(id: string): Work | undefined {
  try {
    const work = JSON.parse(localStorage.getItem(prefix + id) ?? "") as Partial<Work>;
    return work.format === 1 && typeof work.text === "string" ? { ...newWork("effect", ""), ...work, id } : undefined;
  } catch {
    return undefined;
  }
}

/** The latest first. */
export function allWorks(): Work[] {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => readWork(idOfKey(key)) ?? [])
      .sort((a, b) => b.edited - a.edited);
  } catch {
    return [];
  }
}

/** The same, as a signal. */
export const keptWorks = computed(() => ({ revision: revision.value, all: allWorks() }).all);

export function keepWork(work: Work): void {
  try {
    localStorage.setItem(prefix + work.id, JSON.stringify(work));
  } catch {
    warnOfLoss();
  }
}

export function forgetWork(id: string): void {
  localStorage.removeItem(prefix + id);
  del(id, database).catch(complain);
  revision.value += 1;
}

export async function readAttachments(id: string): Promise<Attachments> {
  return (await get<Attachments>(id, database).catch(() => undefined)) ?? { images: new Map() };
}

export function keepAttachments(id: string, attachments: Attachments): Promise<void> {
  const write: Promise<void> = set(id, attachments, database)
    .catch(warnOfLoss)
    .finally(() => writes.delete(write));
  writes.add(write);
  return write;
}

/** Wait for this before a change that refers to a new image, or a reload could keep the change without the image. */
export async function attachmentsKept(): Promise<void> {
  await Promise.all(writes);
}
