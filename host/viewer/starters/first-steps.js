// This runs on every tick. The robot gets as far as the
// corner: take it on from there.
export function tick(game) {
  const [bot] = game.bots();
  const outcome = bot.go("east");
  console.log(outcome);
}
