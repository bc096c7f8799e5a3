// Steer with the pointer. The ship fires by itself, and bursts the rocks that it hits.
/* global document, window */
import shockwave from "motes/effects/shockwave.toml?url";
import stars from "motes/effects/stars.toml?url";
import thruster from "motes/effects/thruster.toml?url";
import { MotesParticles } from "motes/pixi";
import { Application, Assets, Cache, Container, Graphics, Sprite, Text } from "pixi.js";

const app = new Application();
const world = new Container(); // The game scrolls by moving this.
const [rocks, bolts] = [new Set(), new Set()];
const between = (low, high) => low + Math.random() * (high - low);

function paintRock() {
  const outline = [38, 31, 40, 34, 39, 29, 37, 35, 32].flatMap((reach, i) => [
    reach * Math.cos(0.7 * i),
    reach * Math.sin(0.7 * i),
  ]);
  const rock = new Graphics().poly(outline).fill(0x6b6478).stroke({ width: 3, color: 0x9a93a8 });
  return app.renderer.generateTexture(rock.circle(-10, -8, 9).circle(14, 10, 6).fill(0x4c4658));
}

function addShip() {
  const ship = new Graphics().poly([0, -30, 22, 18, 8, 12, -8, 12, -22, 18]).fill(0xd8e0f0);
  world.addChild(new MotesParticles("thruster").follow(ship, { offset: { x: 0, y: 12 }, rotate: true }));
  return world.addChild(ship.ellipse(0, -6, 5, 10).fill(0x2080ff));
}

function addRock() {
  const place = { x: between(-0.3, 0.3) * app.screen.width, y: -world.y - 50 };
  rocks.add(
    world.addChild(new Sprite({ texture: Cache.get("rock"), anchor: 0.5, scale: between(0.7, 1.3), ...place })),
  );
}

function burst(rock) {
  const { position, scale } = rock;
  world.addChild(new MotesParticles({ effect: "blast", position, scale, autoDestroy: true }));
  world.addChild(
    new MotesParticles({ effect: "shockwave", params: { color: 0xff9040 }, position, scale, autoDestroy: true }),
  );
  rocks.delete(rock);
  rock.destroy();
}

// Returns how many rocks were hit.
function moveBolts(seconds) {
  const before = rocks.size;
  for (const bolt of bolts) {
    bolt.y -= 900 * seconds;
    const rock = [...rocks].find((it) => Math.hypot(it.x - bolt.x, it.y - bolt.y) < 40 * it.scale.x);
    if (rock || bolt.y < -world.y) {
      bolts.delete(bolt.stop()); // Its ribbon fades, and it then destroys itself.
    }
    if (rock) {
      burst(rock);
    }
  }
  return before - rocks.size;
}

async function start() {
  await app.init({
    resizeTo: window,
    background: 0x05060f,
    antialias: true,
    resolution: window.devicePixelRatio,
    autoDensity: true,
  });
  document.body.append(app.canvas);
  Cache.set("rock", paintRock());
  const files = { stars, thruster, shockwave, bolt: "bolt.toml", blast: "blast.toml" };
  await Assets.load(Object.entries(files).map(([alias, src]) => ({ alias, src })));

  const label = new Text({ text: "0", x: 20, y: 14, style: { fill: 0xffffff, fontSize: 28 } });
  app.stage.addChild(world, label);
  world.addChild(new MotesParticles({ effect: "stars", snap: false }));
  const ship = addShip();
  let [aim, score, time] = [0, 0, 0];
  window.addEventListener("pointermove", (event) => (aim = event.x - app.screen.width / 2));

  app.ticker.add(({ deltaMS }) => {
    const seconds = deltaMS / 1000;
    const isDue = (period) => Math.floor(time / period) < Math.floor((time + seconds) / period);
    ship.position.set(ship.x + (aim - ship.x) * Math.min(5 * seconds, 1), ship.y - 180 * seconds);
    ship.angle = Math.max(-25, Math.min((aim - ship.x) / 8, 25));
    world.position.set(app.screen.width / 2, 0.75 * app.screen.height - ship.y);
    if (isDue(0.3)) {
      addRock();
    }
    if (isDue(0.22)) {
      bolts.add(world.addChild(new MotesParticles({ effect: "bolt", x: ship.x, y: ship.y - 30, autoDestroy: true })));
    }
    label.text = score += moveBolts(seconds);
    for (const rock of rocks) {
      rock.rotation += seconds * (rock.scale.x - 1) * 4;
      if (rock.y > app.screen.height - world.y + 50) {
        rocks.delete(rock);
        rock.destroy();
      }
    }
    time += seconds;
  });
}

start();
