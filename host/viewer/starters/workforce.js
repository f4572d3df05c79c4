import { beside, Tasks } from "orebit";

const tasks = new Tasks();

// One round trip. It waits wherever it needs more ticks.
async function trip(bot) {
  while (!bot.isFull()) {
    const vein = bot.findOre(200);
    if (!vein || (await bot.walkTo(beside(vein))) !== "ok")
      break;
    await bot.mineDownTo(200);
  }
  await bot.bankCargo();
}

export function tick(game) {
  // Each robot with nothing to do starts a trip. One
  // robot is too few.
  tasks.run(game, trip);
}
