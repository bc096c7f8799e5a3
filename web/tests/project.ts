// A user's project outside the checkout, with the packed package installed in it.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { root } from "./native";

const types: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript" };

/** The JavaScript that a guide shows, block by block. */
export function examplesIn(guide: string): string[] {
  const text = readFileSync(join(root, `docs/guides/${guide}.md`), "utf8");
  return [...text.matchAll(/```js\n(.*?)```/gs)].map((it) => it[1] ?? "");
}

export class Project {
  readonly folder = mkdtempSync(join(tmpdir(), "motes game "));
  readonly archive: string;

  /** The hosts are this checkout's copies, since a test fetches nothing. */
  constructor(...hosts: string[]) {
    this.write("package.json", '{ "private": true, "type": "module" }');
    this.archive = this.run("npm", "pack", "--silent", join(root, "web/engine"));
    this.run("npm", "install", "--offline", "--no-audit", "--no-fund", this.archive);
    hosts.forEach((it) => symlinkSync(join(root, "web/node_modules", it), this.path("node_modules", it)));
  }

  path(...names: string[]): string {
    return join(this.folder, ...names);
  }

  run(command: string, ...words: string[]): string {
    return execFileSync(command, words, { cwd: this.folder, encoding: "utf8" }).trim();
  }

  /** Runs TypeScript's compiler, strictly. */
  tsc(...words: string[]): string {
    const node = ["--typeRoots", join(root, "web/node_modules/@types"), "--types", "node"];
    return this.run(join(root, "web/node_modules/.bin/tsc"), "--strict", "--module", "nodenext", ...node, ...words);
  }

  write(name: string, contents: string | Uint8Array): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), contents);
  }

  read(name: string): Buffer {
    return readFileSync(this.path(name));
  }

  /** Serves one of its folders as it is. */
  async serve(name: string): Promise<{ address: string; close: () => void }> {
    const server = createServer(({ url = "" }, response) => {
      const file = this.path(
        name,
        decodeURIComponent(new URL(url, "http://localhost").pathname).replace(/\/$/, "/index.html"),
      );
      response.writeHead(existsSync(file) ? 200 : 404, {
        "Content-Type": types[extname(file)] ?? "application/octet-stream",
      });
      response.end(existsSync(file) ? readFileSync(file) : "");
    });
    await new Promise<void>((resolve) => server.listen(0, "localhost", resolve));
    return {
      address: `http://localhost:${(server.address() as AddressInfo).port}/`,
      close: () => server.close().closeAllConnections(),
    };
  }

  remove(): void {
    rmSync(this.folder, { recursive: true });
  }
}
