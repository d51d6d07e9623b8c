// The Mock exam tab. The host's `examStore` keeps the latest exam, so that it outlasts the page:
//
//   start(paper)       replaces the stored exam. A paper has an id, its starting time, its kinds and their variants.
//   set(name, value)   stores an entry: one part's answer, or the time of handing in
//   read()             gives { paper, entries }, and the paper is null if there is none
//
// An entry's name starts with its paper's id, so a tab that still shows an older exam cannot write into this one.

import { assemble, shuffled, sum, totalMinutes } from "./choosing.js";
import { button, make, mainButton, plural, row } from "./elements.js";
import { makeQuestion, numberHint, score } from "./question.js";
import { focusUnmarked } from "./written.js";

const FORMAT = 1;
const LENGTHS = [15, 30, 60, 90]; // in minutes
const USUAL_LENGTH = 30;
const RULES = "Questions from the chosen lessons. Nothing is marked until you hand in. Have paper and a calculator ready.";
const NOT_SAVED = "is not saved, and will be lost when this page closes.";

function answerEntry(paper, partNumber) {
  return `${paper.id} answer ${partNumber}`;
}

function handInEntry(paper) {
  return `${paper.id} handed in`;
}

function isUnfinished({ paper, entries }) {
  return !entries[handInEntry(paper)];
}

function isUnanswered(part) {
  return part.mark().state === "blank" || part.hasLinesLeft?.();
}

// What a marked paper opens with. Marks that were checked are never added to those that the student gave.
function totals(parts, minutes) {
  const written = parts.filter((part) => part.isSelfMarked);
  const checked = score(parts.filter((part) => !part.isSelfMarked));
  const unit = written.length > 0 ? "checked marks" : "marks";
  const total = make("b", {}, `${checked.earned} of ${checked.marks} ${unit}, in ${plural(minutes, "minute")}.`);
  const nodes = [total, " The working is under each question."];
  if (written.length === 0) return nodes;

  const unmarked = written.filter((part) => part.mark().state === "unmarked");
  const own = score(written);
  nodes.push(make("br"), make("b", {}, "Self-marked: "));
  if (unmarked.length === 0) return [...nodes, `${own.earned} of ${plural(own.marks, "mark")}.`];
  const goButton = button("Mark it now", () => focusUnmarked(written), { className: "practice-plain" });
  if (unmarked.length > 1) goButton.textContent = "Mark them now";
  return [...nodes, `you have ${plural(unmarked.length, "written answer")} still to mark. `, goButton];
}

// One paper on the page, with the answers among its entries filled in.
function makeSitting(panel, { paper, entries }, onNewExam) {
  let handInTime = entries[handInEntry(paper)];
  const questions = paper.variants.map((variant, i) => {
    const setting = { isExam: true, onStep: (state) => onStep(i, state) };
    return makeQuestion(variant, `Question ${i + 1}`, panel.taughtIn(paper.kinds[i], variant), setting);
  });
  const parts = questions.flatMap((question) => question.parts);
  const size = [
    plural(questions.length, "question"),
    plural(sum(parts.map((part) => part.marks)), "mark"),
    `about ${totalMinutes(paper.kinds)} minutes`,
  ].join(", ");
  const heading = make("p", { className: "practice-score", tabIndex: -1 }, `${size}. ${numberHint(panel.catalog)}`);
  const handInButton = mainButton("Hand in", handIn);
  const newExamButton = button("New exam", onNewExam);
  const forms = questions.map((question) => question.form);
  const blanksNote = make("p");
  const node = make("div", {}, heading, ...forms, blanksNote, row(handInButton, newExamButton));

  // To hand in is final, and by then most of the paper is off the screen.
  function showBlanks() {
    const numbers = [];
    for (const [i, question] of questions.entries()) {
      if (question.parts.some(isUnanswered)) numbers.push(i + 1);
    }
    const noun = numbers.length === 1 ? "question" : "questions";
    blanksNote.textContent = numbers.length > 0 ? `Still to answer: ${noun} ${numbers.join(", ")}.` : "Every part is answered.";
  }

  async function saveAnswer(part, entry) {
    try {
      await panel.host.examStore.set(entry, part.read());
    } catch (error) {
      part.sayText(`This answer ${NOT_SAVED} ${error.message}`);
    }
  }

  async function handIn() {
    const unread = parts.filter((part) => part.mark().state === "unread");
    if (unread.length > 0) {
      for (const part of unread) part.say(part.mark());
      unread[0].inputs[0].focus();
      return;
    }
    handInTime = Date.now();
    for (const i of questions.keys()) addResult(i);
    showMarks();
    heading.focus();
    try {
      // The answers are stored again as they were marked, since another tab may have changed them.
      const saves = parts.map((part, i) => panel.host.examStore.set(answerEntry(paper, i), part.read()));
      await Promise.all([...saves, panel.host.examStore.set(handInEntry(paper), handInTime)]);
    } catch (error) {
      panel.notify(`Your marked exam ${NOT_SAVED} ${error.message}`);
    }
  }

  // A question with a written answer goes in the record once the student has marked it.
  function addResult(i) {
    const question = questions[i];
    const isTried = question.parts.some((part) => part.mark().state !== "blank");
    if (isTried && !question.awaitsMarking()) panel.addResult(paper.kinds[i], question.result(), paper.id);
  }

  function onStep(i, state) {
    if (state !== "counted") return;
    addResult(i);
    showTotals();
  }

  function showMarks() {
    for (const question of questions) question.reveal();
    handInButton.hidden = true;
    blanksNote.hidden = true;
    showTotals();
  }

  function showTotals() {
    const minutes = Math.ceil((handInTime - paper.startTime) / 60_000);
    heading.replaceChildren(...totals(parts, minutes));
  }

  for (const [i, part] of parts.entries()) {
    const entry = answerEntry(paper, i);
    if (entry in entries) part.restore(entries[entry]);
    part.node.addEventListener("input", () => saveAnswer(part, entry));
    part.node.addEventListener("input", showBlanks);
  }
  showBlanks();
  if (handInTime) showMarks();

  return { id: paper.id, node, heading, newExamButton, isHandedIn: () => handInButton.hidden };
}

export function makeExamTab(panel) {
  const store = panel.host.examStore;
  let sitting = null; // the exam on the page

  const lengthMenu = make("select", {}, ...LENGTHS.map((minutes) => new Option(`${minutes} minutes`, minutes)));
  lengthMenu.value = USUAL_LENGTH;
  const startButton = mainButton("Start", start);
  const keepButton = button("Keep this exam", keepExam, { hidden: true });
  const explanation = make("p", {}, RULES);
  const offer = make("div", {}, explanation, row(make("label", {}, "Length ", lengthMenu), startButton, keepButton));
  const node = make("div", {}, offer);

  // "New exam" only opens the offer, under the exam, so that a stray tap loses nothing.
  function offerAnother() {
    explanation.textContent = "A new exam replaces this one, and your answers to it.";
    keepButton.hidden = false;
    offer.hidden = false;
    keepButton.focus();
  }

  function keepExam() {
    offer.hidden = true;
    sitting.newExamButton.focus();
  }

  function show(exam) {
    sitting = makeSitting(panel, exam, offerAnother);
    offer.hidden = true;
    node.replaceChildren(sitting.node, offer);
  }

  // Show the stored exam, if there is one and `isWanted(exam)`. True if it did.
  async function showStored(isWanted) {
    try {
      const exam = await store.read();
      if (exam.paper?.format !== FORMAT || !isWanted(exam)) return false;
      show(exam);
      return true;
    } catch (error) {
      explanation.textContent = `Your last mock exam cannot be read. ${error.message}`;
      return false;
    }
  }

  async function start() {
    startButton.disabled = true;
    const paper = await drawPaper(Number(lengthMenu.value));
    if (paper) await begin(paper);
    startButton.disabled = false;
  }

  // Null if its questions cannot be had.
  async function drawPaper(minutes) {
    const available = panel.chosenKinds();
    const assembled = assemble(shuffled(available), minutes);
    const kinds = available.filter((kind) => assembled.includes(kind)); // in the course's order
    const variants = await panel.fetchVariants(kinds);
    if (!variants) return null;
    const startTime = Date.now();
    return { format: FORMAT, id: `${startTime}-${Math.random()}`, startTime, kinds, variants };
  }

  async function begin(paper) {
    const wasBegunElsewhere = (exam) => exam.paper.id !== sitting?.id && isUnfinished(exam);
    if (await showStored(wasBegunElsewhere)) {
      panel.notify("You began this exam in another tab or panel, and have not handed it in.");
    } else {
      try {
        await store.start(paper);
      } catch (error) {
        panel.notify(`This exam ${NOT_SAVED} ${error.message}`);
      }
      show({ paper, entries: {} });
    }
    sitting.heading.focus();
  }

  // Bring back the stored exam. True if the student is still sitting it.
  async function resume() {
    const isShown = await showStored(() => sitting === null);
    return isShown && !sitting.isHandedIn();
  }

  return { node, resume };
}
