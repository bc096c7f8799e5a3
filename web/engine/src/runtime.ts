// Starts the WebAssembly file, and passes its calls back to JavaScript.
import type { Functions } from "./abi.js";

type CallbackName = "read" | "release" | "motion" | "progress" | "write";
type Exports = Functions &
  Record<`${CallbackName}_function`, () => number> & {
    memory: WebAssembly.Memory;
    malloc: (size: number) => number;
    free: (address: number) => void;
    _initialize: () => void;
  };

/** @internal The C API. */
export let c = new Proxy({} as Exports, {
  get() {
    throw new Error("motes is not ready: await init() first");
  },
});

/** @internal It gets the C function's arguments, less the context. */
export type Callback = (first: number, second: number) => number;

const callbacks = new Map<number, Callback>();
let lastContext = 0;
const thrown: unknown[] = [];

/** @internal Returns the context by which C calls it. */
export function addCallback(callback: Callback): number {
  callbacks.set(++lastContext, callback);
  return lastContext;
}

/** @internal */
export function removeCallback(context: number): void {
  callbacks.delete(context);
}

/** @internal Throws what a callback has thrown. That had to wait, since the engine cannot be unwound through. */
export function rethrow(): void {
  if (thrown.length > 0) {
    throw thrown.splice(0)[0];
  }
}

function callBack(first: number, second: number, context: number): number {
  try {
    return callbacks.get(context)?.(first, second) ?? 0;
  } catch (error) {
    thrown.push(error);
    return 0;
  }
}

// The C library's own imports differ between compilers. The engine needs the clock, but most only have to exist.
function systemCall(name: string): (...values: number[]) => number {
  if (name === "environ_sizes_get") {
    return (...addresses) => {
      addresses.forEach((address) => new Uint32Array(c.memory.buffer, address, 1).fill(0));
      return 0;
    };
  }
  if (name === "clock_time_get") {
    return (_clock, _precision, address) => {
      new DataView(c.memory.buffer).setBigUint64(address >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    };
  }
  if (name === "environ_get" || name === "emscripten_notify_memory_growth") {
    return () => 0;
  }
  return () => {
    throw new Error(`motes has stopped, in ${name}`);
  };
}

/** @internal Reads from disk in Node.js, whose `fetch` does not. */
export async function bytesAt(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (url.protocol === "file:" && typeof process !== "undefined") {
    return process.getBuiltinModule("node:fs/promises").readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`cannot fetch ${url.href}: ${response.status} ${response.statusText}`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

/** @internal Relative to the page or, in Node.js, to the working directory. */
export function urlOf(place: string | URL): URL {
  if (typeof location !== "undefined") {
    return new URL(place, typeof document !== "undefined" ? document.baseURI : location.href);
  }
  const isPath = typeof place === "string" && !/^(https?|file):/.test(place);
  return isPath ? process.getBuiltinModule("node:url").pathToFileURL(place) : new URL(place);
}

async function start(source: string | URL | BufferSource): Promise<void> {
  const bytes = typeof source === "string" || source instanceof URL ? await bytesAt(urlOf(source)) : source;
  const module = await WebAssembly.compile(bytes);
  const ours: Record<CallbackName, (...values: number[]) => unknown> = {
    read: callBack,
    progress: callBack,
    write: callBack,
    motion: (block, context) => callBack(block, 0, context),
    release: (address) => c.free(address),
  };
  const imports: WebAssembly.Imports = { motes: ours };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] ??= systemCall(name);
  }
  c = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  c._initialize();
}

let started: Promise<void> | undefined;

/**
 * Loads the engine. Await it before any other call; calling it again does nothing.
 * @param source The address or the bytes of motes.wasm, if your bundler does not keep it beside this file.
 */
export function init(source: string | URL | BufferSource = new URL("motes.wasm", import.meta.url)): Promise<void> {
  return (started ??= start(source).catch((error: unknown) => {
    started = undefined;
    throw error;
  }));
}
