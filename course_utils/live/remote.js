// Lets other code on the page, such as the slides, work a demo. docs/demos.md describes it.

import { playInTime } from "./timing.js";

export function makeRemote(conversation, buttons) {
  const buttonCalled = (label) => buttons.find((button) => button.model.get("description") === label);

  function hold(moves) {
    const changes = moves.map((move) => (typeof move === "string" ? buttonCalled(move)?.positions : move));
    conversation.ahead.plan(changes);
  }

  function make(move) {
    if (typeof move === "string") {
      buttonCalled(move)?.model.send({ event: "click" });
    } else {
      conversation.moveControls(move);
    }
  }

  const play = (moves, options) => playInTime(moves, make, options);

  // Dragged points have no position that the page could keep, so the kernel remembers. _slides.py is its half.
  const remember = (slide) => conversation.addEvents({ remember: slide });
  const recall = (slide) => conversation.addEvents({ recall: slide });

  return { hold, play, remember, recall, isHeld: conversation.ahead.isPlanHeld };
}
