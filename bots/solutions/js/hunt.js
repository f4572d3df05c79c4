import { beside } from "orebit";

// Strikes the weakest enemy in reach, and says whether there was one.
function strike(game, robot) {
  const inReach = game.enemies().filter((enemy) => robot.canReach(enemy));
  const [weakest] = inReach.sort((a, b) => a.health - b.health);
  return weakest !== undefined && robot.attack(weakest) === "ok";
}

export function tick(game) {
  for (const robot of game.bots()) {
    strike(game, robot);
    const steps = (enemy) => enemy.at.stepsTo(robot.at());
    const [nearest] = game.enemies().sort((a, b) => steps(a) - steps(b));
    if (nearest) robot.headFor(beside(nearest.at));
  }
}
