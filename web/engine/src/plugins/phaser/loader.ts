// Loads an effect file, and those that it names, through a scene's loader.
import * as Phaser from "phaser";
import { Effect, type LoadOptions } from "../../effect.js";
import { unlessPage, urlOf } from "../../files.js";
import { loadWithFrames, type Frame } from "../frames.js";

type Loader = Phaser.Loader.LoaderPlugin;

export interface MotesFileOptions extends LoadOptions {
  /** The key of the one texture in which to look for frames. By default, all are searched. */
  atlas?: string;
  xhrSettings?: Phaser.Types.Loader.XHRSettingsObject;
}

export interface MotesFileConfig extends MotesFileOptions {
  key: string;
  url?: string;
  /** A pack file gives this. */
  type?: string;
}

/** @internal */
export function cacheOf(game: Phaser.Game): Phaser.Cache.BaseCache {
  return game.cache.addCustom("motes");
}

function frameOf(frame: Phaser.Textures.Frame): Frame {
  const { source, cutX: x, cutY: y, cutWidth, cutHeight, rotated } = frame;
  const premultiplied = source.glTexture?.pma ?? true;
  return {
    texture: { object: source, width: source.width, height: source.height, premultiplied },
    image: source.image,
    region: { x, y, width: rotated ? cutHeight : cutWidth, height: rotated ? cutWidth : cutHeight },
    isRotated: rotated,
    size: { width: frame.realWidth, height: frame.realHeight },
    trimmed: { x: frame.x, y: frame.y, width: cutWidth, height: cutHeight },
  };
}

// A name is a frame's, or else the key of a whole texture.
function findFrame(textures: Phaser.Textures.TextureManager, name: string, atlas?: string): Frame | undefined {
  const keys = textures.getTextureKeys().filter((key) => key === (atlas ?? key) && textures.get(key).has(name));
  if (keys.length > 1) {
    const owners = keys.map((it) => JSON.stringify(it)).join(" and ");
    throw new Error(`${owners} each have a frame ${JSON.stringify(name)}: give load.motes the option atlas`);
  }
  const [key] = keys;
  if (key !== undefined) {
    return frameOf(textures.getFrame(key, name));
  }
  return textures.getTextureKeys().includes(name) ? frameOf(textures.getFrame(name, "__BASE")) : undefined;
}

// Phaser 3 has a kind of Set of its own.
const filesIn = (files: unknown) =>
  files instanceof Set ? [...(files as Set<unknown>)] : ((files as { entries: unknown[] } | null)?.entries ?? []);

// To the loader, it never fails. Only the effect as a whole does, and then with a message.
class Download extends Phaser.Loader.File {
  failure: string | undefined;

  override onLoad(xhr: XMLHttpRequest, event: ProgressEvent): void {
    if (xhr.status >= 400) {
      this.failure = `${xhr.status} ${xhr.statusText}`;
    }
    this.resetXHR();
    this.loader.nextFile(this, true, event);
  }

  override onError(xhr: XMLHttpRequest, event: ProgressEvent): void {
    if (this.retryAttempts > 0) {
      super.onError(xhr, event);
    } else {
      this.failure = "the request failed";
      this.onLoad(xhr, event);
    }
  }

  protected bytes(): Uint8Array {
    const url = urlOf(this.src);
    if (this.failure !== undefined) {
      throw new Error(`cannot fetch ${url.href}: ${this.failure}`);
    }
    return unlessPage(new Uint8Array(this.xhrLoader?.response as ArrayBuffer), url);
  }
}

let parts = 0;

// An image or an included effect.
class PartFile extends Download {
  constructor(
    loader: Loader,
    url: URL,
    xhrSettings: MotesFileOptions["xhrSettings"],
    private readonly settle: (bytes: Promise<Uint8Array>) => void,
  ) {
    super(loader, {
      type: "motesPart",
      cache: false,
      key: `${url.href} ${++parts}`,
      url: url.href,
      responseType: "arraybuffer",
      xhrSettings,
    });
  }

  override onProcess(): void {
    this.settle(new Promise((resolve) => resolve(this.bytes())));
    this.onProcessComplete();
  }
}

class EffectFile extends Download {
  error: unknown;

  constructor(
    loader: Loader,
    key: string,
    url: string | undefined,
    private readonly options: MotesFileOptions,
  ) {
    const [cache, { xhrSettings }] = [cacheOf(loader.scene.sys.game), options];
    super(loader, { type: "motes", key, url, cache, extension: "toml", responseType: "arraybuffer", xhrSettings });
  }

  override onProcess(): void {
    this.state = Phaser.Loader.FILE_PROCESSING;
    void this.#compile().then(
      (effect) => this.#finish(effect),
      (error: unknown) => this.#finish(error),
    );
  }

  async #compile(): Promise<Effect> {
    const { loader } = this;
    const { textureManager } = loader;
    const { atlas, xhrSettings, ...options } = this.options;
    const [url, text] = [urlOf(this.src), this.bytes()];
    const fetch = (it: URL) =>
      new Promise<Uint8Array>((resolve) =>
        it === url ? resolve(text) : loader.addFile(new PartFile(loader, it, xhrSettings, resolve)),
      );
    const find = async (name: string) => {
      // An atlas may be in the same queue, and the loader tells of no file that fails in processing.
      const isOurs = (file: unknown) => file instanceof Download;
      while (![loader.list, loader.inflight, loader.queue].flatMap(filesIn).every(isOurs)) {
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      return findFrame(textureManager, name, atlas);
    };
    return loadWithFrames(url, fetch, find, options);
  }

  #finish(result: unknown): void {
    const { loader } = this;
    if (!filesIn(loader.queue).includes(this)) {
      return; // The scene has shut down.
    }
    if (result instanceof Effect) {
      this.data = result;
      this.onProcessComplete();
      return;
    }
    this.error = result;
    console.error(`motes: cannot load ${JSON.stringify(this.key)}. ${String(result)}`);
    // As for a file that could not be fetched, since nothing hears of one that cannot be processed.
    this.state = Phaser.Loader.FILE_ERRORED;
    loader.totalComplete -= 1;
    loader.nextFile(this, false);
  }
}

/** @internal */
export function loadEffect(loader: Loader, { key, url, ...options }: MotesFileConfig): void {
  delete options.type;
  loader.addFile(new EffectFile(loader, key, url, options));
}
