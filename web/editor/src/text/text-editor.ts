import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics, type Diagnostic as Underline } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, Transaction, type Text } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { Diagnostic } from "motes";
import type { Session } from "../state/session";
import { currentGesture } from "../ui/gesture";
import { completeKeys } from "./completion";
import { markChange, marks, markSelected } from "./marks";
import { notes, showNotes } from "./notes";

const fromControl = Annotation.define<true>();

function placeOf({ line, column }: Diagnostic, text: Text): number {
  const { from, text: words } = text.line(Math.min(Math.max(line, 1), text.lines));
  return (
    from +
    Array.from(words)
      .slice(0, Math.max(column - 1, 0))
      .join("").length
  );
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
  readonly #session: Session;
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
    let [from, kept] = [0, 0];
    while (from < old.length && old[from] === text[from]) {
      from += 1;
    }
    while (from + kept < Math.min(old.length, text.length) && old.at(-1 - kept) === text.at(-1 - kept)) {
      kept += 1;
    }
    const to = text.length - kept;
    const word = (rest: string) => /^[\w.#$-]*/.exec(rest)?.[0].length ?? 0;
    const wordStart =
      from -
      word(
        Array.from(text.slice(Math.max(0, from - 20), from))
          .reverse()
          .join(""),
      );

    // The history joins changes that are close in time, so a gesture's all bear the time of its first.
    const goesOn = isGesture && this.#gesture?.id === currentGesture() ? this.#gesture : undefined;
    const gesture = goesOn ?? { id: isGesture ? currentGesture() : -1, time: Date.now() };
    this.view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, to) },
      annotations: [
        fromControl.of(true),
        Transaction.time.of(gesture.time),
        ...(goesOn ? [] : [isolateHistory.of("before")]),
      ],
      effects: [
        markChange.of({ from: wordStart, to: to + word(text.slice(to)) }),
        EditorView.scrollIntoView(from, { yMargin: 60 }),
      ],
    });
    this.#gesture = gesture;
  }

  /** Brings the errors and the mark on the selected emitter up to date. */
  annotate(): void {
    const { state } = this.view;
    const { verdict, document, emitter } = this.#session;
    const underlines = verdict.peek().diagnostics.map((it) => underlineOf(it, state.doc));
    const spans = emitter.peek() ? document.peek()?.spansOf(emitter.peek()?.path ?? []) : [];
    const effects = [showNotes.of(underlines), ...(spans ? [markSelected.of(spans)] : [])];
    this.view.dispatch(setDiagnostics(state, underlines), { effects });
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

  #follow({ state, docChanged, selectionSet }: ViewUpdate): void {
    const session = this.#session;
    if (docChanged) {
      this.#gesture = undefined;
      session.text.value = state.doc.toString();
      this.canUndo.value = undoDepth(state) > 0;
      this.canRedo.value = redoDepth(state) > 0;
    }
    const document = selectionSet && this.view.hasFocus ? session.document.peek() : undefined;
    if (document) {
      const { head } = state.selection.main;
      const spans = session.emitters.peek().map((it) => document.spansOf(it.path));
      const index = spans.findIndex((all) => all.some((it) => it.from <= head && head <= it.to));
      const isAbove = head < (spans[0]?.[0]?.from ?? 0);
      session.selected.value = index >= 0 ? index : isAbove ? undefined : session.selected.peek();
    }
  }
}
