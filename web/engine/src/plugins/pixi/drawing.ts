// Draws display objects between the batches of PixiJS's WebGL renderer.
import { State, TextureSource, type BLEND_MODES, type Container, type InstructionSet } from "pixi.js";
import { RendererType, type Renderer, type WebGLRenderer } from "pixi.js";
import { product } from "../affine.js";
import { Painter, type Host } from "../painter.js";
import type { Playback } from "../playback.js";

type Shown = Container & { playback: Playback };

// PixiJS keeps its colours with blue in the high bits.
function tintOf(own: number, outer: number): number {
  const channel = (shift: number) => Math.round((((own >> shift) & 255) * ((outer >> shift) & 255)) / 255);
  return (channel(0) << 16) | (channel(8) << 8) | channel(16);
}

class PixiHost implements Host {
  readonly #painter: Painter;
  readonly #state = State.for2d();

  constructor(private readonly renderer: WebGLRenderer) {
    const painter = (this.#painter = new Painter(renderer.gl, this));
    renderer.runners.postrender.add({ postrender: () => painter.sweep() });
    renderer.runners.destroy.add({ destroy: () => painter.destroy() });
  }

  draw(objects: readonly Shown[]): void {
    const { worldTransformMatrix: outer, worldColor, offset } = this.renderer.globalUniforms.globalUniformData;
    const { projectionMatrix, viewport } = this.renderer.renderTarget;
    const resolution = (viewport.width * projectionMatrix.a) / 2;
    const [tx, ty] = [-offset.x * resolution, -offset.y * resolution];
    const fromGroup = product({ a: resolution, b: 0, c: 0, d: resolution, tx, ty }, outer);
    for (const object of objects) {
      if (!object.isRenderable) {
        continue;
      }
      // The game may have moved it since the update. The root of a render has a transform that is not its own.
      if (object.parent) {
        object.playback.place(object.localTransform);
      }
      this.#setBlendMode(object.groupBlendMode);
      const own = object.isRenderGroup ? -1 : object.groupColorAlpha;
      const alpha = ((own >>> 24) * (worldColor >>> 24)) / (255 * 255);
      this.#painter.add(object.playback, product(fromGroup, object.groupTransform), tintOf(own, worldColor), alpha);
    }
    this.#painter.flush();
  }

  begin() {
    const { state, renderTarget } = this.renderer;
    state.set(this.#state);
    const { width, height } = renderTarget.viewport;
    const region = { x: 0, y: 0, width, height };
    const target = { width, height, region, isFlipped: renderTarget.projectionMatrix.d > 0 };
    return { target, keepsBlend: this.#state.blendMode !== "normal" };
  }

  // The renderer's own resetState would also forget the target and the mask.
  end(): void {
    const { shader, geometry, buffer, texture } = this.renderer;
    [shader, geometry, buffer, texture].forEach((it) => it.resetState());
  }

  bindTexture(source: object) {
    if (!(source instanceof TextureSource) || source.destroyed) {
      return undefined;
    }
    this.renderer.texture.resetState(); // It may have to upload it.
    this.renderer.texture.bindSource(source, 0);
    return { width: source.pixelWidth, height: source.pixelHeight };
  }

  #setBlendMode(mode: BLEND_MODES): void {
    if (mode !== this.#state.blendMode) {
      this.#painter.flush();
      this.#state.blendMode = mode;
    }
  }
}

const hosts = new WeakMap<Renderer, PixiHost>();

// An instruction for the pipe that PixiJS has for RenderContainers. One of our own would be missing from a renderer
// that was made before this module was imported.
class Neighbours {
  readonly renderPipeId = "customRender";
  readonly canBundle = false;
  readonly isRenderable = true;
  readonly objects: Shown[] = [];

  render(renderer: Renderer): void {
    const host = hosts.get(renderer) ?? new PixiHost(renderer as WebGLRenderer);
    hosts.set(renderer, host);
    host.draw(this.objects);
  }
}

/** Adds an object to what a render group draws. */
export function addToInstructions(object: Shown, instructions: InstructionSet, renderer: Renderer): void {
  if (renderer.type !== (RendererType.WEBGL as number)) {
    const name = renderer.type === (RendererType.WEBGPU as number) ? "WebGPU" : "Canvas";
    throw new Error(`motes cannot draw with PixiJS's ${name} renderer: give app.init the option preference: "webgl"`);
  }
  renderer.renderPipes.batch.break(instructions);
  const last = instructions.instructions[instructions.instructionSize - 1];
  const neighbours = last instanceof Neighbours ? last : new Neighbours();
  if (neighbours !== last) {
    instructions.add(neighbours);
  }
  neighbours.objects.push(object);
}
