// Turns the slides. A slide with `data-live` shows one cell of a lesson, which runs in a frame of its own.

const $ = (selector, root = document) => root.querySelector(selector);
const slides = [...document.querySelectorAll("main > section")];
const steps = slides.map((slide) => JSON.parse(slide.dataset.live ?? "null"));
const lessons = JSON.parse($("main").dataset.lessons).map((name) => ({ name, shown: new Map() }));
const faults = new Map(); // by slide
const isOverview = () => document.body.classList.contains("all");
let current = 0;
let notesWindow;

// Type shrinks until nothing is cut off.
function fit(slide) {
  const content = $(".content", slide);
  for (let percent = 100; percent >= 40; percent -= 4) {
    content.style.setProperty("--fit", percent / 100);
    const isWide = [content, ...content.children].some((node) => node.scrollWidth > node.clientWidth + 1);
    if (!isWide && content.scrollHeight <= content.clientHeight + 1) break;
  }
}

const cellOf = (step) => lessons[step.lesson].page?.getElementById(`cell-id=${step.cell}`);
const buttonOf = (step, name) => [...cellOf(step).querySelectorAll(".course-demo-buttons button")].find((b) => b.textContent === name);

// One demo may serve several slides. Each is as it was left, or on a first visit, as its presets make it.
function press(step) {
  const { shown } = lessons[step.lesson];
  const last = shown.get(step.cell);
  const tell = (detail) => $(".course-demo-view", cellOf(step))?.dispatchEvent(new CustomEvent("course-demo-state", { detail }));
  if (last === step) return;
  if (last) tell({ remember: steps.indexOf(last) });
  const before = last?.presets ?? [];
  const continues = before.every((name, i) => name === step.presets[i]);
  if (step.wasSeen) tell({ recall: steps.indexOf(step) });
  else for (const name of continues ? step.presets.slice(before.length) : ["Reset", ...step.presets]) buttonOf(step, name)?.click();
  shown.set(step.cell, Object.assign(step, { wasSeen: true }));
}

function show(number = current) {
  current = Math.max(0, Math.min(slides.length - 1, number));
  const [slide, step] = [slides[current], steps[current]];
  const lesson = lessons[step?.lesson];
  const cell = lesson?.isReady && !isOverview() && cellOf(step);
  for (const other of slides) other.classList.toggle("current", other === slide);
  for (const other of slides) other.classList.toggle("waiting", other === slide && Boolean(step) && !cell && !isOverview());
  for (const { frame, page } of lessons) {
    const isShown = Boolean(cell) && page === lesson.page;
    if (frame === document.activeElement && !(isShown && cell.contains(page.activeElement))) frame.blur();
    frame?.classList.toggle("current", isShown);
    for (const other of page?.querySelectorAll(".lectern-current") ?? []) if (other !== cell) other.classList.remove("lectern-current");
  }
  if (cell) {
    cell.classList.add("lectern-current");
    press(step);
  }
  if (isOverview()) slide.scrollIntoView({ block: "nearest" });
  else fit(slide);

  const running = lessons.filter((each) => !each.isReady).length;
  $("#status").textContent = running ? `Starting ${running} lesson${running > 1 ? "s" : ""}…` : faults.size ? "A fault: see slide 1" : "";
  $("#alert").textContent = current ? (faults.get(current) ?? "") : [...new Set(faults.values())].join("\n");
  $("#counter").textContent = `${current + 1} / ${slides.length}`;
  history.replaceState(null, "", `#${current + 1}`);
  showNotes();
}

function setOverview(isOn) {
  document.body.classList.toggle("all", isOn);
  $("#counter").setAttribute("aria-pressed", isOn);
  if (isOn) slides.forEach(fit);
  show();
}

// Page Up and Page Down are a clicker's, wherever the focus is. Other keys are left to a control that has the focus.
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isFree = !event.target.closest?.(".course-demo, .jupyter-widgets, input, select, textarea, [contenteditable]");
  const isPressed = [" ", "Enter"].includes(event.key) && event.target.closest?.("button, summary, a");
  const act = {
    PageDown: () => show(current + 1),
    PageUp: () => show(current - 1),
    ...(isFree && !isPressed && {
      ...Object.fromEntries(["ArrowRight", "ArrowDown", " "].map((key) => [key, () => show(current + 1)])),
      ...Object.fromEntries(["ArrowLeft", "ArrowUp"].map((key) => [key, () => show(current - 1)])),
      ...(isOverview() && { Enter: () => setOverview(false), Escape: () => setOverview(false) }),
      Home: () => show(0),
      End: () => show(slides.length),
      o: () => setOverview(!isOverview()),
    }),
  }[event.key === "O" ? "o" : event.key];
  if (!act) return;
  event.preventDefault();
  event.stopPropagation();
  act();
}

// The notes' window outlives a reload of this page, so it keeps introducing itself.
const NOTES = `<!DOCTYPE html><title>Notes</title><body style="font: 22px/1.4 system-ui, sans-serif; margin: 1em">
<script>setInterval(() => opener?.adoptNotes?.(window), 300)<\/script>`;
window.adoptNotes = (other) => {
  if (notesWindow === other) return;
  notesWindow = other;
  other.onkeydown = onKey;
  showNotes();
};

function showNotes() {
  if (!notesWindow || notesWindow.closed) return;
  const { body } = notesWindow.document;
  const next = slides[current + 1];
  const words = next && (($("small", next) ?? $(".words", next))?.textContent.trim().split("\n")[0] ?? "a picture");
  body.innerHTML = `<h3></h3>${$(":scope > template", slides[current]).innerHTML}<hr><p></p>`;
  body.firstChild.textContent = `${current + 1} / ${slides.length} ${$("h2", slides[current])?.textContent ?? ""}`;
  body.lastChild.textContent = next ? `Next: ${words}` : "This is the last slide.";
}

function openNotes() {
  if (notesWindow && !notesWindow.closed) return notesWindow.focus();
  const other = open("", "", "popup,width=640,height=480");
  other.document.write(NOTES);
  other.document.close();
}

async function until(condition, seconds) {
  for (let waited = 0; !condition() && waited < 20 * seconds; waited++) await new Promise((resolve) => setTimeout(resolve, 50));
}

async function start(lesson) {
  const frame = (lesson.frame = Object.assign(document.createElement("iframe"), { title: lesson.name }));
  frame.src = `lesson/${lessons.indexOf(lesson)}`;
  await new Promise((resolve) => $("main").after(Object.assign(frame, { onload: resolve })));
  lesson.page = frame.contentDocument;
  lesson.page?.defaultView.addEventListener("keydown", onKey, true);
  const own = steps.map((step, i) => [step, i]).filter(([step]) => lessons[step?.lesson] === lesson);
  const isDrawn = ([step]) => !cellOf(step) || !step.presets.length || $(".course-demo-picture", cellOf(step));
  await until(() => own.every(isDrawn), 30);
  const failure = lesson.page?.querySelector(".lectern-notice")?.textContent.replace(/\s+/g, " ") ?? "It did not start. Reload this page.";
  for (const [step, i] of own) {
    const lacking = cellOf(step) && step.presets.slice(-1).find((name) => !buttonOf(step, name));
    if (!cellOf(step) || lacking) faults.set(i, `${lesson.name}: ${lacking ? `The demo has no preset called “${lacking}”.` : failure.trim()}`);
  }
  lesson.isReady = true;
  show();
}

// One lesson at a time, so that the one which is wanted first is not slowed by the others.
async function startAll() {
  for (const _ of lessons) {
    const ahead = [...steps.slice(current), ...steps].map((step) => lessons[step?.lesson]);
    await start(ahead.find((lesson) => lesson && !lesson.frame));
  }
}

slides.forEach((slide, i) => {
  for (const fold of slide.querySelectorAll(".question .words > details")) fold.name = `options-${i}`; // one is open at a time
  slide.addEventListener("toggle", () => fit(slide), true);
  slide.onclick = () => isOverview() && ((current = i), setOverview(false));
});
const actions = {
  previous: () => show(current - 1),
  next: () => show(current + 1),
  counter: () => setOverview(!isOverview()),
  notes: openNotes,
  fullscreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};
for (const [id, act] of Object.entries(actions)) {
  $(`#${id}`).onclick = ({ detail, target }) => {
    if (detail) target.blur(); // or Space would press it again
    act();
  };
}
const showAddress = () => show(/^#\d+$/.test(location.hash) ? location.hash.slice(1) - 1 : current);
addEventListener("keydown", onKey, true);
addEventListener("hashchange", showAddress);
addEventListener("resize", () => (isOverview() ? slides.forEach(fit) : show()));
addEventListener("load", () => show()); // pictures and fonts have their sizes
addEventListener("beforeprint", () => setOverview(true));
addEventListener("afterprint", () => setOverview(false));
showAddress();
startAll();
