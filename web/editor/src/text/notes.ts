// Each error's message, under its line. CSS draws it: an element there would lie in the way of what is typed.
import type { Diagnostic } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

export const showNotes = StateEffect.define<Diagnostic[]>();

export const notes = StateField.define({
  create: () => Decoration.none,
  update(old, { effects, changes, newDoc }) {
    const diagnostics = effects.find((it) => it.is(showNotes))?.value;
    if (!diagnostics) {
      return old.map(changes);
    }
    const startOf = (it: Diagnostic) => newDoc.lineAt(it.from).from;
    const noteAt = (start: number) => {
      const here = diagnostics.filter((it) => startOf(it) === start);
      const attributes = {
        "data-note": here.map((it) => it.message.replaceAll("`", "")).join("\n"),
        "data-severity": here.some((it) => it.severity === "error") ? "error" : "warning",
      };
      return Decoration.line({ attributes }).range(start);
    };
    return Decoration.set([...new Set(diagnostics.map(startOf))].map(noteAt), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
