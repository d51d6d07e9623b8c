// The Practice tab: one question at a time, marked at once. `panel` is what player.js shares among the tabs.

import { chooseKind } from "./choosing.js";
import { button, make, row } from "./elements.js";
import { makeQuestion, numberHint } from "./question.js";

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
    const question = makeQuestion(variants[0], kind.title, panel.sectionLink(kind));
    addButtons(question, kind);
    if (question.parts.some((part) => !part.options)) question.form.append(make("small", {}, numberHint(panel.catalog)));
    node.replaceChildren(question.form);
    if (takesFocus) question.heading.focus();
  }

  function askNext(options) {
    return ask(chooseKind(panel.chosenKinds(), panel.record, currentKind), options);
  }

  function addButtons(question, kind) {
    const checkButton = make("button", { type: "submit", className: "practice-main" }, "Check");
    const showButton = button("Show the working", () => finish(false));
    const nextButton = button("Next question", () => askNext());
    const anotherButton = button("Another like this", () => ask(kind));
    question.form.append(row(checkButton, showButton, anotherButton, nextButton));
    question.form.addEventListener("submit", check);
    let isCounted = false;

    function countFirstTry(right) {
      if (!isCounted) panel.addResult(kind, right);
      isCounted = true;
    }

    function check() {
      const isFinished = !question.working.hidden;
      if (isFinished) return;
      const unsolved = [];
      for (const part of question.parts) {
        const verdict = part.mark();
        part.say(verdict);
        if (verdict.state === "wrong") countFirstTry(false);
        if (verdict.state !== "right") unsolved.push(part);
      }
      const isTyping = document.activeElement.type === "text";
      if (unsolved.length === 0) finish(true);
      else if (isTyping) unsolved[0].inputs[0].focus();
    }

    function finish(right) {
      countFirstTry(right);
      question.reveal();
      checkButton.hidden = true;
      showButton.hidden = true;
      nextButton.className = "practice-main";
      nextButton.focus({ preventScroll: true });
      question.working.scrollIntoView({ block: "nearest" });
    }
  }

  // Ask a question, unless the one on show belongs to the chosen lessons.
  function followLessons() {
    if (!panel.chosenKinds().includes(currentKind)) askNext({ takesFocus: false });
  }

  return { node, ask, followLessons };
}
