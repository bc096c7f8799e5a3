import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics, type Diagnostic as Underline } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, Transaction, type Text } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { batch, signal } from "@preact/signals";
import type { Diagnostic } from "motes";
import { clamp } from "../model/numbers";
import type { Session } from "../state/session";
import type { Span } from "../toml/document";
import { currentGesture } from "../ui/gesture";
import { completeKeys } from "./completion";
import { markChange, marks, markSelected } from "./marks";
import { notes, showNotes } from "./notes";

const typingMilliseconds = 800;
const fromControl = Annotation.define<true>();

function placeOf({ line, column }: Diagnostic, text: Text): number {
  const { from, text: words } = text.line(clamp(line, 1, text.lines));
  const before = Array.from(words).slice(0, Math.max(column - 1, 0));
  return from + before.join("").length;
}

/** The part of the second text that is not as in the first. */
function differenceOf(old: string, text: string): Span {
  let [from, kept] = [0, 0];
  while (from < old.length && old[from] === text[from]) {
    from += 1;
  }
  while (from + kept < Math.min(old.length, text.length) && old.at(-1 - kept) === text.at(-1 - kept)) {
    kept += 1;
  }
  return { from, to: text.length - kept };
}

function wordsAround({ from, to }: Span, text: string): Span {
  const lengthOf = (pattern: RegExp, part: string) => pattern.exec(part)?.[0].length ?? 0;
  return {
    from: from - lengthOf(/[\w.#$-]*$/, text.slice(Math.max(0, from - 20), from)),
    to: to + lengthOf(/^[\w.#$-]*/, text.slice(to)),
  };
}

function underlineOf(diagnostic: Diagnostic, text: Text): Underline {
  const from = placeOf(diagnostic, text);
  const length = /^(?:"[^"]*"|[\w.$-]+|.?)/.exec(text.sliceString(from, text.lineAt(from).to))?.[0].length ?? 0;
  return { from, to: from + length, severity: diagnostic.isWarning ? "warning" : "error", message: diagnostic.message };
}

/** A session's text, and its one history: typing and controls are undone alike. */
export class TextEditor {
  readonly view: EditorView;
  readonly canUndo = signal(false);
  readonly canRedo = signal(false);
  readonly isTyping = signal(false);
  readonly #session: Session;
  #typingTimer: ReturnType<typeof setTimeout> | undefined;
  #gesture: { id: number; time: number } | undefined;

  constructor(session: Session) {
    this.#session = session;
    this.view = new EditorView({
      doc: session.text.value,
      extensions: [
        history({ minDepth: 500, joinToEvent: (it, isAdjacent) => it.annotation(fromControl) ?? isAdjacent }),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        [lineNumbers(), drawSelection(), bracketMatching(), EditorView.lineWrapping, marks, notes],
        autocompletion({ override: [completeKeys], icons: false }),
        EditorView.darkTheme.of(true),
        EditorView.contentAttributes.of({ "aria-label": "Effect file" }),
        EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
        EditorView.updateListener.of((update) => this.#follow(update)),
      ],
    });
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  /** Changes only the part that differs. */
  replace(text: string, isGesture = true): void {
    const old = this.view.state.doc.toString();
    if (text === old) {
      return;
    }
    const { from, to } = differenceOf(old, text);

    // The history joins changes that are close in time, so a gesture's all bear the time of its first.
    const goesOn = isGesture && this.#gesture?.id === currentGesture() ? this.#gesture : undefined;
    const gesture = goesOn ?? { id: isGesture ? currentGesture() : -1, time: Date.now() };
    this.view.dispatch({
      changes: { from, to: to + old.length - text.length, insert: text.slice(from, to) },
      annotations: [
        fromControl.of(true),
        Transaction.time.of(gesture.time),
        ...(goesOn ? [] : [isolateHistory.of("before")]),
      ],
      effects: [markChange.of(wordsAround({ from, to }, text)), EditorView.scrollIntoView(from, { yMargin: 60 })],
    });
    this.#gesture = gesture;
  }

  showProblems(diagnostics: readonly Diagnostic[]): void {
    const { state } = this.view;
    const underlines = diagnostics.map((it) => underlineOf(it, state.doc));
    this.view.dispatch(setDiagnostics(state, underlines), { effects: showNotes.of(underlines) });
  }

  markSelected(): void {
    const path = this.#session.emitter.peek()?.path;
    const spans = path ? this.#session.document.peek()?.spansOf(path) : [];
    this.view.dispatch({ effects: spans ? markSelected.of(spans) : [] });
  }

  revealSelected(): void {
    const path = this.#session.emitter.peek()?.path;
    const from = (path && this.#session.document.peek()?.spansOf(path)[0]?.from) ?? 0;
    this.view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "start", yMargin: 24 }) });
  }

  goTo(diagnostic: Diagnostic): void {
    this.#session.viewer.change({ showsText: true });
    requestAnimationFrame(() => {
      const anchor = placeOf(diagnostic, this.view.state.doc);
      this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      this.view.focus();
    });
  }

  #follow({ state, docChanged, selectionSet, transactions }: ViewUpdate): void {
    const session = this.#session;
    const isBy = (...events: string[]) => transactions.some((it) => events.some((event) => it.isUserEvent(event)));
    const before = { text: session.text.peek(), names: this.#names(), selected: session.emitter.peek()?.name };
    if (docChanged) {
      this.#gesture = undefined;
      clearTimeout(this.#typingTimer);
      this.#typingTimer = setTimeout(() => (this.isTyping.value = false), typingMilliseconds);
      batch(() => {
        this.isTyping.value = isBy("input", "delete");
        this.canUndo.value = undoDepth(state) > 0;
        this.canRedo.value = redoDepth(state) > 0;
        session.text.value = state.doc.toString();
      });
    }
    if (docChanged && isBy("undo", "redo")) {
      const change = differenceOf(before.text, session.text.peek());
      const isNew = (name: string) => !before.names.includes(name);
      this.#selectAt(change, isNew, (name) => name === before.selected);
      queueMicrotask(() => this.view.dispatch({ effects: EditorView.scrollIntoView(change.from, { yMargin: 60 }) }));
    } else if (selectionSet && this.view.hasFocus) {
      const { head } = state.selection.main;
      this.#selectAt({ from: head, to: head });
    }
  }

  #names(): string[] {
    return this.#session.emitters.peek().map((it) => it.name);
  }

  // Among the emitters there, the first preference that one of them meets decides.
  #selectAt({ from, to }: Span, ...preferences: ((name: string) => boolean)[]): void {
    const { document, emitters, selected } = this.#session;
    const spans = emitters.peek().map((it) => document.peek()?.spansOf(it.path) ?? []);
    const isThere = (index: number) => spans[index]?.some((it) => it.from <= to && from <= it.to);
    const index = [...preferences, () => true]
      .map((prefers) => this.#names().findIndex((name, at) => isThere(at) && prefers(name)))
      .find((it) => it >= 0);
    // Parameters show whatever is selected.
    const params = document.peek()?.spansOf(["params"]) ?? [];
    const isAbove = to < (spans[0]?.[0]?.from ?? 0) && !params.some((it) => it.from <= from && to <= it.to);
    selected.value = index ?? (isAbove ? undefined : selected.peek());
  }
}
