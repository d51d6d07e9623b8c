// A recorded demo's sliders, menus and checkboxes. Each is given `goTo(n)`, which takes it to its stop number n,
// and returns a function that shows a stop.

import { add } from "./elements.js";

function makeSlider(row, stops, goTo) {
  const input = add(row, "input", { type: "range", min: 0, max: stops.length - 1 });
  const readout = add(row, "span", { className: "book-value", ariaHidden: "true" });
  const longest = Math.max(...stops.map(({ text }) => text.length));
  readout.style.minWidth = `${longest}ch`;
  input.oninput = () => goTo(input.valueAsNumber);
  return (n) => {
    input.value = n;
    if (readout.textContent === stops[n].text) return;
    readout.textContent = stops[n].text;
    input.setAttribute("aria-valuetext", stops[n].text);
  };
}

function makeMenu(row, stops, goTo) {
  const select = add(row, "select");
  for (const { text } of stops) add(select, "option", { textContent: text });
  select.onchange = () => goTo(select.selectedIndex);
  return (n) => {
    select.selectedIndex = n;
  };
}

// Stop 0 is off, and stop 1 is on.
function makeCheckbox(row, _stops, goTo) {
  const input = add(row, "input", { type: "checkbox" });
  row.prepend(input); // before its label
  input.onchange = () => goTo(input.checked ? 1 : 0);
  return (n) => {
    input.checked = n === 1;
  };
}

const MAKERS = { slider: makeSlider, menu: makeMenu, checkbox: makeCheckbox };

// `onNear` is called when the reader seems about to use it. Points, views and a control with one stop get no widget.
export function makeWidget(bar, { kind, label, stops }, goTo, onNear) {
  if (!(kind in MAKERS) || stops.length < 2) return () => {};
  const row = add(bar, "label", { className: `book-${kind}` });
  row.addEventListener("pointerenter", onNear);
  row.addEventListener("focusin", onNear);
  add(row, "span", { textContent: label });
  return MAKERS[kind](row, stops, goTo);
}
