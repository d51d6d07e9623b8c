// The Practice tab: one question at a time, marked at once. `panel` is what player.js shares among the tabs.

import { chooseKind } from "./choosing.js";
import { button, mainButton, make, row } from "./elements.js";
import { makeQuestion, numberHint } from "./question.js";
import { focusUnmarked } from "./written.js";

export function makePracticeTab(panel) {
  const node = make("div");
  let currentKind;
  let latestRequest = 0; // of several requests for a question, only the last is shown

  async function ask(kind, { takesFocus = true } = {}) {
    latestRequest += 1;
    const request = latestRequest;
    const variants = await panel.fetchVariants(kind ? [kind] : []);
    if (!variants || request !== latestRequest) return;
    currentKind = kind;
    const question = makeAttempt(kind, variants[0]);
    node.replaceChildren(question.form);
    if (takesFocus) question.heading.focus();
  }

  function askNext(options) {
    return ask(chooseKind(panel.chosenKinds(), panel.record, currentKind), options);
  }

  // A question with its buttons.
  function makeAttempt(kind, variant) {
    const question = makeQuestion(variant, kind.title, panel.taughtIn(kind, variant), { isExam: false, onStep });
    const checkedTogether = question.parts.filter((part) => !part.hasOwnButtons);
    let hasSlipped = false;
    let isCounted = false;

    const checkButton = mainButton("Check", check);
    checkButton.hidden = checkedTogether.length === 0;
    const showButton = button("Show the working", giveUp);
    const nextButton = button("Next question", () => askNext());
    const anotherButton = button("Another like this", () => ask(kind));
    question.form.append(row(checkButton, showButton, anotherButton, nextButton));
    if (question.parts.some((part) => part.answerText)) question.form.append(make("small", {}, numberHint(panel.catalog)));
    for (const part of checkedTogether) part.node.addEventListener("enter", check);

    function count() {
      const result = question.result();
      if (!isCounted) panel.addResult(kind, { ...result, right: result.right && !hasSlipped });
      isCounted = true;
    }

    // Only the first try counts, so a slip is recorded at once, unless the student has marks to give first.
    function slip() {
      hasSlipped = true;
      if (!question.result().selfMarked) count();
    }

    function isSettled(part) {
      const { state } = part.mark();
      return state === "right" || (part.isSelfMarked && state === "wrong");
    }

    function check() {
      const isFinished = !question.working.hidden;
      if (isFinished) return;
      for (const part of checkedTogether) {
        const verdict = part.mark();
        part.say(verdict);
        if (verdict.state === "wrong") slip();
      }
      const unsolved = checkedTogether.find((part) => !isSettled(part));
      const isTyping = document.activeElement.type === "text";
      if (question.parts.every(isSettled)) finish();
      else if (isTyping) unsolved?.inputs[0].focus();
    }

    function onStep(state) {
      if (state === "wrong") slip();
      const hasGivenUp = !question.working.hidden;
      const isAnswered = question.parts.every((part) => isSettled(part) || part.isCommitted?.());
      if (hasGivenUp || isAnswered) finish();
    }

    // What is already written can still be marked.
    function giveUp() {
      if (!question.awaitsMarking()) hasSlipped = true;
      finish();
    }

    function finish() {
      question.reveal();
      checkButton.hidden = true;
      showButton.hidden = true;
      if (question.awaitsMarking()) {
        focusUnmarked(question.parts);
        return;
      }
      count();
      nextButton.className = "practice-main";
      nextButton.focus({ preventScroll: true });
      question.working.scrollIntoView({ block: "nearest" });
    }

    return question;
  }

  // Ask a question, unless the one on show belongs to the chosen lessons.
  function followLessons() {
    if (!panel.chosenKinds().includes(currentKind)) askNext({ takesFocus: false });
  }

  return { node, ask, followLessons };
}
