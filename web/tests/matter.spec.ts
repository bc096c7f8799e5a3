// Matter, blasts and counts in the JavaScript API, against closed forms.
import { expect, test } from "@playwright/test";
import { Effect, init, MotesError, World } from "motes";

test.beforeAll(() => init());

const at = (x: number, y: number) => ({ x, y });
const around = (x: number, y: number, reach: number) => ({
  min: at(x - reach, y - reach),
  max: at(x + reach, y + reach),
});

test("water fills a cup to the depth that its spacing gives", () => {
  const water = Effect.fromText(`[[emitter]]
    rate = 100
    duration = 3
    life = 99
    speed = 40
    gravity.y = 500
    matter = { type = "liquid", spacing = 4 }`);
  const world = new World();
  world.addCollider({ type: "chain", points: [at(-40, -900), at(-40, 0), at(40, 0), at(40, -900)] });
  world.play(water, { position: at(0, -80) });
  for (let tick = 0; tick < 900; ++tick) {
    world.step();
  }
  const depth = (300 * 16 * Math.sin(Math.PI / 3)) / 80;
  const below = (share: number) => world.countIn({ min: at(-40, -share * depth), max: at(40, 0) });
  expect(below(1.1)).toBe(300);
  expect(Math.abs(below(0.5) - 150)).toBeLessThan(15);
  expect(water.interacts).toBe(true);
  expect(() => world.play(water, { periodTicks: 60 })).toThrow(MotesError);
});

test("a blast pushes what it selects, by less towards its edge", () => {
  const mote = Effect.fromText('[[emitter]]\nname = "mote"\nbursts = [{ count = 1 }]\nlife = 9\nspeed = 0');
  const world = new World();
  const [instance] = [at(10, 0), at(0, 10)].map((position) => world.play(mote, { position }));
  world.step();
  world.blast({ position: at(0, 0), radius: 20, speed: 120, velocity: at(0, 240) }, { instance });
  world.step();
  expect([around(11, 2, 0.01), around(0, 10, 0.01)].map((box) => world.countIn(box))).toEqual([1, 1]);
  expect(["mote", "snow"].map((name) => world.countIn(around(0, 0, 50), {}, name))).toEqual([2, 0]);
  expect(world.countIn(around(0, 0, 50), { instance })).toBe(1);
  expect(mote.interacts).toBe(false);
  expect(() => world.blast({ position: at(0, 0), radius: NaN })).toThrow(MotesError);
});
