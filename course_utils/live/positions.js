// Where a control stands, and where it can go. A control is a widget's model, and a position is as in _control_set.py:
// a number, an option's index, or true or false.

const SAME_STOP = 1e-9; // of a step

// As `position_trait` in _controls.py.
export function positionTrait(control) {
  return control.has("_options_labels") ? "index" : "value";
}

export function positionOf(control) {
  return tidy(control, control.get(positionTrait(control)));
}

export function standsAt(control, position) {
  return JSON.stringify(positionOf(control)) === JSON.stringify(tidy(control, position));
}

// A slider gives 0.3 or 0.30000000000000004 for one stop, depending on how it got there. This gives 0.3.
function tidy(control, position) {
  if (!hasSteps(control)) return position;
  const steps = stepsTo(control, position);
  return Math.abs(steps - Math.round(steps)) < SAME_STOP ? stopAt(control, Math.round(steps)) : position;
}

function hasSteps(control) {
  return control.has("min") && control.get("step") > 0;
}

// A log slider's ends and step are exponents.
function stepsTo(slider, value) {
  const place = slider.has("base") ? Math.log(value) / Math.log(slider.get("base")) : value;
  return (place - slider.get("min")) / slider.get("step");
}

function stopAt(slider, steps) {
  const step = slider.get("step");
  const decimals = Math.min(Math.max(11 - Math.floor(Math.log10(step)), 0), 100);
  const exact = Math.min(slider.get("min") + steps * step, slider.get("max"));
  const place = Number(Number(exact.toFixed(decimals)).toPrecision(15));
  return slider.has("base") ? Number((slider.get("base") ** place).toPrecision(15)) : place;
}

// The stops of a slider, a menu or a checkbox: their `count`, the number of the one that is `nearest` to where it
// stands, and a function that gives the position `at` each number. Other controls have none.
export function stopsOf(control) {
  const position = positionOf(control);
  if (typeof position === "boolean") return { count: 2, nearest: Number(position), at: Boolean };
  if (typeof position !== "number") return { count: 0, nearest: 0 };
  if (control.has("_options_labels")) return { count: control.get("_options_labels").length, nearest: position, at: Number };
  if (!hasSteps(control)) return { count: 0, nearest: 0 };
  const steps = (control.get("max") - control.get("min")) / control.get("step");
  return {
    count: Math.ceil(steps - SAME_STOP) + 1,
    nearest: Math.round(stepsTo(control, position)),
    at: (number) => stopAt(control, number),
  };
}
