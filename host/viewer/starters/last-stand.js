import { beside } from "orebit";

// Strikes the weakest enemy in reach, and says whether
// there was one.
function strike(game, bot) {
  const inReach = game
    .enemies()
    .filter((enemy) => bot.canReach(enemy));
  const [weakest] = inReach.sort(
    (a, b) => a.health - b.health,
  );
  return (
    weakest !== undefined && bot.attack(weakest) === "ok"
  );
}

// Each robot charges off by itself, and none is ever
// replaced.
export function tick(game) {
  for (const bot of game.bots()) {
    const enemy = game.rng().pick(game.enemies());
    if (!strike(game, bot) && enemy)
      bot.headFor(beside(enemy.at));
  }
}
