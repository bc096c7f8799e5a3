import { Dices, Pause, Play, SkipBack, StepBack, StepForward } from "lucide-preact";
import type { JSX } from "preact";
import { roundTo } from "../model/numbers";
import { longestSeconds, tickRate } from "../model/preview";
import { useSession } from "../state/session";
import { IconButton, NumberField, Select } from "../ui/controls";

function Clock() {
  const { viewer } = useSession();
  return (
    <span onFocusIn={() => (viewer.isPlaying.value = false)}>
      <NumberField
        label="Time"
        value={viewer.tick.value / tickRate}
        decimals={2}
        step={1 / tickRate}
        min={0}
        max={viewer.lastTick.value / tickRate}
        onChange={(time) => viewer.goTo(time * tickRate)}
      />
    </span>
  );
}

export function Transport(): JSX.Element {
  const { viewer } = useSession();
  const { seed, seconds, speed } = viewer.settings.value;
  const isPlaying = viewer.isPlaying.value;
  return (
    <header class="transport">
      <IconButton icon={SkipBack} label="Restart" keys="Home" onClick={() => viewer.restart()} />
      <IconButton icon={StepBack} label="Step back" keys="←" onClick={() => viewer.stepBy(-1)} />
      <IconButton
        class="play"
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause" : "Play"}
        keys="Space"
        onClick={() => viewer.togglePlay()}
      />
      <IconButton icon={StepForward} label="Step on" keys="→" onClick={() => viewer.stepBy(1)} />
      <div class="group">
        <Clock />
        of
        <NumberField
          label="Length"
          value={seconds}
          placeholder={String(roundTo(viewer.lastTick.value / tickRate, 0.01))}
          {...{ min: 0.1, max: longestSeconds, step: 0.5 }}
          onChange={(it) => viewer.change({ seconds: it })}
          onClear={() => viewer.change({ seconds: undefined })}
        />
        s
      </div>
      <Select
        label="Speed of play"
        value={String(speed)}
        options={["0.1", "0.25", "0.5", "1", "2"]}
        labelOf={(it) => `${it}×`}
        onChange={(it) => viewer.change({ speed: Number(it) })}
      />
      <div class="group seed">
        Seed
        <NumberField
          isWhole
          label="Seed"
          value={seed}
          min={0}
          max={2 ** 32 - 1}
          onChange={(it) => viewer.change({ seed: it })}
        />
        <IconButton icon={Dices} label="Another seed" keys="R" onClick={() => viewer.rollSeed()} />
      </div>
    </header>
  );
}
