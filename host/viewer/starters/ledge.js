// One move a tick: a step such as e, or push-e, climb-e
// or mine-e.
const MOVES = "e e push-e e";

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
  let outcome;
  if (!verb) outcome = robot.go(dir);
  else if (verb === "mine")
    outcome = robot.mine(robot.at().step(dir));
  else outcome = robot.act(verb, dir);
  if (outcome !== "ok")
    console.log(`cannot ${move}: ${outcome}`);
}
