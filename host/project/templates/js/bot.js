// An Orebit bot. From this folder:
//
// - `orebit run . miner` plays a match;
// - `orebit dev . miner` shows what each save changes.
//
// `.orebit/orebit.d.ts` lists all that a bot can do, and your editor completes from it.

// Variables out here last for the match.
let returnAt = 0;

/**
 * Runs once, before the first tick.
 * @param {import("orebit").Game} _game
 * @param {import("orebit").Params} params
 */
export function init(_game, params) {
  // The cargo at which a robot heads home. Try `orebit run .,return_at=500 miner`.
  returnAt = params.getIn("return_at", 900, 1, 1000);
}

/**
 * Runs on every tick, and gives the whole fleet its orders.
 * @param {import("orebit").Game} game
 */
export function tick(game) {
  const robots = game.bots();
  const isClosing = game.ticksLeft() < 40;
  for (const robot of robots) {
    // An order gives "ok" or its reason, such as "blocked". One that fails costs nothing.
    if (robot.cargo() >= returnAt || isClosing) robot.deliver();
    else robot.gather(60);
  }
  // A robot built late would not earn its price.
  if (game.ticksLeft() > 250) {
    for (const base of game.bases()) {
      const kind = base.blueprint();
      if (kind) base.build(kind);
    }
  }
  if (game.tick() % 100 === 0) console.log(`${robots.length} robots at work`);
}
