// What every kind of part is built from: a prompt, a list of options, and a place for feedback.

import { fromHtml, make, plural } from "./elements.js";

const SIGNS = { right: "✓ ", wrong: "✗ " };

export function promptNodes(part, instruction) {
  const worth = make("span", { className: "unbroken" }, `${plural(part.marks, "mark")}.`);
  const note = make("small", {}, worth, ` ${instruction}`);
  return [part.label, fromHtml(part.prompt), " ", note];
}

// A radio button or a checkbox for each text, which is HTML.
export function makeOptions(texts, type, name) {
  const inputs = [];
  const labels = [];
  for (const html of texts) {
    const text = make("span", {}, fromHtml(html));
    // The title is for screen readers, to which a formula alone gives no name.
    const input = make("input", { type, name, title: text.textContent });
    input.autocomplete = "off"; // or after Back, the browser may put its own idea of the form over a restored exam
    inputs.push(input);
    labels.push(make("label", {}, input, text));
  }
  return { node: make("div", { className: "practice-options" }, ...labels), inputs, labels };
}

export function withSign({ state, message }) {
  return fromHtml((SIGNS[state] ?? "") + message);
}

// A part's box, with `contents` above its feedback. The feedback goes when the answer is changed.
export function makeFrame(...contents) {
  const feedback = make("div", { className: "practice-feedback", role: "status" });
  const node = make("fieldset", { className: "practice-part" }, ...contents, feedback);

  function say(verdict) {
    node.dataset.state = verdict.state;
    feedback.replaceChildren(withSign(verdict));
  }

  // A note that is no verdict.
  function sayText(text) {
    delete node.dataset.state;
    feedback.textContent = text;
  }
  node.addEventListener("input", () => sayText(""));

  // For an answer that is changed by a button, so that a mock exam saves it as it does what is typed.
  function announceInput() {
    node.dispatchEvent(new Event("input"));
  }

  return { node, say, sayText, announceInput };
}
