import { Order } from "orebit";

// Whether a place is floor once the columns have slid so many more times.
function isOpen(game, at, slides) {
  const height = game.size().y;
  const way = { 2: 1, 3: -1 }[game.tile(at)?.tag] ?? 0;
  const y = (((at.y + way * slides) % height) + height) % height;
  return game.tile({ x: at.x, y })?.terrain === "floor";
}

const seen = new Set();

// The moves from a place and a time to the exit, or null. It tries east first, and so looks at
// few states: one in JavaScript costs far more fuel than in Rust.
function solve(game, at, slides) {
  if (game.tile(at).tag === 1) return [];
  for (const dir of ["east", null, "north", "south", "west"]) {
    const to = dir ? at.step(dir) : at;
    const state = `${to} ${slides % game.size().y}`;
    if (seen.has(state)) continue;
    seen.add(state);
    if (!isOpen(game, to, slides) || !isOpen(game, to, slides + 1)) continue;
    const rest = solve(game, to, slides + 1);
    if (rest) return [dir, ...rest];
  }
  return null;
}

let plan = [];

export function init(game) {
  plan = solve(game, game.bots()[0].at(), 1);
}

export function tick(game) {
  const dir = plan[game.tick() - 1];
  if (dir) game.order(Order.go(game.bots()[0], dir));
}
