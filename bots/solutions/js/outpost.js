import { beside, ivec2, Tasks } from "orebit";

const tasks = new Tasks();

// One round trip. It waits wherever it needs more ticks.
async function trip(robot) {
  if (robot.game().bases().length === 1) {
    await robot.walkTo(beside(ivec2(41, 3)));
    // The second to arrive finds the bank spent, and goes straight to work.
    await robot.keepTrying(() => robot.buildAt("base", "east"));
  }
  while (!robot.isFull()) {
    const vein = robot.findOre(200);
    if (!vein || (await robot.walkTo(beside(vein))) !== "ok") break;
    await robot.mineDownTo(200);
  }
  await robot.bankCargo();
}

export function tick(game) {
  tasks.run(game, trip);
}
