// The exercises' editors, the answers that the browser keeps, and the notebook with those answers in it.

const SECONDS = 15; // for a whole check
const site = new URL("..", import.meta.url).pathname; // one host may serve several books
const keyOf = (lesson, id) => `course-answer:${site}${lesson}:${id}`;
const exercises = [...document.querySelectorAll(".course-exercise")];
const editorOf = (exercise) => exercise.querySelector("textarea");

function kept(lesson, id) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(lesson, id))) ?? {};
  } catch {
    return {};
  }
}

function keep(exercise, answer) {
  const key = keyOf(exercise.dataset.lesson, exercise.dataset.cell);
  try {
    if (answer.code === editorOf(exercise).defaultValue) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(answer));
  } catch {
    exercise.querySelector(".book-unsaved").hidden = false;
  }
}

function say(exercise, text, status = "") {
  Object.assign(exercise.querySelector("output"), { textContent: text }).dataset.status = status;
}

let notebook;
async function answered(address) {
  notebook ??= await fetch(address).then((response) => response.json());
  const copy = structuredClone(notebook);
  for (const exercise of exercises) {
    const cell = copy.cells.find(({ id }) => id === exercise.dataset.cell);
    cell.source = editorOf(exercise).value;
  }
  return copy;
}

let worker, stop;
function run(cells, exercise) {
  const progress = exercise.querySelector("progress");
  return new Promise((resolve) => {
    let timer;
    const end = (result) => {
      clearTimeout(timer);
      [stop, progress.hidden] = [null, true];
      resolve(result);
    };
    stop = (text) => {
      worker.terminate();
      worker = null;
      end({ text, status: "wrong" });
    };
    const fail = (cause) => stop?.(`Python stopped, or could not be loaded. Your answer is kept: press Check to try again.\n${cause ?? ""}`);
    worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) => fail(message);
    worker.onmessage = ({ data }) => {
      if (data.total) {
        Object.assign(progress, { hidden: false, value: data.loaded / data.total });
        const words = data.loaded < data.total ? `Loading Python: ${Math.round(data.total / 1e6)} MB, the first time only…` : "Starting Python…";
        if (exercise.querySelector("output").textContent !== words) say(exercise, words);
      } else if (data.isRunning) {
        progress.hidden = true;
        say(exercise, "Checking…");
        const advice = "Look for a loop that never ends, or for a method that does less work.";
        timer = setTimeout(stop, 1000 * SECONDS, `The check stopped your code, because it had not finished after ${SECONDS} s. ${advice}`);
      } else if (data.result) end(data.result);
      else fail(data.failure);
    };
    worker.postMessage(cells);
  });
}

async function check(exercise) {
  const [code, buttons] = [editorOf(exercise).value, document.querySelectorAll(".book-check")];
  if (buttons[0].ariaDisabled) return;
  for (const button of buttons) button.ariaDisabled = "true"; // not `disabled`, which would take the focus away
  say(exercise, "Checking…");
  try {
    const cells = (await answered(document.querySelector(".book-download").href)).cells.filter((cell) => cell.cell_type === "code");
    const last = cells.findIndex(({ id }) => id === exercise.dataset.cell);
    const { status, text, missing } = await run(cells.slice(0, last + 1).map(({ id, source }) => [id, [source].flat().join("")]), exercise);
    const note = missing ? `\nThis page has only NumPy. To use ${missing}, work in the notebook.` : "";
    say(exercise, (text || "The cell ran, and gave no result. Its last line should call the check.") + note, status);
    if (editorOf(exercise).value === code) keep(exercise, { code, status, text: text + note });
  } catch {
    say(exercise, "The lesson could not be loaded. Your answer is kept: press Check to try again.", "wrong");
  }
  for (const button of buttons) button.ariaDisabled = null;
}

// Tab and Enter indent. After Escape, Tab leaves the editor.
function editAsPython(editor, onCheck) {
  let mayLeave = false;
  const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text); // which Undo knows of
  editor.onkeydown = (event) => {
    const { value, selectionStart: start, selectionEnd: end } = editor;
    const lineStart = start && value.lastIndexOf("\n", start - 1) + 1;
    const line = value.slice(lineStart, start);
    const wasEscaped = mayLeave;
    mayLeave = event.key === "Escape" || (mayLeave && event.key === "Shift");
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) onCheck();
    else if (event.key === "Enter" && !event.isComposing) type(`\n${line.match(/^ */)[0]}${line.trimEnd().endsWith(":") ? "    " : ""}`);
    else if (event.key !== "Tab" || wasEscaped) return;
    else if (start === end && !event.shiftKey) type("    ");
    else {
      const lines = value.slice(lineStart, end);
      const shifted = event.shiftKey ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, "    ");
      if (shifted !== lines) {
        editor.setSelectionRange(lineStart, end);
        type(shifted);
        if (start !== end) editor.setSelectionRange(lineStart, lineStart + shifted.length);
      }
    }
    event.preventDefault();
  };
}

function restore(exercise) {
  const editor = editorOf(exercise);
  const { code = editor.defaultValue, text = "", status } = kept(exercise.dataset.lesson, exercise.dataset.cell);
  editor.value = code;
  editor.rows = code.split("\n").length + 1;
  say(exercise, text, status);
}

for (const exercise of exercises) {
  const [editor, button] = [editorOf(exercise), exercise.querySelector(".book-check")];
  restore(exercise);
  editor.readOnly = false;
  editor.oninput = () => {
    editor.rows = editor.value.split("\n").length + 1;
    exercise.querySelector("output").dataset.status = ""; // the verdict is now an earlier answer's
    keep(exercise, { code: editor.value });
  };
  editAsPython(editor, () => button?.click());
  if (button) button.onclick = () => check(exercise);
  exercise.querySelector(".book-restart").onclick = () => {
    if (editor.value === editor.defaultValue || !confirm("Replace your answer with the starter?")) return;
    keep(exercise, { code: editor.defaultValue });
    restore(exercise);
  };
}

for (const link of exercises.length ? document.querySelectorAll(".book-download") : []) {
  link.onclick = async (event) => {
    event.preventDefault();
    const file = new Blob([`${JSON.stringify(await answered(link.href), null, 1)}\n`], { type: "application/x-ipynb+json" });
    const download = decodeURIComponent(link.pathname.split("/").at(-1));
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
  };
}

function showProgress() {
  for (const place of document.querySelectorAll("[data-exercises]")) {
    const ids = JSON.parse(place.dataset.exercises);
    const done = ids.filter((id) => kept(place.dataset.lesson, id).status === "correct").length;
    place.textContent = `${done} of ${ids.length}${done === ids.length ? " ✓" : ""}`;
  }
}
addEventListener("pageshow", showProgress);
addEventListener("storage", ({ key }) => {
  showProgress();
  for (const exercise of exercises) if (key === keyOf(exercise.dataset.lesson, exercise.dataset.cell)) restore(exercise); // from another tab
});
