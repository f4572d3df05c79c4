// Wandering will not get there in time. Type "robot." to
// see what else a robot can do.
export function tick(game) {
  const [robot] = game.bots();
  robot.go(game.rng().dir());
}
