// What the slides do to a demo. They ask it for nothing but its remote control, which a running demo and a recorded
// one can both give, as the property `remote` of their .course-demo-view:
//
//   press(name)       press Reset or a preset
//   set(stop)         move some controls, as in { degree: 3, view: [20, -60] }. A menu takes its option's number
//   hold(stops)       have a frame ready for each of these, with the other controls as they stand
//   remember(slide), recall(slide)      keep the controls' values under a slide's number, and return to them
//
// A step is a slide that shows a demo: { number, moves }. Its moves are all that was done since the demo opened, as
// `script` in in_kernel.py gives them: { name } for a button, and { name, stops } for settings or a sweep.

const SECONDS_OF_SWEEP = 3;
const MOST_SECONDS_AT_A_STOP = 0.5;

const lastSteps = new WeakMap(); // for each remote, the step that it was last set up for
let sweep = null; // the one that is playing

export const isSweep = (step) => step.moves.at(-1)?.stops?.length > 1;

function make(move, remote) {
  if (move.stops) remote.set(move.stops.at(-1));
  else remote.press(move.name);
}

// If the moves go on from those that are already made, the lecturer's own changes stay.
function makeMoves(moves, remote) {
  const made = lastSteps.get(remote)?.moves ?? [];
  const goesOn = made.every((move, i) => move.name === moves[i]?.name);
  const toMake = goesOn ? moves.slice(made.length) : [{ name: "Reset" }, ...moves];
  for (const move of toMake) make(move, remote);
}

function leaveLastStep(remote) {
  const last = lastSteps.get(remote);
  if (last) remote.remember(last.number);
}

function arriveAt(step, remote) {
  step.wasSeen = true;
  lastSteps.set(remote, step);
}

// One demo may serve several slides. Each is as it was left, or on a first visit, as its moves make it.
export function setUp(step, remote) {
  if (lastSteps.get(remote) === step) return;
  leaveLastStep(remote);
  if (step.wasSeen) remote.recall(step.number);
  else makeMoves(step.moves, remote);
  arriveAt(step, remote);
}

// Sets up a step whose last move is a sweep, and plays that from its start.
export function play(step, remote) {
  leaveLastStep(remote);
  makeMoves(step.moves.slice(0, -1), remote);
  arriveAt(step, remote);

  const { stops } = step.moves.at(-1);
  const intervals = stops.length - 1;
  const seconds = Math.min(SECONDS_OF_SWEEP, MOST_SECONDS_AT_A_STOP * intervals);
  const start = performance.now();
  let shown = null;

  function advance() {
    const fraction = (performance.now() - start) / (1000 * seconds);
    if (fraction >= 1) {
      finishSweep();
      return;
    }
    const stop = stops[Math.floor(fraction * intervals)];
    if (stop !== shown) remote.set(stop);
    shown = stop;
    sweep.request = requestAnimationFrame(advance);
  }

  sweep = { finish: () => remote.set(stops.at(-1)) };
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) finishSweep();
  else advance();
}

// Jumps to the end of the sweep that is playing. Returns whether there was one.
export function finishSweep() {
  if (!sweep) return false;
  cancelAnimationFrame(sweep.request);
  sweep.finish();
  sweep = null;
  return true;
}

export const isPlaying = () => sweep !== null;

// For the step that comes next, while the slide before it shows. `isInView` says that this shows the same demo.
export function getReady(step, remote, isInView) {
  if (!isInView) setUp(step, remote);
  else if (step.moves.at(-1)?.stops) remote.hold(step.moves.at(-1).stops);
}
