// Save my work and Load my work: the reader's answers and practice record in one file. A browser may clear its
// storage, as Safari does after seven days without a visit, and each device has its own.

import { keptAnswer, mergeAnswers, othersOf } from "./answers.js";
import { downloadJson } from "./elements.js";
import { BOOK, announceAnswerChange, answerNames, readResults, writeAnswer, writeResult } from "./storage.js";

const KIND = "course work";
const FORMAT = 1;

function count(number, noun) {
  return number === 1 ? `1 ${noun}` : `${number} ${noun}s`;
}

function describe({ answers, results }) {
  return `${count(Object.keys(answers).length, "answer")} and ${count(Object.keys(results).length, "practice result")}`;
}

// This and `load` return what to tell the reader.
function save() {
  const answers = {};
  for (const name of answerNames()) {
    const answer = keptAnswer(name);
    if (answer) answers[name] = answer;
  }
  const work = { kind: KIND, format: FORMAT, book: BOOK.href, answers, results: readResults() };
  const fileName = `course-work-${new Date().toISOString().slice(0, 10)}.json`;
  downloadJson(work, fileName, "application/json");
  return `${fileName} has your ${describe(work)}, from the whole book.`;
}

async function load(file) {
  const work = parse(await file.text());
  const fault = findFault(work);
  if (fault) return `Nothing was loaded. ${file.name} ${fault}`;
  const question = `${file.name} was saved from the book at ${work.book}. Add it to your work in this book?`;
  if (work.book !== BOOK.href && !confirm(question)) return "Nothing was loaded.";

  loadResults(work.results);
  const differing = loadAnswers(work.answers);
  const loaded = `Loaded ${describe(work)}.`;
  if (!differing) return loaded;
  return `${loaded} You already had a different answer to ${count(differing, "exercise")}. It stays, and the file's is under it.`;
}

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

// What is wrong with a file, as the end of a sentence, or "".
function findFault(work) {
  if (work?.kind !== KIND) {
    return "is not a whole file from Save my work. Choose one with a name like course-work-….json.";
  }
  if (work.format > FORMAT) return "was saved by a newer edition of this book.";
  if (!isTableOf(work.answers, isAnswer) || !isTableOf(work.results, isText)) return "is damaged.";
  return "";
}

function isText(value) {
  return typeof value === "string";
}

function isAnswer(answer) {
  const others = othersOf(answer);
  return isText(answer?.code) && Array.isArray(others) && others.every(isAnswer);
}

// A name with a slash would be stored as another book's.
function isTableOf(table, isItem) {
  if (typeof table !== "object" || table === null) return false;
  return Object.entries(table).every(([name, item]) => !name.includes("/") && isItem(item));
}

// A result has the same name on every device, so none is counted twice.
function loadResults(results) {
  const here = readResults();
  for (const [name, line] of Object.entries(results)) {
    if (!(name in here)) writeResult(name, line);
  }
}

// Returns how many exercises gained another answer beside the one that they had.
function loadAnswers(answers) {
  let differing = 0;
  for (const [name, loaded] of Object.entries(answers)) {
    const here = keptAnswer(name);
    const merged = mergeAnswers(here, loaded);
    writeAnswer(name, merged);
    announceAnswerChange(name);
    if (here && othersOf(merged).length > othersOf(here).length) differing += 1;
  }
  return differing;
}

for (const bar of document.querySelectorAll(".book-work")) {
  const chooser = bar.querySelector("input");
  const status = bar.querySelector("[role=status]");
  bar.querySelector(".book-save").onclick = () => {
    try {
      status.textContent = save();
    } catch (error) {
      status.textContent = `Your work could not be saved. ${error.message}`;
    }
  };
  bar.querySelector(".book-load").onclick = () => chooser.click();
  chooser.onchange = async () => {
    try {
      status.textContent = await load(chooser.files[0]);
    } catch (error) {
      status.textContent = `Not all of your work could be loaded, so keep the file. ${error.message}`;
    }
    chooser.value = ""; // so that choosing the same file again is a change
  };
}
