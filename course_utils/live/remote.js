// Lets other code on the page, such as the slides, work a demo. docs/demos.md describes it.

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

  // No move is left out, so a page that cannot keep up takes longer.
  async function play(moves, { seconds = 0, signal } = {}) {
    const start = performance.now();
    for (const [number, move] of moves.entries()) {
      const due = start + (1000 * seconds * number) / (moves.length - 1);
      if (number > 0) await refreshAfter(due);
      if (signal?.aborted) return;
      make(move);
    }
  }

  // Dragged points have no position that the page could keep, so the kernel remembers. _slides.py is its half.
  const remember = (slide) => conversation.addEvents({ remember: slide });
  const recall = (slide) => conversation.addEvents({ recall: slide });

  return { hold, play, remember, recall, isHeld: conversation.ahead.isPlanHeld };
}

async function refreshAfter(time) {
  do {
    await new Promise(requestAnimationFrame);
  } while (performance.now() < time);
}
