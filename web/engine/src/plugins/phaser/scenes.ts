// Each scene that has effects has a Stage, from its first one until it shuts down.
import type * as Phaser from "phaser";
import type { World } from "../../world.js";
import { Stage } from "../stage.js";

/** @internal */
export class SceneStage extends Stage {
  /** These run before each update. */
  readonly preparations = new Set<() => void>();
}

const stages = new WeakMap<Phaser.Scene, SceneStage>();

/** @internal */
export function stageOf(scene: Phaser.Scene): SceneStage {
  const known = stages.get(scene);
  if (known) {
    return known;
  }
  const stage = new SceneStage();
  const { events } = scene.sys;
  const update = (_time: number, milliseconds: number) => {
    const clock = (scene.sys as { time?: Phaser.Time.Clock }).time;
    stage.preparations.forEach((prepare) => prepare());
    stage.advance(clock?.paused ? 0 : (milliseconds / 1000) * (clock?.timeScale ?? 1));
  };
  const end = () => {
    events.off("postupdate", update).off("shutdown", end).off("destroy", end);
    stages.delete(scene);
    stage.destroy();
  };
  // By then the game and its physics have moved all that they will.
  events.on("postupdate", update).on("shutdown", end).on("destroy", end);
  stages.set(scene, stage);
  return stage;
}

/** The World of all a scene's effects, for colliders and wind. It lasts until the scene shuts down. */
export function motesWorld(scene: Phaser.Scene): World {
  return stageOf(scene).world;
}
