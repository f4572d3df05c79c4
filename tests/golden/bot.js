// The source of seat 1 of javascript.orb. Seat 2 has the same, under another name.
import { Tasks } from "orebit";

const tasks = new Tasks();
const depth = (calls) => {
  try {
    return depth(calls + 1);
  } catch {
    return calls;
  }
};

export function tick(game) {
  tasks.run(game, async (bot) => {
    await game.sleep((depth(0) + Date.now() + Math.random() * 3) % 3);
    await bot.walkTo(bot.at().step(game.rng().dir()));
  });
  if (game.tick() === 8) throw new Error("on purpose");
}
