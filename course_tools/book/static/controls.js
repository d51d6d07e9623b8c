// A recorded demo's controls. Each is given `go(n)`, which takes it to its stop number n.

export function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export function least(items, cost) {
  let best;
  let lowest = Infinity;
  for (const item of items) {
    const value = cost(item);
    if (value < lowest) [best, lowest] = [item, value];
  }
  return best;
}

// Each of these returns a function that shows a stop.
const WIDGETS = {
  slider(row, { stops }, go) {
    const input = add(row, "input", { type: "range", min: 0, max: stops.length - 1 });
    const readout = add(row, "span", { className: "book-value", ariaHidden: "true" });
    readout.style.minWidth = `${Math.max(...stops.map(({ text }) => text.length))}ch`;
    input.oninput = () => go(input.valueAsNumber);
    return (n) => {
      input.value = n;
      if (readout.textContent === stops[n].text) return;
      readout.textContent = stops[n].text;
      input.setAttribute("aria-valuetext", stops[n].text);
    };
  },
  menu(row, { stops }, go) {
    const select = add(row, "select");
    for (const { text } of stops) add(select, "option", { textContent: text });
    select.onchange = () => go(select.selectedIndex);
    return (n) => (select.selectedIndex = n);
  },
  checkbox(row, _control, go) {
    const input = add(row, "input", { type: "checkbox" });
    row.prepend(input);
    input.onchange = () => go(Number(input.checked));
    return (n) => (input.checked = Boolean(n));
  },
};

// `onNear` is called when the reader seems about to use it.
export function makeWidget(bar, control, go, onNear) {
  if (!WIDGETS[control.kind] || control.stops.length < 2) return () => {};
  const row = add(bar, "label", { className: `book-${control.kind}`, onpointerenter: onNear });
  row.addEventListener("focusin", onNear);
  add(row, "span", { textContent: control.label });
  return WIDGETS[control.kind](row, control, go);
}

// From one place of a point or a view to another. An azimuth goes the short way round.
function offset(kind, [a, b], [c, d]) {
  return kind === "view" ? [(((b - d + 540) % 360) - 180) / 180, (a - c) / 180] : [c - a, d - b];
}

// The points or the view of one panel. `now()` is its present stop.
export function makeHand({ kind, stops, box }, now, go) {
  const placesAt = (n) => (kind === "view" ? [stops[n].at] : stops[n].at);
  let row = 0; // the point that is selected
  let target = null; // where the hand has taken it, which is seldom a stop

  // For each point, the stops that differ from the present one in that point alone.
  function reaches() {
    const here = placesAt(now());
    const found = here.map(() => []);
    for (let n = 0; n < stops.length; n++) {
      const there = placesAt(n);
      const differs = ([x, y], i) => x !== here[i][0] || y !== here[i][1];
      const first = there.length === here.length ? there.findIndex(differs) : -1;
      if (first >= 0 && first === there.findLastIndex(differs)) found[first].push(n);
    }
    return found;
  }
  const movable = () => reaches().flatMap((reach, i) => (reach.length ? [i] : []));
  const distance = (place, n) => Math.hypot(...offset(kind, place, placesAt(n)[row]));
  const approach = () => go(least([now(), ...reaches()[row]], (n) => distance(target, n)));

  function ahead(dx, dy, n) {
    const [u, v] = offset(kind, placesAt(now())[row], placesAt(n)[row]);
    const [forward, aside] = [u * Math.sign(dx) + v * Math.sign(dy), Math.abs(dx ? v : u)];
    return forward > 1e-6 ? forward + 3 * aside : Infinity;
  }

  return {
    reach: () => (reaches()[row] ?? []).sort((a, b) => distance(placesAt(now())[row], a) - distance(placesAt(now())[row], b)),
    // What drawing.js needs in order to show what can be grabbed.
    surface() {
      if (kind === "view") return { kind, box, handles: [], selected: 0 };
      const [rows, here] = [movable(), placesAt(now())];
      if (!rows.includes(row)) row = rows[0] ?? 0;
      const fixed = here.filter((_, i) => !rows.includes(i));
      return { kind: rows.length > 1 ? "points" : "point", box, handles: rows.map((i) => here[i]), fixed, selected: rows.indexOf(row) };
    },
    gesture({ action, index, x, y, dx, dy }) {
      const rows = movable();
      if (!rows.length) return;
      if (action === "press") {
        const isHeld = kind === "view" || index !== null;
        row = rows[index] ?? row;
        // As in the notebook, a point that is alone on its panel comes to a click.
        target = isHeld ? placesAt(now())[row] : placesAt(now()).length === 1 ? [x, y] : null;
        if (target) approach();
      } else if (action === "drag" && target) {
        target = kind === "view" ? [Math.max(-90, Math.min(90, target[0] - 180 * dy)), (target[1] - 180 * dx) % 360] : [x, y];
        approach();
      } else if (action === "nudge") {
        go(least(reaches()[row], (n) => ahead(dx, dy, n)) ?? now());
      } else if (action === "next") {
        row = rows.at((rows.indexOf(row) + dx) % rows.length);
        go(now());
      }
    },
  };
}
