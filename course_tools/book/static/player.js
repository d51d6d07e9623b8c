// Replaces each demo's still with its recorded frames, when it comes near the screen.

import { add, makeHand, makeWidget, surface } from "./controls.js";
import { makeDrawing } from "./drawing.js";
import { openRecording } from "./frames.js";
import { least, makeStates } from "./states.js";

const isAlone = document.body.classList.contains("book-alone");

// The stop that a URL asks for: that one, or else the nearest in value. Null if it asks for nothing that exists.
function stopFromURL({ name, stops, kind }, query) {
  const asked = query.get(name);
  if (!asked) return null;
  const exact = stops.findIndex(({ key }) => key === asked);
  if (exact >= 0) return exact;
  const numbers = (key) => key.split(",").map(Number);
  const gap = (n) => Math.hypot(...numbers(stops[n].key).map((value, i) => value - numbers(asked)[i]));
  return kind === "menu" ? null : (least(stops.keys(), gap) ?? null);
}

async function play(root, onFailure) {
  const recording = await openRecording(root.dataset.frames);
  const { controls, frames, presets } = recording;
  const states = makeStates(recording);
  const query = new URLSearchParams(isAlone ? location.search : "");
  let current = states.nearest(frames[0], controls.map((control) => stopFromURL(control, query)));
  await recording.fetch(current);

  root.replaceChildren();
  const bar = add(root, "div", { className: "course-demo-controls" });
  const movers = controls.map((_, i) => (choose) => {
    const line = states.line(current, i);
    const stop = choose(line.map(({ state }) => state[i]));
    go((stop !== current.state[i] && line.find(({ state }) => state[i] === stop)) || current, (j) => j === i);
  });
  const widgets = controls.map((control, i) => makeWidget(bar, control, movers[i]));
  const hands = controls.map((control, i) => makeHand(control, movers[i]));
  function onGesture(gesture) {
    const i = controls.findIndex(({ name }) => name === gesture.control);
    hands[i](gesture, current.state[i]);
  }
  const picture = makeDrawing(add(root, "div"), { ...recording, onGesture });
  const remark = add(root, "div", { className: "book-remark" });
  remark.setAttribute("aria-live", "polite");
  const buttons = add(root, "div", { className: "course-demo-buttons" });
  root.append(picture.actions);
  for (const { name, partial, stops } of [{ name: "Reset", stops: controls.map(() => null) }, ...presets]) {
    add(buttons, "button", { textContent: name, className: "jupyter-button" }).onclick = () =>
      go(states.nearest(partial ? current : frames[0], stops), (i) => !partial || stops[i] !== null);
  }

  let waiting, noting;
  function draw() {
    const layers = recording.layers(current);
    if (!layers) {
      waiting ??= setTimeout(picture.notify, 100, "Loading…");
      const wanted = current;
      recording.fetch(wanted).then(draw, () => wanted === current && root.contains(bar) && onFailure());
      return;
    }
    waiting = clearTimeout(waiting);
    const grabbed = controls.flatMap((c, i) => (c.box ? [[c.name, surface(c, current.state[i])]] : []));
    picture.notify("");
    picture.show({ readout: current.readout, error: current.error, layers, surfaces: Object.fromEntries(grabbed) });
  }

  function sayShifted(isShifted) {
    const names = controls.filter(isShifted).map(({ label }) => label);
    const text = names.length ? `Moved to the nearest recorded value: ${names.join(", ")}.` : "";
    if (remark.textContent !== text) remark.textContent = text;
  }

  function go(frame, isAsked) {
    if (frame !== current) sayShifted((_, i) => !isAsked(i) && frame.state[i] !== current.state[i]);
    current = frame;
    widgets.forEach((show, i) => show(frame.state[i]));
    draw();
    clearTimeout(noting);
    noting = setTimeout(noteState, 150); // Safari refuses frequent changes of the address
  }

  function noteState() {
    const moved = controls.flatMap(({ name, stops }, i) =>
      current.state[i] === frames[0].state[i] ? [] : [[name, stops[current.state[i]].key]],
    );
    const link = root.parentElement.querySelector(".book-own-page");
    const url = new URL((link ?? location).href);
    url.search = new URLSearchParams(moved);
    if (link) link.href = url;
    else history.replaceState(null, "", url);
  }

  go(current);
  sayShifted(({ name, stops }, i) => query.has(name) && query.get(name) !== stops[current.state[i]].key);
  root.onpointermove = root.onpointerdown = root.onkeydown = recording.fetchAll;
  return recording;
}

function watch(root) {
  const still = root.firstElementChild;
  let playing = null;

  function showStill() {
    root.replaceChildren(still);
    const note = add(root, "p", { className: "book-note", textContent: "The demo could not be loaded, so this is a still picture. " });
    note.setAttribute("role", "alert");
    add(note, "button", { textContent: "Try again", className: "jupyter-button", onclick: start });
  }
  function start() {
    playing = play(root, showStill).catch((error) => {
      console.warn(error);
      showStill();
    });
  }
  const onChange = (entries) => {
    if (!entries.at(-1).isIntersecting) playing?.then((recording) => recording?.release());
    else if (!playing) start();
  };
  new IntersectionObserver(onChange, { rootMargin: "800px 0px" }).observe(root);
  still.addEventListener("focus", () => playing ?? start());
}

document.documentElement.classList.toggle("book-no-fullscreen", !(document.fullscreenEnabled ?? document.webkitFullscreenEnabled));
document.querySelectorAll(".course-demo[data-frames]").forEach(watch);
