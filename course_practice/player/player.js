// The practice panel, in a notebook and in the web book. The host supplies what differs between the two:
//
//   variant(kind)        a promise of a variant, as payload.py writes it
//   link(anchor, kind)   points the anchor to the section that teaches the kind
//   recordStore          see record.js
//   examStore            see exam.js
//   settings             has read(name) and write(name, text), for what the browser remembers of the panel
//   whereKept, waiting   sentences that say where the record is kept, and why a question may be slow

import { button, make, row } from "./elements.js";
import { makeExamTab } from "./exam.js";
import { makePracticeTab } from "./practicing.js";
import { makeProgressTab } from "./progress.js";
import { makeRecord } from "./record.js";

// A box for each lesson. The choice is remembered for panels that offer the same lessons.
function makeLessonChooser(lessons, settings, onChange) {
  const setting = `lessons ${lessons.map(({ name }) => name).join(" ")}`;
  const boxes = lessons.map(({ name, chosen }) => make("input", { type: "checkbox", value: name, checked: chosen }));
  const labels = lessons.map((lesson, i) => make("label", {}, boxes[i], lesson.title));

  function recall() {
    try {
      const ticks = JSON.parse(settings.read(setting)) ?? [];
      for (const [i, checked] of ticks.entries()) boxes[i].checked = checked;
    } catch {
      // The browser forbids storage, so the usual lessons stay chosen.
    }
  }

  function change() {
    onChange();
    try {
      settings.write(setting, JSON.stringify(boxes.map((box) => box.checked)));
    } catch {
      // The choice then lasts as long as the page.
    }
  }

  function setAll(checked) {
    for (const box of boxes) box.checked = checked;
    change();
  }

  recall();
  const allButton = button("All", () => setAll(true));
  const noneButton = button("None", () => setAll(false));
  const node = make("fieldset", { className: "practice-lessons", onchange: change });
  node.append(make("legend", {}, "Lessons"), row(...labels, allButton, noneButton));
  return { node, isChosen: (lesson) => boxes.some((box) => box.checked && box.value === lesson) };
}

// What the tabs share.
function makePanel(catalog, host, chooser) {
  const record = makeRecord(host.recordStore);
  const isMixed = catalog.lessons.length > 1;
  const notice = make("p", { className: "practice-notice", role: "status" });
  let message = "";

  // The notice has the latest message, and for as long as they last, the record's faults.
  function notify(text = message) {
    message = text;
    notice.textContent = `${message} ${record.faults()}`.trim();
  }

  async function loadRecord() {
    await record.load();
    notify();
  }

  async function addResult(kind, result, examId) {
    await record.add(kind, result, examId);
    notify();
  }

  function chosenKinds() {
    return catalog.kinds.filter((kind) => [kind.lesson, ...kind.also].every(chooser.isChosen));
  }

  function sectionName(kind) {
    // A stored exam may come from a panel with other lessons.
    const lesson = catalog.lessons.find(({ name }) => name === kind.lesson);
    return isMixed && lesson ? `${lesson.title}: ${kind.section}` : kind.section;
  }

  function sectionLink(kind, text = sectionName(kind)) {
    const anchor = make("a", {}, text);
    host.link(anchor, kind);
    return anchor;
  }

  // A variant may name a section of its own.
  function taughtIn(kind, variant) {
    const section = variant.section || kind.section;
    const period = section.endsWith("?") ? "" : ".";
    return make("p", {}, "Taught in ", sectionLink({ ...kind, section }), period);
  }

  // Null if they cannot be had, and then the notice says why.
  async function fetchVariants(kinds) {
    if (kinds.length === 0) {
      notify("Choose at least one lesson.");
      return null;
    }
    const patience = 2500 + 250 * kinds.length; // in milliseconds
    const timer = setTimeout(() => notify(host.waiting), patience);
    try {
      const variants = await Promise.all(kinds.map(host.variant));
      notify("");
      return variants;
    } catch (error) {
      notify(`The question could not be loaded. ${error.message}`);
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  const actions = { notify, loadRecord, addResult, chosenKinds, sectionLink, taughtIn, fetchVariants };
  return { catalog, host, record, isMixed, notice, ...actions };
}

export function mount(element, catalog, host) {
  const chooser = makeLessonChooser(catalog.lessons, host.settings, followLessons);
  const panel = makePanel(catalog, host, chooser);
  const practice = makePracticeTab(panel);
  const progress = makeProgressTab(panel, practiceKind);
  const exam = panel.isMixed ? makeExamTab(panel) : null;

  const panes = { Practice: practice.node, Progress: progress.node };
  if (exam) panes["Mock exam"] = exam.node;
  const tabButtons = Object.keys(panes).map((name) => button(name, () => openTab(name)));

  async function openTab(name) {
    for (const tabButton of tabButtons) {
      const isOpen = tabButton.textContent === name;
      tabButton.ariaPressed = isOpen;
      panes[tabButton.textContent].hidden = !isOpen;
    }
    if (name === "Progress") {
      progress.draw();
      await panel.loadRecord(); // another page may have added to it
      progress.draw();
    }
  }

  function practiceKind(kind) {
    openTab("Practice");
    practice.ask(kind);
  }

  function followLessons() {
    panel.notify("");
    progress.draw();
    practice.followLessons();
  }

  async function takeUpStoredWork() {
    await panel.loadRecord();
    const isSittingExam = await exam?.resume();
    if (isSittingExam) openTab("Mock exam");
    practice.followLessons();
  }

  const root = make("div", { className: "course-practice" }, row(...tabButtons), panel.notice, ...Object.values(panes));
  if (panel.isMixed) root.prepend(chooser.node);
  element.replaceChildren(root);
  openTab("Practice");
  takeUpStoredWork();
  return root;
}
