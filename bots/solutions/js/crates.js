import { Order } from "orebit";

// One move a tick: a step such as n, or a push such as push-n.
const MOVES = `
  w w n n n push-e e push-e w s s push-e e s e push-n n e e e n n n w w push-s s
  push-s n e e s push-w n w w push-s`;

const DIRS = { n: "north", e: "east", s: "south", w: "west" };

export function tick(game) {
  const [robot] = game.bots();
  const move = MOVES.trim().split(/\s+/)[game.tick() - 1];
  if (!move) return;
  const [letter, verb] = move.split("-").reverse();
  const dir = DIRS[letter];
  // A crate that was just pushed still shows where it was, so robot.go would refuse to follow it.
  game.order(verb ? Order.act(robot, verb, dir) : Order.go(robot, dir));
}
