// Wandering will not get there in time. Type "bot." to
// see what else a robot can do.
export function tick(game) {
  const [bot] = game.bots();
  bot.go(game.rng().dir());
}
