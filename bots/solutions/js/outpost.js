import { beside, ivec2, Tasks } from "orebit";

const tasks = new Tasks();

// One round trip. It waits wherever it needs more ticks.
async function trip(bot) {
  if (bot.game().bases().length === 1) {
    await bot.walkTo(beside(ivec2(41, 3)));
    // The second to arrive finds the bank spent, and goes straight to work.
    await bot.keepTrying(() => bot.buildAt("base", "east"));
  }
  while (!bot.isFull()) {
    const vein = bot.findOre(200);
    if (!vein || (await bot.walkTo(beside(vein))) !== "ok") break;
    await bot.mineDownTo(200);
  }
  await bot.bankCargo();
}

export function tick(game) {
  tasks.run(game, trip);
}
