// Each player gives, for every animation, the frames that it showed in order: a picture, and its milliseconds if known.
"use strict";

const SIZE = 240;
const BACKGROUND = 0x406080;

function loadScript(src) {
  return new Promise((onload, onerror) => {
    document.body.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

async function playInPhaser(module) {
  await loadScript(`node_modules/${module}/dist/phaser.min.js`);
  const scene = await new Promise((resolve) => new Phaser.Game({
    type: Phaser.WEBGL, width: SIZE, height: SIZE, backgroundColor: BACKGROUND, audio: { noAudio: true },
    scene: {
      preload() { this.load.aseprite("fx", "fx.png", "fx.json"); },
      create() { resolve(this); },
    },
  }));
  const { game } = scene;
  await new Promise(requestAnimationFrame);
  game.loop.stop();
  const shown = {};
  for (const { key } of scene.anims.createFromAseprite("fx")) {
    const sprite = scene.add.sprite(SIZE / 2, SIZE / 2).play(key);
    shown[key] = [];
    for (let time = 0, last = null; sprite.anims.isPlaying; ++time) {
      if (sprite.anims.currentFrame !== last) {
        last = sprite.anims.currentFrame;
        game.step(time, 0);
        shown[key].push({ picture: game.canvas.toDataURL(), duration: 0 });
      }
      shown[key].at(-1).duration += 1;
      sprite.anims.update(time, 1);
    }
    sprite.destroy();
  }
  return shown;
}

async function playInPixi() {
  await loadScript("node_modules/pixi.js/dist/pixi.min.js");
  const app = new PIXI.Application();
  await app.init({ width: SIZE, height: SIZE, background: BACKGROUND, preference: "webgl", autoStart: false });
  const sheet = await PIXI.Assets.load("fx.json");
  const shown = {};
  for (const [name, textures] of Object.entries(sheet.animations)) {
    const frames = sheet.data.animations[name].map((key, n) => (
      { texture: textures[n], time: sheet.data.frames[key].duration }));
    const sprite = app.stage.addChild(new PIXI.AnimatedSprite({ textures: frames, autoUpdate: false, loop: false }));
    sprite.position.set(SIZE / 2);
    sprite.play();
    shown[name] = [];
    while (sprite.playing) {
      if (sprite.currentFrame === shown[name].length) {
        app.render();
        shown[name].push({ picture: app.canvas.toDataURL(), duration: 0 });
      }
      shown[name].at(-1).duration += 1;
      sprite.update({ deltaTime: 60 / 1000, deltaMS: 1 });
    }
    sprite.destroy();
  }
  return shown;
}

// The browser's own decoders.
async function playFiles() {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const context = canvas.getContext("2d");
  const shown = {};
  for (const [name, type] of [["fx.gif", "image/gif"], ["fx.apng", "image/png"]]) {
    const decoder = new ImageDecoder({ data: await (await fetch(name)).arrayBuffer(), type });
    await decoder.tracks.ready;
    shown[name] = [];
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; ++frameIndex) {
      const { image } = await decoder.decode({ frameIndex });
      context.fillStyle = `#${BACKGROUND.toString(16)}`;
      context.fillRect(0, 0, SIZE, SIZE);
      context.drawImage(image, 0, 0);
      shown[name].push({ picture: canvas.toDataURL(), duration: image.duration / 1000 });
      image.close();
    }
  }
  return shown;
}

// The snippets of the docs, as they stand. Gives how many frames each found.
async function followManual() {
  await Promise.all(["phaser/dist/phaser", "pixi.js/dist/pixi"].map((it) => loadScript(`node_modules/${it}.min.js`)));
  await new PIXI.Application().init({ preference: "webgl", autoStart: false });
  const { scene, sprite } = await import("./manual.js");
  const game = new Phaser.Game({ scene, audio: { noAudio: true } });
  while (!game.scene.scenes[0]?.children?.first?.anims.currentAnim) {
    await new Promise(requestAnimationFrame);
  }
  return { phaser: game.scene.scenes[0].children.first.anims.getTotalFrames(), pixi: sprite.totalFrames };
}

const engine = location.search.slice(1);
({ files: playFiles, pixi: playInPixi, manual: followManual }[engine] ?? playInPhaser)(engine)
  .catch((error) => String(error.stack ?? error))
  .then((result) => fetch("result", { method: "POST", body: JSON.stringify(result) }));
