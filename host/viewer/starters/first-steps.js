// This runs on every tick. The robot gets as far as the
// corner: take it on from there.
export function tick(game) {
  const [robot] = game.bots();
  const outcome = robot.go("east");
  console.log(outcome);
}
