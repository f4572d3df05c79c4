import { beside, Tasks } from "orebit";

const tasks = new Tasks();

// One round trip. It waits wherever it needs more ticks.
async function trip(robot) {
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
  // Each robot with nothing to do starts a trip. One
  // robot is too few.
  tasks.run(game, trip);
}
