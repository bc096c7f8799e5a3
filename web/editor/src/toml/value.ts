// TOML values as plain data, and as text.
export type Value = number | string | boolean | Value[] | Table;
export interface Table {
  [key: string]: Value | undefined;
}
export type Path = readonly (string | number)[];

export function isTable(value: Value | undefined): value is Table {
  return typeof value === "object" && !Array.isArray(value);
}

export function valueAt(value: Value | undefined, ...path: Path): Value | undefined {
  return path.reduce<Value | undefined>(
    (inner, key) => (typeof inner === "object" && Object.hasOwn(inner, key) ? (inner as Table)[key] : undefined),
    value,
  );
}

/** Those that are set. */
export function entriesOf(table: Value | undefined): [string, Value][] {
  return Object.entries(isTable(table) ? table : {}).filter((it): it is [string, Value] => it[1] !== undefined);
}

export function equal(a: Value | undefined, b: Value | undefined): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => equal(item, b[index]));
  }
  if (isTable(a) && isTable(b)) {
    const entries = entriesOf(a);
    return entries.length === entriesOf(b).length && entries.every(([key, item]) => equal(item, valueAt(b, key)));
  }
  return a === b || Object.is(a, b);
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((key, index) => path[index] === key);
}

// TOML reads JSON's escapes, but allows no bare DEL.
const quote = (text: string) => JSON.stringify(text).replaceAll("\x7f", "\\u007f");

export function formatKey(path: Path): string {
  return path.flatMap((key) => (typeof key === "number" ? [] : /^[\w-]+$/.test(key) ? key : quote(key))).join(".");
}

export function formatPairs(table: Value): string[] {
  return entriesOf(table).map(([key, value]) => `${formatKey([key])} = ${format(value)}`);
}

export function format(value: Value): string {
  if (Array.isArray(value)) {
    return `[${value.map(format).join(", ")}]`;
  }
  if (typeof value === "object") {
    return `{ ${formatPairs(value).join(", ")} }`.replace(/^\{ +\}$/, "{}");
  }
  if (typeof value === "string") {
    const lines = value.split("\n").map((line) => quote(line).slice(1, -1));
    return lines.length > 1 ? `"""\n${lines.join("\n")}"""` : quote(value);
  }
  return typeof value === "number" && Math.abs(value) >= 2 ** 53
    ? value.toExponential().replace("Infinity", "inf")
    : String(value).replace("NaN", "nan");
}
