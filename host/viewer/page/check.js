// Says which ticks have been checked, which cannot be played, and where the tick shown comes from.

import { grouped, part, setText, tell } from "./dom.js";

/** @import { Moment, Progress } from "./core.js" */
/** @import { Match } from "./match.js" */

const MAX_GAPS = 3;

/** @param {Match} match */
export function showCheck(match) {
  const { first, last, checked, hash, problem } = match.progress;
  const [state, text] = badgeOf(match);
  const badge = part("check");
  badge.className = state;
  setText(badge, text);
  const start = first === 0 ? "the start" : "the keyframe that the replay starts with";
  badge.title =
    checked === null
      ? "No tick has been checked from the start."
      : `This page has replayed ${span(first, checked)} from ${start}. The state hash there is ${hash}.`;
  setText(part("final-hash"), checked === last ? `${hash}` : problem ? "unknown" : "…");
  const { surveyed } = match;
  const reach = surveyed === null ? "know of no tick" : `stop at tick ${grouped(surveyed)}`;
  const hasEnded = Boolean(problem) || match.progress.seat?.ended;
  const isBehind = hasEnded || (match.isSurveying && !match.isGrowing);
  const hint = `The charts, faults and marks ${reach}${hasEnded ? "" : " so far"}.`;
  tell("chart-hint", isBehind ? hint : null);
  tell("flaw", flawsOf(match.progress, match.live).join(" "));
}

/** @param {Match} match @param {Moment} moment */
export function showOrigin({ progress, seat, surveyed }, { tick, keyframe }) {
  const notes = [];
  if (keyframe !== null && tick > (progress.checked ?? -1)) {
    const words = `not ${progress.problem ? "" : "yet "}checked from the start`;
    notes.push(`From the keyframe at tick ${grouped(keyframe)}, ${words}`);
  }
  if (seat && tick > (surveyed ?? -1)) {
    notes.push(
      surveyed === null
        ? `The tiles that seat ${seat} remembers are not worked out`
        : `Tiles out of sight are as seat ${seat} knew them on tick ${grouped(surveyed)}`,
    );
  }
  tell("origin", notes.join(". "));
}

/** @param {Match} match */
function badgeOf({ progress: { first, checked, problem }, isChecking, isGrowing }) {
  if (checked === null) {
    return problem ? ["bad", `Fails at tick ${grouped(first)}`] : ["busy", "Nothing checked yet"];
  }
  if (problem) return ["bad", `Fails after tick ${grouped(checked)}`];
  if (isChecking && !isGrowing) return ["busy", `Checked to tick ${grouped(checked)}`];
  if (first === 0) return ["good", `${grouped(checked)} ticks verified`];
  return ["good", `Ticks ${grouped(first)}–${grouped(checked)} verified`];
}

/** In sentences. @param {Progress} progress @param {boolean} live */
function flawsOf({ last, checked, problem, cutOff, gaps }, live) {
  const flaws = [];
  if (problem && !gaps.some(({ cause }) => cause === problem)) flaws.push(problem);
  for (const gap of gaps.slice(0, MAX_GAPS)) {
    flaws.push(gap.cause, `${span(gap.first, gap.last)} cannot be shown`);
  }
  if (gaps.length > MAX_GAPS) flaws.push("the scrub bar marks more such ticks");
  const isRestLost = gaps.some((gap) => gap.first <= (checked ?? -1) + 1 && gap.last >= last);
  if ((problem && !isRestLost) || gaps.some((gap) => gap.last < last)) {
    flaws.push("later ticks come from keyframes, and cannot be checked from the start");
  }
  if (cutOff && !live) flaws.push(cutOff);
  return flaws.map((flaw) => `${flaw[0].toUpperCase()}${flaw.slice(1)}.`);
}

/** @param {number} first @param {number} last */
function span(first, last) {
  return first === last ? `tick ${grouped(first)}` : `ticks ${grouped(first)} to ${grouped(last)}`;
}
