import { batch, computed, signal, type Signal } from "@preact/signals";
import type { Diagnostic } from "motes";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { emittersOf, hideAllBut } from "../model/emitters";
import { fixesFor, mostFixes } from "../model/fixes";
import { previewOf } from "../model/preview";
import { keepReferences } from "../model/references";
import { judge, mostEffectBytes, type Images, type Source } from "../model/source";
import { TextEditor } from "../text/text-editor";
import { Document } from "../toml/document";
import { Patch } from "../toml/patch";
import { valueAt, type Path, type Table, type Value } from "../toml/value";
import { effectFileOf } from "./file-names";
import { libraryFor } from "./library";
import { complain, messageOf } from "./notices";
import type { Attachments, Work } from "./storage";
import { Viewer } from "./viewer";

/** One effect that is being edited. Its text is the only truth: controls read it, and patch it. */
export class Session {
  readonly id: string;
  readonly name: Signal<string>;
  readonly text: Signal<string>;
  readonly images: Signal<Images>;
  readonly backdropFile: Signal<Blob | undefined>;
  readonly editor: TextEditor;
  readonly viewer: Viewer;
  /** An emitter's index, or unset for the effect as a whole. */
  readonly selected = signal<number | undefined>(0);
  readonly solo = signal<ReadonlySet<string>>(new Set());
  /** As its file has it, if that is known. */
  readonly savedText: Signal<string | undefined>;
  /** Where saving writes, once the user has chosen. */
  readonly fileHandle = signal<FileSystemFileHandle>();
  readonly #work: Work;

  /** The user's other effects that it includes. */
  readonly library = computed(() => libraryFor(this.file.value));
  readonly source = computed((): Source => ({
    text: this.text.value,
    images: this.images.value,
    path: effectFileOf(this.name.value),
    library: this.library.value,
  }));
  readonly verdict = computed(() => judge(this.source.value));
  #lastProblems: readonly Diagnostic[] = [];
  /** Its diagnostics, except that a line is not found wrong while it is being typed. */
  readonly problems = computed(() => {
    const { diagnostics } = this.verdict.value;
    const isTooSoon = this.editor.isTyping.value && diagnostics.length > 0;
    return (this.#lastProblems = isTooSoon ? this.#lastProblems : diagnostics);
  });

  #patched: Document | undefined;
  /** Unset while the text is not TOML, or is too long for the engine. */
  readonly document = computed(() => {
    const text = this.text.value;
    return text === this.#patched?.text
      ? this.#patched
      : text.length > mostEffectBytes
        ? undefined
        : Document.tryParse(text);
  });
  readonly isUnsaved = computed(() => this.text.value !== this.savedText.value);

  #lastFile: Table = {};
  /** The latest that could be read. */
  readonly file = computed(() => (this.#lastFile = this.document.value?.root ?? this.#lastFile));
  readonly emitters = computed(() => emittersOf(this.file.value));
  readonly emitter = computed(() => {
    const [index, emitters] = [this.selected.value, this.emitters.value];
    return index === undefined ? undefined : (emitters[index] ?? emitters.at(-1));
  });

  #lastGood: { source: Source; file: Table } | undefined;
  /** The latest that compiled, which is what plays. */
  readonly good = computed(() => {
    const now = { source: this.source.value, file: this.file.value };
    return (this.#lastGood = this.verdict.value.compiles ? now : this.#lastGood);
  });

  readonly hasSolo = computed(() => this.emitters.value.some((it) => this.solo.value.has(it.name)));
  /** The same, with only the solo emitters in sight. */
  readonly shown = computed(() => {
    const source = this.good.value?.source;
    const document = source && this.hasSolo.value ? Document.tryParse(source.text) : undefined;
    if (!source || !document) {
      return source;
    }
    const patch = new Patch(document);
    hideAllBut(patch, this.solo.value);
    return { ...source, text: patch.document.text };
  });

  constructor(work: Work, attachments: Attachments) {
    this.#work = work;
    this.id = work.id;
    this.name = signal(work.name);
    this.text = signal(work.text);
    this.savedText = signal(work.isUnsaved ? undefined : work.text);
    this.images = signal(attachments.images);
    this.backdropFile = signal(attachments.backdrop);
    const preview = computed(() => previewOf(this.good.value?.file ?? {}));
    this.viewer = new Viewer(preview, work.settings);
    this.editor = new TextEditor(this);
  }

  /** As it should be kept. */
  get work(): Work {
    const [name, text, isUnsaved] = [this.name.value, this.text.value, this.isUnsaved.value];
    return { ...this.#work, name, text, isUnsaved, settings: this.viewer.settings.value, edited: Date.now() };
  }

  /** Every change that one gesture makes is one step to undo. */
  edit(change: (patch: Patch) => void): void {
    const document = this.document.value;
    if (!document) {
      return complain("The text has an error. Mend that first.");
    }
    const compiled = this.verdict.value.compiles;
    const patch = new Patch(document);
    try {
      change(patch);
    } catch (error) {
      return complain(`That change does not fit how the file is written, so make it in the text. ${messageOf(error)}`);
    }
    this.#patched = patch.document;
    batch(() => {
      this.editor.replace(patch.document.text);
      // A dissolve, say, brings a sprite's look with it, and that a sprite. But a key that was just removed stays removed.
      for (let round = 0; compiled && round < mostFixes; ++round) {
        const error = this.verdict.value.diagnostics.find((it) => !it.isWarning);
        const fix = error && fixesFor(error, (this.#patched ?? patch.document).root)[0];
        if (fix && valueAt(document.root, ...fix.path) === undefined) {
          this.set(fix.path, fix.value);
        }
      }
    });
  }

  set(path: Path, value: Value | undefined): void {
    this.edit((patch) => {
      // A setting that comes from `like` is replaced whole, so all of it is copied before a part of it changes.
      const [top, index, key = ""] = path;
      const heir = top === "emitter" && typeof index === "number" ? this.emitters.value[index] : undefined;
      if (heir && path.length > 3) {
        patch.set([...heir.path, key], valueAt(heir.all, key));
      }
      const before = patch.document.root;
      patch.set(path, value);
      keepReferences(patch, before);
    });
  }

  toggleSolo(name: string): void {
    const solo = new Set(this.solo.value);
    this.solo.value = solo.delete(name) ? solo : solo.add(name);
  }
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) {
    throw new Error("No effect is open.");
  }
  return session;
}
