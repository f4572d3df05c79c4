import { ivec2 } from "orebit";

export function tick(game) {
  const [robot] = game.bots();
  robot.headFor(ivec2(27, 27));
}
