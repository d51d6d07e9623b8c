// Replaces each demo's still with its recorded frames, when it comes near the screen.

import { add, least, makeHand, makeWidget } from "./controls.js";
import { makeDrawing } from "./drawing.js";
import { openRecording } from "./frames.js";

const isAlone = document.body.classList.contains("book-alone");
const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate"; // by Back, or a reload
const SWITCH = { true: "on", yes: "on", 1: "on", false: "off", no: "off", 0: "off" };

// The stop that a query asks for, or else the nearest in value, and whether it is the one that was asked for.
function stopFrom(query, { name, stops, kind, start }) {
  if (!query.has(name)) return [start, true];
  const text = query.get(name).trim().toLowerCase();
  const asked = (kind === "checkbox" && SWITCH[text]) || text;
  const named = [query.get(name), asked].map((words, i) => stops.findIndex(({ key }) => (i ? key.toLowerCase() : key) === words));
  if (named.some((n) => n >= 0)) return [named.find((n) => n >= 0), true];
  const numbers = (key) => key.split(",").map((number) => (number ? Number(number) : NaN));
  const gap = (n) => Math.hypot(...numbers(stops[n].key).map((value, i) => value - numbers(asked)[i]));
  const nearest = least(stops.keys(), gap);
  if (nearest === undefined) return [start, false];
  return [nearest, gap(nearest) <= 1e-6 * Math.hypot(...numbers(asked)) || Number(stops[nearest].text || NaN) === Number(asked)];
}

// A demo in a lesson keeps its state for the tab, where the browser allows that. One on its own page has its address.
function stored(root, query) {
  const name = `course-demo:${new URL(root.dataset.frames, location).pathname}`;
  try {
    return query === undefined ? (isReturn && sessionStorage.getItem(name)) || "" : sessionStorage.setItem(name, query);
  } catch {
    return "";
  }
}

async function play(root, onFailure) {
  const recording = await openRecording(root.dataset.frames);
  const { controls, presets } = recording;
  const asked = controls.map((control) => stopFrom(new URLSearchParams(isAlone ? location.search : stored(root)), control));
  let state = asked.map(([n]) => n);
  await recording.fetch(state);

  root.replaceChildren();
  const bar = add(root, "div", { className: "course-demo-controls" });
  const movers = controls.map((_, i) => (n) => {
    go(state.with(i, n));
    expect(i);
  });
  const widgets = controls.map((control, i) => makeWidget(bar, control, movers[i], () => expect(i)));
  const hands = controls.map((control, i) => control.box && makeHand(control, () => state[i], movers[i]));
  const onGesture = (gesture) => hands[controls.findIndex(({ name }) => name === gesture.control)].gesture(gesture);
  const picture = makeDrawing(add(root, "div"), { ...recording, onGesture });
  const buttons = add(root, "div", { className: "course-demo-buttons" });
  root.append(picture.actions);
  for (const { name, partial, stops = [] } of [{ name: "Reset" }, ...presets]) {
    add(buttons, "button", { textContent: name, className: "jupyter-button" }).onclick = () =>
      go(controls.map(({ start }, i) => stops[i] ?? (partial ? state[i] : start)));
  }

  // Fetch the frames that control i can reach from here, the nearest first.
  function expect(i) {
    const reach = hands[i]?.reach() ?? [...controls[i].stops.keys()].sort((a, b) => Math.abs(a - state[i]) - Math.abs(b - state[i]));
    recording.expect(reach.map((n) => state.with(i, n)));
  }

  let waiting, noting;
  function draw() {
    const frame = recording.frame(state);
    if (!frame) {
      waiting ??= setTimeout(picture.notify, 100, "Loading…");
      const wanted = state;
      recording.fetch(wanted).then(draw, () => wanted === state && root.contains(bar) && onFailure());
      return;
    }
    waiting = clearTimeout(waiting);
    picture.notify("");
    picture.show({ ...frame, remark, surfaces: Object.fromEntries(hands.flatMap((hand, i) => (hand ? [[controls[i].name, hand.surface()]] : []))) });
  }

  let remark;
  function go(next, words = "") {
    [state, remark] = [next, words];
    widgets.forEach((show, i) => show(state[i]));
    draw();
    const moved = controls.flatMap(({ name, stops, start }, i) => (state[i] === start ? [] : [[name, stops[state[i]].key]]));
    const link = root.parentElement.querySelector(".book-own-page");
    const url = Object.assign(new URL((link ?? location).href), { search: new URLSearchParams(moved) });
    clearTimeout(noting);
    if (link) stored(root, (link.search = url.search));
    else noting = setTimeout(() => history.replaceState(null, "", url), 150); // Safari refuses frequent changes
  }

  const missed = controls.filter((_, i) => isAlone && !asked[i][1]).map(({ label }) => label);
  go(state, missed.length ? `This page does not have the value that the address gives for ${missed.join(", ")}.` : "");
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
