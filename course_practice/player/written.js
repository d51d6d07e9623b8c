// An answer in words. The student writes it and commits to it, and only then sees the model answer and ticks the
// points of the rubric. In a mock exam, to hand in is to commit.

import { fromHtml, mainButton, make, plural, row } from "./elements.js";
import { makeFrame, makeOptions, promptNodes } from "./fields.js";

const IN_PRACTICE = "Write your answer and commit to it. Then you mark it yourself, against a model answer.";
const IN_AN_EXAM = "You mark this yourself, after you hand in.";

export function focusUnmarked(parts) {
  parts.find((part) => part.mark().state === "unmarked").focusMarking();
}

export function makeWritten(part, { isExam, onStep }) {
  let isCounted = false; // the student has finished ticking

  const box = make("textarea", { rows: 5, autocomplete: "off" });
  const prompt = make("div", {}, ...promptNodes(part, isExam ? IN_AN_EXAM : IN_PRACTICE));
  const commitRow = row(mainButton("Commit my answer", commit));
  commitRow.hidden = isExam;

  const modelHeading = make("p", { className: "practice-subtitle", tabIndex: -1 }, "Model answer");
  const model = make("div", { className: "practice-model" }, modelHeading, fromHtml(part.modelAnswer));
  const points = makeOptions(part.rubric, "checkbox", `part${part.label}`);
  const legend = make("legend", {}, "Tick each point that your answer makes. The words need not be the same.");
  const rubric = make("fieldset", {}, legend, points.node);
  const countRow = row(mainButton("Count my marks", count));
  const marking = make("div", { hidden: true }, model, rubric, countRow);
  const { node, say, sayText, announceInput } = makeFrame(make("label", {}, prompt, box), commitRow, marking);

  const isBlank = () => box.value.trim() === "";
  const ticks = () => points.inputs.map((input) => input.checked);
  const earned = () => (isCounted ? ticks().filter(Boolean).length : 0);
  const isCommitted = () => box.readOnly;
  const focusMarking = () => modelHeading.focus();

  function commit() {
    if (isBlank()) {
      sayText("Write your answer first.");
      box.focus();
      return;
    }
    reveal();
    focusMarking();
    onStep("committed");
  }

  function count() {
    isCounted = true;
    announceInput();
    reveal();
    modelHeading.focus({ preventScroll: true }); // since the button is gone
    onStep("counted");
  }

  function mark() {
    if (isBlank()) return { state: "blank" };
    if (!isCounted) return { state: "unmarked" };
    return { state: earned() === part.marks ? "right" : "wrong" };
  }

  // With no answer there is nothing to tick.
  function reveal() {
    const isOpen = mark().state === "unmarked";
    box.readOnly = true;
    box.hidden = isBlank();
    commitRow.hidden = true;
    marking.hidden = false;
    countRow.hidden = !isOpen;
    rubric.disabled = !isOpen;
    if (isBlank()) {
      legend.textContent = "Each of these points earns a mark.";
      sayText("Not answered.");
    } else if (isCounted) {
      sayText(`You gave yourself ${earned()} of ${plural(part.marks, "mark")}.`);
    }
  }

  function restore(answer) {
    box.value = answer.text;
    for (const [i, input] of points.inputs.entries()) input.checked = answer.ticks[i];
    isCounted = answer.isCounted;
  }

  const read = () => ({ text: box.value, ticks: ticks(), isCounted });
  const shared = { node, read, restore, mark, earned, say, sayText, reveal };
  return { ...part, ...shared, hasOwnButtons: true, isSelfMarked: true, isCommitted, focusMarking };
}
