// Run with the arrow keys, jump with Up, and take the coins. The rain lands on the tile map.
import coinPickup from "motes/effects/coin_pickup.toml?url";
import dust from "motes/effects/dust.toml?url";
import torch from "motes/effects/torch.toml?url";
import "motes/phaser";
import * as Phaser from "phaser";

const tile = 12;
const level = [
  "........................................",
  "........................................",
  "........................................",
  "........................................",
  "........................................",
  "..................o.o...................",
  "................#######.........o.......",
  "..######......................=====.....",
  "..#..........o..........................",
  "..#.!......=====...!......o.............",
  "..#......................====.....!.....",
  "......@..o..............................",
  "#################..#####################",
  "########################################",
  "########################################",
];

function paint(scene, key, width, height, shapes) {
  const graphics = scene.make.graphics();
  shapes.forEach(([color, ...box]) => graphics.fillStyle(color).fillRect(...box));
  graphics.generateTexture(key, width, height).destroy();
}

const placesOf = (sign) =>
  level.flatMap((row, y) =>
    [...row].flatMap((it, x) => (it === sign ? [{ x: (x + 0.5) * tile, y: (y + 0.5) * tile }] : [])),
  );

class Level extends Phaser.Scene {
  preload() {
    this.load.motes("rain", "rain.toml").motes("torch", torch).motes("dust", dust).motes("coin", coinPickup);
  }

  create() {
    paint(this, "tiles", 2 * tile, tile, [
      [0x3a3550, 0, 0, 12, 12],
      [0x57506e, 0, 0, 11, 5],
      [0x4a4460, 2, 6, 10, 5],
      [0xab5236, 12, 0, 12, 3],
    ]);
    paint(this, "hero", 8, 12, [
      [0xff004d, 0, 0, 8, 3],
      [0xffccaa, 1, 3, 6, 3],
      [0x1d2b53, 5, 4, 1, 1],
      [0x00e436, 0, 6, 8, 6],
    ]);
    paint(this, "coin", 6, 6, [
      [0xffa300, 1, 0, 4, 6],
      [0xffa300, 0, 1, 6, 4],
      [0xffec27, 1, 1, 3, 3],
    ]);

    const data = level.map((row) => [...row].map((it) => "#=".indexOf(it)));
    const map = this.make.tilemap({ data, tileWidth: tile, tileHeight: tile });
    const layer = map.createLayer(0, map.addTilesetImage("tiles")).setCollision([0, 1]);
    layer.filterTiles((it) => it.index === 1).forEach((it) => it.setCollision(false, false, true, false));
    this.add.motesCollider(layer);

    for (const { x, y } of placesOf("!")) {
      this.add.rectangle(x, y + 4, 2, 8, 0xab5236);
      this.add.motes(x, y, "torch", { params: { size: 0.7 } });
    }

    const [start] = placesOf("@");
    this.hero = this.physics.add.image(start.x, start.y, "hero").setCollideWorldBounds();
    this.physics.world.setBounds(0, 0, map.widthInPixels, map.heightInPixels);
    this.physics.add.collider(this.hero, layer);
    const coins = placesOf("o").map(({ x, y }) => this.physics.add.staticImage(x, y, "coin"));
    this.physics.add.overlap(this.hero, coins, (_, coin) => {
      this.add.motes(coin.x, coin.y, "coin", { autoDestroy: true });
      coin.destroy();
    });

    const camera = this.cameras.main
      .setBounds(0, 0, map.widthInPixels, map.heightInPixels)
      .startFollow(this.hero, true);
    this.add.motes(0, 0, "rain").follow(camera.midPoint).setDepth(-1); // Weather collides only near its object.
    this.keys = this.input.keyboard.createCursorKeys();
  }

  update() {
    const { hero, keys } = this;
    const run = keys.right.isDown - keys.left.isDown;
    hero.setVelocityX(80 * run).setFlipX(run ? run < 0 : hero.flipX);
    const isStanding = hero.body.blocked.down;
    if (isStanding && this.wasFalling) {
      this.add.motes(hero.x, hero.y + 6, "dust", { params: { size: 0.6 }, autoDestroy: true });
    }
    this.wasFalling = hero.body.velocity.y > 60;
    if (isStanding && keys.up.isDown) {
      hero.setVelocityY(-215);
    }
  }
}

new Phaser.Game({
  width: 320,
  height: 180,
  pixelArt: true,
  backgroundColor: 0x10152b,
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  physics: { default: "arcade", arcade: { gravity: { y: 520 } } },
  scene: Level,
});
