// Reloads effects in place under Vite's dev server. That says nothing of its public files, so they are polled.
import type { Effect } from "./effect.js";
import { bodyOf } from "./files.js";

export type Fetch = (url: URL) => Promise<Uint8Array>;
type Load = (fetch: Fetch) => Promise<Effect>;
type Files = Map<string, Uint8Array | undefined>;

/** What can play an effect. */
interface Player {
  isDestroyed: boolean;
  replace(oldEffect: Effect, newEffect: Effect): void;
}

const millisecondsBetweenPolls = 500;
const isDevelopment = Boolean((import.meta as { hot?: unknown }).hot) && typeof document !== "undefined";
const worlds = new Set<WeakRef<Player>>();

export function addWorld(world: Player): void {
  if (isDevelopment) {
    worlds.add(new WeakRef(world));
  }
}

const fetchAnew: Fetch = (url) => bodyOf(fetch(url, { cache: "no-cache" }), url);

// A file that cannot be fetched is noted too, so that it is noticed when it comes.
function noting(fetch: Fetch, files: Files): Fetch {
  return async (url) => {
    files.set(url.href, undefined);
    const bytes = await fetch(url);
    files.set(url.href, bytes);
    return bytes;
  };
}

async function hasChanged(files: Files): Promise<boolean> {
  for (const [href, before] of files) {
    const now = await fetchAnew(new URL(href)).catch(() => undefined);
    if (now?.length !== before?.length || now?.some((byte, index) => byte !== before?.[index])) {
      return true;
    }
  }
  return false;
}

function replace(effect: Effect | undefined, fresh: Effect): void {
  if (effect?.isDestroyed === false) {
    effect.trade(fresh);
    for (const it of worlds) {
      const world = it.deref();
      if (world?.isDestroyed === false) {
        world.replace(fresh, effect);
      } else {
        worlds.delete(it);
      }
    }
  }
  fresh.destroy();
}

async function poll(effect: WeakRef<Effect>, files: Files, load: Load): Promise<void> {
  while (effect.deref()?.isDestroyed === false) {
    await new Promise((resolve) => setTimeout(resolve, millisecondsBetweenPolls));
    if (!document.hidden && (await hasChanged(files))) {
      files.clear();
      await load(noting(fetchAnew, files)).then(
        (fresh) => replace(effect.deref(), fresh),
        (error: unknown) => console.error(`motes: the last good version plays on. ${String(error)}`),
      );
    }
  }
}

/** Loads an effect and, in development, loads it again whenever a file that it fetched has changed. */
export async function watch(fetch: Fetch, load: Load): Promise<Effect> {
  if (!isDevelopment) {
    return load(fetch);
  }
  const files: Files = new Map();
  const effect = await load(noting(fetch, files));
  effect.loan.watched = effect;
  void poll(new WeakRef(effect), files, load);
  return effect;
}
