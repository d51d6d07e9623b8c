// Turns the slides. A slide with `data-live` shows one cell of a lesson that is running.

import { fit } from "./fitting.js";
import { faultOf, finishTyping, makeLesson, showStep, startLesson } from "./lessons.js";
import { awaitNotesWindow, openNotes, showNotes } from "./notes.js";

const CONTROLS = ".course-demo, .jupyter-widgets, input, select, textarea, [contenteditable]";

const slides = [...document.querySelectorAll("main > section")];
const lessons = JSON.parse(document.querySelector("main").dataset.lessons).map(makeLesson);
const steps = slides.map(stepOf);
const faults = new Map(); // by the slide's number
let current = 0;

function stepOf(slide, number) {
  if (!slide.dataset.live) return null;
  const { lesson, cell, presets } = JSON.parse(slide.dataset.live);
  return { number, lesson: lessons[lesson], cell, presets };
}

function isOverview() {
  return document.body.classList.contains("all");
}

function statusText() {
  const starting = lessons.filter((lesson) => !lesson.isReady).length;
  if (starting === 1) return "Starting 1 lesson…";
  if (starting > 1) return `Starting ${starting} lessons…`;
  return faults.size > 0 ? "A fault: see slide 1" : "";
}

// The first slide lists every fault, so that the lecturer learns of them before the class.
function alertText() {
  if (current > 0) return faults.get(current) ?? "";
  return [...new Set(faults.values())].join("\n");
}

function show(number = current) {
  if (number !== current) finishTyping(lessons);
  current = Math.max(0, Math.min(slides.length - 1, number));
  const slide = slides[current];
  const step = isOverview() ? null : steps[current];
  const isLive = showStep(step, lessons);
  for (const other of slides) other.classList.toggle("current", other === slide);
  for (const other of slides) other.classList.remove("waiting");
  if (step && !isLive) slide.classList.add("waiting");
  if (isOverview()) slide.scrollIntoView({ block: "nearest" });
  else fit(slide);

  document.getElementById("status").textContent = statusText();
  document.getElementById("alert").textContent = alertText();
  document.getElementById("counter").textContent = `${current + 1} / ${slides.length}`;
  history.replaceState(null, "", `#${current + 1}`);
  showNotes(slides, current);
}

const showNext = () => show(current + 1);
const showPrevious = () => show(current - 1);
const toggleOverview = () => setOverview(!isOverview());

function setOverview(isOn, number = current) {
  finishTyping(lessons);
  document.body.classList.toggle("all", isOn);
  document.getElementById("counter").setAttribute("aria-pressed", isOn);
  if (isOn) slides.forEach(fit);
  show(number);
}

// The address ends with a slide's number, or after a click on a link, with the id of a heading.
function showAddress() {
  const headed = slides.findIndex((slide) => slide.querySelector(":target"));
  if (/^#\d+$/.test(location.hash)) show(Number(location.hash.slice(1)) - 1);
  else if (headed >= 0) show(headed);
  else show();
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

// The lesson that has not been started and that the coming slides need first.
function nextLesson() {
  const coming = [...steps.slice(current), ...steps.slice(0, current)];
  return coming.find((step) => step && !step.lesson.frame)?.lesson;
}

// One lesson at a time, so that the one which is wanted first is not slowed by the others.
async function startLessons() {
  for (let lesson = nextLesson(); lesson; lesson = nextLesson()) {
    const own = steps.filter((step) => step?.lesson === lesson);
    await startLesson(lesson, own, onKey);
    for (const step of own) {
      const fault = faultOf(step);
      if (fault) faults.set(step.number, fault);
    }
    show();
  }
}

function listenToSlide(slide, number) {
  for (const option of slide.querySelectorAll(".question .words > details")) {
    option.name = `options-${number}`; // of the folds with one name, only one is open at a time
  }
  slide.addEventListener("toggle", () => fit(slide), true);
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

slides.forEach(listenToSlide);
listenToButton("previous", showPrevious);
listenToButton("next", showNext);
listenToButton("counter", toggleOverview);
listenToButton("notes", openNotes);
listenToButton("fullscreen", toggleFullScreen);
awaitNotesWindow((notesWindow) => {
  notesWindow.onkeydown = onKey;
  showNotes(slides, current);
});
addEventListener("keydown", onKey, true);
addEventListener("hashchange", showAddress);
addEventListener("resize", () => (isOverview() ? slides.forEach(fit) : show()));
addEventListener("load", () => show()); // pictures and fonts have their sizes
addEventListener("beforeprint", () => setOverview(true));
addEventListener("afterprint", () => setOverview(false));
showAddress();
startLessons();
