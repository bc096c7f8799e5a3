import { crc32, deflateSync } from "node:zlib";

function chunk(type: string, data: Uint8Array): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  const word = (value: number) => Buffer.from(Uint32Array.of(value).buffer).swap32();
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

/** A PNG file, whose pixels are given as red, green, blue and alpha. */
export function png(width: number, height: number, pixel: (x: number, y: number) => number[]): Buffer {
  const header = Buffer.concat([Buffer.from(Uint32Array.of(width, height).buffer).swap32(), Buffer.of(8, 6, 0, 0, 0)]);
  const row = (y: number) => [0, ...Array.from({ length: width }, (_, x) => pixel(x, y)).flat()];
  const data = deflateSync(Uint8Array.from(Array.from({ length: height }, (_, y) => row(y)).flat()));
  const chunks = [chunk("IHDR", header), chunk("IDAT", data), chunk("IEND", Buffer.of())];
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks]);
}
