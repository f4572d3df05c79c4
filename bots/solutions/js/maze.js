import { ivec2 } from "orebit";

export function tick(game) {
  const [bot] = game.bots();
  bot.headFor(ivec2(27, 27));
}
