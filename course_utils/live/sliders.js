// What a demo's sliders do beyond ipywidgets' own: a typed value is used as typed, or refused in words.

import { formatNumber, readings } from "./numbers.js";

const SLIDER_MODEL = /^(Int|Float|FloatLog|Selection|SelectionRange)SliderModel$/;

// `root` is the element around the views of `controls`, which are widget models. `signal` ends the listening.
export function refineSliders(root, controls, signal) {
  const sliders = controls.filter((control) => SLIDER_MODEL.test(control.get("_model_name")));
  const sliderAt = (node) => sliders.find((slider) => node.closest(`.course-demo-control-${slider.model_id}`));
  const listen = (target, type, listener) => target.addEventListener(type, listener, { capture: true, signal });

  const typedValues = new Map(); // by slider
  for (const slider of sliders) {
    if (!slider.has("index")) showTypedValueInFull(slider, typedValues);
  }
  updateWhileDragged(root, sliderAt, listen);
  takeTypedValues(root, sliderAt, listen, typedValues);
}

function showTypedValueInFull(slider, typedValues) {
  const isLogSlider = slider.has("base") && slider.get("readout_format") === ".3";
  const usualFormat = isLogSlider ? formatNumber : slider.readout_formatter;
  slider.readout_formatter = (given) => {
    const value = Number(given);
    return value === typedValues.get(slider) ? formatNumber(value, 12) : usualFormat(value);
  };
  slider.trigger("change", slider, {}); // which redraws its views
}

// A slider that updates continuously rounds every value to its nearest stop, even one that was typed or set from Python.
// So _controls.py turns that off, and it is turned on here only while a hand drags.
function updateWhileDragged(root, sliderAt, listen) {
  let held;
  function release() {
    held?.set("continuous_update", false);
    held = undefined;
  }
  listen(root, "pointerdown", ({ target }) => {
    held = target.closest(".course-demo-fluid .slider-container") ? sliderAt(target) : undefined;
    held?.set("continuous_update", true);
  });
  listen(window, "pointermove", () => held?.set("continuous_update", true)); // a reconnection puts back the kernel's setting
  listen(window, "pointerup", release);
  listen(window, "pointercancel", release);
}

function takeTypedValues(root, sliderAt, listen, typedValues) {
  const sliderOfBox = (node) => (node.matches(".widget-readout") ? sliderAt(node) : undefined);
  let editedBox;

  function commit(event) {
    const box = event.target;
    const slider = sliderOfBox(box);
    if (!slider) return;
    event.stopPropagation();
    event.preventDefault();
    if (editedBox !== box) return; // the rounded text of a stop must not replace its value
    editedBox = undefined;
    const { position, refusal } = readBox(box.textContent.trim(), slider);
    if (refusal) {
      box.parentElement.dataset.refusal = refusal;
    } else {
      typedValues.set(slider, position);
      slider.set(slider.has("index") ? "index" : "value", position);
      slider.save_changes();
    }
    box.textContent = textOf(slider);
  }

  function cancel({ target: box }) {
    const slider = sliderOfBox(box);
    if (!slider) return;
    editedBox = undefined;
    box.textContent = textOf(slider);
  }

  listen(root, "input", ({ target }) => {
    editedBox = target;
  });
  listen(root, "pointerdown", () => {
    for (const row of root.querySelectorAll("[data-refusal]")) delete row.dataset.refusal;
  });
  listen(root, "keydown", (event) => {
    event.target.closest("[data-refusal]")?.removeAttribute("data-refusal");
    if (event.key === "Enter") commit(event);
    if (event.key === "Escape") cancel(event);
  });
  listen(root, "blur", commit);
  listen(root, "focusout", commit);
}

function textOf(slider) {
  if (!slider.has("index")) return slider.readout_formatter(slider.get("value"));
  const labels = slider.get("_options_labels");
  const indices = [slider.get("index")].flat(); // a range has two
  return indices.map((index) => labels[index]).join("-");
}

// { position }, which is a value or an option's index, or else { refusal }, a sentence that says why there is none.
function readBox(text, slider) {
  if (Array.isArray(slider.get("index"))) return { refusal: "Drag the handles to choose a range." };
  const labels = slider.get("_options_labels");
  if (labels?.includes(text)) return { position: labels.indexOf(text) };

  const values = readValues(text);
  if (values.length > 1) {
    return { refusal: `Type ${text.replaceAll(",", "")} or ${text.replaceAll(",", ".")}: “${text}” could mean either.` };
  }
  const [value] = values;
  if (labels) return chooseOption(value, labels);
  if (value === undefined) return { refusal: `“${text.slice(0, 20)}” is not a number. Try 0.25, 1/4 or 1e-4.` };
  return checkValue(value, slider);
}

// To fifteen digits, since 10^-4 and 0.1*30 are not exact in binary.
function readValues(text) {
  return readings(text).map((value) => Number(value.toPrecision(15)));
}

function chooseOption(value, labels) {
  const position = labels.findIndex((label) => {
    const meanings = readValues(label);
    return meanings.length === 1 && meanings[0] === value;
  });
  return position >= 0 ? { position } : { refusal: `Type one of ${labels.join(", ")}.` };
}

function checkValue(value, slider) {
  const low = endOf(slider, "min");
  const high = endOf(slider, "max");
  const slack = (end) => 1e-12 * Math.abs(end); // a power is not exact
  if (value < low - slack(low) || value > high + slack(high)) {
    return { refusal: `Type a number from ${formatNumber(low, 4)} to ${formatNumber(high, 4)}.` };
  }
  if (slider.get("_model_name") === "IntSliderModel" && !Number.isInteger(value)) {
    return { refusal: "Type a whole number." };
  }
  return { position: value };
}

// A log slider stores the exponents of its ends.
function endOf(slider, end) {
  return slider.has("base") ? slider.get("base") ** slider.get(end) : slider.get(end);
}
