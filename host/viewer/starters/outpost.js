import { beside, Tasks } from "orebit";

const tasks = new Tasks();

// One round trip. It waits wherever it needs more ticks.
async function trip(robot) {
  // The way home is too long. Build a base by the ore
  // first.
  while (!robot.isFull()) {
    const vein = robot.findOre(200);
    if (
      !vein ||
      (await robot.walkTo(beside(vein))) !== "ok"
    )
      break;
    await robot.mineDownTo(200);
  }
  await robot.bankCargo();
}

export function tick(game) {
  tasks.run(game, trip);
}
