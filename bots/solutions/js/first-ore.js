import { beside } from "orebit";

export function tick(game) {
  const [robot] = game.bots();
  const [base] = game.bases();
  if (robot.isFull()) {
    if (robot.headFor(beside(base.at())) === "ok") robot.transfer(base, robot.cargo());
    return;
  }
  const vein = robot.findOre(40);
  if (vein && robot.headFor(beside(vein)) === "ok") robot.mine(vein);
}
