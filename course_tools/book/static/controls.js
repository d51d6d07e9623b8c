// A recorded demo's controls. Each is given `go(choose)`, where `choose` picks one from the stops within reach.

import { least, offset } from "./states.js";

export function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Each of these returns a function that shows a stop.
const WIDGETS = {
  slider(row, { stops }, go) {
    const input = add(row, "input", { type: "range", min: 0, max: stops.length - 1 });
    const readout = add(row, "span", { className: "book-value", ariaHidden: "true" });
    readout.style.minWidth = `${Math.max(...stops.map(({ text }) => text.length))}ch`;
    let shown, isHeld;
    for (const type of ["pointerdown", "keydown", "blur"]) input.addEventListener(type, () => (isHeld = type === "pointerdown"));
    input.oninput = () => {
      const wanted = input.valueAsNumber;
      // A key must not fall back to the stop that it left, where the next one is more than a step away.
      const isOnward = (n) => isHeld || Math.sign(n - shown) === Math.sign(wanted - shown);
      go((reach) => least(reach.filter(isOnward), (n) => Math.abs(n - wanted)));
    };
    return (n) => {
      input.value = shown = n;
      if (readout.textContent === stops[n].text) return;
      readout.textContent = stops[n].text;
      input.setAttribute("aria-valuetext", stops[n].text);
    };
  },
  menu(row, { stops }, go) {
    const select = add(row, "select");
    for (const { text } of stops) add(select, "option", { textContent: text });
    select.onchange = () => go(() => select.selectedIndex);
    return (n) => (select.selectedIndex = n);
  },
  checkbox(row, _control, go) {
    const input = add(row, "input", { type: "checkbox" });
    row.prepend(input);
    input.onchange = () => go(() => Number(input.checked));
    return (n) => (input.checked = Boolean(n));
  },
};

export function makeWidget(bar, control, go) {
  if (!WIDGETS[control.kind]) return () => {};
  const row = add(bar, "label", { className: `book-${control.kind}` });
  add(row, "span", { textContent: control.label });
  return WIDGETS[control.kind](row, control, go);
}

// Returns a function that takes a gesture on a point or a view, and the stop that it is at.
export function makeHand({ kind, stops }, go) {
  let target = null; // where the hand has taken it, which is seldom a stop
  const placed = (reach) => reach.filter((n) => stops[n].at);
  const approach = () => go((reach) => least(placed(reach), (n) => Math.hypot(...offset(kind, target, stops[n].at))));

  return ({ action, index, x, y, dx, dy }, now) => {
    const here = stops[now].at;
    if (!here) return;
    if (action === "press") {
      target = kind === "view" || index !== null ? here : null;
      if (target) return;
      target = [x, y]; // a tap moves the point too, which is easier on a phone than a drag
      approach();
    } else if (action === "drag" && target) {
      target = kind === "view" ? [Math.max(-90, Math.min(90, target[0] - 180 * dy)), (target[1] - 180 * dx) % 360] : [x, y];
      approach();
    } else if (action === "nudge") {
      go((reach) =>
        least(placed(reach), (n) => {
          const [u, v] = offset(kind, here, stops[n].at);
          const [ahead, aside] = [u * Math.sign(dx) + v * Math.sign(dy), Math.abs(dx ? v : u)];
          return ahead > 1e-6 ? ahead + 3 * aside : Infinity;
        }),
      );
    }
  };
}

// What drawing.js needs in order to show where a point or a view can be grabbed.
export function surface({ kind, box, stops }, n) {
  const handles = kind === "point" && stops[n].at ? [stops[n].at] : [];
  return { kind: kind === "view" ? "view" : "point", box, handles, selected: 0 };
}
