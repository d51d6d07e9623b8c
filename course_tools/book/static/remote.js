// The remote control of a recorded demo, for the slides: see the deck's demos.js.
// A move is "Reset", or a picture that move_frames.py drew: { file, number }.

import { playInTime } from "./timing.js";

export function makeRemote(demo, recording) {
  const kept = new Map(); // by the slide's number, a function that returns to where it was left
  let asked = null; // the move whose picture is being loaded

  const filesOf = (moves) => [...new Set(moves.map((move) => move.file).filter(Boolean))];
  const load = (moves) => Promise.all(filesOf(moves).map(recording.load));

  function make(move) {
    asked = null;
    if (move === "Reset") {
      demo.reset();
    } else if (recording.picture(move)) {
      demo.show(recording.picture(move));
    } else {
      asked = move;
      demo.waitFor(load([move]), () => make(move));
    }
  }

  // A sweep starts when it has all its pictures, so that it runs evenly. If they cannot be had, `make` says so.
  async function play(moves, options) {
    if (moves.length > 1 && !moves.every(recording.picture)) {
      const loading = load(moves);
      demo.waitFor(loading, () => {});
      await loading.catch(() => {});
    }
    await playInTime(moves, make, options);
  }

  function remember(slide) {
    const move = asked;
    const standing = demo.standing();
    kept.set(slide, move ? () => make(move) : () => demo.show(standing));
  }

  function recall(slide) {
    asked = null;
    kept.get(slide)?.();
  }

  const hold = (moves) => load(moves).catch(() => {}); // `play` asks again
  return { hold, play, remember, recall };
}
