import { beside } from "orebit";

// The robot gets to the ore. Have it mine, and take the
// load to the base.
export function tick(game) {
  const [robot] = game.bots();
  const vein = robot.findOre(40);
  if (vein && robot.headFor(beside(vein)) === "ok") {
    console.log(`${game.ore(vein)} ore is in reach`);
  }
}
