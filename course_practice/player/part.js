// One part of a question on the page: its prompt, the control that takes its answer, and its feedback.

import { fromHtml, make, plural } from "./elements.js";
import { markChoice, markNumber, withMinusSign } from "./marking.js";

const SIGNS = { right: "✓ ", wrong: "✗ " };
const HOW_TO_CHOOSE = { one: "", all: "Select all that apply.", points: "Pick on the figure, or here." };
const SHORT_OPTION = 16; // characters. Shorter options share a line.

function promptNodes(part, instruction) {
  const note = make("small", {}, `${plural(part.marks, "mark")}. ${instruction}`);
  return [part.label, fromHtml(part.prompt), " ", note];
}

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
  const inputs = [];
  const labels = [];
  for (const option of part.options) {
    const text = make("span", {}, fromHtml(option.text));
    // The title is for screen readers, to which a formula alone gives no name.
    const input = make("input", { type, name: `part${part.label}`, title: text.textContent });
    input.autocomplete = "off"; // or after Back, the browser may put its own idea of the form over a restored exam
    inputs.push(input);
    labels.push(make("label", {}, input, text));
  }
  const list = make("div", { className: "practice-options" }, ...labels);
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

export function makePart(part) {
  const control = part.options ? choiceControl(part) : numberControl(part);
  const feedback = make("div", { className: "practice-feedback", role: "status" });
  const node = make("fieldset", { className: "practice-part" }, ...control.nodes, feedback);

  function say({ state, message }) {
    node.dataset.state = state;
    const sign = SIGNS[state] ?? "";
    feedback.replaceChildren(fromHtml(sign + message));
  }

  // A note that is no verdict.
  function sayText(text) {
    delete node.dataset.state;
    feedback.textContent = text;
  }
  node.addEventListener("input", () => sayText(""));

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
  return { ...part, node, inputs, read, restore, mark, say, sayText, reveal };
}
