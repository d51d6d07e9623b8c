// A lecture's slides in the book. Each demo has a layer over the slides, which is laid out before it is shown.
// This file is the deck's host: see deck.js.

import { startDeck } from "./deck/deck.js";
import { keepReadoutHeights } from "./deck/fitting.js";
import { makeDemo } from "./demo.js";
import { add } from "./elements.js";
import { openRecording } from "./frames.js";
import { makeRemote } from "./remote.js";

const SLIDES_AHEAD = 4; // whose demos and pictures are loaded. Before the first turn, only the next slide's are
const FAILURE = "The demo could not be loaded, so this is a still picture. Reload the page to try again.";

const slides = [...document.querySelectorAll("main > section")];
const instructions = document.getElementById("instructions");
const instructionsButton = document.getElementById("show-instructions");
const demos = new Map(); // by their folders
let steps = [];
let deck = null;
let firstNumber = null;
let loadTimer;

async function openDemo(step) {
  const layer = add(document.body, "div", { className: "book-demo course-slide" });
  const demo = { layer, remote: null, hasFailed: false };
  demos.set(step.demo, demo);
  function onFailure() {
    Object.assign(demo, { remote: null, hasFailed: true });
    deck.refresh();
  }
  try {
    const recording = await openRecording(step.demo);
    const printed = slides[step.number].querySelectorAll(".outputs > :not(img, .stills)");
    layer.append(...[...printed].map((output) => output.cloneNode(true)));
    const root = add(layer, "div", { className: "course-demo", role: "group", ariaLabel: `Demo: ${recording.alt}` });
    const player = makeDemo(root, recording, { onFailure, showsEveryControl: true });
    keepReadoutHeights(layer);
    demo.remote = makeRemote(player, recording);
    root.querySelector(".course-demo-view").remote = demo.remote; // where a running demo has it
    player.reset();
    deck.refresh();
  } catch (error) {
    console.warn(error);
    onFailure();
  }
}

function loadPictures(slide) {
  for (const picture of slide.querySelectorAll("[loading]")) picture.loading = "eager";
}

function loadComing() {
  const current = deck.currentNumber();
  const last = current + (current === firstNumber ? 1 : SLIDES_AHEAD);
  for (const slide of slides.slice(current, last + 1)) {
    if (!slide.dataset.live) loadPictures(slide);
  }
  for (const step of steps.filter(({ number }) => current <= number && number <= last)) {
    if (!demos.has(step.demo)) openDemo(step);
    else if (current !== firstNumber) remoteOf(step)?.hold(step.script.at(-1)?.moves ?? []);
  }
}

function showInstructions(isOn) {
  instructions.hidden = !isOn;
  instructionsButton.setAttribute("aria-pressed", isOn);
}

// They tell the reader what to move, so they must cover none of it.
function makeRoomForInstructions() {
  document.body.style.setProperty("--height-of-instructions", `${instructions.offsetHeight}px`);
}

// They take room from the picture, so a turn to another demo closes them.
function offerInstructions(slide) {
  const words = slide.querySelector(":scope > .instructions").innerHTML;
  instructionsButton.hidden = !words;
  if (words === instructions.dataset.words) return;
  instructions.dataset.words = words;
  instructions.innerHTML = words;
  showInstructions(false);
}

function toggleInstructions() {
  if (!instructionsButton.hidden) showInstructions(instructions.hidden);
}

function onKey({ key, ctrlKey, metaKey, altKey, target }) {
  if (ctrlKey || metaKey || altKey || target.matches("select")) return;
  if (key === "i" || key === "I") toggleInstructions();
  else if (key === "Escape") showInstructions(false);
}

function remoteOf(step) {
  return demos.get(step.demo)?.remote;
}

function show(step, slide) {
  offerInstructions(slide);
  if (step && deck && !demos.has(step.demo)) openDemo(step);
  clearTimeout(loadTimer);
  loadTimer = setTimeout(loadComing, 100); // the turn is painted first

  const shown = step && remoteOf(step) ? demos.get(step.demo).layer : null;
  for (const { layer } of demos.values()) {
    if (layer !== shown && layer.contains(document.activeElement)) document.activeElement.blur();
    layer.classList.toggle("current", layer === shown);
  }
  return Boolean(shown);
}

// A page that a slide shows takes the keys when it is clicked, and the clicker must still work.
function onLoad({ target }) {
  target.contentDocument?.addEventListener("keydown", deck.onKey, true);
  if (target.closest("section.current")) deck.refresh(); // a picture now has its size
}

function start(givenSteps, givenDeck) {
  steps = givenSteps;
  deck = givenDeck;
  firstNumber = deck.currentNumber();
  new ResizeObserver(makeRoomForInstructions).observe(instructions);
  addEventListener("keydown", onKey);
  addEventListener("beforeprint", () => slides.forEach(loadPictures));
  document.querySelector("main").addEventListener("load", onLoad, true);
  document.fonts.load('1em "Book Math"').then(deck.refresh, console.warn);
  deck.refresh();
}

const faultOf = (step) => (demos.get(step.demo)?.hasFailed ? FAILURE : "");

startDeck({ start, show, remoteOf, faultOf, status: () => "", buttons: { [instructionsButton.id]: toggleInstructions } });
