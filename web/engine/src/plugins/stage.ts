// All the effects that one clock drives.
import type { Effect } from "../effect.js";
import type { Instance } from "../instance.js";
import { World } from "../world.js";
import type { Playback } from "./playback.js";

export class Stage {
  readonly world = new World();
  /** Those that are in a display list, and have something to play. Nothing else here refers to a display object. */
  readonly #running = new Set<Playback>();
  readonly #owners = new Map<Instance, Playback>();
  #localWorld: World | undefined;
  readonly #localWorlds = new Set<World>();

  /** Local effects play about their own origin, where they must not meet the game's colliders, or each other. */
  worldFor(isLocal: boolean, effect: Effect): World {
    if (!isLocal) {
      return this.world;
    }
    const world = effect.interacts ? new World() : (this.#localWorld ??= new World());
    this.#localWorlds.add(world);
    return world;
  }

  /** For a world that `worldFor` gave. */
  release(world: World): void {
    if (world !== this.#localWorld && this.#localWorlds.delete(world)) {
      world.destroy();
    }
  }

  add(playback: Playback): void {
    this.#running.add(playback);
    playback.instances.forEach((it) => this.#owners.set(it, playback));
  }

  remove(playback: Playback): void {
    this.#running.delete(playback);
    playback.instances.forEach((it) => this.#owners.delete(it));
  }

  forget(instance: Instance): void {
    this.#owners.delete(instance);
  }

  /** The game's listeners may play and destroy anything, this included. */
  advance(seconds: number): void {
    let isHeard = false;
    for (const playback of this.#running) {
      playback.prepare();
      isHeard ||= playback.isListening;
    }
    this.#localWorlds.forEach((it) => it.setWind(this.world.wind()));
    const worlds = [this.world, ...this.#localWorlds];
    worlds.forEach((it) => it.advance(seconds));
    const events = isHeard ? worlds.flatMap((it) => it.events()) : [];
    const heard = events.map((event) => [this.#owners.get(event.instance), event] as const);
    worlds.forEach((it) => it.finished().forEach((instance) => this.#owners.get(instance)?.lose(instance)));
    heard.forEach(([playback, event]) => playback?.hear(event));
    for (const playback of this.#running) {
      playback.settle(seconds);
    }
  }

  get isDestroyed(): boolean {
    return this.world.isDestroyed;
  }

  destroy(): void {
    this.#running.clear();
    this.#owners.clear();
    this.world.destroy();
    this.#localWorlds.forEach((it) => it.destroy());
    this.#localWorlds.clear();
  }
}
