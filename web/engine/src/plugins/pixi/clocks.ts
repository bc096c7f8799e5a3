// Each Ticker that drives effects has a Stage.
import { ExtensionType, Rectangle, Ticker, UPDATE_PRIORITY, type Application } from "pixi.js";
import type { World } from "../../world.js";
import { Stage } from "../stage.js";

const stages = new WeakMap<Ticker, Stage>();
const applications = new Map<Application, Ticker>();

// With several, an effect must not end with an application that is not its own.
const onlyApplication = () => (applications.size === 1 ? [...applications.keys()][0] : undefined);

/** @internal A guess, for an effect that has not yet been drawn. */
export const screenOf = (): Rectangle => onlyApplication()?.screen ?? new Rectangle(0, 0, 1024, 1024);

/** @internal */
export function stageOf(ticker = onlyApplication()?.ticker ?? Ticker.shared): Stage {
  let stage = stages.get(ticker);
  if (!stage) {
    const made = (stage = new Stage());
    stages.set(ticker, made);
    // That is after the game's own updates, and just before the application renders.
    ticker.add((it) => made.isDestroyed || made.advance(it.deltaMS / 1000), undefined, UPDATE_PRIORITY.LOW + 1);
  }
  return stage;
}

/** The World of all the effects on a ticker, for colliders and wind. The default is as for a MotesParticles. */
export function motesWorld(ticker?: Ticker): World {
  return stageOf(ticker).world;
}

/** @internal It follows the plugin that makes an application's ticker. */
export const motesClock = {
  extension: { type: ExtensionType.Application, name: "motes", priority: -2 },
  init(this: Application): void {
    applications.set(this, this.ticker);
  },
  destroy(this: Application): void {
    const ticker = applications.get(this);
    applications.delete(this);
    if (ticker && ticker !== Ticker.shared) {
      stages.get(ticker)?.destroy();
    }
  },
};
