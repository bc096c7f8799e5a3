// Each error's message, under its line.
import type { Diagnostic } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

export const showNotes = StateEffect.define<Diagnostic[]>();

class Note extends WidgetType {
  constructor(readonly diagnostic: Diagnostic) {
    super();
  }

  override eq({ diagnostic }: Note): boolean {
    return diagnostic.message === this.diagnostic.message;
  }

  toDOM(): HTMLElement {
    const { severity, message } = this.diagnostic;
    return Object.assign(document.createElement("div"), { className: `note ${severity}`, textContent: message });
  }
}

export const notes = StateField.define({
  create: () => Decoration.none,
  update(old, { effects, changes, newDoc }) {
    const diagnostics = effects.find((it) => it.is(showNotes))?.value;
    const place = (it: Diagnostic) =>
      Decoration.widget({ widget: new Note(it), block: true, side: 1 }).range(newDoc.lineAt(it.from).to);
    return diagnostics ? Decoration.set(diagnostics.map(place), true) : old.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
