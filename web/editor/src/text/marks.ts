// How the text is coloured, and how it shows what the controls are at.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Span } from "../toml/document";

/** Shown until the next is, or the text changes. */
export const markChange = StateEffect.define<Span>();
export const markSelected = StateEffect.define<Span[]>();

const change = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const span = effects.find((it) => it.is(markChange))?.value;
    if (span && span.from < span.to) {
      return Decoration.set(Decoration.mark({ class: "changed" }).range(span.from, span.to));
    }
    return docChanged ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

const selectedLine = Decoration.line({ class: "in-selected" });

const selected = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const linesOf = ({ from, to }: Span) => {
      const [first, last] = [newDoc.lineAt(from).number, newDoc.lineAt(to).number];
      return Array.from({ length: last + 1 - first }, (_, i) => selectedLine.range(newDoc.line(first + i).from));
    };
    const spans = effects.find((it) => it.is(markSelected))?.value;
    return spans ? Decoration.set(spans.flatMap(linesOf), true) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const hexColors = new MatchDecorator({
  regexp: /"(#(?:[\da-f]{3}|[\da-f]{6}|[\da-f]{8}))"/gi,
  decoration: ([, hex = ""]) => Decoration.mark({ class: "hex", attributes: { style: `--color: ${hex}` } }),
});

const swatches = ViewPlugin.define(
  (view) => ({
    marks: hexColors.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = hexColors.updateDeco(update, this.marks);
    },
  }),
  { decorations: (it) => it.marks },
);

const colors = HighlightStyle.define([
  { tag: tags.comment, class: "comment" },
  { tag: tags.string, class: "string" },
  { tag: tags.number, class: "number" },
  { tag: tags.atom, class: "atom" },
  { tag: tags.propertyName, class: "key" },
]);

export const marks = [StreamLanguage.define(toml), syntaxHighlighting(colors), change, selected, swatches];
