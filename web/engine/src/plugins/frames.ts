// Loads an effect whose sprites may be frames of a host's atlases.
import type { Pixels, Region, Size } from "../color.js";
import { init } from "../core.js";
import { Effect, type LoadOptions } from "../effect.js";
import { MotesError } from "../errors.js";
import { fetchEffect } from "../fetch-effect.js";
import { describeTexture } from "../game-textures.js";
import type { Fetch } from "../reload.js";

/** A picture that a host has loaded. All but `size` and `trimmed` is in the texture's own pixels. */
export interface Frame {
  /** What the host's Painter binds. */
  texture: Size & { object: object; premultiplied: boolean };
  /** What that was uploaded from. */
  image: unknown;
  region: Region;
  /** The packer has turned it a quarter of a turn clockwise. */
  isRotated: boolean;
  /** As the game sees it. */
  size: Size;
  /** The part of that which the packer has kept. */
  trimmed: Region;
}

export type FindFrame = (name: string) => Promise<Frame | undefined>;

const isWhole = ({ isRotated, region, size }: Frame) =>
  !isRotated && region.width === size.width && region.height === size.height;

function copyOf(name: string, { image, region, isRotated, size, trimmed }: Frame): Pixels {
  const canvas = new OffscreenCanvas(Math.round(size.width), Math.round(size.height));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  const [wide, high] = isRotated ? [trimmed.height, trimmed.width] : [trimmed.width, trimmed.height];
  context?.translate(trimmed.x + trimmed.width / 2, trimmed.y + trimmed.height / 2);
  context?.rotate(isRotated ? -Math.PI / 2 : 0);
  try {
    const { x, y, width, height } = region;
    context?.drawImage(image as CanvasImageSource, x, y, width, height, -wide / 2, -high / 2, wide, high);
    return (context as OffscreenCanvasRenderingContext2D).getImageData(0, 0, canvas.width, canvas.height);
  } catch (cause) {
    throw new Error(`the effect needs the pixels of ${JSON.stringify(name)}, whose texture has no image`, { cause });
  }
}

function withFrames(options: LoadOptions, frames: Map<string, Frame>, copiesAll: boolean): LoadOptions {
  const [images, textures, regions] = [{ ...options.images }, { ...options.textures }, { ...options.regions }];
  const atlases = new Map<object, string>();
  for (const [name, frame] of frames) {
    const { object, ...shape } = frame.texture;
    if (copiesAll || !isWhole(frame)) {
      images[name] = copyOf(name, frame);
      continue;
    }
    const atlas = atlases.get(object) ?? `the atlas of ${name}`;
    atlases.set(object, atlas);
    textures[atlas] ??= describeTexture({ texture: object }, shape);
    regions[name] = { ...frame.region, atlas };
  }
  return { ...options, images, regions, ...(Object.keys(textures).length > 0 && { textures }) };
}

/** A name that `findFrame` knows is drawn from the host's own texture, unless the engine needs its pixels. */
export async function loadWithFrames(
  url: URL,
  fetch: Fetch,
  findFrame: FindFrame,
  given: LoadOptions,
): Promise<Effect> {
  await init();
  const options = { reportHits: true, ...given };
  const frames = new Map<string, Frame>();
  return fetchEffect(url, fetch, {
    // The path starts with the folder of an included file, but the engine looks the name up as that file has it.
    async supplies(path) {
      const parts = path.endsWith(".toml") ? [] : path.split("/");
      for (const name of parts.map((_, first) => parts.slice(first).join("/"))) {
        const frame = await findFrame(name);
        if (frame) {
          frames.set(name, frame);
        }
      }
      return frames.has(path);
    },
    compile(text, files) {
      const compile = (copiesAll: boolean) =>
        Effect.fromText(text, { ...withFrames(options, frames, copiesAll), ...files });
      if (![...frames.values()].some(isWhole)) {
        return compile(false);
      }
      try {
        const effect = compile(false);
        if (!effect.passes.hasOthers && effect.passes.blurLeadIn === 0) {
          return effect;
        }
        effect.destroy();
      } catch (error) {
        const lacksPixels = (it: { message: string }) => it.message.includes("give it as an image too");
        if (!(error instanceof MotesError) || !error.diagnostics.some(lacksPixels)) {
          throw error;
        }
      }
      return compile(true);
    },
  });
}
