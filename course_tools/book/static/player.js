// Replaces each demo's still with its recorded frames, when it comes near the screen.
// A state holds, for each control, the number of its stop.

import { makeWidget } from "./controls.js";
import { makeDragger } from "./dragging.js";
import { makeDrawing } from "./drawing.js";
import { add } from "./elements.js";
import { openRecording } from "./frames.js";
import { fromQuery, toQuery } from "./query.js";
import { readDemoQuery, writeDemoQuery } from "./storage.js";

const isOwnPage = document.body.classList.contains("book-alone");
const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate"; // by Back, or a reload

// A demo on its own page keeps its state in the address. One in a lesson keeps it in its link, and for the tab.

function startingQuery(root) {
  if (isOwnPage) return location.search;
  try {
    return isReturn ? readDemoQuery(root.dataset.frames) : "";
  } catch {
    return ""; // the browser forbids storage
  }
}

let addressTimer;
function keepQuery(root, query) {
  if (isOwnPage) {
    const address = new URL(location.href);
    address.search = query;
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", address), 150); // Safari refuses frequent changes
    return;
  }
  root.parentElement.querySelector(".book-own-page").search = query;
  try {
    writeDemoQuery(root.dataset.frames, query);
  } catch {
    // Then Back finds the demo at its start.
  }
}

// A control that a preset does not name goes to its start, unless the preset is partial.
function stateOfPreset({ stops, partial }, controls, state) {
  return controls.map(({ start }, i) => stops[i] ?? (partial ? state[i] : start));
}

async function play(root, onFailure) {
  const recording = await openRecording(root.dataset.frames);
  const { controls, presets } = recording;
  const asked = fromQuery(controls, startingQuery(root));
  await recording.fetch(asked.state);

  let state = asked.state;
  let remark = "";
  let loadingTimer = null;
  const widgets = []; // for each control, the function that shows a stop
  const draggers = new Map(); // by the control's name

  root.replaceChildren();
  const bar = add(root, "div", { className: "course-demo-controls" });
  controls.forEach((control, i) => {
    function goTo(stop) {
      show(state.with(i, stop));
      prefetchAlong(i);
    }
    widgets.push(makeWidget(bar, control, goTo, () => prefetchAlong(i)));
    if (control.box) draggers.set(control.name, makeDragger(control, () => state[i], goTo));
  });
  const onGesture = (gesture) => draggers.get(gesture.control).onGesture(gesture);
  const picture = makeDrawing(add(root, "div"), { ...recording, onGesture });
  const buttons = add(root, "div", { className: "course-demo-buttons" });
  root.append(picture.actions);
  for (const preset of [{ name: "Reset", stops: [] }, ...presets]) {
    const button = add(buttons, "button", { textContent: preset.name, className: "jupyter-button" });
    button.onclick = () => show(stateOfPreset(preset, controls, state));
  }

  // Fetches the frames that control i can reach from here, the nearest first.
  function prefetchAlong(i) {
    const { name, stops } = controls[i];
    let nearby;
    if (draggers.has(name)) nearby = draggers.get(name).nearbyStops();
    else nearby = [...stops.keys()].sort((a, b) => Math.abs(a - state[i]) - Math.abs(b - state[i]));
    recording.prefetch(nearby.map((stop) => state.with(i, stop)));
  }

  function fetchAndDraw() {
    const wanted = state;
    loadingTimer ??= setTimeout(picture.notify, 100, "Loading…");
    recording.fetch(wanted).then(draw, () => {
      const isStillWanted = wanted === state && root.contains(bar);
      if (isStillWanted) onFailure();
    });
  }

  function draw() {
    const frame = recording.frame(state);
    if (!frame) {
      fetchAndDraw();
      return;
    }
    clearTimeout(loadingTimer);
    loadingTimer = null;
    picture.notify("");
    const surfaces = {};
    for (const [name, dragger] of draggers) surfaces[name] = dragger.surface();
    picture.show({ ...frame, remark, surfaces });
  }

  function show(nextState, nextRemark = "") {
    state = nextState;
    remark = nextRemark;
    widgets.forEach((showStop, i) => showStop(state[i]));
    draw();
    keepQuery(root, toQuery(controls, state));
  }

  if (isOwnPage && asked.missed.length) {
    show(state, `This page does not have the value that the address gives for ${asked.missed.join(", ")}.`);
  } else {
    show(state);
  }
  return recording;
}

function playWhenNear(root) {
  const still = root.firstElementChild;
  let playing = null; // a promise of the recording

  function showStill() {
    root.replaceChildren(still);
    const note = add(root, "p", { className: "book-note" });
    note.setAttribute("role", "alert");
    note.append("The demo could not be loaded, so this is a still picture. ");
    add(note, "button", { textContent: "Try again", className: "jupyter-button", onclick: start });
  }
  function start() {
    playing = play(root, showStill).catch((error) => {
      console.warn(error);
      showStill();
    });
  }
  function startOnce() {
    if (!playing) start();
  }
  function onNearOrFar(entries) {
    if (entries.at(-1).isIntersecting) startOnce();
    else playing?.then((recording) => recording?.release());
  }
  new IntersectionObserver(onNearOrFar, { rootMargin: "800px 0px" }).observe(root);
  still.addEventListener("focus", startOnce);
}

const hasFullScreen = document.fullscreenEnabled ?? document.webkitFullscreenEnabled;
document.documentElement.classList.toggle("book-no-fullscreen", !hasFullScreen);
document.querySelectorAll(".course-demo[data-frames]").forEach(playWhenNear);
