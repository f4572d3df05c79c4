// Your bot runs the blue robots. Change a number,
// and press Run. Hover over a name to learn more.

const FLEET = 12; // how many robots to build
const FULL = 900; // the cargo to go home with
const LEAST = 60; // the least ore worth a trip

export function tick(game) {
  const robots = game.bots();
  const isClosing = game.ticksLeft() < 40;
  for (const robot of robots) {
    if (robot.cargo() >= FULL || isClosing) robot.deliver();
    else robot.gather(LEAST);
  }
  for (const base of game.bases()) {
    if (robots.length < FLEET) base.build("bot");
  }
  if (game.tick() % 100 === 0) {
    console.log("in the bank:", game.bank());
  }
}
