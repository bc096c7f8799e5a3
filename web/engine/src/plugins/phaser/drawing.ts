// Draws game objects between the batches of Phaser's WebGL renderer.
import * as Phaser from "phaser";
import { Painter, type Host } from "../painter.js";
import type { Playback } from "../playback.js";

type Renderer = Phaser.Renderer.WebGL.WebGLRenderer;
type Context = Phaser.Renderer.WebGL.DrawingContext;
type Camera = Phaser.Cameras.Scene2D.Camera;
type Matrix = Phaser.GameObjects.Components.TransformMatrix;
type Shown = Phaser.GameObjects.Extern & { playback: Playback };

const { GetCalcMatrix } = Phaser.GameObjects;

// Like a sprite, an object is flipped about its origin.
function toTargetOf({ flipX, flipY }: Shown, { a, b, c, d, tx, ty }: Matrix) {
  const [x, y] = [flipX ? -1 : 1, flipY ? -1 : 1];
  return { a: a * x, b: b * x, c: c * y, d: d * y, tx, ty };
}

// A container passes on its alpha by way of the corners of each child, so `alphaTopLeft` is what counts.
abstract class PhaserHost implements Host {
  protected readonly painter: Painter;

  constructor(protected readonly renderer: Renderer) {
    const painter = (this.painter = new Painter(renderer.gl, this));
    renderer.on("postrender", () => painter.sweep());
    renderer.game.events.once("destroy", () => painter.destroy());
  }

  /** `where` is Phaser 4's drawing context, or Phaser 3's camera. */
  abstract add(object: Shown, where: Context | Camera, parent: Matrix | undefined): void;
  abstract begin(): ReturnType<Host["begin"]>;
  abstract end(): void;

  bindTexture(source: object) {
    const { glTexture, width, height } = source as Phaser.Textures.TextureSource;
    if (!glTexture?.webGLTexture) {
      return undefined;
    }
    this.renderer.gl.bindTexture(this.renderer.gl.TEXTURE_2D, glTexture.webGLTexture);
    return { width, height, isBottomUp: glTexture.flipY };
  }
}

class Phaser4Host extends PhaserHost {
  #context!: Context;
  /** Phaser runs this as it does a batch of its own, when anything else is to be drawn. */
  readonly #batch = { run: () => this.painter.flush() };

  add(object: Shown, context: Context, parent: Matrix | undefined): void {
    const { renderNodes } = this.renderer;
    if (context !== this.#context) {
      renderNodes.finishBatch();
      this.#context = context;
    }
    renderNodes.setCurrentBatchNode(this.#batch as unknown as Phaser.Renderer.WebGL.RenderNodes.BatchHandler, context);
    const camera = context.camera as Camera;
    camera.addToRenderList(object);
    const { calc } = GetCalcMatrix(object, camera, parent, !context.useCanvas);
    this.painter.add(object.playback, toTargetOf(object, calc), object.tint, object.alphaTopLeft);
  }

  begin() {
    const context = this.#context;
    context.beginDraw();
    const { width, height, useCanvas } = context;
    const camera = context.camera as Camera;
    const region = {
      x: useCanvas ? camera.x : 0,
      y: useCanvas ? camera.y : 0,
      width: camera.width,
      height: camera.height,
    };
    return { target: { width, height, region, isFlipped: false }, keepsBlend: context.blendMode > 0 };
  }

  end(): void {
    const { glWrapper, glTextureUnits } = this.renderer;
    const bindings = { activeTexture: 0, arrayBuffer: null, program: null };
    const state = { bindings, vao: null, texturing: glWrapper.state.texturing };
    glWrapper.update(state as unknown as typeof glWrapper.state, true); // Its types do not allow that null.
    glTextureUnits.bind(null, 0, true);
  }
}

/** What is used here of Phaser 3's renderer, beyond what Phaser 4's has. */
interface Phaser3Renderer {
  currentBlendMode: number;
  currentProgram: unknown;
  pipelines: { flush(): void; current: { rebind(shader: unknown): void; currentShader: unknown } | null };
}

// Phaser 3 does not say when its masks and targets change, so each object is drawn by itself.
class Phaser3Host extends PhaserHost {
  #camera!: Camera;

  add(object: Shown, camera: Camera, parent: Matrix | undefined): void {
    this.#camera = camera;
    camera.addToRenderList(object);
    const { calc } = GetCalcMatrix(object, camera, parent);
    this.painter.add(object.playback, toTargetOf(object, calc), object.tint, object.alphaTopLeft * camera.alpha);
    this.painter.flush();
  }

  begin() {
    const { pipelines, currentBlendMode } = this.renderer as unknown as Phaser3Renderer;
    pipelines.flush();
    const { projectionWidth: width, projectionHeight: height } = this.renderer;
    const region = { x: this.#camera.x, y: this.#camera.y, width: this.#camera.width, height: this.#camera.height };
    return { target: { width, height, region, isFlipped: false }, keepsBlend: currentBlendMode > 0 };
  }

  end(): void {
    const renderer = this.renderer as unknown as Phaser3Renderer;
    renderer.currentProgram = null;
    renderer.pipelines.current?.rebind(renderer.pipelines.current.currentShader);
  }
}

const hosts = new WeakMap<Renderer, PhaserHost>();

export function drawObject(renderer: Renderer, object: Shown, where: Context | Camera, parent?: Matrix): void {
  let host = hosts.get(renderer);
  if (!host) {
    hosts.set(
      renderer,
      (host = "renderNodes" in (renderer as object) ? new Phaser4Host(renderer) : new Phaser3Host(renderer)),
    );
  }
  host.add(object, where, parent);
}
