// The native `motes` command, which the engine in JavaScript must agree with.
import { test } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "../..");

export function motes(...words: (string | number)[]): string {
  const options = { encoding: "utf8", stdio: "pipe" } as const;
  return execFileSync(join(root, "build/release/bin/motes"), words.map(String), options).trim();
}

/** Returns its path. */
export function writeFile(name: string, contents: string | Uint8Array): string {
  writeFileSync(test.info().outputPath(name), contents);
  return test.info().outputPath(name);
}

/** The bytes of the file that `motes render` writes. */
export function render(name: string, ...words: (string | number)[]): Buffer {
  motes("render", ...words, "-o", test.info().outputPath(name));
  return readFileSync(test.info().outputPath(name));
}

export function builtinText(name: string): string {
  return readFileSync(join(root, "effects", `${name}.toml`), "utf8");
}

/** Where two files or pictures first differ, or -1. It keeps a failure's message short. */
export function firstDifference(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return a.length === b.length
    ? Array.from(a).findIndex((byte, index) => byte !== b[index])
    : Math.min(a.length, b.length);
}
