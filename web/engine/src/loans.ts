// The engine names the game's textures and motions only by number. These keep them alive for as long as it may use them.
import { c } from "./runtime.js";

/** What one effect has been lent. The Effect holds it, and so does whatever can still play or draw that. */
export class Loan {
  /** Goes up whenever the engine may have freed an effect. */
  static endings = 0;
  /** The game has let go of the effect. */
  isDropped = false;
  /** The versions of an effect share this. After a restore, the engine changes an older one to the latest again. */
  versions: { latest?: WeakRef<Loan> } = {};
  /** An effect that follows its files must last as long as its instances, even if the game has let go of it. */
  watched: object | undefined;

  constructor(readonly things: readonly unknown[]) {}

  drop(): void {
    this.isDropped = true;
  }
}

interface Entry {
  instances: bigint[];
  /** The length at which finished instances are next weeded out. */
  room: number;
  /** The tick in which it was found to have none. */
  ended?: number;
}

const updatesPerSweep = 8;

function entryOf(world: bigint, instances: readonly bigint[]): Entry {
  const live = instances.filter((it) => c.motes_instance_is_alive(world, it));
  return { instances: live, room: 2 * live.length + 16 };
}

/** The loans of the effects that a world has instances of. Each `world` is its handle. */
export class Loans {
  readonly #entries = new Map<Loan, Entry>();
  #all: readonly Loan[] | undefined;
  #updates = 0;

  /** For a DrawList to hold. */
  get all(): readonly Loan[] {
    return (this.#all ??= [...this.#entries.keys()]);
  }

  add(world: bigint, instance: bigint, loan: Loan): void {
    let entry = this.#entries.get(loan);
    if (!entry) {
      this.#all = undefined;
    }
    if (!entry || entry.instances.length >= entry.room) {
      entry = entryOf(world, entry?.instances ?? []);
      this.#entries.set(loan, entry);
    }
    entry.instances.push(instance);
    entry.ended = undefined;
  }

  /** After the instances of one effect have become another's. */
  move(world: bigint, from: Loan, to: Loan): void {
    to.versions = from.versions;
    to.versions.latest = new WeakRef(to);
    const instances = this.#entries.get(from)?.instances.splice(0);
    // Even with none alive, the last moments of one may yet be drawn.
    for (const instance of instances?.length === 0 ? [0n] : (instances ?? [])) {
      this.add(world, instance, to);
    }
  }

  /** Call it after each update. The last moments of an instance are still drawn until the tick after it finishes. */
  sweep(world: { handle: bigint; stats(): { ticks: number } }): void {
    if (++this.#updates % updatesPerSweep !== 0) {
      return;
    }
    for (const [loan, entry] of this.#entries) {
      const { instances } = entry;
      while (instances.length > 0 && !c.motes_instance_is_alive(world.handle, instances.at(-1) ?? 0n)) {
        instances.pop();
      }
      if (instances.length > 0) {
        continue;
      }
      const { ticks } = world.stats();
      if (entry.ended === undefined) {
        entry.ended = ticks;
        Loan.endings += Number(loan.isDropped);
      } else if (entry.ended !== ticks) {
        this.#entries.delete(loan);
        this.#all = undefined;
      }
    }
  }

  /** For a Snapshot, or from one. The world must be in the state that these loans are for. */
  copy(world: bigint): Loans {
    const copy = new Loans();
    copy.#updates = updatesPerSweep - 1; // A game may restore more often than there is a sweep.
    this.#entries.forEach(({ instances, ended }, loan) =>
      copy.#entries.set(loan, { ...entryOf(world, instances), ended }),
    );
    return copy;
  }

  /** As `copy`, for a world that has just been restored. */
  restored(world: bigint): Loans {
    const copy = this.copy(world);
    for (const [loan, { instances }] of this.#entries) {
      const latest = loan.versions.latest?.deref();
      if (latest && latest !== loan) {
        instances.forEach((instance) => copy.add(world, instance, latest));
      }
    }
    return copy;
  }
}
