// Starts the WebAssembly file, and passes its calls back to JavaScript.
import type { Functions } from "./abi.js";
import { bytesAt, urlOf } from "./files.js";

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

type Build = "motes.wasm" | "core.wasm";

async function addressOf(build: Build, beside: URL): Promise<URL> {
  // Vite 7's dev server moves the package's scripts to a folder of its own, and leaves the rest. It can say where.
  if (!beside.pathname.includes("/.vite/deps/")) {
    return beside;
  }
  const question = `${(import.meta as { env?: { BASE_URL: string } }).env?.BASE_URL ?? "/"}@id/motes/${build}?url`;
  return urlOf(((await import(/* @vite-ignore */ /* webpackIgnore: true */ question)) as { default: string }).default);
}

async function bytesOf(build: Build, beside: () => URL): Promise<BufferSource> {
  try {
    return await bytesAt(await addressOf(build, beside()));
  } catch (cause) {
    const remedy = `copy motes/${build} from the package to beside your bundle, or give init() its address`;
    throw new Error(`motes cannot start: ${cause instanceof Error ? cause.message : ""}; ${remedy}`, { cause });
  }
}

async function instantiate(bytes: BufferSource): Promise<void> {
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

/** @internal A page has one engine, which is the first that it asks for. `beside` is the usual place of that file. */
export async function start(
  build: Build,
  source: string | URL | BufferSource | undefined,
  beside: () => URL,
): Promise<void> {
  const load = async () =>
    typeof source === "string" || source instanceof URL ? bytesAt(urlOf(source)) : (source ?? bytesOf(build, beside));
  await (started ??= load()
    .then(instantiate)
    .catch((error: unknown) => {
      started = undefined;
      throw error;
    }));
  if (build === "motes.wasm" && !("motes_bake" in c)) {
    throw new Error(
      'the entry "motes" needs motes.wasm, but core.wasm has been started: await its init() before a plugin loads ' +
        'anything, or import only from "motes/core"',
    );
  }
}
