import { World, type Effect, type Instance, type Snapshot, type Vec2 } from "motes";
import { shapesOf, tickRate, type PreviewCollider } from "../model/preview";

/** As the flags of the same names. */
export interface Setup {
  seed: number;
  at: Vec2;
  move: Vec2;
  wind: Vec2;
  /** The preview's. */
  colliders: PreviewCollider[];
}

const ticksBetweenCheckpoints = 30;
const mostCheckpointBytes = 256 << 20;

/** One effect in a world of its own, which can go back in time. */
export class Scene {
  readonly world: World;
  readonly instance: Instance;
  tick = 0;
  /** Whether it is as `motes` would have it at this tick. A drag or a jump leaves it only similar. */
  isExact = true;
  /** Its effect has been edited, so no checkpoint can make it exact again. */
  isEdited = false;
  #at: Vec2;
  #checkpoints: Snapshot[] = [];
  #checkpointBytes = 0;

  constructor(
    effect: Effect,
    readonly setup: Setup,
  ) {
    this.world = new World({ seed: setup.seed, log: () => undefined });
    this.world.setWind(setup.wind.x, setup.wind.y);
    setup.colliders.flatMap(shapesOf).forEach((it) => this.world.addCollider(it));
    this.instance = this.world.play(effect, { position: setup.at, velocity: setup.move });
    this.#at = setup.at;
    this.#checkpoints.push(this.world.save());
    this.world.startProfile();
  }

  destroy(): void {
    [this.world, ...this.#checkpoints].forEach((it) => it.destroy());
  }

  step(): void {
    this.tick += 1;
    this.instance.move(...this.#place());
    this.world.step();
    const isDue = this.isExact && this.tick === this.#checkpoints.length * ticksBetweenCheckpoints;
    if (isDue && this.#checkpointBytes < mostCheckpointBytes) {
      this.#checkpointBytes += this.world.stats().bytes;
      this.#checkpoints.push(this.world.save());
    }
  }

  /** Goes on from this moment with another version of the effect, as a game would. */
  replace(oldEffect: Effect, newEffect: Effect): void {
    this.world.replace(oldEffect, newEffect);
    this.isEdited = true;
    this.isExact = false;
  }

  /** Moves the instance from the next step on, as a game would. */
  drag(at: Vec2): void {
    this.isExact &&= at.x === this.#at.x && at.y === this.#at.y;
    this.#at = at;
  }

  /** Costs one lifetime of its particles, however far it goes. */
  jump(tick: number): void {
    this.tick = tick;
    this.isExact = false;
    this.instance.teleport(...this.#place());
    this.instance.seek(tick / tickRate);
  }

  /** Goes to the latest checkpoint at or before a tick, unless it is between the two already. */
  approach(tick: number): void {
    const index = Math.min(Math.floor(tick / ticksBetweenCheckpoints), this.#checkpoints.length - 1);
    const checkpoint = this.#checkpoints[index];
    if (checkpoint && (!this.isExact || this.tick > tick || this.tick < index * ticksBetweenCheckpoints)) {
      this.world.restore(checkpoint);
      this.tick = index * ticksBetweenCheckpoints;
      this.isExact = true;
      this.#at = this.setup.at;
    }
  }

  #place(): [number, number] {
    const time = this.tick / tickRate;
    return [this.#at.x + this.setup.move.x * time, this.#at.y + this.setup.move.y * time];
  }
}
