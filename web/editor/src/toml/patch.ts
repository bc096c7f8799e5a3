import { Document, type Span } from "./document";
import { blockInsertion, blockRemoval, insertion, removal, type Change } from "./layout";
import { entriesOf, equal, format, formatKey, formatPairs, isTable, startsWith, valueAt } from "./value";
import type { Path, Value } from "./value";

// Each change reads the file again, so past this many, a whole array is written at once.
const mostChangesInArray = 64;

/**
 * Changes a TOML file by rewriting as little of its text as it can, however a value is spelled there.
 * A method throws rather than leave text that is not TOML.
 */
export class Patch {
  constructor(public document: Document) {}

  /** Undefined removes it. */
  set(path: Path, value: Value | undefined): void {
    const old = this.document.get(path);
    if (equal(old, value)) {
      return;
    }
    if (value === undefined) {
      return this.#remove(path);
    }
    if (isTable(old) && isTable(value)) {
      const keys = new Set([...entriesOf(value), ...entriesOf(old)].map(([key]) => key));
      keys.forEach((key) => this.set([...path, key], valueAt(value, key)));
    } else if (Array.isArray(value) && (Array.isArray(old) || (equal(old, value[0]) && this.makeList(path)))) {
      this.#setItems(path, value);
    }
    if (!equal(this.document.get(path), value)) {
      this.#rewrite(path, value);
    }
  }

  /** Respells a lone table, such as `[emitter]`, as a list of one. Returns whether it could. */
  makeList(path: Path): boolean {
    const holder = this.document.holderAt(path);
    if (holder?.kind === "section") {
      const close = this.document.text.indexOf("]", holder.from);
      this.#wrap({ from: holder.from, to: close + 1 });
    } else if (holder?.kind === "table") {
      this.#wrap(holder);
    }
    return holder !== undefined;
  }

  /** Puts a copy of an item after it, comments and all. */
  duplicate(list: Path, index: number): void {
    const spot = this.document.spotAt([...list, index]);
    const spans = this.document.spansOf([...list, index]);
    const end = spans.at(-1)?.to ?? 0;
    const text = this.#textOf(spans);
    this.#apply(
      spot ? insertion(this.document, spot.holder, spot, text) : { from: end, to: end, insert: `\n\n${text}` },
    );
  }

  /** Moves an item, comments and all. */
  move(list: Path, from: number, to: number): void {
    const first = Math.min(from, to);
    const places = Array.from({ length: Math.abs(to - from) + 1 }, (_, i) =>
      this.document.spansOf([...list, first + i]),
    );
    const texts = places.map((spans) => this.#textOf(spans));
    texts.splice(to - first, 0, ...texts.splice(from - first, 1));
    const fill = (spans: Span[], i: number) =>
      spans.map((it, part) => ({ ...it, insert: part ? "" : (texts[i] ?? "") }));
    this.#apply(...places.flatMap(fill));
  }

  renameKey(path: Path, name: string): void {
    const renamed = [...path.slice(0, -1), name];
    const spot = this.document.spotAt(path);
    if (spot) {
      const key = formatKey(renamed.slice(spot.holder.path.length));
      this.#apply({ from: spot.from, to: spot.valueFrom, insert: `${key} = ` });
    } else {
      this.set(renamed, this.document.get(path));
      this.set(path, undefined);
    }
  }

  #textOf(spans: Span[]): string {
    return spans.map((it) => this.document.text.slice(it.from, it.to)).join("\n\n");
  }

  #wrap({ from, to }: Span): void {
    this.#apply({ from, to, insert: `[${this.document.text.slice(from, to)}]` });
  }

  #apply(...changes: Change[]): void {
    const change = (text: string, it: Change) => text.slice(0, it.from) + it.insert + text.slice(it.to);
    this.document = new Document(changes.sort((a, b) => b.from - a.from).reduce(change, this.document.text));
  }

  // Items that stay are left where they are, so that their comments stay with them.
  #setItems(path: Path, items: Value[]): void {
    const old = [...(this.document.get(path) as Value[])];
    const canHoldThem = this.document.spotAt(path) ?? items.every(isTable);
    for (let index = 0, changes = 0; canHoldThem && changes < mostChangesInArray;) {
      const [was, item, growth] = [old[index], items[index], items.length - old.length];
      const comesSoon = (it: Value | undefined, list: Value[]) =>
        it === undefined || list.slice(index, index + Math.abs(growth) + 1).some((other) => equal(it, other));
      if (was === undefined && item === undefined) {
        return;
      } else if (equal(was, item)) {
        index += 1;
        continue;
      } else if (item !== undefined && growth > 0 && comesSoon(was, items)) {
        this.#insert(path, index, item);
        old.splice(index++, 0, item);
      } else if (growth < 0 && comesSoon(item, old)) {
        this.#remove([...path, index]);
        old.splice(index, 1);
      } else {
        this.set([...path, index++], item);
      }
      changes += 1;
    }
  }

  #insert(list: Path, index: number, item: Value): void {
    const array = this.document.holderAt(list);
    const section = sectionText(`[[${formatKey(list)}]]`, item);
    const end = this.document.blocksOf([...list, index - 1]).at(-1)?.to;
    if (array) {
      this.#apply(insertion(this.document, array, array.spots[index - 1], format(item)));
    } else if (end !== undefined) {
      this.#apply({ from: end, to: end, insert: `\n\n${section}` });
    } else {
      this.#apply(blockInsertion(this.document, this.document.blocksOf(list)[0]?.from ?? 0, section));
    }
  }

  #rewrite(path: Path, value: Value): void {
    const spot = this.document.spotAt(path);
    if (spot) {
      this.#apply({ from: spot.valueFrom, to: spot.to, insert: format(value) });
    } else {
      this.#remove(path);
      this.#add(path, value);
    }
  }

  #remove(path: Path): void {
    const isItem = typeof path.at(-1) === "number"; // The next then has its path.
    for (const block of this.document.blocksOf(path).reverse()) {
      this.#apply(blockRemoval(this.document, block));
    }
    for (let spot; (spot = this.document.spotsOf(path)[0]);) {
      this.#apply(removal(this.document, spot));
      if (isItem) {
        break;
      }
    }
  }

  #add(path: Path, value: Value): void {
    const parent = path.slice(0, -1);
    if (this.document.get(parent) === undefined) {
      return this.#add(parent, { [String(path.at(-1))]: value });
    }
    const tables = Array.isArray(value) ? value : [value];
    if (parent.length === 0 && tables.length > 0 && tables.every(isTable)) {
      const header = Array.isArray(value) ? `[[${formatKey(path)}]]` : `[${formatKey(path)}]`;
      const firstList = this.document.holders.find((it) => it.kind === "section" && it.path[1] === 0);
      const text = tables.map((table) => sectionText(header, table)).join("\n\n");
      return this.#apply(blockInsertion(this.document, firstList?.from ?? Infinity, text));
    }
    const holder = this.document.holders
      .filter((it) => startsWith(parent, it.path))
      .reduce((best, it) => (it.path.length > best.path.length ? it : best));
    const previous = holder.spots.findLast((it) => startsWith(it.path, parent)) ?? holder.spots.at(-1);
    const pair = `${formatKey(path.slice(holder.path.length))} = ${format(value)}`;
    this.#apply(insertion(this.document, holder, previous, pair));
  }
}

function sectionText(header: string, table: Value): string {
  return [header, ...formatPairs(table)].join("\n");
}
