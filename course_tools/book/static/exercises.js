// The exercises of a lesson's page: their editors, Check, and the notebook with the answers in it.

import { isDone, keptAnswer, othersOf, withoutOthers } from "./answers.js";
import { editAsPython } from "./editor.js";
import { add, downloadJson } from "./elements.js";
import { runCheck } from "./python.js";
import { answerName, onAnswerChange, removeAnswer, writeAnswer } from "./storage.js";

const exercises = [...document.querySelectorAll(".course-exercise")].map((root) => ({
  root,
  cellId: root.dataset.cell,
  name: answerName(root.dataset.lesson, root.dataset.cell),
  editor: root.querySelector("textarea"),
  output: root.querySelector("output"),
}));

// What is shown and what is kept

function say({ output }, text, status = "") {
  if (output.textContent !== text) output.textContent = text; // a screen reader would repeat it
  output.dataset.status = status;
}

function fitRows(editor) {
  editor.rows = editor.value.split("\n").length + 1;
}

// Keeps the editor's code. `changes` has its verdict, if there is one, and anything else that is new.
function keep(exercise, changes = {}) {
  const before = keptAnswer(exercise.name);
  const answer = { code: exercise.editor.value, done: isDone(before), others: othersOf(before), ...changes };
  const isUntouched = answer.code === exercise.editor.defaultValue && !answer.done && !answer.others.length;
  try {
    if (isUntouched) removeAnswer(exercise.name);
    else writeAnswer(exercise.name, answer);
  } catch {
    exercise.root.querySelector(".book-unsaved").hidden = false;
  }
}

function showKept(exercise) {
  const { editor } = exercise;
  const answer = keptAnswer(exercise.name);
  editor.value = answer?.code ?? editor.defaultValue;
  fitRows(editor);
  say(exercise, answer?.text ?? "", answer?.status);
  exercise.root.querySelector(".book-others").replaceChildren();
  for (const other of othersOf(answer)) showOther(exercise, other);
}

function showOther(exercise, other) {
  const fold = add(exercise.root.querySelector(".book-others"), "details");
  add(fold, "summary", { textContent: "Another answer of yours" });
  add(fold, "pre", { textContent: other.code, tabIndex: 0 });
  const buttons = add(fold, "p", { className: "book-exercise-buttons" });
  const remaining = () => othersOf(keptAnswer(exercise.name)).filter(({ code }) => code !== other.code);

  add(buttons, "button", { textContent: "Swap it with the one above" }).onclick = () => {
    const above = withoutOthers(keptAnswer(exercise.name));
    keep(exercise, { ...other, others: [above, ...remaining()] });
    showKept(exercise);
  };
  add(buttons, "button", { textContent: "Delete it" }).onclick = () => {
    if (!confirm("Delete this other answer?")) return;
    keep(exercise, { ...keptAnswer(exercise.name), others: remaining() });
    showKept(exercise);
  };
}

function onEdit(exercise) {
  const { editor, output } = exercise;
  fitRows(editor);
  // The verdict is now an earlier answer's. A diagnosis still helps with the editing, but praise would mislead.
  const wasCorrect = output.dataset.status === "correct";
  say(exercise, wasCorrect ? "" : output.textContent);
  keep(exercise);
}

function startAgain(exercise) {
  const { editor } = exercise;
  if (editor.value === editor.defaultValue) {
    say(exercise, "This is the starter already.");
  } else if (confirm("Replace your answer with the starter?")) {
    keep(exercise, { code: editor.defaultValue, done: false });
    showKept(exercise);
  }
}

// The notebook

let notebook;

// The lesson's notebook, with the answers as they are at the call.
async function notebookWithAnswers() {
  const answers = new Map(exercises.map(({ cellId, editor }) => [cellId, editor.value]));
  try {
    notebook ??= await (await fetch(document.querySelector(".book-download").href)).json();
  } catch {
    throw new Error("The lesson could not be loaded. Your answer is kept, so try again.");
  }
  const copy = structuredClone(notebook);
  for (const cell of copy.cells) {
    if (answers.has(cell.id)) cell.source = answers.get(cell.id);
  }
  return copy;
}

async function downloadNotebook(event) {
  event.preventDefault();
  const fileName = decodeURIComponent(event.currentTarget.pathname.split("/").at(-1));
  try {
    downloadJson(await notebookWithAnswers(), fileName, "application/x-ipynb+json");
  } catch (error) {
    alert(error.message);
  }
}

// Check

// The id and the source of each code cell, up to and including the exercise.
async function cellsUpTo(exercise) {
  const { cells } = await notebookWithAnswers();
  const found = [];
  for (const { id, cell_type: type, source } of cells) {
    if (type === "code") found.push([id, Array.isArray(source) ? source.join("") : source]);
    if (id === exercise.cellId) return found;
  }
  throw new Error("The book has changed since this page was opened. Your answer is kept, so reload the page.");
}

function showResult(exercise, result) {
  let text = result.text || "The cell ran, and gave no result. It should end by calling the check.";
  if (result.missing) text += `\nThis page has only NumPy. To use ${result.missing}, work in the notebook.`;
  say(exercise, text, result.status);
  const changes = { status: result.status, text };
  if (result.has_verdict) changes.done = result.status === "correct";
  keep(exercise, changes);
}

let isChecking = false; // the page has one Python
function setChecking(value) {
  isChecking = value;
  for (const button of document.querySelectorAll(".book-check")) {
    button.ariaDisabled = value ? "true" : null; // not `disabled`, which would take the focus away
  }
}

async function check(exercise) {
  if (isChecking) return;
  const checkedCode = exercise.editor.value;
  const progress = exercise.root.querySelector("progress");
  function showStep(text, fraction) {
    say(exercise, text);
    progress.hidden = fraction === undefined;
    progress.value = fraction ?? 0;
  }

  setChecking(true);
  showStep("Checking…");
  try {
    const request = { cells: await cellsUpTo(exercise), values: exercise.root.dataset.values };
    const result = await runCheck(request, showStep);
    if (exercise.editor.value === checkedCode) showResult(exercise, result);
    else say(exercise, "Your answer changed while it was being checked. Press Check again.");
  } catch (error) {
    say(exercise, error.message, "wrong");
  }
  progress.hidden = true;
  setChecking(false);
}

for (const exercise of exercises) {
  const { root, editor } = exercise;
  const checkButton = root.querySelector(".book-check"); // none if the page cannot run this exercise
  showKept(exercise);
  editor.readOnly = false;
  editor.oninput = () => onEdit(exercise);
  editAsPython(editor, () => checkButton?.click());
  checkButton?.addEventListener("click", () => check(exercise));
  root.querySelector(".book-restart").onclick = () => startAgain(exercise);
  onAnswerChange((name) => {
    if (name === exercise.name) showKept(exercise);
  });
}

if (exercises.length) {
  for (const link of document.querySelectorAll(".book-download")) link.onclick = downloadNotebook;
}
