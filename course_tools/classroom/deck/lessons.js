// Slides whose lessons run in Python. Each lesson has a frame of its own, which shows one of its cells at a time.
// This file is the deck's host: see deck.js.

import { startDeck } from "./deck.js";
import { keepReadoutHeights } from "./fitting.js";
import { openNotes } from "./notes.js";

const SECONDS_TO_DRAW = 30;

const lessons = JSON.parse(document.querySelector("main").dataset.lessons).map(makeLesson);

function makeLesson(name, number) {
  return {
    name,
    number,
    frame: null,
    page: null, // the frame's document
    isReady: false,
  };
}

function cellOf(step) {
  return lessons[step.lesson].page?.getElementById(`cell-id=${step.cell}`);
}

function readyCellOf(step) {
  return lessons[step.lesson].isReady ? cellOf(step) : null;
}

function remoteOf(step) {
  const views = readyCellOf(step)?.querySelectorAll(".course-demo-view") ?? [];
  return [...views].at(-1)?.remote;
}

// A frame keeps its size, so that no picture is laid out at a turn. The slide's words take the top of it.
function show(step, slide) {
  const cell = step && readyCellOf(step);
  for (const lesson of lessons.filter((lesson) => lesson.page)) {
    const isShown = Boolean(cell) && lesson.number === step.lesson;
    const keepsFocus = isShown && cell.contains(lesson.page.activeElement);
    if (lesson.frame === document.activeElement && !keepsFocus) lesson.frame.blur();
    lesson.frame.classList.toggle("current", isShown);
    const shownBefore = lesson.page.querySelector(".lectern-current");
    if (shownBefore !== cell) shownBefore?.classList.remove("lectern-current");
  }
  if (!cell) return false;
  const { frame } = lessons[step.lesson];
  const below = slide.querySelector(".outputs").getBoundingClientRect().top - frame.getBoundingClientRect().top;
  for (const node of [frame, cell]) node.style.setProperty("--words", `${Math.max(0, Math.round(below))}px`);
  cell.classList.add("lectern-current");
  return true;
}

async function waitUntil(condition, seconds) {
  const deadline = performance.now() + 1000 * seconds;
  while (!condition() && performance.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

// Voilà replaces the script of each output by a box, and then fills that. A demo's Save comes last, when its picture
// has a size.
function isBuilt(cell) {
  if (cell.querySelector('script[type="application/vnd.voila.cell-output+json"]')) return false;
  const boxes = [...cell.querySelectorAll(".jp-OutputArea-output.lm-Panel")];
  if (!boxes.every((box) => box.querySelector(".jupyter-widgets"))) return false;
  return [...cell.querySelectorAll(".course-demo")].every((demo) => demo.querySelector(":scope > .course-demo-actions"));
}

// A page that a cell shows takes the keys when it is clicked, and the clicker must still work.
function listenToKeys(page, onKey) {
  const listenInside = (node) => node.contentDocument?.addEventListener("keydown", onKey, true);
  page.defaultView.addEventListener("keydown", onKey, true);
  page.querySelectorAll("iframe").forEach(listenInside);
  page.addEventListener("load", (event) => listenInside(event.target), true);
}

// Only the kernel knows a demo's controls, so it has worked out each slide's moves, or why they cannot be made.
function readScripts(page, steps) {
  const found = [...page.querySelectorAll(".lectern-scripts")].map((node) => JSON.parse(node.textContent));
  const scripts = Object.assign({}, ...found);
  for (const step of steps) Object.assign(step, scripts[step.number]);
}

async function startLesson(lesson, steps, onKey) {
  lesson.frame = document.createElement("iframe");
  lesson.frame.title = lesson.name;
  lesson.frame.src = `lesson/${lesson.number}`;
  const loaded = new Promise((resolve) => lesson.frame.addEventListener("load", resolve));
  document.querySelector("main").after(lesson.frame);
  await loaded;
  lesson.page = lesson.frame.contentDocument;
  if (lesson.page) {
    listenToKeys(lesson.page, onKey);
    readScripts(lesson.page, steps);
    const cells = steps.map(cellOf).filter(Boolean);
    await waitUntil(() => cells.every(isBuilt), SECONDS_TO_DRAW);
    keepReadoutHeights(lesson.page);
  }
  lesson.isReady = true;
}

// One lesson at a time, so that the one which the coming slides need first is not slowed by the others.
async function start(steps, deck) {
  function nextLesson() {
    const coming = steps.filter((step) => step.number >= deck.currentNumber());
    return [...coming, ...steps].map((step) => lessons[step.lesson]).find((lesson) => !lesson.frame);
  }
  for (let lesson = nextLesson(); lesson; lesson = nextLesson()) {
    const own = steps.filter((step) => step.lesson === lesson.number);
    await startLesson(lesson, own, deck.onKey);
    deck.refresh();
  }
}

function faultOf(step) {
  const { name, page, isReady } = lessons[step.lesson];
  if (!isReady) return "";
  if (cellOf(step)) return step.refusal ? `${name}: ${step.refusal}` : "";
  const notice = page?.querySelector(".lectern-notice")?.textContent ?? "It did not start. Reload this page.";
  return `${name}: ${notice.replace(/\s+/g, " ").trim()}`;
}

function status() {
  const starting = lessons.filter((lesson) => !lesson.isReady).length;
  if (starting === 0) return "";
  return starting === 1 ? "Starting 1 lesson…" : `Starting ${starting} lessons…`;
}

startDeck({ start, show, remoteOf, faultOf, status, buttons: { notes: openNotes } });
