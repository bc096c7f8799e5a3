// The parser by which Assets loads an effect file. An asset's `data` is its LoadOptions.
import { Cache, checkDataUrl, checkExtension, copySearchParams, DOMAdapter, ExtensionType } from "pixi.js";
import { groupD8, Spritesheet, Texture, type Loader, type LoaderParser } from "pixi.js";
import type { Effect, LoadOptions } from "../../effect.js";
import { bodyOf, urlOf } from "../../files.js";
import { loadWithFrames, type Frame } from "../frames.js";

const loading = new Set<string>();

function frameOf(name: string, texture: Texture): Frame {
  const { source, frame, orig, rotate } = texture;
  const { trim: kept } = texture as Partial<Pick<Texture, "trim">>;
  if (rotate !== 0 && rotate !== groupD8.S) {
    throw new Error(`the texture ${JSON.stringify(name)} is turned or mirrored in a way that motes cannot undo`);
  }
  const pixels = (length: number) => Math.round(length * source.resolution);
  const size = { width: orig.width, height: orig.height };
  const premultiplied = source.alphaMode !== "no-premultiply-alpha";
  return {
    texture: { object: source, width: source.pixelWidth, height: source.pixelHeight, premultiplied },
    image: source.resource,
    region: { x: pixels(frame.x), y: pixels(frame.y), width: pixels(frame.width), height: pixels(frame.height) },
    isRotated: rotate !== 0,
    size,
    trimmed: kept ?? { x: 0, y: 0, ...size },
  };
}

// The sheets of one bundle reach the Cache only when all of it has loaded, the effect included.
async function findTexture(name: string, loader: Loader | undefined): Promise<Texture | undefined> {
  const cached = () => (Cache.has(name) ? [Cache.get<unknown>(name)].find((it) => it instanceof Texture) : undefined);
  if (cached()) {
    return cached() as Texture;
  }
  const others = Object.entries(loader?.promiseCache ?? {}).filter(
    ([url]) => !loading.has(url) && /\.json\b/.test(url),
  );
  const assets: unknown[] = await Promise.all(others.map(([, it]) => it.promise.catch(() => undefined)));
  const sheets = assets.filter((it) => it instanceof Spritesheet) as Spritesheet[];
  return (cached() as Texture | undefined) ?? sheets.find((it) => Object.hasOwn(it.textures, name))?.textures[name];
}

/** @internal */
export const loadMotes: LoaderParser<Effect, LoadOptions> = {
  id: "motes",
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The type still requires it.
  name: "loadMotes",
  extension: { type: ExtensionType.LoadParser, name: "loadMotes" },
  test: (url) => checkExtension(url, ".toml") || checkDataUrl(url, "application/toml"),
  async load(url, asset, loader) {
    const fetch = (it: URL) =>
      bodyOf(
        DOMAdapter.get().fetch(it.search || url.startsWith("data:") ? it.href : copySearchParams(it.href, url)),
        it,
      );
    const findFrame = async (name: string) => {
      const texture = await findTexture(name, loader);
      return texture && frameOf(name, texture);
    };
    loading.add(url);
    try {
      return await loadWithFrames(urlOf(url), fetch, findFrame, asset?.data ?? {});
    } finally {
      loading.delete(url);
    }
  },
  unload: (effect) => effect.destroy(),
};
