// Turns the slides. A slide with `data-live` shows one cell of a lesson. That data, with the slide's `number`, is its step.
//
// Where such cells come from is the business of a host: the running lessons of lessons.js, or the book's slides.js. It has:
//
//   start(steps, deck)   called once. It gives each step its `script` (see demos.js) when it knows them, and calls
//                        deck.refresh() when more can be shown. deck.onKey(event) takes the keys that are pressed in a
//                        frame, and deck.currentNumber() is the number of the slide in view, from 0
//   show(step, slide)    shows this step's cell on the slide, and no other; none for null. Returns whether it could
//   remoteOf(step)       the remote control of its demo, if that is ready
//   faultOf(step)        what is wrong with it, or ""
//   status()             what is not ready yet, or ""
//   buttons              the action of each of its own buttons, by the button's id

import { finishSweep, getReady, isPlaying, isSweep, playSweep, setUp } from "./demos.js";
import { fit } from "./fitting.js";
import { awaitNotesWindow, showNotes } from "./notes.js";
import { canHideOne, countRevealed, nextReveal, prepareOptions, reveal, revealAllLines } from "./reveals.js";

const CONTROLS = ".course-demo, .jupyter-widgets, input, select, textarea, [contenteditable]";

const slides = [...document.querySelectorAll("main > section")];
const steps = slides.map(stepOf);
let host;
let current = 0;
let readyTimer;

function stepOf(slide, number) {
  return slide.dataset.live ? { number, script: [], ...JSON.parse(slide.dataset.live) } : null;
}

const remoteOf = (step) => step && host.remoteOf(step);
const faultOf = (step) => (step ? host.faultOf(step) : "");

function isOverview() {
  return document.body.classList.contains("all");
}

// The first slide lists every fault, so that the lecturer learns of them before the class.
function showFaults() {
  const faults = new Set(steps.map(faultOf).filter(Boolean));
  const status = host.status() || (faults.size > 0 ? "A fault: see slide 1" : "");
  document.getElementById("status").textContent = status;
  document.getElementById("alert").textContent = current > 0 ? faultOf(steps[current]) : [...faults].join("\n");
}

// Brings the page up to date with the current slide.
function refresh() {
  const slide = slides[current];
  const step = isOverview() ? null : steps[current];
  for (const other of slides) other.classList.toggle("current", other === slide);
  if (isOverview()) slide.scrollIntoView({ block: "nearest" });
  else fit(slide);
  const isLive = host.show(step, slide);
  for (const other of slides) other.classList.toggle("waiting", other === slide && Boolean(step) && !isLive);
  if (remoteOf(step)) setUp(step, remoteOf(step));

  showFaults();
  document.getElementById("counter").textContent = `${current + 1} / ${slides.length}`;
  const revealed = countRevealed(slide);
  history.replaceState(null, "", revealed > 0 ? `#${current + 1}.${revealed}` : `#${current + 1}`);
  showNotes(slides, current);
  getNextReadySoon();
}

// Not at once: the turn is painted first, and a sweep keeps the demo to itself until it ends.
function getNextReadySoon() {
  clearTimeout(readyTimer);
  readyTimer = setTimeout(isPlaying() ? getNextReadySoon : getNextReady, 150);
}

function getNextReady() {
  const next = steps[current + 1];
  if (!isOverview()) getReady(next, remoteOf(next), remoteOf(steps[current]));
}

// A box takes its number when it loses the focus. That must happen before the demo is set up for another slide.
function leaveSlide() {
  let focused = document.activeElement;
  focused = focused?.contentDocument?.activeElement ?? focused;
  if (focused?.isContentEditable || focused?.matches("input, textarea")) focused.blur();
  finishSweep();
}

function show(number, revealed = 0) {
  leaveSlide();
  current = Math.max(0, Math.min(slides.length - 1, number));
  reveal(slides[current], revealed);
  refresh();
}

function showNext() {
  if (finishSweep()) return;
  const slide = slides[current];
  if (!isOverview() && nextReveal(slide)) {
    show(current, countRevealed(slide) + 1);
  } else if (current + 1 < slides.length) {
    leaveSlide();
    const next = steps[current + 1];
    if (!isOverview() && remoteOf(next) && isSweep(next)) playSweep(next, remoteOf(next));
    current += 1;
    reveal(slides[current], 0);
    refresh();
  }
}

function showPrevious() {
  const slide = slides[current];
  if (!isOverview() && canHideOne(slide)) {
    show(current, countRevealed(slide) - 1);
  } else if (current > 0) {
    const previous = slides[current - 1];
    revealAllLines(previous);
    show(current - 1, countRevealed(previous));
  }
}

const toggleOverview = () => setOverview(!isOverview());

function setOverview(isOn, number = current) {
  document.body.classList.toggle("all", isOn);
  document.getElementById("counter").setAttribute("aria-pressed", isOn);
  if (isOn) slides.forEach(fit);
  show(number, number === current ? countRevealed(slides[current]) : 0);
}

// The address ends with a slide's number and how much of it is revealed, as in #7.2. After a click on a link, it
// ends with the id of a heading.
function showAddress(address) {
  const numbers = new URL(address).hash.match(/^#(\d+)(?:\.(\d+))?$/);
  const headed = slides.findIndex((slide) => slide.querySelector(":target"));
  if (numbers) show(Number(numbers[1]) - 1, Number(numbers[2] ?? 0));
  else if (headed >= 0) show(headed);
  else refresh();
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

// Page Up and Page Down are a clicker's, wherever the focus is. Other keys are left to a control that has the focus.
function actionOf({ key, target }) {
  if (key === "PageDown") return showNext;
  if (key === "PageUp") return showPrevious;
  if (target.closest?.(CONTROLS)) return null;
  if ([" ", "Enter"].includes(key) && target.closest?.("button, summary, a")) return null;
  if (["ArrowRight", "ArrowDown", " "].includes(key)) return showNext;
  if (["ArrowLeft", "ArrowUp"].includes(key)) return showPrevious;
  if (key === "Home") return () => show(0);
  if (key === "End") return () => show(slides.length - 1);
  if (["o", "O"].includes(key)) return toggleOverview;
  if (["Enter", "Escape"].includes(key) && isOverview()) return toggleOverview;
  return null;
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

function listenToSlide(slide, number) {
  prepareOptions(slide, number);
  slide.addEventListener("toggle", refresh, true);
  slide.addEventListener("click", () => {
    if (isOverview()) setOverview(false, number);
  });
}

function listenToButton(id, action) {
  const button = document.getElementById(id);
  button.addEventListener("click", (event) => {
    const isByPointer = event.detail > 0;
    if (isByPointer) button.blur(); // or Space would press it again
    action();
  });
}

export function startDeck(givenHost) {
  host = givenHost;
  slides.forEach(listenToSlide);
  listenToButton("previous", showPrevious);
  listenToButton("next", showNext);
  listenToButton("counter", toggleOverview);
  for (const [id, action] of Object.entries(host.buttons)) listenToButton(id, action);
  listenToButton("fullscreen", toggleFullScreen);
  awaitNotesWindow((notesWindow) => {
    notesWindow.onkeydown = onKey;
    showNotes(slides, current);
  });
  addEventListener("keydown", onKey, true);
  addEventListener("hashchange", (event) => showAddress(event.newURL)); // a refresh may have rewritten `location`
  addEventListener("resize", () => (isOverview() ? slides.forEach(fit) : refresh()));
  addEventListener("load", refresh); // pictures and fonts have their sizes
  addEventListener("beforeprint", () => setOverview(true));
  addEventListener("afterprint", () => setOverview(false));
  showAddress(location.href);
  host.start(steps.filter(Boolean), { refresh, onKey, currentNumber: () => current });
}
