import { Order } from "orebit";

// Whether a place is floor once the columns have slid so
// many more times.
function isOpen(game, at, slides) {
  const height = game.size().y;
  const way = { 2: 1, 3: -1 }[game.tile(at)?.tag] ?? 0;
  const y =
    (((at.y + way * slides) % height) + height) % height;
  return game.tile({ x: at.x, y })?.terrain === "floor";
}

export function tick(game) {
  const [robot] = game.bots();
  if (!robot) return;
  // This looks only one slide ahead, and never steps
  // aside. robot.go would check the step against walls that
  // are about to move, so it gives a plain order.
  if (isOpen(game, robot.at().step("east"), 1))
    game.order(Order.go(robot, "east"));
}
