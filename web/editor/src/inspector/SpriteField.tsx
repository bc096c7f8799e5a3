import { ChevronDown, ImagePlus } from "lucide-preact";
import { Canvas, DrawList, MotesError, World } from "motes";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { itemsOf, keyTable } from "../model/keys";
import { compile, type Source } from "../model/source";
import { chooseImage } from "../state/opening";
import { useSession } from "../state/session";
import { format, formatPairs, valueAt } from "../toml/value";
import { TextField } from "../ui/controls";
import { Flyout } from "../ui/Flyout";

const side = 64;

// The engine draws it, so it is right for every kind of sprite.
function pictureOf(source: Source): ImageData {
  const [world, list, canvas] = [new World(), new DrawList(), new Canvas({ width: side, height: side })];
  try {
    const effect = compile(source);
    world.play(effect);
    effect.destroy();
    world.step();
    canvas.draw(world.draw({ width: side, height: side }, list));
  } catch (error) {
    if (!(error instanceof MotesError)) {
      throw error;
    }
  }
  const picture = canvas.copyTo(new ImageData(side, side));
  [world, list, canvas].forEach((it) => it.destroy());
  return picture;
}

export function Thumbnail({ sprite }: { sprite: string }): JSX.Element {
  const session = useSession();
  const { palette, sprite: sprites } = session.file.value;
  const emitter = [{ bursts: [{ count: 1 }], draw: "sprite", sprite, size: side - 8 }];
  const text = formatPairs({ palette, sprite: sprites, emitter }).join("\n");
  const images = session.images.value;
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => canvas.current?.getContext("2d")?.putImageData(pictureOf({ text, images }), 0, 0), [text, images]);
  return <canvas ref={canvas} class="thumbnail" width={side} height={side} />;
}

export function SpriteField(props: { label: string; value: string; onChange: (name: string) => void }): JSX.Element {
  const { label, value, onChange } = props;
  const session = useSession();
  const own = itemsOf(session.file.value.sprite).map((it) => valueAt(it, "name") ?? "");
  const names = [...own, ...session.images.value.keys(), ...keyTable().softShapes, "digits"];
  const face = (
    <>
      <Thumbnail sprite={value} />
      <span>{value || "none"}</span>
      <ChevronDown />
    </>
  );
  return (
    <Flyout class="sprite-field" label={`Choose ${label}`} face={face}>
      {(close) => (
        <div class="sprites">
          {[...new Set(names.map((it) => (typeof it === "string" ? it : format(it))))].map((name) => (
            <button key={name} aria-current={name === value} onClick={() => onChange(name)} onDblClick={close}>
              <Thumbnail sprite={name} />
              <span>{name}</span>
            </button>
          ))}
          <button onClick={() => chooseImage(session, onChange)}>
            <ImagePlus />
            <span>PNG…</span>
          </button>
          <TextField label={`${label} name`} placeholder="A name or a path" value={value} onCommit={onChange} />
        </div>
      )}
    </Flyout>
  );
}
