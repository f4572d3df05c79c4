import { beside } from "orebit";

// Strikes the weakest enemy in reach, and says whether there was one.
function strike(game, bot) {
  const inReach = game.enemies().filter((enemy) => bot.canReach(enemy));
  const [weakest] = inReach.sort((a, b) => a.health - b.health);
  return weakest !== undefined && bot.attack(weakest) === "ok";
}

export function tick(game) {
  for (const bot of game.bots()) {
    strike(game, bot);
    const steps = (enemy) => enemy.at.stepsTo(bot.at());
    const [nearest] = game.enemies().sort((a, b) => steps(a) - steps(b));
    if (nearest) bot.headFor(beside(nearest.at));
  }
}
