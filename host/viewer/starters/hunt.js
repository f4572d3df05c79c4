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

// The creatures will not come to you.
export function tick(game) {
  for (const bot of game.bots()) strike(game, bot);
}
