import { beside } from "orebit";

// Strikes the weakest enemy in reach, and says whether
// there was one.
function strike(game, robot) {
  const inReach = game
    .enemies()
    .filter((enemy) => robot.canReach(enemy));
  const [weakest] = inReach.sort(
    (a, b) => a.health - b.health,
  );
  return (
    weakest !== undefined && robot.attack(weakest) === "ok"
  );
}

// Each robot charges off by itself, and none is ever
// replaced.
export function tick(game) {
  for (const robot of game.bots()) {
    const enemy = game.rng().pick(game.enemies());
    if (!strike(game, robot) && enemy)
      robot.headFor(beside(enemy.at));
  }
}
