// The one place that reads and writes the browser's storage.
//
// A browser gives one storage to a whole host, and a host may serve several books. So a key is a sort of thing,
// then the book's path, then a name with no slash in it:
//
//   course-answer:/ml/02_overfitting:CELL     the answer to an exercise, as JSON
//   course-result:/ml/TIME-RANDOM             one line of the practice record
//   course-state:/ml/NAME                     anything else that a page keeps, such as a mock exam
//
// These functions throw where the browser forbids storage, or has no more room.

export const BOOK = new URL("..", import.meta.url);

const ANSWER = `course-answer:${BOOK.pathname}`;
const RESULT = `course-result:${BOOK.pathname}`;
const STATE = `course-state:${BOOK.pathname}`;
// Books used to share one record, which does not say where a result came from. So every book reads it, and none adds to it.
const SHARED_RESULT = "course-practice:";

// What is stored under a prefix, by name. A name with a slash belongs to a book in a folder below this one.
function itemsUnder(prefix) {
  const items = {};
  for (const key of Object.keys(localStorage)) {
    const name = key.slice(prefix.length);
    if (key.startsWith(prefix) && !name.includes("/")) items[name] = localStorage.getItem(key);
  }
  return items;
}

// Answers, which answers.js describes.

export function answerName(lesson, cellId) {
  return `${lesson}:${cellId}`;
}

export function answerNames() {
  return Object.keys(itemsUnder(ANSWER));
}

// Null if there is none.
export function readAnswer(name) {
  return JSON.parse(localStorage.getItem(ANSWER + name));
}

export function writeAnswer(name, answer) {
  localStorage.setItem(ANSWER + name, JSON.stringify(answer));
}

export function removeAnswer(name) {
  localStorage.removeItem(ANSWER + name);
}

// Calls `listener(name)` when another tab changes an answer, or when a change is announced.
export function onAnswerChange(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(ANSWER)) listener(key.slice(ANSWER.length));
  });
}

// The browser tells only the other tabs of a change.
export function announceAnswerChange(name) {
  dispatchEvent(new StorageEvent("storage", { key: ANSWER + name }));
}

// The practice record. Each result is an item of its own, so that two tabs never write the same one.

// The lines by name. A name starts with the time, so names sort as the results came.
export function readResults() {
  return { ...itemsUnder(SHARED_RESULT), ...itemsUnder(RESULT) };
}

export function writeResult(name, line) {
  localStorage.setItem(RESULT + name, line);
}

// The record as the practice player wants it.
export const practiceRecord = {
  async read() {
    const results = readResults();
    const names = Object.keys(results).sort();
    return names.map((name) => results[name]);
  },
  async append(line) {
    writeResult(`${Date.now()}-${Math.random()}`, line);
  },
};

// Any other text that should outlast the page.

// Null if there is none.
export function readState(name) {
  return localStorage.getItem(STATE + encodeURIComponent(name));
}

export function writeState(name, text) {
  localStorage.setItem(STATE + encodeURIComponent(name), text);
}

export function removeState(name) {
  localStorage.removeItem(STATE + encodeURIComponent(name));
}

// A demo's controls, as a URL's query, are kept only as long as the tab. `folder` has the demo's frames.

function demoKey(folder) {
  return `course-demo:${new URL(folder, location).pathname}`;
}

export function readDemoQuery(folder) {
  return sessionStorage.getItem(demoKey(folder)) ?? "";
}

export function writeDemoQuery(folder, query) {
  sessionStorage.setItem(demoKey(folder), query);
}
