// Where new text goes in a TOML file, and what goes with old text, so that the lines around look as they did.
import type { Document, Holder, Span, Spot } from "./document";

export interface Change extends Span {
  insert: string;
}

const insertAt = (at: number, insert: string): Change => ({ from: at, to: at, insert });
const cut = (from: number, to: number): Change => ({ from, to, insert: "" });

const before = (document: Document, { from }: Span) => document.text.slice(document.lineStart(from), from);
const after = (document: Document, { to }: Span) => document.text.slice(to, document.lineEnd(to));
const startsLine = (document: Document, span: Span) => before(document, span).trim() === "";
const hasOwnLines = (document: Document, span: Span) =>
  startsLine(document, span) && /^\s*,?\s*(#.*)?$/s.test(after(document, span));
const hasLines = (holder: Holder) => holder.kind === "top" || holder.kind === "section";

/** Puts a pair or an item after `previous`, or first. */
export function insertion(document: Document, holder: Holder, previous: Spot | undefined, text: string): Change {
  const first = holder.spots[0];
  if (previous && hasOwnLines(document, previous)) {
    const rest = after(document, previous);
    const comma = /^\s*,/.test(rest) ? "," : "";
    const insert = `${hasLines(holder) || comma ? "" : ","}${rest}\n${before(document, previous)}${text}${comma}`;
    return { from: previous.to, to: previous.to + rest.length, insert };
  }
  if (previous) {
    return insertAt(previous.to, `, ${text}`);
  }
  if (hasLines(holder)) {
    return holder.kind === "top"
      ? blockInsertion(document, 0, text)
      : insertAt(document.lineEnd(holder.to), `\n${text}`);
  }
  if (first) {
    return insertAt(first.from, startsLine(document, first) ? `${text},\n${before(document, first)}` : `${text}, `);
  }
  return insertAt(holder.from + 1, holder.kind === "table" ? ` ${text} ` : text);
}

/** Puts lines before the first section that starts at `from` or later, or else at the end. */
export function blockInsertion(document: Document, from: number, text: string): Change {
  const next = document.holders.find((it) => it.kind === "section" && it.from >= from);
  const block = next && document.blocksOf(next.path).find((it) => it.to >= next.to);
  if (block) {
    return insertAt(block.from, `${text}\n\n`);
  }
  const end = document.text.trimEnd().length;
  return end === 0 ? insertAt(0, `${text}\n`) : insertAt(end, `\n\n${text}`);
}

export function removal(document: Document, spot: Spot): Change {
  const { text } = document;
  if (hasOwnLines(document, spot)) {
    return cut(document.lineStart(spot.from), Math.min(document.lineEnd(spot.to) + 1, text.length));
  }
  const { holder } = spot;
  const index = holder.spots.indexOf(spot);
  const [previous, next] = [holder.spots[index - 1], holder.spots[index + 1]];
  const isBare = (from: number, to: number) => !text.slice(from, to).includes("#");
  if (previous && isBare(previous.to, spot.from) && !(next && startsLine(document, spot))) {
    return cut(previous.to, spot.to);
  }
  if (next && isBare(spot.to, next.from)) {
    return cut(spot.from, next.from);
  }
  if (holder.spots.length === 1 && isBare(holder.from, spot.from) && isBare(spot.to, holder.to)) {
    return cut(holder.from + 1, holder.to - 1);
  }
  return cut(spot.from, spot.to + (/^\s*,/.exec(text.slice(spot.to))?.[0].length ?? 0));
}

/** Takes the blank lines after it too or, at the end of the file, those before. */
export function blockRemoval({ text }: Document, block: Span): Change {
  const rest = text.slice(block.to);
  return rest.trim() === ""
    ? cut(text.slice(0, block.from).trimEnd().length, block.to)
    : cut(block.from, block.to + (/^\s*\n/.exec(rest)?.[0].length ?? 0));
}
