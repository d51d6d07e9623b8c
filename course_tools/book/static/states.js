// Finds the recorded frame to go to. A frame's state holds, for each control, the number of its stop.

export function least(items, cost) {
  let best;
  let lowest = Infinity;
  for (const item of items) {
    const value = cost(item);
    if (value < lowest) [best, lowest] = [item, value];
  }
  return best;
}

// From one place of a point or a view to another. An azimuth goes the short way round.
export function offset(kind, [a, b], [c, d]) {
  return kind === "view" ? [(((b - d + 540) % 360) - 180) / 180, (a - c) / 180] : [c - a, d - b];
}

export function makeStates({ controls, frames }) {
  // A reader would rather see a slider shift a little than a menu or a point change.
  function apart({ kind, stops }, a, b) {
    if (a === b) return 0;
    if (kind === "slider") return 0.1 + Math.abs(a - b) / stops.length;
    return stops[a].at && stops[b].at && ["point", "view"].includes(kind)
      ? 0.2 + Math.hypot(...offset(kind, stops[a].at, stops[b].at))
      : 2;
  }
  const distance = (a, b, skip) => controls.reduce((sum, c, i) => sum + (i === skip ? 0 : apart(c, a[i], b[i])), 0);

  // For each control, its lines: frames that differ in that control alone, and take it through its whole range.
  const lines = controls.map((control, i) => {
    const groups = new Map();
    for (const frame of frames) {
      const others = String(frame.state.filter((_, j) => j !== i));
      (groups.get(others) ?? groups.set(others, []).get(others)).push(frame);
    }
    return [...groups.values()].filter((line) => control.core.every((n) => line.some(({ state }) => state[i] === n)));
  });

  return {
    // The frames that moving control i can reach. The other controls stay, unless no line was recorded there.
    line: (from, i) => least(lines[i], ([{ state }]) => distance(state, from.state, i)),
    // The frame with these stops. For a control whose stop is null, it stays as near to `from` as it can.
    nearest(from, stops) {
      const wanted = stops.map((stop, i) => stop ?? from.state[i]);
      const given = stops.map((stop) => (stop === null ? 1 : 100));
      return least(frames, ({ state }) => controls.reduce((sum, c, i) => sum + given[i] * apart(c, state[i], wanted[i]), 0));
    },
  };
}
