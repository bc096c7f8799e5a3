// Moves structs, text and bytes in and out of the engine's memory.
import { motes_region } from "./abi.js";
import { pack, unpack, type Color, type Pixels, type Region, type Rgba } from "./color.js";
import { c } from "./runtime.js";

interface Read {
  bool: boolean;
  u16: number;
  i32: number;
  u32: number;
  u64: bigint;
  f32: number;
  f64: number;
  color: Rgba;
}
type Written = Omit<Read, "u64" | "color"> & { u64: bigint | number; color: Color };
type Kind = keyof Read;

/** Each field has a kind, an offset and a default. */
export interface Layout {
  size: number;
  fields: Record<string, readonly [Kind, number, number]>;
}
type Struct<L extends Layout, Types extends Record<Kind, unknown>> = {
  [Name in keyof L["fields"]]: Types[L["fields"][Name][0]];
};
export type Fields<L extends Layout> = Partial<Struct<L, Written>>;

const readers: { [K in Kind]: (view: DataView, at: number) => Read[K] } = {
  bool: (view, at) => view.getUint8(at) !== 0,
  u16: (view, at) => view.getUint16(at, true),
  i32: (view, at) => view.getInt32(at, true),
  u32: (view, at) => view.getUint32(at, true),
  u64: (view, at) => view.getBigUint64(at, true),
  f32: (view, at) => view.getFloat32(at, true),
  f64: (view, at) => view.getFloat64(at, true),
  color: (view, at) => unpack(view.getUint32(at, true)),
};

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

// Integers stop at their ends, so that Infinity is large rather than 0.
const writers: Record<Kind, (view: DataView, at: number, value: never) => void> = {
  bool: (view, at, value: boolean) => view.setUint8(at, Number(value)),
  u16: (view, at, value: number) => view.setUint16(at, value, true),
  i32: (view, at, value: number) => view.setInt32(at, clamp(value, -(2 ** 31), 2 ** 31 - 1), true),
  u32: (view, at, value: number) => view.setUint32(at, Math.min(value, 2 ** 32 - 1), true),
  u64: (view, at, value: bigint | number) => view.setBigUint64(at, BigInt(value), true),
  f32: (view, at, value: number) => view.setFloat32(at, value, true),
  f64: (view, at, value: number) => view.setFloat64(at, value, true),
  color: (view, at, value: Color) => view.setUint32(at, pack(value), true),
};

interface Field {
  offset: number;
  read: (view: DataView, at: number) => unknown;
  write: (view: DataView, at: number, value: never) => void;
}

interface Plan {
  fields: Map<string, Field>;
  /** A whole struct. To copy it is far quicker than to write each field, and most are left out. */
  defaults: Uint8Array;
}

const plans = new Map<Layout, Plan>();

function planOf(layout: Layout): Plan {
  let plan = plans.get(layout);
  if (!plan) {
    plan = { fields: new Map(), defaults: new Uint8Array(layout.size) };
    for (const [name, [kind, offset, bits]] of Object.entries(layout.fields)) {
      plan.fields.set(name, { offset, read: readers[kind], write: writers[kind] });
      writers[kind](new DataView(plan.defaults.buffer), offset, (kind === "color" ? unpack(bits) : bits) as never);
    }
    plans.set(layout, plan);
  }
  return plan;
}

let wholeBytes = new Uint8Array(0);
let whole = new DataView(wholeBytes.buffer);

/** All of the engine's memory, as it now is. */
export function memory(): DataView<ArrayBuffer> {
  if (wholeBytes.length === 0) {
    wholeBytes = new Uint8Array(c.memory.buffer);
    whole = new DataView(c.memory.buffer);
  }
  return whole;
}

export function readStruct<L extends Layout>(layout: L, address: number): Struct<L, Read> {
  const view = memory();
  const struct: Record<string, unknown> = {};
  for (const [name, { offset, read }] of planOf(layout).fields) {
    struct[name] = read(view, address + offset);
  }
  return struct as Struct<L, Read>;
}

function writeStruct(layout: Layout, address: number, values: Record<string, unknown>): number {
  const { fields, defaults } = planOf(layout);
  const view = memory();
  wholeBytes.set(defaults, address);
  for (const name in values) {
    const value = values[name];
    const field = value === undefined || value === null ? undefined : fields.get(name);
    field?.write(view, address + field.offset, value as never);
  }
  return address;
}

/** A view, which is void once the engine's memory has grown: so after any call. */
export function bytesIn(address: number, size: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(memory().buffer, address, size);
}

export function readText(address: number): string {
  const rest = new Uint8Array(c.memory.buffer, address);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}

export function readColors(address: number, count: number): Rgba[] {
  const view = new DataView(c.memory.buffer, address);
  return Array.from({ length: count }, (_, index) => readers.color(view, 4 * index));
}

export function allocate(size: number): number {
  const address = size < 2 ** 31 ? c.malloc(Math.max(size, 1)) : 0;
  if (address === 0) {
    throw new RangeError("motes is out of memory");
  }
  return address;
}

/** The caller frees it. */
export function copyIn(data: ArrayBufferView): number {
  const address = allocate(data.byteLength);
  bytesIn(address, data.byteLength).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return address;
}

/** The arguments of one call. Each method returns an address. */
export class Scratch {
  private readonly addresses: number[] = [];

  room(size: number): number {
    return this.keep(allocate(size));
  }

  bytes(data: ArrayBufferView): number {
    return this.keep(copyIn(data));
  }

  /** NULL for undefined. */
  text(text: string | undefined): number {
    return text === undefined ? 0 : this.bytes(new TextEncoder().encode(text + "\0"));
  }

  colors(...colors: readonly Color[]): number {
    return this.bytes(Uint32Array.from(colors, pack));
  }

  pixels(image: Pixels): number {
    if (image.data.length !== 4 * image.width * image.height) {
      throw new TypeError(`an image of ${image.width} x ${image.height} cannot have ${image.data.length} bytes`);
    }
    return this.bytes(image.data);
  }

  region({ x, y, width, height }: Region): number {
    return this.struct(motes_region, { x, y, width, height });
  }

  /** What is left out has its default. It must be a plain object, since the getters of a class are not seen. */
  struct<L extends Layout>(layout: L, values: Fields<L> = {}): number {
    return writeStruct(layout, this.room(layout.size), values);
  }

  structs<L extends Layout>(layout: L, items: readonly Fields<L>[]): number {
    const address = this.room(layout.size * items.length);
    items.forEach((values, index) => writeStruct(layout, address + index * layout.size, values));
    return address;
  }

  free(): void {
    this.addresses.forEach((address) => c.free(address));
  }

  private keep(address: number): number {
    this.addresses.push(address);
    return address;
  }
}
