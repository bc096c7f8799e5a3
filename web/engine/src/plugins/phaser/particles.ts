import * as Phaser from "phaser";
import type { Effect } from "../../effect.js";
import { optionCheck } from "../../options.js";
import type { ParticleEvent } from "../../world.js";
import { boxThrough, inverseOf, pointThrough, product, type Affine } from "../affine.js";
import { optionNames, withControls, type Followed, type MotesOptions } from "../controls.js";
import { Playback } from "../playback.js";
import { drawObject } from "./drawing.js";
import { cacheOf } from "./loader.js";
import { stageOf } from "./scenes.js";
import { withTile } from "./tilemap.js";

const { Components, Extern, GameObject } = Phaser.GameObjects;

type Placed = Phaser.GameObjects.GameObject &
  Phaser.GameObjects.Components.Transform &
  Partial<Phaser.GameObjects.Components.Flip>;

const checkOptions = optionCheck<MotesOptions>(...optionNames);
const origin = { x: 0, y: 0 };
let hasRefused = false;

// Phaser's own has only the precision of floats, and leaves out flips.
function worldTransformOf({ x, y, rotation, scaleX, scaleY, flipX, flipY, parentContainer }: Placed): Affine {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const [across, down] = [flipX ? -scaleX : scaleX, flipY ? -scaleY : scaleY];
  const own = { a: cos * across, b: sin * across, c: -sin * down, d: cos * down, tx: x, ty: y };
  return (parentContainer as Placed | null) ? product(worldTransformOf(parentContainer), own) : own;
}

function effectOf(scene: Phaser.Scene, key: string): Effect {
  if (!cacheOf(scene.sys.game).has(key)) {
    throw new Error(`no effect has been loaded as ${JSON.stringify(key)}: call this.load.motes in preload`);
  }
  return cacheOf(scene.sys.game).get(key) as Effect;
}

/** An effect. Its particles live in the scene's world, so they are left behind when it or its container moves. */
export class MotesParticles extends withControls(Extern) {
  /** @internal */
  declare playback: Playback;
  /** @internal */
  declare followed: Followed | undefined;

  /** @param effect An Effect, or the key that it was loaded as. */
  constructor(scene: Phaser.Scene, x: number, y: number, effect: string | Effect, given?: MotesOptions | null) {
    const options = given ?? {}; // A Group gives null.
    checkOptions(options);
    super(scene);
    this.type = "MotesParticles";
    this.setPosition(x, y);
    const hooks = {
      locate: () => this.#locate(),
      isHeld: () => !this.active,
      hear: (event: ParticleEvent) => this.emit(event.type, withTile(event), this),
    };
    const loaded = typeof effect === "string" ? effectOf(scene, effect) : effect;
    this.playback = new Playback(stageOf(scene), this, hooks, loaded, options);
    // As with Phaser's own emitter, it runs until it is inactive or destroyed, so a DynamicTexture alone can show it.
    this.playback.setShown(true);
    if (options.autoPlay !== false) {
      this.play();
    }
  }

  /** A box in the world that holds all that it draws. That of weather is what the main camera sees. */
  getBounds(output = new Phaser.Geom.Rectangle()): Phaser.Geom.Rectangle {
    const toWorld = product(worldTransformOf(this), inverseOf(this.playback.placement));
    const box = this.playback.box(() => boxThrough(inverseOf(toWorld), this.scene.cameras.main.worldView));
    const { x, y, width, height } = boxThrough(
      toWorld,
      box ?? { x: this.playback.placement.tx, y: this.playback.placement.ty, width: 0, height: 0 },
    );
    return output.setTo(x, y, width, height);
  }

  /** @internal The scene's Stage updates it. */
  override addedToScene(): void {
    this.playback.jump();
  }

  /** @internal */
  override removedFromScene(): void {
    this.playback.jump();
  }

  /** @internal */
  preDestroy(): void {
    this.playback.destroy();
  }

  /** @internal Phaser 4 calls it with no `this`. */
  renderWebGL(...given: Parameters<typeof drawObject>): void {
    drawObject(given[0], given[1], given[2], given[3]);
  }

  /** @internal A player whose device has no WebGL should still have the rest of the game. */
  renderCanvas(): void {
    if (!hasRefused) {
      hasRefused = true;
      console.error(
        "motes cannot draw with Phaser's Canvas renderer: give the game the type Phaser.WEBGL or Phaser.AUTO",
      );
    }
  }

  #locate(): Affine {
    if (this.followed) {
      this.#follow(this.followed);
    }
    return worldTransformOf(this);
  }

  #follow({ target, offset = origin, rotate }: Followed): void {
    const isObject = target instanceof GameObject;
    if (isObject && !(target.scene as Phaser.Scene | undefined)) {
      this.follow(null).stop();
      return;
    }
    const inWorld = isObject
      ? worldTransformOf(target as unknown as Placed)
      : { a: 1, b: 0, c: 0, d: 1, tx: target.x, ty: target.y };
    const parent = this.parentContainer as Placed | null;
    const inParent = parent ? product(inverseOf(worldTransformOf(parent)), inWorld) : inWorld;
    ({ x: this.x, y: this.y } = pointThrough(inParent, offset));
    if (rotate) {
      this.rotation = Math.atan2(inParent.b, inParent.a);
    }
  }
}

// Phaser 3's masks are a component that its Extern lacks. Those of Phaser 4 are filters, which every object has.
if (!("enableFilters" in GameObject.prototype)) {
  Object.assign(MotesParticles.prototype, (Components as unknown as { Mask: object }).Mask);
}
