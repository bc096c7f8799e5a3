import { Frame, Grid3x3, Image, Maximize, Minus, Palette, Plus, Sparkles, Wind } from "lucide-preact";
import { namedPalette, toRgba } from "motes";
import type { JSX } from "preact";
import { keyTable } from "../model/keys";
import { chooseFiles } from "../state/opening";
import { useSession } from "../state/session";
import type { Settings } from "../state/viewer";
import { ColorPicker } from "../ui/ColorPicker";
import { IconButton, Labelled, Switch } from "../ui/controls";
import { Flyout, Menu, type MenuItem } from "../ui/Flyout";
import { Slider } from "../ui/Slider";
import { paletteOf } from "../model/colors";

function BackgroundChoices() {
  const { viewer } = useSession();
  const { background, color } = viewer.settings.value;
  const labels = { file: "The file's", color: "Colour", checks: "Checks", image: "Image…" };
  const choose = (kind: Settings["background"]) =>
    kind === "image" && (background === "image" || !viewer.backdrop.value)
      ? chooseFiles("image/*", "background")
      : viewer.change({ background: kind });
  return (
    <div class="color-choices wide">
      <div class="segments">
        {(Object.keys(labels) as Settings["background"][]).map((kind) => (
          <button key={kind} aria-pressed={kind === background} onClick={() => choose(kind)}>
            {labels[kind]}
          </button>
        ))}
      </div>
      <ColorPicker
        isOpaque
        color={toRgba(color)}
        onChange={(it) => viewer.change({ background: "color", color: it })}
      />
    </div>
  );
}

function PaletteMenu() {
  const { viewer, file } = useSession();
  const { palette, dither } = viewer.settings.value;
  const own = Array.isArray(file.value.palette) ? [{ name: "The file's", colors: paletteOf(file.value.palette) }] : [];
  const known = [...keyTable().palettes.map((name) => ({ name, colors: namedPalette(name) ?? [] })), ...own];
  const all = palette && !known.some((it) => it.name === palette.name) ? [...known, palette] : known;
  const items: MenuItem[] = [
    { label: "True colour", isChosen: !palette, run: () => viewer.change({ palette: undefined }) },
    ...all.map((it) => ({
      label: it.name,
      isChosen: it.name === palette?.name,
      run: () => viewer.change({ palette: it }),
    })),
    { label: "From a file…", run: () => chooseFiles(".hex,.gpl,.pal,.txt,.png", "palette") },
    { label: "Dither", startsGroup: true, isChosen: dither, run: () => viewer.toggle("dither") },
  ];
  return <Menu class={palette ? "icon on" : "icon"} label="Draw in a palette" face={<Palette />} items={items} />;
}

function WorldChoices() {
  const { viewer } = useSession();
  const { wind, followsPreview } = viewer.settings.value;
  const limits = { min: -1e4, max: 1e4, reach: 100, isSigned: true };
  return (
    <div class="color-choices wide">
      {(["x", "y"] as const).map((axis) => (
        <Labelled key={axis} label={`Wind ${axis}`}>
          <Slider
            label={`Wind ${axis}`}
            values={[wind[axis]]}
            limits={limits}
            onChange={([it]) => viewer.change({ wind: { ...wind, [axis]: it } })}
          />
        </Labelled>
      ))}
      <Labelled label="Move as [preview] says">
        <Switch
          label="Move as the preview says"
          isOn={followsPreview}
          onChange={() => viewer.toggle("followsPreview")}
        />
      </Labelled>
    </div>
  );
}

export function StageBar(): JSX.Element {
  const { viewer } = useSession();
  const { showsGrid, showsHandles, isSmooth, wind } = viewer.settings.value;
  return (
    <div class="stage-bar" role="toolbar" aria-label="View">
      <div>
        <IconButton icon={Minus} label="Zoom out" keys="-" onClick={() => viewer.zoomBy(-1)} />
        <output aria-label="Zoom">{100 * viewer.camera.value.zoom}%</output>
        <IconButton icon={Plus} label="Zoom in" keys="+" onClick={() => viewer.zoomBy(1)} />
        <IconButton icon={Maximize} label="Fit and recentre" keys="F" onClick={() => viewer.fit()} />
      </div>
      <div>
        <IconButton
          icon={Frame}
          label="Handles"
          keys="H"
          pressed={showsHandles}
          onClick={() => viewer.toggle("showsHandles")}
        />
        <IconButton
          icon={Grid3x3}
          label="Pixel grid"
          keys="G"
          pressed={showsGrid}
          onClick={() => viewer.toggle("showsGrid")}
        />
        <IconButton
          icon={Sparkles}
          label="Draw at full resolution, as a game that zooms does"
          pressed={isSmooth}
          onClick={() => viewer.toggle("isSmooth")}
        />
        <PaletteMenu />
        <Flyout label="Background" face={<Image />}>
          {() => <BackgroundChoices />}
        </Flyout>
        <Flyout class={wind.x || wind.y ? "icon on" : "icon"} label="Wind and motion" face={<Wind />}>
          {() => <WorldChoices />}
        </Flyout>
      </div>
    </div>
  );
}
