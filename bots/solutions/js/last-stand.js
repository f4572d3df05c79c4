import { beside, Goal } from "orebit";

// Strikes the weakest enemy in reach, and says whether there was one.
function strike(game, bot) {
  const inReach = game.enemies().filter((enemy) => bot.canReach(enemy));
  const [weakest] = inReach.sort((a, b) => a.health - b.health);
  return weakest !== undefined && bot.attack(weakest) === "ok";
}

export function tick(game) {
  const [base] = game.bases();
  for (const bot of game.bots()) {
    if (strike(game, bot)) continue;
    const close = game.enemies().find((enemy) => enemy.at.stepsTo(bot.at()) <= 2);
    const isFit = bot.health() > bot.kind().health / 3;
    bot.headFor(close && isFit ? beside(close.at) : Goal.near(base.at(), 2));
  }
  base.build("bot");
}
