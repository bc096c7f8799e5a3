import {
  Cache,
  Container,
  Matrix,
  Rectangle,
  VERSION,
  ViewContainer,
  type ContainerOptions,
  type InstructionSet,
} from "pixi.js";
import type { Renderer, RenderLayer, Ticker } from "pixi.js";
import { Effect } from "../../effect.js";
import { boxThrough, inverseOf, product } from "../affine.js";
import { withControls, type Followed, type MotesOptions } from "../controls.js";
import { Playback } from "../playback.js";
import { screenOf, stageOf } from "./clocks.js";
import { addToInstructions } from "./drawing.js";

export interface MotesParticlesOptions extends MotesOptions, ContainerOptions {
  /** What Assets has loaded, or its address or alias there. */
  effect: Effect | string;
  /** The clock that drives it. By default that is the application's if there is just one, or else Ticker.shared. */
  ticker?: Ticker;
}

class View extends ViewContainer {
  override readonly renderPipeId: string = "customRender";
  batched = false;

  protected updateBounds(): void {
    this._bounds.clear();
  }
}

const oldestPixi = "8.13";
const origin = { x: 0, y: 0 };

/**
 * An effect. Its particles live in its parent's space, so they are left behind when it moves, but go along when the
 * parent does. The positions of its events, and of the colliders that it meets, are in that space too.
 */
export class MotesParticles extends withControls(View) {
  /** @internal */
  declare playback: Playback;
  /** @internal */
  declare followed: Followed | undefined;
  #screen = screenOf();

  constructor(given: Effect | string | MotesParticlesOptions) {
    if (VERSION.localeCompare(oldestPixi, "en", { numeric: true }) < 0) {
      throw new Error(`motes needs PixiJS ${oldestPixi} or later, not ${VERSION}`);
    }
    const all = typeof given === "string" || given instanceof Effect ? { effect: given } : given;
    const { effect, ticker, params, seed, keepAlive, ownFloor, autoPlay, autoDestroy, local, snap, blur, ...rest } =
      all;
    // Or else rain would take the clicks that are meant for what is behind it.
    super({ label: "MotesParticles", eventMode: "none", ...rest });
    const hooks = {
      locate: () => this.#locate(),
      isHeld: () => false,
      hear: (event: { type: string }) => this.emit(event.type, event),
    };
    const loaded = typeof effect === "string" && Cache.has(effect) ? Cache.get<Effect>(effect) : (effect as Effect);
    try {
      const options = { params, seed, keepAlive, ownFloor, autoDestroy, local, snap, blur };
      this.playback = new Playback(stageOf(ticker), this, hooks, loaded, options);
      this.playback.setShown(Boolean(this.parent));
      if (autoPlay !== false) {
        this.play();
      }
    } catch (error) {
      this.removeFromParent();
      throw error;
    }
    this.on("complete", () => this.onViewUpdate()); // A blur's last box has gone too.
    this.on("added", () => this.playback.setShown(true));
    this.on("removed", () => this.playback.setShown(false));
  }

  override destroy(options?: Parameters<Container["destroy"]>[0]): void {
    if (!this.destroyed) {
      this.playback.destroy();
      super.destroy(options);
    }
  }

  /** @internal */
  override collectRenderablesSimple(instructions: InstructionSet, renderer: Renderer, layer: RenderLayer): void {
    this.#screen = renderer.screen;
    const { blendMode } = renderer.renderPipes;
    blendMode.pushBlendMode(this, this.groupBlendMode, instructions);
    addToInstructions(this, instructions, renderer);
    this.didViewUpdate = false;
    this.children.forEach((it) => it.collectRenderables(instructions, renderer, layer));
    blendMode.popBlendMode(instructions);
  }

  protected override updateBounds(): void {
    const { placement } = this.playback;
    const seen = () => boxThrough(product(placement, inverseOf(this.getGlobalTransform(new Matrix()))), this.#screen);
    const box = this.playback.box(seen);
    const { x, y, width, height } = box ? boxThrough(inverseOf(placement), box) : Rectangle.EMPTY;
    this._bounds.clear();
    if (width * height > 0 && width * height < Infinity) {
      this._bounds.set(x, y, x + width, y + height);
    }
  }

  #locate() {
    if (this.followed) {
      this.#follow(this.followed);
    }
    // The update that follows changes its bounds, which are worked out only if someone asks.
    this._boundsDirty = true;
    this._didViewChangeTick += 1;
    this.updateLocalTransform();
    return this.localTransform;
  }

  #follow({ target, offset = origin, rotate }: Followed): void {
    if (!(target instanceof Container)) {
      this.position.set(target.x + offset.x, target.y + offset.y);
    } else if (target.destroyed) {
      this.follow(null).stop();
    } else if (this.parent) {
      // An object's position is that of its pivot.
      const from = { x: target.pivot.x + offset.x, y: target.pivot.y + offset.y };
      const { x, y } = this.parent.toLocal(from, target);
      const ahead = rotate && this.parent.toLocal({ x: from.x + 1, y: from.y }, target);
      this.position.set(x, y);
      if (ahead) {
        this.rotation = Math.atan2(ahead.y - y, ahead.x - x);
      }
    }
  }
}
