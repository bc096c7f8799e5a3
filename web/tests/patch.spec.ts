// Changing one value of a TOML file, and nothing else.
import { expect, test } from "@playwright/test";
import { Document } from "../editor/src/toml/document";
import { Patch } from "../editor/src/toml/patch";
import { entriesOf, equal, isTable, type Path, type Table, type Value } from "../editor/src/toml/value";
import { builtinText } from "./native";

function patched(text: string, change: (patch: Patch) => void): string {
  const patch = new Patch(new Document(text));
  change(patch);
  return patch.document.text;
}

// A bar is a line's end.
const lines = (text: string) => text.replaceAll("|", "\n");
const cases: [string, Path, Value | undefined, string][] = [
  ["a   =  1_0  # ten|b=2", ["a"], 11, "a   =  11  # ten|b=2"],
  ["a = { x=0x10 , y = 1.50 }", ["a"], { x: 16, y: 2 }, "a = { x=0x10 , y = 2 }"],
  ["a = ['x', # one|     'y'] # two", ["a"], ["x", "z"], "a = ['x', # one|     \"z\"] # two"],
  ["a = [|  1, # one|  3 # three|]", ["a"], [1, 2, 3, 4], "a = [|  1, # one|  2,|  3, # three|  4|]"],
  ["a = [|  1, # one|  2, # two|  3,|]", ["a"], [1, 3], "a = [|  1, # one|  3,|]"],
  ["a = [1, 2, # two|  3]", ["a"], [1, 2], "a = [1, 2, # two|  ]"],
  ["a = [1, 2, 3]", ["a"], [2], "a = [2]"],
  ["a = {}", ["a", "x"], 1, "a = { x = 1 }"],
  ["a = { x = 1 }", ["a", "x"], undefined, "a = {}"],
  ["[e]|  s.t = 1 # c|  z = 0|", ["e", "s", "r"], 2, "[e]|  s.t = 1 # c|  s.r = 2|  z = 0|"],
  ["[e]|s.t = 1|s.r = 2|z = 0|", ["e", "s"], "$v", '[e]|z = 0|s = "$v"|'],
  ["[e]|# why|a = 1 # c|b = 2|", ["e", "a"], undefined, "[e]|# why|b = 2|"],
  ["[[e]]|a = 1|[e.s]|t = 1|[[e]]|", ["e", 0, "b"], 2, "[[e]]|a = 1|b = 2|[e.s]|t = 1|[[e]]|"],
  ["[[e]]|[[e.b]]|n = 1|[[e]]|", ["e", 0, "b"], [{ n: 1 }, { n: 2 }], "[[e]]|[[e.b]]|n = 1||[[e.b]]|n = 2|[[e]]|"],
  ["[e] # c|a = 1|", ["e"], [{ a: 1 }, { a: 2 }], "[[e]] # c|a = 1||[[e]]|a = 2|"],
  ["f = 1||# first|[[e]]|", ["p", "a b"], 1, 'f = 1||[p]|"a b" = 1||# first|[[e]]|'],
  ["#:schema x|[[e]]|", ["d"], 'é"\\', '#:schema x|d = "é\\"\\\\"||[[e]]|'],
  ["[[e]]||# b|[[e]]|n = 2|# more||[[e]]|n = 3|", ["e", 1], undefined, "[[e]]||[[e]]|n = 3|"],
  ["a = 0", ["a"], 5, "a = 5"],
  ["débit = 1 # é|速さ = 2", ["速さ"], 3, "débit = 1 # é|速さ = 3"],
  ["[p]|__proto__ = 1", ["p", "constructor"], 2, "[p]|__proto__ = 1|constructor = 2"],
];

for (const [before, path, value, after] of cases) {
  test(`setting ${path.join(".")} to ${JSON.stringify(value)} in ${before}`, () => {
    expect(patched(lines(before), (it) => it.set(path, value))).toBe(lines(after));
  });
}

test("an item moves and is copied with its comments and inner tables", () => {
  const [a, b] = ["# a|[[e]]|n = 1 # one|[e.s]|t = 1", "[[e]]|n = 2|# after b"].map(lines) as [string, string];
  const text = `f = 1\n\n${a}\n\n# Loose.\n\n${b}\n`;
  expect(patched(text, (it) => it.move(["e"], 0, 1))).toBe(`f = 1\n\n${b}\n\n# Loose.\n\n${a}\n`);
  expect(patched(text, (it) => it.duplicate(["e"], 0))).toBe(`f = 1\n\n${a}\n\n${a}\n\n# Loose.\n\n${b}\n`);
  expect(patched("e = [{ n=1 }, { n=2 }, { n=3 }]", (it) => it.move(["e"], 2, 0))).toBe(
    "e = [{ n=3 }, { n=1 }, { n=2 }]",
  );
});

const everySpelling = `# Top.
a.b.c = 1
"odd key" = 'x'
list = [ { n = 1 }
       , { n = 2, m = [[0, 1], [1, 2]] }, # two
]
wide = {
  x = 1, # x
  y.z = """
two
lines""",
}

[deep.er]
k = true

[[e]]
s.t = 1
[[e.b]]
n = 1
[e.b.c]
n = 2
[[e.b]]

[lone]
[[e]]
  v = []
[apart]
[e.s]
t = 3`;

test("any run of changes gives just the values that were asked for", () => {
  let state = 1;
  const below = (count: number) => (state = (state * 48271) % 2147483647) % count;
  const pick = <T>(items: readonly T[]) => items[below(items.length)] as T;
  const values: Value[] = [
    0,
    -1.5,
    1e21,
    "a\n\"'''\\\x7f# ]",
    true,
    [],
    {},
    [1, [2, 3]],
    { n: 1, "": { x: [{ y: 2 }] } },
  ];
  const pathsIn = (value: Value, path: Path): Path[] => [
    ...(isTable(value) ? [[...path, pick(["n", "new", "a b"])]] : []),
    ...(Array.isArray(value) ? [...value.entries()] : entriesOf(value)).flatMap(([key, item]) => [
      [...path, key],
      ...pathsIn(item, [...path, key]),
    ]),
  ];
  // A table that only its keys made goes with the last of them.
  const pruned = (value: Value): Value | undefined => {
    const entries = entriesOf(value).flatMap(([key, item]) =>
      pruned(item) === undefined ? [] : [[key, pruned(item)]],
    );
    return Array.isArray(value)
      ? value.map((it) => pruned(it) ?? {})
      : isTable(value)
        ? entries.length > 0
          ? (Object.fromEntries(entries) as Table)
          : undefined
        : value;
  };

  for (let round = 0; round < 1500; ++round) {
    const patch = new Patch(
      new Document(round % 4 ? everySpelling : builtinText(pick(["fire", "fireworks", "coin_pickup"]))),
    );
    for (let step = 0; step < 4; ++step) {
      const before = patch.document;
      const expected = structuredClone(before.root);
      const path = pick(pathsIn(before.root, []));
      const old = before.get(path);
      const isItem = typeof path.at(-1) === "number";
      const isSection = isItem && !before.spotAt(path);
      const choices: (Value | undefined)[] = Array.isArray(old)
        ? [old.toSpliced(below(old.length + 1), 0, { n: 9 }), old.toSpliced(below(old.length + 1), 1), pick(values)]
        : [isSection ? { n: 8 } : pick(values), ...(isItem ? [] : [undefined])];
      const value = pick(choices);
      path.slice(0, -1).reduce((it, key) => it[key] as Table, expected)[path.at(-1) ?? ""] = value;

      const story = `${JSON.stringify([path, value])} in\n${before.text}`;
      patch.set(path, value);
      if (!equal(patch.document.get(path), value) || !equal(pruned(patch.document.root), pruned(expected))) {
        throw new Error(`${story}\ngave\n${patch.document.text}`);
      }
    }
  }
});
