export function tick(game) {
  const [robot] = game.bots();
  if (robot.go("east") === "blocked") robot.go("south");
}
