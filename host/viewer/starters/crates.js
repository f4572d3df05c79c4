import { Order } from "orebit";

// One move a tick: a step such as n, or a push such as
// push-n.
const MOVES = "n push-w";

const DIRS = {
  n: "north",
  e: "east",
  s: "south",
  w: "west",
};

export function tick(game) {
  const [robot] = game.bots();
  const move = MOVES.trim().split(/\s+/)[game.tick() - 1];
  if (!move) return;
  const [letter, verb] = move.split("-").reverse();
  const dir = DIRS[letter];
  // A crate that was just pushed still shows where it
  // was, so robot.go would refuse to follow it.
  game.order(
    verb
      ? Order.act(robot, verb, dir)
      : Order.go(robot, dir),
  );
}
