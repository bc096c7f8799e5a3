// `motes/phaser`: effects as game objects of Phaser 4 and 3.90. Importing it gives every scene `load.motes`, `add.motes`
// and `add.motesCollider`.
import * as Phaser from "phaser";
import type { Effect } from "./effect.js";
import type { MotesOptions } from "./plugins/controls.js";
import { loadEffect, type MotesFileConfig, type MotesFileOptions } from "./plugins/phaser/loader.js";
import { MotesParticles } from "./plugins/phaser/particles.js";
import { TilemapCollider, type TilemapColliderOptions } from "./plugins/phaser/tilemap.js";

export { init } from "./core.js";
export type { FollowOptions, MotesControls, MotesOptions } from "./plugins/controls.js";
export { setMaterial } from "./plugins/painter.js";
export { motesWorld } from "./plugins/phaser/scenes.js";
export type { TileEvent } from "./plugins/phaser/tilemap.js";
export { MotesParticles, TilemapCollider, type MotesFileConfig, type MotesFileOptions, type TilemapColliderOptions };

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- Phaser's own types are namespaces.
  namespace Phaser.Loader {
    interface LoaderPlugin {
      /** Loads an effect file, and all that it names. If that fails, the file of the "loaderror" has an `error`. */
      motes(key: string | MotesFileConfig | MotesFileConfig[], url?: string, options?: MotesFileOptions): this;
    }
  }
  // eslint-disable-next-line @typescript-eslint/no-namespace -- As above.
  namespace Phaser.GameObjects {
    interface GameObjectFactory {
      motes(x: number, y: number, effect: string | Effect, options?: MotesOptions): MotesParticles;
      /** Makes the colliding tiles of a layer solid for all the scene's effects. */
      motesCollider(layer: TilemapCollider["layer"], options?: TilemapColliderOptions): TilemapCollider;
    }
  }
}

// Unlike the FileTypesManager, this also reaches a scene that has already booted.
Phaser.Loader.LoaderPlugin.prototype.motes = function (key, url, options) {
  (typeof key === "string" ? [{ ...options, key, url }] : [key].flat()).forEach((it) => loadEffect(this, it));
  return this;
};

type Factory = Phaser.GameObjects.GameObjectFactory & { scene: Phaser.Scene };

Phaser.GameObjects.GameObjectFactory.register(
  "motes",
  function (this: Factory, ...given: Parameters<Factory["motes"]>) {
    return this.existing(new MotesParticles(this.scene, ...given));
  },
);

Phaser.GameObjects.GameObjectFactory.register(
  "motesCollider",
  (...given: Parameters<Factory["motesCollider"]>) => new TilemapCollider(...given),
);
