// Plays a sweep, for a running demo and for a recorded one.

// Calls `make(move)` for each, evenly over that time. No move is left out, so a page that cannot keep up takes longer.
export async function playInTime(moves, make, { seconds = 0, signal } = {}) {
  const start = performance.now();
  for (const [number, move] of moves.entries()) {
    const due = start + (1000 * seconds * number) / (moves.length - 1);
    if (number > 0) await refreshAfter(due);
    if (signal?.aborted) return;
    make(move);
  }
}

async function refreshAfter(time) {
  do {
    await new Promise(requestAnimationFrame);
  } while (performance.now() < time);
}
