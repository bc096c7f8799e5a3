// Draws display objects in a host's context. Neighbours that one view and one fade will do for share a list, so a
// crowd costs little more than it does without a host.
import type { Bound } from "../draw-calls.js";
import { DrawList } from "../draw-list.js";
import type { Gl } from "../gl.js";
import type { Instance } from "../instance.js";
import { WebGlRenderer } from "../webgl.js";
import { inverseOf, isSound, product, type Affine } from "./affine.js";
import type { Playback } from "./playback.js";
import { cleaned, sightOf, type Target } from "./sight.js";

/** What a Painter needs of a host's renderer. */
export interface Host {
  /** Readies the context for a draw. `keepsBlend` is whether the game has chosen a blend mode for all of it. */
  begin(): { target: Target; keepsBlend: boolean };
  /** Has the host forget what a draw has changed: the program, the buffers, texture unit 0 and how it uploads. */
  end(): void;
  bindTexture(texture: object): Bound | undefined;
}

interface Run {
  first: Playback;
  /** From the world. */
  toTarget: Affine;
  tint: number;
  alpha: number;
}

const white = 0xffffff;
const materials = new Map<string, string>();

/** As WebGlRenderer.setMaterial, for every display object. Phaser's usual context takes GLSL ES 1.00. */
export function setMaterial(name: string, glsl: string): void {
  materials.set(name, glsl);
}

// Whether a run's matrix would put an object where its own does, to a fraction of a pixel.
function isInPlace(run: Affine, placement: Affine, own: Affine): boolean {
  const it = product(run, placement);
  const turn = Math.abs(it.a - own.a) + Math.abs(it.b - own.b) + Math.abs(it.c - own.c) + Math.abs(it.d - own.d);
  return turn < 2e-5 && Math.abs(it.tx - own.tx) + Math.abs(it.ty - own.ty) < 0.05;
}

export class Painter {
  readonly #renderer: WebGlRenderer;
  readonly #list = new DrawList();
  readonly #composed = new DrawList();
  readonly #materials = new Map<string, string>();
  readonly #instances: Instance[] = [];
  #run: Run | undefined;

  constructor(
    private readonly gl: Gl,
    private readonly host: Host,
  ) {
    this.#renderer = new WebGlRenderer(gl);
  }

  /**
   * It is drawn by the next `flush` at the latest. The host must call that before it changes its target or its blending.
   * @param toTarget From the object's own space.
   */
  add(playback: Playback, toTarget: Affine, tint: number, alpha: number): void {
    if (!playback.isPlaying || !(alpha > 0) || !isSound(toTarget)) {
      return;
    }
    // An instance's own tint is free, but does not reach the colours that a pass makes.
    const ofRun = playback.hasPasses ? tint : white;
    playback.setTint(playback.hasPasses ? white : tint);
    const run = this.#run;
    const joins =
      run?.tint === ofRun &&
      run.alpha === alpha &&
      run.first.world === playback.world &&
      run.first.options.snap === playback.options.snap &&
      !run.first.blurs &&
      !playback.blurs &&
      isInPlace(run.toTarget, playback.placement, toTarget);
    if (!joins) {
      this.flush();
      const { placement } = playback;
      const fromWorld = cleaned(product(toTarget, inverseOf(placement)), { x: placement.tx, y: placement.ty });
      this.#run = { first: playback, toTarget: fromWorld, tint: ofRun, alpha };
    }
    for (const instance of playback.instances) {
      this.#instances.push(instance);
    }
  }

  flush(): void {
    const run = this.#run;
    this.#run = undefined;
    try {
      if (run && isSound(run.toTarget) && !this.gl.isContextLost()) {
        this.#draw(run);
      }
    } finally {
      this.#instances.length = 0;
    }
  }

  /** Call it after each frame. */
  sweep(): void {
    this.#renderer.sweep();
  }

  destroy(): void {
    this.#renderer.destroy();
    this.#list.destroy();
    this.#composed.destroy();
  }

  #draw({ first, toTarget, tint, alpha }: Run): void {
    const { target, keepsBlend } = this.host.begin();
    try {
      this.#takeMaterials();
      const { view, toClip } = sightOf(toTarget, target, first.options.snap ?? true);
      view.blur = first.blurs;
      first.world.drawInstances(view, this.#list, this.#instances);
      const channel = (shift: number) => (alpha * ((tint >> shift) & 255)) / 255;
      this.#renderer.drawStyled(this.#list, first.blurs ? first.trails : this.#composed, {
        toClip,
        fade: [channel(16), channel(8), channel(0), alpha],
        keepsBlend,
        bindHostTexture: (texture) => this.host.bindTexture(texture),
      });
    } finally {
      this.host.end();
    }
  }

  #takeMaterials(): void {
    for (const [name, glsl] of materials) {
      if (this.#materials.get(name) !== glsl) {
        this.#materials.set(name, glsl); // A mistake in it is thrown only once.
        this.#renderer.setMaterial(name, glsl);
      }
    }
  }
}
