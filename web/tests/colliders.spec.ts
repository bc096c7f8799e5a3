// Colliders in the JavaScript API, against closed forms.
import { expect, test } from "@playwright/test";
import { Effect, init, MotesError, World, type ColliderOptions, type Tile, type Vec2 } from "motes";

test.beforeAll(() => init());

const at = (x: number, y: number) => ({ x, y });
const tileSize = at(16, 16);

function playIn(world: World, collision: string) {
  const text = `[[emitter]]\nname = "e"\nlife = 9\nspeed = 0\nevents.hit = true\ncollision = ${collision}`;
  return world.play(Effect.fromText(text), { keepAlive: true });
}

/** Where a particle that goes straight down or up first hits, and the normal there, to a hundredth. */
function shoot(world: World, from: Vec2, speed = 120): number[] | undefined {
  const instance = playIn(world, '{ type = "die" }');
  instance.emitParticle("e", { position: from, velocity: at(0, speed) });
  for (let tick = 0; tick < 60; ++tick) {
    world.step();
    const [hit] = world.events();
    if (hit) {
      return [hit.position.y, hit.normal.x, hit.normal.y];
    }
  }
  instance.kill();
  return undefined;
}

function hitOn(options: ColliderOptions, from: Vec2, speed?: number): number[] | undefined {
  const world = new World();
  world.addCollider(options);
  return shoot(world, from, speed);
}

const about = (...numbers: number[]) => numbers.map((it) => expect.closeTo(it, 1));
const root = Math.SQRT1_2;

// Each has its right side at x, from y = -8 to 8.
const side = [at(0, -8), at(0, 8)];
const paddles: Record<string, (x: number) => ColliderOptions> = {
  box: (x) => ({ type: "box", center: at(x - 8, 0), size: tileSize }),
  polygon: (x) => ({ type: "polygon", points: [...side, at(-16, 0)], position: at(x, 0) }),
  chain: (x) => ({ type: "chain", points: side, position: at(x, 0) }),
  grid: (x) => ({ type: "tile_grid", origin: at(x - 16, -8), tileSize, columns: 1, cells: Uint8Array.of(1) }),
};

for (const [name, paddleAt] of Object.entries(paddles)) {
  test(`a ${name} that is set sends a resting particle off at twice its speed`, () => {
    const world = new World();
    const paddle = world.addCollider(paddleAt(0));
    const instance = playIn(world, "{ bounce = 1 }");
    instance.emitParticle("e", { position: at(41, 0) });
    const places = Array.from({ length: 61 }, (_, tick) => {
      paddle.set(paddleAt(2 * tick));
      world.step();
      return instance.bounds()?.min.x ?? NaN;
    });
    expect(2 * ((places[60] ?? NaN) - (places[30] ?? NaN))).toBeCloseTo(240, 0);
  });

  test(`a ${name} that teleports passes a particle by, where one that is set meets it`, () => {
    const hitsOf = (call: "set" | "teleport") => {
      const world = new World();
      const paddle = world.addCollider(paddleAt(0));
      playIn(world, '{ type = "die" }').emitParticle("e", { position: at(41, 0) });
      world.step();
      paddle[call](paddleAt(100));
      world.step();
      return world.events().length;
    };
    expect([hitsOf("set"), hitsOf("teleport")]).toEqual([1, 0]);
  });
}

test("a polygon's points are placed, turned and grown", () => {
  const points = [at(-10, -10), at(10, -10), at(10, 10), at(-10, 10)];
  const square = { type: "polygon", points, position: at(100, 50) } as const;
  expect(hitOn(square, at(104, 0))).toEqual(about(40, 0, -1));
  expect(hitOn({ ...square, points: points.toReversed(), radius: 3 }, at(104, 0))).toEqual(about(37, 0, -1));
  expect(hitOn({ ...square, rotation: 45 }, at(104, 0))).toEqual(about(54 - 10 * Math.SQRT2, root, -root));
});

test("a chain may be closed, thick or one-sided", () => {
  const cup = { type: "chain", points: [at(-20, 20), at(0, 40), at(20, 20)] } as const;
  expect(hitOn(cup, at(-5, 0))).toEqual(about(35, root, -root));
  expect(hitOn({ ...cup, closed: true, radius: 2 }, at(-5, 0))).toEqual(about(18, 0, -1));
  expect(hitOn(cup, at(-5, 80), -120)).toEqual(about(35, -root, root));
  expect(hitOn({ ...cup, oneSided: true }, at(-5, 80), -120)).toBeUndefined();
  expect(hitOn({ ...cup, oneSided: true }, at(-5, 0))).toEqual(about(35, root, -root));
});

test("each kind of tile has its own surface, whether it comes from `kinds` or from `setTile`", () => {
  const [across, up] = [1 / Math.sqrt(5), 2 / Math.sqrt(5)];
  const surfaces: [Tile, number, number, number][] = [
    ["solid", 0, 0, -1],
    ["platform", 0, 0, -1],
    ["slope_up", 12, -root, -root],
    ["slope_down", 4, root, -root],
    ["slope_up_low", 14, -across, -up],
    ["slope_up_high", 6, -across, -up],
    ["slope_down_high", 2, across, -up],
    ["slope_down_low", 10, across, -up],
    ["ceiling_up", 12, root, root],
    ["ceiling_down", 4, -root, root],
  ];
  for (const [kind, ...surface] of surfaces) {
    const [from, speed] = surface[2] < 0 ? [at(4, -21), 120] : [at(4, 41), -120];
    const grid = { type: "tile_grid", tileSize, columns: 1 } as const;
    expect(hitOn({ ...grid, cells: Uint32Array.of(1), kinds: ["empty", kind] }, from, speed), kind).toEqual(
      about(...surface),
    );
    const world = new World();
    const collider = world.addCollider({ ...grid, rows: 1 });
    expect(collider.tile(0, 0)).toBe("empty");
    collider.setTile(0, 0, kind);
    expect([collider.tile(0, 0), shoot(world, from, speed)]).toEqual([kind, about(...surface)]);
  }
});

test("a grid's tiles are the world's: they move with it, and a snapshot holds them", () => {
  const world = new World();
  const cells = Uint8Array.of(0, 0, 1, 0);
  const grid = { type: "tile_grid", tileSize, columns: 2 } as const;
  const collider = world.addCollider({ ...grid, cells });
  const tiles = () => [0, 1, 2, 3].map((it) => collider.tile(it % 2, it >> 1)).join();
  cells.fill(1);
  const [snapshot, hash] = [world.save(), world.hash()];
  collider.setTile(1, 0, "platform");
  expect(world.hash()).not.toBe(hash);
  collider.teleport({ ...grid, rows: 2, origin: at(100, 50) });
  expect([tiles(), shoot(world, at(120, 0))]).toEqual(["empty,platform,solid,empty", about(50, 0, -1)]);
  collider.set({ ...grid, rows: 3 });
  expect(tiles()).toBe("empty,empty,empty,empty");
  collider.remove();
  world.restore(snapshot);
  expect([tiles(), world.hash(), collider.tile(-1, 1)]).toEqual(["empty,empty,solid,empty", hash, "empty"]);
  expect(shoot(world, at(4, -21))).toEqual(about(16, 0, -1));
});

test("a mistaken shape or tile throws, and changes nothing", () => {
  const world = new World();
  const shape = { type: "tile_grid", tileSize, columns: 2 } as const;
  const grid = world.addCollider({ ...shape, rows: 2 });
  const circle = world.addCollider({ type: "circle", radius: 1 });
  const hash = world.hash();
  const set = (options: unknown) => () => grid.set(options as never);
  expect(set({ type: "polygon", points: [at(0, 0), at(9, 0), at(2, 2), at(0, 9)] })).toThrow("convex");
  expect(set({ type: "chain", points: [] })).toThrow(MotesError);
  expect(set({ type: "chain", points: [0, 0, 9, 9] })).toThrow("points { x, y }");
  expect(set({ type: "chain" })).toThrow("points { x, y }");
  expect(set({ type: "polygon", points: side, closed: true })).toThrow('"closed"');
  expect(set({ type: "toString" })).toThrow("is one of");
  expect(set(shape)).toThrow("`rows`");
  expect(set({ ...shape, cells: new Uint8Array(3) })).toThrow("whole rows");
  expect(set({ ...shape, cells: new Uint8Array(4), rows: 3 })).toThrow("whole rows");
  expect(set({ ...shape, cells: new Uint8Array(4), kinds: ["ramp"] })).toThrow('"ramp"');
  expect(() => grid.setTile(0, 0, "ramp" as never)).toThrow('"ramp"');
  expect(() => grid.setTile(2, 0, "solid")).toThrow("column");
  expect(() => grid.setTile(0.5, 0, "solid")).toThrow("whole numbers");
  expect(() => grid.tile(0, NaN)).toThrow("whole numbers");
  expect(() => circle.setTile(0, 0, "solid")).toThrow("not a tile grid");
  expect(world.hash()).toBe(hash);
});
