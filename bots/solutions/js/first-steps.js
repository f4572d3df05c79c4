export function tick(game) {
  const [bot] = game.bots();
  if (bot.go("east") === "blocked") bot.go("south");
}
