// Gathers what the package needs from outside: motes.h as TypeScript, WebAssembly, effects, the licence and the manual.
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { posix } from "node:path";

const here = (path) => new URL(path, import.meta.url);
const header = readFileSync(here("../../../include/motes/motes.h"), "utf8")
  .replace(/\/\*.*?\*\//gs, "")
  .replace(/\\\r?\n/g, "");
const all = (pattern) => [...header.matchAll(pattern)];
const split = (text, separator) => text.split(separator).flatMap((part) => part.trim() || []);

const enums = new Map(all(/typedef int (\w+);\s*enum \{(.*?)\}/gs).map(([, name, body]) => [name, split(body, ",")]));
const structs = new Map(all(/typedef struct (\w+) +\{(.*?)\}/gs).map(([, name, body]) => [name, split(body, ";")]));
const isHandle = (type) => structs.get(type)?.join() === "uint64_t id";

// How each type lies in 32-bit WebAssembly: its kind in memory.ts, its size and its alignment.
const pointer = ["u32", 4, 4];
const scalars = {
  bool: ["bool", 1, 1],
  uint16_t: ["u16", 2, 2],
  int: ["i32", 4, 4],
  ptrdiff_t: ["i32", 4, 4],
  uint32_t: pointer,
  size_t: pointer,
  uint64_t: ["u64", 8, 8],
  float: ["f32", 4, 4],
  double: ["f64", 8, 8],
  motes_color: ["color", 4, 1],
};
const scalarOf = (type) => scalars[enums.has(type) ? "int" : isHandle(type) ? "uint64_t" : type];

// Arrays and inner structs are spelled out, as data0 or region_x.
function fieldsOf(struct) {
  return structs.get(struct).flatMap((declaration) => {
    const callback = /\(\*(\w+)\)/.exec(declaration);
    if (callback) {
      return [[callback[1], pointer]];
    }
    const [, type, declarators] = /^(?:const )?(\w+)(.*)$/s.exec(declaration);
    return split(declarators, ",").flatMap((declarator) => {
      const [, star, name, count] = /^(\*?) *(\w+)(?:\[(\d+)\])?$/.exec(declarator);
      const scalar = star ? pointer : scalarOf(type);
      if (count) {
        return Array.from({ length: count }, (_, index) => [name + index, scalar]);
      }
      return scalar ? [[name, scalar]] : fieldsOf(type).map(([inner, kind]) => [`${name}_${inner}`, kind]);
    });
  });
}

function layoutOf(struct) {
  const roundUp = (offset, alignment) => Math.ceil(offset / alignment) * alignment;
  const fields = {};
  let size = 0;
  let widest = 1;
  for (const [name, [kind, bytes, alignment]] of fieldsOf(struct)) {
    fields[name] = [kind, roundUp(size, alignment)];
    size = fields[name][1] + bytes;
    widest = Math.max(widest, alignment);
  }
  size = roundUp(size, widest);

  const constants = { NULL: 0, false: 0, true: 1, INT32_MIN: -(2 ** 31), INT32_MAX: 2 ** 31 - 1 };
  enums.forEach((names) => names.forEach((name, value) => (constants[name] = value)));
  const initial = new RegExp(`\\{ sizeof\\(${struct}\\),(.*)`).exec(header);
  const words = initial ? [size, ...split(initial[1], /[,{}]/)] : [];
  const next = () => (words[0] in constants ? constants[words.shift()] : Number(words.shift()) || 0);
  for (const field of Object.values(fields)) {
    field.push(field[0] === "color" ? [0, 8, 16, 24].reduce((sum, shift) => sum + next() * 2 ** shift, 0) : next());
  }
  return { size, fields };
}

// A colour or a region is passed by its address.
function typeOf(declaration) {
  const type = declaration.replace("const ", "").trim().split(" ")[0];
  return type === "void" ? "void" : type === "uint64_t" || isHandle(type) ? "bigint" : "number";
}

const lines = ["// Made from motes.h by wasm/build.js.", "export interface Functions {"];
for (const [, result, name, parameters] of all(/^MOTES_API (.*?)(motes_\w+)\((.*?)\);/gms)) {
  const list = split(parameters.replace(/^void$/, ""), ",").map((it) => `${/\w+$/.exec(it)[0]}: ${typeOf(it)}`);
  lines.push(`  ${name}: (${list.join(", ")}) => ${typeOf(result)};`);
}
lines.push("}");
for (const name of [...structs.keys()].filter((it) => !scalarOf(it))) {
  lines.push(`export const ${name} = ${JSON.stringify(layoutOf(name))} as const;`);
}
for (const [name, members] of enums) {
  const words = members.map((member) => member.replace(/^MOTES_[A-Z]+_/, "").toLowerCase());
  lines.push(`export const ${name} = ${JSON.stringify(words)} as const;`);
}
writeFileSync(here("../src/abi.ts"), lines.join("\n") + "\n");

rmSync(here("../dist"), { recursive: true, force: true });
mkdirSync(here("../dist"));
for (const name of ["motes.wasm", "core.wasm"]) {
  copyFileSync(here(`../../../build/wasm/bin/${name}`), here(`../dist/${name}`));
}
cpSync(here("../../../effects"), here("../dist/effects"), { recursive: true });
copyFileSync(here("../../../LICENSE"), here("../LICENSE"));
const guideOf = (name) => readFileSync(here(`../../../docs/guides/${name}.md`), "utf8").replace(/^!\[.*\n\n/gm, "");
const manual = ["javascript", "pixi", "phaser"].map(guideOf).join("\n");
const spellOutLink = (_, text, page) => `${text} (${posix.join("docs/guides", page)})`;
writeFileSync(here("../README.md"), manual.replace(/\[([^[\]]+)\]\(([\w./-]+\.md)[^)]*\)/g, spellOutLink));
