// One part of a question on the page. Whatever its type, it has:
//
//   node, say, sayText   see makeFrame
//   read(), restore()    give the student's answer as JSON, and put such an answer back
//   mark()               gives a verdict, as in marking.js
//   earned()             gives the marks that the answer earns
//   reveal()             ends the part, and shows the right answer
//
// Numbers and choices are here. They wait for the question's Check, while the other two have `hasOwnButtons`.

import { makeDerivation } from "./derivation.js";
import { make } from "./elements.js";
import { makeFrame, makeOptions, promptNodes } from "./fields.js";
import { markChoice, markNumber, withMinusSign } from "./marking.js";
import { makeWritten } from "./written.js";

const HOW_TO_CHOOSE = { one: "", all: "Select all that apply.", points: "Pick on the figure, or here." };
const SHORT_OPTION = 16; // characters. Shorter options share a line.

// A control has its `nodes` and `inputs`, can read, write, mark and lock the student's answer, and knows the right one.
function numberControl(part) {
  const input = make("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false });
  const prompt = make("div", {}, ...promptNodes(part, part.instruction));
  return {
    nodes: [make("label", {}, prompt, input)],
    inputs: [input],
    rightAnswer: withMinusSign(part.answerText),
    read: () => input.value,
    write(typed) {
      input.value = typed;
    },
    mark: () => markNumber(part, input.value),
    lock() {
      input.readOnly = true;
    },
  };
}

function choiceControl(part) {
  const type = part.mode === "one" ? "radio" : "checkbox";
  const texts = part.options.map((option) => option.text);
  const { node: list, inputs, labels } = makeOptions(texts, type, `part${part.label}`);
  if (labels.every((label) => label.textContent.length < SHORT_OPTION)) list.classList.add("practice-row");

  const rightTexts = part.options.filter((option) => option.right).map((option) => option.text);
  const read = () => inputs.map((input) => input.checked);
  return {
    nodes: [make("legend", {}, ...promptNodes(part, HOW_TO_CHOOSE[part.mode])), list],
    inputs,
    rightAnswer: rightTexts.join(part.mode === "points" ? ", " : "<br>"),
    read,
    write(taken) {
      for (const [i, input] of inputs.entries()) input.checked = taken[i];
    },
    mark: () => markChoice(part, read()),
    lock() {
      for (const input of inputs) input.disabled = true;
    },
  };
}

function makeNumberOrChoice(part) {
  const control = part.options ? choiceControl(part) : numberControl(part);
  const { node, say, sayText } = makeFrame(...control.nodes);

  // Put back an answer that `read` gave. The figure listens for the change.
  function restore(answer) {
    control.write(answer);
    node.dispatchEvent(new Event("change"));
  }

  function reveal() {
    const { state, message } = control.mark();
    const answer = `<b>Answer:</b> ${control.rightAnswer}`;
    if (state === "right") say({ state, message });
    else if (state === "wrong") say({ state, message: `${message}<br>${answer}` });
    else if (state === "rough") say({ state: "wrong", message: `That has too few digits.<br>${answer}` });
    else say({ state, message: answer });
    control.lock();
  }

  const { inputs, read, mark } = control;
  const earned = () => (mark().state === "right" ? part.marks : 0);
  return { ...part, node, inputs, read, restore, mark, earned, say, sayText, reveal };
}

// `setting` has `isExam`, and `onStep(state)`, which is called when one of a part's own buttons has had an effect.
export function makePart(part, setting) {
  if (part.lines) return makeDerivation(part, setting);
  if (part.rubric) return makeWritten(part, setting);
  return makeNumberOrChoice(part);
}
