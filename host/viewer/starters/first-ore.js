import { beside } from "orebit";

// The robot gets to the ore. Have it mine, and take the
// load to the base.
export function tick(game) {
  const [bot] = game.bots();
  const vein = bot.findOre(40);
  if (vein && bot.headFor(beside(vein)) === "ok") {
    console.log(`${game.ore(vein)} ore is in reach`);
  }
}
