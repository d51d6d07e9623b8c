// What the slides do to a demo. They ask it for nothing but its `remote`, which a running demo and a recorded one can
// both give: hold(moves), play(moves, { seconds, signal }), remember(slide) and recall(slide). docs/demos.md describes
// them, and says what a move is.
//
// A step is a slide that shows a demo: { number, script }. Its script, from in_kernel.py, has an entry for each thing
// that the plan has done since the demo opened: its `name`, and its `moves`. Only a sweep has several.

const SECONDS_OF_SWEEP = 3;
const MOST_SECONDS_AT_A_STOP = 0.5;

const lastSteps = new WeakMap(); // for each remote, the step that it was last set up for
let sweep = null; // the one that is playing
let holding = null; // the remote that was last asked to hold frames

const ownMovesOf = (step) => step.script.at(-1)?.moves ?? [];
export const isSweep = (step) => ownMovesOf(step).length > 1;
export const isPlaying = () => sweep !== null;

// If the script goes on from what is already done, the lecturer's own changes stay.
function follow(script, remote) {
  const done = lastSteps.get(remote)?.script ?? [];
  const goesOn = done.every((entry, i) => entry.name === script[i]?.name);
  if (!goesOn) remote.play(["Reset"]);
  for (const { moves } of script.slice(goesOn ? done.length : 0)) remote.play(moves.slice(-1));
}

function leaveLastStep(remote) {
  const last = lastSteps.get(remote);
  if (last) remote.remember(last.number);
}

function arriveAt(step, remote) {
  step.wasSeen = true;
  lastSteps.set(remote, step);
}

// One demo may serve several slides. Each is as it was left, or on a first visit, as its script makes it.
export function setUp(step, remote) {
  if (lastSteps.get(remote) === step) return;
  leaveLastStep(remote);
  if (step.wasSeen) remote.recall(step.number);
  else follow(step.script, remote);
  arriveAt(step, remote);
}

// Sets up a step that is a sweep, and plays it from its start.
export async function playSweep(step, remote) {
  leaveLastStep(remote);
  follow(step.script.slice(0, -1), remote);
  arriveAt(step, remote);

  const moves = ownMovesOf(step);
  const stopper = new AbortController();
  sweep = { stopper, jumpToEnd: () => remote.play(moves.slice(-1)) };
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
    finishSweep();
    return;
  }
  const seconds = Math.min(SECONDS_OF_SWEEP, MOST_SECONDS_AT_A_STOP * (moves.length - 1));
  await remote.play(moves, { seconds, signal: stopper.signal });
  if (sweep?.stopper === stopper) sweep = null;
}

// Returns whether a sweep was playing.
export function finishSweep() {
  if (!sweep) return false;
  sweep.stopper.abort();
  sweep.jumpToEnd();
  sweep = null;
  return true;
}

// While a slide shows, the next is made ready: out of sight, or if it has the demo that is in view, by holding frames.
// Any of the three may be missing.
export function getReady(next, nextRemote, remoteInView) {
  holding?.hold([]);
  holding = null;
  if (!nextRemote) return;
  if (nextRemote === remoteInView) {
    holding = nextRemote;
    holding.hold(ownMovesOf(next));
  } else {
    setUp(next, nextRemote);
  }
}
