// All the effects that one clock drives.
import type { Instance } from "../instance.js";
import { World } from "../world.js";
import type { Playback } from "./playback.js";

export class Stage {
  readonly world = new World();
  /** Those that are in a display list, and have something to play. Nothing else here refers to a display object. */
  readonly #running = new Set<Playback>();
  readonly #owners = new Map<Instance, Playback>();
  #localWorld: World | undefined;

  /** Local effects play about their own origin, where they must not meet the game's colliders. */
  worldFor(isLocal: boolean): World {
    return isLocal ? (this.#localWorld ??= new World()) : this.world;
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
    this.#localWorld?.setWind(this.world.wind());
    const worlds = this.#localWorld ? [this.world, this.#localWorld] : [this.world];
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
    this.#localWorld?.destroy();
  }
}
