// A TOML file's values, and where each is written.
import { ParseError, parseTOML, type AST } from "toml-eslint-parser";
import { startsWith, valueAt, type Path, type Table, type Value } from "./value";

export interface Span {
  from: number;
  to: number;
}

/** A `key = value`, or an item of an array. */
export interface Spot extends Span {
  path: Path;
  valueFrom: number;
  holder: Holder;
}

/** What spots are written in: the top of the file, a `[header]` and its lines, `{ }` or `[ ]`. */
export interface Holder extends Span {
  kind: "top" | "section" | "table" | "array";
  path: Path;
  spots: Spot[];
}

const mostForeignKeys = 256;

// The engine takes any alphabet in a bare key, and this parser does not, so it is given a stand-in of the same length.
function syntaxOf(text: string, tries = mostForeignKeys): AST.TOMLProgram {
  try {
    return parseTOML(`${text}\n`, { tomlVersion: "1.1" }); // Without a line end, it misplaces a last 0.
  } catch (error) {
    const at = error instanceof ParseError && tries > 0 ? error.index : text.length;
    const word = /^(?![\w-])[\p{L}\p{M}\p{N}_-]+/u.exec(text.slice(at))?.[0];
    if (!word) {
      throw error;
    }
    const standIn = word.replace(/[^\w-]/g, (it) => (it.charCodeAt(0) % 36).toString(36));
    return syntaxOf(text.slice(0, at) + standIn + text.slice(at + word.length), tries - 1);
  }
}

export class Document {
  readonly root = Object.create(null) as Table;
  readonly holders: Holder[] = [];

  /** Throws if it is not TOML. */
  constructor(readonly text: string) {
    const top = this.#addHolder("top", [], [0, 0]);
    for (const node of syntaxOf(text).body[0].body) {
      if (node.type === "TOMLKeyValue") {
        this.#addPair(node, top);
        top.to = node.range[1];
      } else {
        const section = this.#addHolder("section", node.resolvedKey, node.range);
        this.#reach(node.resolvedKey, "table");
        node.body.forEach((pair) => this.#addPair(pair, section));
      }
    }
  }

  static tryParse(text: string): Document | undefined {
    try {
      return new Document(text);
    } catch {
      return undefined;
    }
  }

  get(path: Path): Value | undefined {
    return valueAt(this.root, ...path);
  }

  holderAt(path: Path): Holder | undefined {
    return this.holders.find((it) => it.path.length === path.length && startsWith(it.path, path));
  }

  /** The spot that spells the whole value, or else those of its dotted keys. */
  spotsOf(path: Path): Spot[] {
    return this.holders
      .filter((it) => it.path.length < path.length && startsWith(path, it.path))
      .flatMap((it) => it.spots.filter((spot) => startsWith(spot.path, path)));
  }

  spotAt(path: Path): Spot | undefined {
    return this.spotsOf(path).find((it) => it.path.length === path.length);
  }

  /** The lines of the sections at or below a path, with the comments that touch them. Neighbours are one span. */
  blocksOf(path: Path): Span[] {
    const sections = this.holders.filter((it) => it.kind === "section");
    const blocks: Span[] = [];
    let follows = false;
    sections.forEach((section, index) => {
      const belongs = startsWith(section.path, path);
      if (belongs) {
        const from = (follows ? blocks.pop()?.from : undefined) ?? this.#blockStart(section);
        blocks.push({ from, to: this.#blockEnd(section, sections[index + 1]) });
      }
      follows = belongs;
    });
    return blocks;
  }

  /** All the text of a table or an item. */
  spansOf(path: Path): Span[] {
    return [...this.spotsOf(path), ...this.blocksOf(path)];
  }

  lineStart(at: number): number {
    return at === 0 ? 0 : this.text.lastIndexOf("\n", at - 1) + 1;
  }

  lineEnd(at: number): number {
    const end = this.text.indexOf("\n", at);
    return end < 0 ? this.text.length : end;
  }

  #isComment(lineStart: number): boolean {
    return this.text.slice(lineStart, this.lineEnd(lineStart)).trimStart().startsWith("#");
  }

  // Comments that start the file are about all of it.
  #blockStart(section: Holder): number {
    const earlier = this.holders.findLast((it) => it.to <= section.from && it.to > 0)?.to ?? 0;
    let start = this.lineStart(section.from);
    while (start > 0 && this.lineStart(start - 1) >= earlier && this.#isComment(this.lineStart(start - 1))) {
      start = this.lineStart(start - 1);
    }
    return start === 0 ? this.lineStart(section.from) : start;
  }

  #blockEnd(section: Holder, next: Holder | undefined): number {
    const limit = next ? this.#blockStart(next) : this.text.length;
    let end = this.lineEnd(section.to);
    while (end + 1 < limit && this.#isComment(end + 1)) {
      end = this.lineEnd(end + 1);
    }
    return end;
  }

  #addHolder(kind: Holder["kind"], path: Path, [from, to]: [number, number]): Holder {
    const holder = { kind, path, from, to, spots: [] };
    this.holders.push(holder);
    return holder;
  }

  #reach(path: Path, kind: "table" | "array"): Table {
    return path.reduce<Table>((parent, key, index) => {
      const isArray = index + 1 < path.length ? typeof path[index + 1] === "number" : kind === "array";
      return (parent[key] ??= isArray ? [] : (Object.create(null) as Table)) as Table;
    }, this.root);
  }

  #addPair(pair: AST.TOMLKeyValue, holder: Holder): void {
    const keys = pair.key.keys.map((key) => (key.type === "TOMLBare" ? this.text.slice(...key.range) : key.value));
    this.#addSpot([...holder.path, ...keys], pair.range[0], pair.value, holder);
  }

  #addSpot(path: Path, from: number, node: AST.TOMLContentNode, holder: Holder): void {
    holder.spots.push({ path, from, to: node.range[1], valueFrom: node.range[0], holder });
    if (node.type === "TOMLValue") {
      this.#reach(path.slice(0, -1), "table")[path.at(-1) ?? ""] = "datetime" in node ? node.datetime : node.value;
    } else if (node.type === "TOMLArray") {
      const array = this.#addHolder("array", path, node.range);
      this.#reach(path, "array");
      node.elements.forEach((item, index) => this.#addSpot([...path, index], item.range[0], item, array));
    } else {
      const table = this.#addHolder("table", path, node.range);
      this.#reach(path, "table");
      node.body.forEach((pair) => this.#addPair(pair, table));
    }
  }
}

export function parseValue(text: string): Value | undefined {
  return Document.tryParse(`value = ${text}`)?.get(["value"]);
}
