// A recorded demo: its controls, its picture and its buttons.
//
// What it shows is a standing: { state, remark }. A state holds, for each control, the number of its stop. A lecture can
// stand between stops. Its standing then has the nearest state, its own `frame`, and the `texts` of the controls that
// are between stops, by name.

import { makeWidget } from "./controls.js";
import { makeDragger } from "./dragging.js";
import { makeDrawing } from "./drawing.js";
import { add } from "./elements.js";

const RESET = { name: "Reset", stops: [] };

// A control that a preset does not name goes to its start, unless the preset is partial.
function stateOfPreset({ stops, partial }, controls, state) {
  return controls.map(({ start }, i) => stops[i] ?? (partial ? state[i] : start));
}

// Fills `root`. A control with one stop is left out, unless `showsEveryControl`.
export function makeDemo(root, recording, { onChange = () => {}, onFailure, showsEveryControl = false }) {
  const { controls, presets } = recording;
  let standing = { state: stateOfPreset(RESET, controls) };
  let awaited = null; // what is being loaded, to be shown next
  let loadingTimer = null;
  const widgets = new Map(); // by the control's number, the function that shows a stop
  const draggers = new Map(); // by the control's name

  root.replaceChildren();
  const bar = add(root, "div", { className: "course-demo-controls" });
  controls.forEach((control, i) => {
    function goTo(stop) {
      move(standing.state.with(i, stop), [control]);
      prefetchAlong(i);
    }
    if (showsEveryControl || control.stops.length > 1) widgets.set(i, makeWidget(bar, control, goTo, () => prefetchAlong(i)));
    if (control.box) draggers.set(control.name, makeDragger(control, () => standing.state[i], goTo));
  });
  const onGesture = (gesture) => draggers.get(gesture.control).onGesture(gesture);
  const picture = makeDrawing(add(root, "div"), { ...recording, onGesture });
  const buttons = add(root, "div", { className: "course-demo-buttons" });
  root.append(picture.actions);
  for (const preset of [RESET, ...presets]) {
    const button = add(buttons, "button", { textContent: preset.name, className: "jupyter-button" });
    button.onclick = () => press(preset);
  }

  function press(preset) {
    const moved = controls.filter((_, i) => !preset.partial || preset.stops[i] !== null);
    move(stateOfPreset(preset, controls, standing.state), moved);
  }

  // Only the grid has every combination, so any other control that was between stops moves too, and the page says so.
  function move(state, moved) {
    const between = controls.filter(({ name }) => name in (standing.texts ?? {}));
    const labels = between.filter((control) => !moved.includes(control)).map(({ label }) => label);
    const remark = labels.length > 0 ? `This page went to the nearest ${labels.join(" and ")} that it has.` : "";
    show({ state, remark });
  }

  // Fetches the frames that control i can reach from here, the nearest first.
  function prefetchAlong(i) {
    const { name, stops } = controls[i];
    const { state } = standing;
    let nearby;
    if (draggers.has(name)) nearby = draggers.get(name).nearbyStops();
    else nearby = [...stops.keys()].sort((a, b) => Math.abs(a - state[i]) - Math.abs(b - state[i]));
    recording.prefetch(nearby.map((stop) => state.with(i, stop)));
  }

  // Calls `onLoad` when `loading` is done, unless something else has been asked for by then.
  async function waitFor(loading, onLoad) {
    awaited = loading;
    loadingTimer ??= setTimeout(picture.notify, 100, "Loading…");
    try {
      await loading;
    } catch {
      if (awaited === loading && root.contains(bar)) onFailure();
      return;
    }
    if (awaited === loading) onLoad();
  }

  function draw() {
    const frame = standing.frame ?? recording.frame(standing.state);
    if (!frame) {
      waitFor(recording.fetch(standing.state), draw);
      return;
    }
    awaited = null;
    clearTimeout(loadingTimer);
    loadingTimer = null;
    picture.notify("");
    const surfaces = {};
    for (const [name, dragger] of draggers) surfaces[name] = dragger.surface();
    picture.show({ ...frame, remark: standing.remark ?? "", surfaces });
  }

  function show(nextStanding) {
    standing = nextStanding;
    const { state, texts = {} } = standing;
    for (const [i, showStop] of widgets) {
      const { name, stops } = controls[i];
      showStop(state[i], texts[name] ?? stops[state[i]].text);
    }
    draw();
    onChange(state);
  }

  return { show, waitFor, reset: () => press(RESET), standing: () => standing };
}
