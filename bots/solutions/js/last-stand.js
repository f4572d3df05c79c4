import { beside, Goal } from "orebit";

// Strikes the weakest enemy in reach, and says whether there was one.
function strike(game, robot) {
  const inReach = game.enemies().filter((enemy) => robot.canReach(enemy));
  const [weakest] = inReach.sort((a, b) => a.health - b.health);
  return weakest !== undefined && robot.attack(weakest) === "ok";
}

export function tick(game) {
  const [base] = game.bases();
  for (const robot of game.bots()) {
    if (strike(game, robot)) continue;
    const close = game.enemies().find((enemy) => enemy.at.stepsTo(robot.at()) <= 2);
    const isFit = robot.health() > robot.kind().health / 3;
    robot.headFor(close && isFit ? beside(close.at) : Goal.near(base.at(), 2));
  }
  base.build("bot");
}
