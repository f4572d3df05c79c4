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

// The creatures will not come to you.
export function tick(game) {
  for (const robot of game.bots()) strike(game, robot);
}
