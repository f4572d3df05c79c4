import { beside } from "orebit";

export function tick(game) {
  const [bot] = game.bots();
  const [base] = game.bases();
  if (bot.isFull()) {
    if (bot.headFor(beside(base.at())) === "ok") bot.transfer(base, bot.cargo());
    return;
  }
  const vein = bot.findOre(40);
  if (vein && bot.headFor(beside(vein)) === "ok") bot.mine(vein);
}
