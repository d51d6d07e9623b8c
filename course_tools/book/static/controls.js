// A recorded demo's sliders, menus and checkboxes. Each is given `goTo(n)`, which takes it to its stop number n,
// and returns a function that shows a stop with a text. The text is the stop's own, unless a lecture stands between stops.

import { add } from "./elements.js";

function makeSlider(row, stops, goTo) {
  const input = add(row, "input", { type: "range", min: 0, max: stops.length - 1 });
  const readout = add(row, "span", { className: "book-value", ariaHidden: "true" });
  let longest = Math.max(...stops.map(({ text }) => text.length));
  input.oninput = () => goTo(input.valueAsNumber);
  return (n, text) => {
    input.value = n;
    if (readout.textContent === text) return;
    longest = Math.max(longest, text.length);
    readout.style.minWidth = `${longest}ch`; // so that the slider holds still
    readout.textContent = text;
    input.setAttribute("aria-valuetext", text);
  };
}

function makeMenu(row, stops, goTo) {
  const select = add(row, "select");
  for (const { text } of stops) add(select, "option", { textContent: text });
  select.onchange = () => goTo(select.selectedIndex);
  const between = new Option();
  between.disabled = true;
  return (n, text) => {
    between.remove();
    select.selectedIndex = n;
    if (text === stops[n].text) return;
    select.append(Object.assign(between, { text }));
    between.selected = true;
  };
}

// Of its two stops, 0 is off and 1 is on.
function makeCheckbox(row, _stops, goTo) {
  const input = add(row, "input", { type: "checkbox" });
  row.prepend(input); // before its label
  input.onchange = () => goTo(input.checked ? 1 : 0);
  return (_n, text) => {
    input.checked = text === "on";
  };
}

const MAKERS = { slider: makeSlider, menu: makeMenu, checkbox: makeCheckbox };

// `onNear` is called when the reader seems about to use it. Points and views get no widget. That of a control with one
// stop cannot be moved.
export function makeWidget(bar, { kind, label, stops }, goTo, onNear) {
  if (!(kind in MAKERS)) return () => {};
  const row = add(bar, "label", { className: `book-${kind}` });
  row.addEventListener("pointerenter", onNear);
  row.addEventListener("focusin", onNear);
  add(row, "span", { textContent: label });
  const showStop = MAKERS[kind](row, stops, goTo);
  row.control.disabled = stops.length < 2;
  return showStop;
}
