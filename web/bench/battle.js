import { Effect, World } from "motes";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * As bench/battle.cpp, with other random numbers. `play(effect, options)` returns something that has `move(x, y)`.
 * Call what this returns in each frame.
 */
export function startBattle(texts, play) {
  let state = 1;
  const between = (low, high) => low + ((high - low) * (state = (state * 48271) % 0x7fffffff)) / 0x7fffffff;
  const anyOptions = () => ({
    position: { x: between(-900, 900), y: between(-500, 500) },
    rotation: between(0, 360),
    scale: between(0.7, 1.4),
    flipX: between(0, 2) < 1,
    tint: between(0, 4) < 1 ? 0xffc0c8 : 0xffffff,
  });
  const [endless, oneShots, actors] = [[], [], []];
  for (const effect of texts.map((text) => Effect.fromText(text))) {
    const trial = new World();
    (trial.play(effect).timing().endless ? endless : oneShots).push(effect);
    trial.destroy();
  }
  return (frame) => {
    while (actors.length < Math.min(300, 5 * frame)) {
      const options = anyOptions();
      const instance = play(endless[actors.length % endless.length], options);
      actors.push({ instance, home: options.position, phase: between(0, 6), moves: between(0, 2) < 1 });
    }
    Array.from({ length: 10 }, () => play(oneShots[Math.floor(between(0, oneShots.length))], anyOptions()));
    for (const { instance, home, phase } of actors.filter((it) => it.moves)) {
      instance.move(home.x + 40 * Math.cos(phase + frame / 40), home.y + 40 * Math.sin(phase + frame / 40));
    }
  };
}
