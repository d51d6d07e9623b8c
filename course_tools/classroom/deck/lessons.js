// The lessons behind live slides. Each runs in a frame of its own, which shows one of its cells at a time.
//
// A step is what a live slide shows: { number, lesson, cell, presets }. `number` is the slide's, from 0.

const SECONDS_TO_DRAW = 30;

export function makeLesson(name, number) {
  return {
    name,
    number,
    frame: null,
    page: null, // the frame's document
    isReady: false,
    lastSteps: new Map(), // for each cell, the step that showed it last
  };
}

function cellOf(step) {
  return step.lesson.page?.getElementById(`cell-id=${step.cell}`);
}

function buttonOf(step, name) {
  const buttons = cellOf(step).querySelectorAll(".course-demo-buttons button");
  return [...buttons].find((button) => button.textContent === name);
}

function tellDemo(step, detail) {
  const view = cellOf(step).querySelector(".course-demo-view");
  view?.dispatchEvent(new CustomEvent("course-demo-state", { detail }));
}

// If the step goes on from the presets that are already pressed, the lecturer's own changes stay.
function buttonsToPress(step, pressed) {
  const goesOn = pressed.every((name, i) => name === step.presets[i]);
  return goesOn ? step.presets.slice(pressed.length) : ["Reset", ...step.presets];
}

// One demo may serve several slides. Each is as it was left, or on a first visit, as its presets make it.
function setUpDemo(step) {
  const last = step.lesson.lastSteps.get(step.cell);
  if (last === step) return;
  if (last) tellDemo(step, { remember: last.number });
  if (step.wasSeen) {
    tellDemo(step, { recall: step.number });
  } else {
    for (const name of buttonsToPress(step, last?.presets ?? [])) buttonOf(step, name)?.click();
  }
  step.wasSeen = true;
  step.lesson.lastSteps.set(step.cell, step);
}

// A box takes its number when it loses the focus. That must happen before the demo is set up for another slide.
export function finishTyping(lessons) {
  for (const lesson of lessons) {
    const focused = lesson.page?.activeElement;
    if (focused?.isContentEditable || focused?.matches("input, textarea")) focused.blur();
  }
}

// Shows the step's cell and hides all others. Returns whether there is a cell to show.
export function showStep(step, lessons) {
  const cell = step?.lesson.isReady ? cellOf(step) : null;
  for (const lesson of lessons.filter((lesson) => lesson.page)) {
    const isShown = Boolean(cell) && lesson === step.lesson;
    const keepsFocus = isShown && cell.contains(lesson.page.activeElement);
    if (lesson.frame === document.activeElement && !keepsFocus) lesson.frame.blur();
    lesson.frame.classList.toggle("current", isShown);
    const shownBefore = lesson.page.querySelector(".lectern-current");
    if (shownBefore !== cell) shownBefore?.classList.remove("lectern-current");
  }
  if (!cell) return false;
  cell.classList.add("lectern-current");
  setUpDemo(step);
  return true;
}

async function waitUntil(condition, seconds) {
  const pause = 50;
  for (let waited = 0; waited < 1000 * seconds && !condition(); waited += pause) {
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

function awaitsButtons(step) {
  const cell = cellOf(step);
  return cell && step.presets.length > 0 && !cell.querySelector(".course-demo-picture");
}

// A page that a cell shows takes the keys when it is clicked, and the clicker must still work.
function listenToKeys(page, onKey) {
  const listenInside = (node) => node.contentDocument?.addEventListener("keydown", onKey, true);
  page.defaultView.addEventListener("keydown", onKey, true);
  page.querySelectorAll("iframe").forEach(listenInside);
  page.addEventListener("load", (event) => listenInside(event.target), true);
}

// Runs the lesson. `steps` are its own, and `onKey` hears the keys that are pressed in its frame.
export async function startLesson(lesson, steps, onKey) {
  lesson.frame = document.createElement("iframe");
  lesson.frame.title = lesson.name;
  lesson.frame.src = `lesson/${lesson.number}`;
  const loaded = new Promise((resolve) => lesson.frame.addEventListener("load", resolve));
  document.querySelector("main").after(lesson.frame);
  await loaded;
  lesson.page = lesson.frame.contentDocument;
  if (lesson.page) listenToKeys(lesson.page, onKey);
  await waitUntil(() => !steps.some(awaitsButtons), SECONDS_TO_DRAW);
  lesson.isReady = true;
}

// What is wrong with a step whose lesson has run; empty if nothing is.
export function faultOf(step) {
  const { name, page } = step.lesson;
  if (!cellOf(step)) {
    const notice = page?.querySelector(".lectern-notice")?.textContent ?? "It did not start. Reload this page.";
    return `${name}: ${notice.replace(/\s+/g, " ").trim()}`;
  }
  const preset = step.presets.at(-1);
  if (preset !== undefined && !buttonOf(step, preset)) return `${name}: The demo has no preset called “${preset}”.`;
  return "";
}
