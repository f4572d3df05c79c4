// Plays as `Crew` in javascript.rs does, call for call.
import { beside, race, Tasks } from "orebit";

const tasks = new Tasks();
let least = 0;

export function init(_, params) {
  least = params.getIn("least", 80, 1, 1000);
}

export function tick(game) {
  tasks.run(game, trip);
  for (const base of game.bases()) {
    if (game.bots().length < 24) base.build(base.blueprint());
  }
}

async function trip(bot) {
  const game = bot.game();
  const worth = (tile) => tile.ore >= least && !bot.isTaken(tile.at) && tile.ore - tile.cost;
  const vein = bot.search().effort(30).best(worth)?.at ?? bot.findOre(least);
  if (!vein) return bot.explore();
  bot.claim(vein);
  const arrived = await race(
    () => bot.walkTo(beside(vein)),
    () => game.sleep(12),
  );
  if (arrived !== "ok") return;
  await game.unless(
    () => bot.cargo() >= 700,
    () => bot.mineDownTo(least),
  );
  if (bot.cargo() >= 700) await bot.keepTrying(() => bot.deliver());
}
