import { beside, ivec2 } from "orebit";

// Every runner makes for the other team's flag, and
// brings it to where its own began.
let home;

export function tick(game) {
  const flagOf = (team) =>
    ivec2(
      game.value(`${team}-flag-x`),
      game.value(`${team}-flag-y`),
    );
  home ??= flagOf(game.team());
  const prize = flagOf(
    game.team() === "red" ? "blue" : "red",
  );
  for (const runner of game.bots()) {
    // An action that cannot work is not sent, so trying
    // costs nothing.
    for (const rival of game.enemies())
      runner.act("stun", rival);
    runner.headFor(
      beside(runner.hasStatus("carrying") ? home : prize),
    );
  }
}
