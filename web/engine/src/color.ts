/** Channels from 0 to 255, with straight alpha. */
export interface Rgba {
  r: number;
  g: number;
  b: number;
  a: number;
}

/** `"#f80"`, `"#ff8800"`, `"#ff880080"`, `0xff8800`, or channels. */
export type Color = string | number | (Omit<Rgba, "a"> & { a?: number });

/** Four bytes for each pixel, in rows from the top, with straight alpha. An ImageData is one. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

export interface Size {
  width: number;
  height: number;
}

export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Vec2 {
  x: number;
  y: number;
}

/** Throws a TypeError for what is no colour. */
export function toRgba(color: Color): Rgba {
  if (typeof color === "number" && color === (color & 0xffffff)) {
    return { r: color >> 16, g: (color >> 8) & 255, b: color & 255, a: 255 };
  }
  if (typeof color === "object" && [color.r, color.g, color.b, color.a ?? 0].every(Number.isFinite)) {
    return { r: color.r, g: color.g, b: color.b, a: color.a ?? 255 };
  }
  if (typeof color !== "string" || !/^#([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.test(color)) {
    throw new TypeError(
      `${JSON.stringify(color)} is not a colour; write "#rgb", "#rrggbb", "#rrggbbaa", 0xrrggbb or { r, g, b }`,
    );
  }
  const digits = (color.length === 4 ? color.slice(1).replace(/./g, "$&$&") : color.slice(1)) + "ff";
  const channel = (index: number) => parseInt(digits.slice(2 * index, 2 * index + 2), 16);
  return { r: channel(0), g: channel(1), b: channel(2), a: channel(3) };
}

/** @internal As a motes_color lies in memory. */
export function pack(color: Color): number {
  const { r, g, b, a } = toRgba(color);
  return new DataView(Uint8ClampedArray.of(r, g, b, a).buffer).getUint32(0, true);
}

/** @internal */
export function unpack(bits: number): Rgba {
  return { r: bits & 255, g: (bits >>> 8) & 255, b: (bits >>> 16) & 255, a: bits >>> 24 };
}
