// What a demo's sliders do beyond ipywidgets' own: a typed value is used as typed, or refused in words.
//
// A slider that updates continuously rounds every value to its nearest stop, even one that was typed or set from Python.
// So _controls.py turns that off, and it is turned on here only while a hand drags.

const FLUID = "course-demo-fluid";
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const THOUSANDS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

function spell(value, digits = 3) {
  const rounded = Number(value.toPrecision(digits));
  const isPlain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e6);
  return isPlain ? String(rounded) : rounded.toExponential().replace("+", "");
}

// The value or the option's index that `typed` stands for on this slider, or a sentence that says why there is none.
function read(typed, slider) {
  const text = typed.trim().replaceAll("−", "-");
  const labels = slider.get("_options_labels");
  if (Array.isArray(slider.get("index"))) return "Drag the handles to choose a range.";
  if (labels?.includes(typed.trim())) return labels.indexOf(typed.trim());
  if (THOUSANDS.test(text)) return `Type ${text.replace(",", "")} or ${text.replace(",", ".")}: “${text}” could mean either.`;
  const value = NUMBER.test(text.replace(",", ".")) ? Number(text.replace(",", ".")) : NaN;
  if (labels) {
    const index = labels.findIndex((label) => Number(label) === value);
    return index >= 0 ? index : `Type one of ${labels.join(", ")}.`;
  }
  if (Number.isNaN(value)) return `“${text.slice(0, 20)}” is not a number.`;
  const [low, high] = ["min", "max"].map((end) => (slider.has("base") ? slider.get("base") ** slider.get(end) : slider.get(end)));
  const slack = (end) => 1e-12 * Math.abs(end); // a power is not exact
  if (value < low - slack(low) || value > high + slack(high)) return `Type a number from ${spell(low, 4)} to ${spell(high, 4)}.`;
  if (slider.get("_model_name") === "IntSliderModel" && !Number.isInteger(value)) return "Type a whole number.";
  return value;
}

function textOf(slider) {
  if (!slider.has("index")) return slider.readout_formatter(slider.get("value"));
  return [slider.get("index")].flat().map((index) => slider.get("_options_labels")[index]).join("-");
}

// `root` is the element around the views of `controls`, which are widget models. `signal` ends the listening.
export function refineSliders(root, controls, signal) {
  const sliders = controls.filter((control) => /^(Int|Float|FloatLog|Selection|SelectionRange)SliderModel$/.test(control.get("_model_name")));
  const sliderAt = (node) => sliders.find((slider) => node.closest(`.course-demo-slider-${slider.model_id}`));
  const listen = (target, type, listener) => target.addEventListener(type, listener, { capture: true, signal });
  const typed = new Map();

  for (const slider of sliders.filter((slider) => !slider.has("index"))) {
    const usual = slider.has("base") && slider.get("readout_format") === ".3" ? spell : slider.readout_formatter;
    slider.readout_formatter = (value) => (Number(value) === typed.get(slider) ? spell(Number(value), 12) : usual(Number(value)));
    slider.trigger("change", slider, {}); // which redraws its views
  }

  let held, edited;
  listen(root, "pointerdown", ({ target }) => {
    for (const row of root.querySelectorAll("[data-refusal]")) delete row.dataset.refusal;
    held = target.closest(`.${FLUID} .slider-container`) ? sliderAt(target) : undefined;
    held?.set("continuous_update", true);
  });
  listen(window, "pointermove", () => held?.set("continuous_update", true)); // a reconnection puts back the kernel's setting
  for (const type of ["pointerup", "pointercancel"]) {
    listen(window, type, () => {
      held?.set("continuous_update", false);
      held = undefined;
    });
  }

  function commit(event) {
    const slider = event.target.matches(".widget-readout") && sliderAt(event.target);
    if (!slider) return;
    event.stopPropagation();
    event.preventDefault();
    if (edited !== event.target) return; // the rounded text of a stop must not replace its value
    edited = undefined;
    const value = read(event.target.textContent, slider);
    if (typeof value === "string") {
      event.target.parentElement.dataset.refusal = value;
    } else {
      typed.set(slider, value);
      slider.set(slider.has("index") ? "index" : "value", value);
      slider.save_changes();
    }
    event.target.textContent = textOf(slider);
  }
  listen(root, "input", ({ target }) => (edited = target));
  listen(root, "keydown", (event) => {
    delete event.target.closest("[data-refusal]")?.dataset.refusal;
    if (event.key === "Enter") commit(event);
    const slider = event.key === "Escape" && event.target.matches(".widget-readout") && sliderAt(event.target);
    if (slider) [edited, event.target.textContent] = [undefined, textOf(slider)];
  });
  for (const type of ["blur", "focusout"]) listen(root, type, commit);
}
