// One variant on the page: its text, its figure, a control for each part, and its working.

import { figures, markChoice, markNumber } from "./marking.js";

// Strings among the children are text. Only `innerHTML` takes markup, and only the bank's.
export function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const plural = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;
const SIGNS = { right: "✓ ", wrong: "✗ " };
const HOW = { all: "Select all that apply.", points: "Pick on the figure, or here." };

function makePart(part, letter) {
  const prompt = `${letter}${part.prompt} <small>${plural(part.marks, "mark")}. ${HOW[part.mode] ?? ""}</small>`;
  const feedback = make("div", { className: "practice-feedback", role: "status" });
  const node = make("fieldset", { className: "practice-part" });
  let inputs;
  if (part.options) {
    inputs = part.options.map(() => make("input", { type: part.mode === "one" ? "radio" : "checkbox", name: `part${letter}` }));
    const labels = part.options.map((option, i) => make("label", {}, inputs[i], make("span", { innerHTML: option.text })));
    labels.forEach((label, i) => (inputs[i].title = label.textContent)); // a formula alone gives no accessible name
    const isShort = labels.every((label) => label.textContent.length < 16);
    node.append(make("legend", { innerHTML: prompt }), make("div", { className: `practice-options ${isShort ? "practice-row" : ""}` }, ...labels));
  } else {
    inputs = [make("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false })];
    node.append(make("label", {}, make("div", { innerHTML: prompt }), inputs[0]));
  }
  node.append(feedback);

  function say({ state, message }) {
    node.dataset.state = state;
    feedback.innerHTML = (SIGNS[state] ?? "") + message;
  }
  node.oninput = () => say({ state: "", message: "" });
  const mark = () => (part.options ? markChoice(part, inputs.map((input) => input.checked)) : markNumber(part, inputs[0].value));

  function reveal() {
    const verdict = mark();
    const right = part.options?.filter((option) => option.right).map((option) => option.text);
    const answer = right ? right.join(part.mode === "points" ? ", " : "<br>") : figures(part.answer);
    if (verdict.state === "right") say(verdict);
    else say({ state: verdict.state, message: `${verdict.state === "wrong" ? `${verdict.message}<br>` : ""}<b>Answer:</b> ${answer}` });
    for (const input of inputs) input[part.options ? "disabled" : "readOnly"] = true;
  }
  return { ...part, node, inputs, mark, say, reveal };
}

// A press picks the nearest point, so that a finger need not be exact. The keyboard has the part's own boxes.
function makeFigure({ png, alt, width, height, points }, parts) {
  const image = make("img", { src: `data:image/png;base64,${png}`, alt, width, height });
  const node = make("div", { className: "practice-figure" }, image);
  const picking = parts.filter((part) => part.mode === "points");
  if (!picking.length) return node;

  let [part] = picking; // of several, the one that was last touched
  const spots = part.options.map(({ text }) => points[text]);
  const rings = spots.map(([x, y]) => make("span", { hidden: true, style: `left: ${100 * x}%; top: ${100 * y}%` }));
  const update = () => rings.forEach((ring, i) => (ring.hidden = !part.inputs[i].checked));
  for (const other of picking) {
    for (const sign of ["change", "focusin", "pointerdown"]) other.node.addEventListener(sign, () => update((part = other)));
  }
  node.append(...rings);
  node.classList.add("practice-pickable");
  node.onclick = (event) => {
    const box = image.getBoundingClientRect();
    const gaps = spots.map(([x, y]) => Math.hypot(box.x + x * box.width - event.clientX, box.y + y * box.height - event.clientY));
    if (Math.min(...gaps) < 32) part.inputs[gaps.indexOf(Math.min(...gaps))].click();
  };
  return node;
}

// `taught` is a link to the section that teaches it.
export function makeQuestion(variant, title, taught) {
  const parts = variant.parts.map((part, i) => makePart(part, variant.parts.length > 1 ? `(${String.fromCharCode(97 + i)}) ` : ""));
  const heading = make("p", { className: "practice-title", tabIndex: -1 }, title);
  const working = make("div", { className: "practice-working", hidden: true, innerHTML: variant.working });
  working.append(make("p", {}, "Taught in ", taught, "."));
  const figure = variant.figure && makeFigure(variant.figure, parts);
  const body = make("div", { className: "practice-body" }, figure, make("div", {}, ...parts.map((part) => part.node)));
  const form = make("form", { onsubmit: (event) => event.preventDefault() }, heading, make("div", { innerHTML: variant.text }), body, working);
  for (const wide of form.querySelectorAll("table, math[display=block]")) wide.tabIndex = 0; // so that keys can scroll it
  function reveal() {
    for (const part of parts) part.reveal();
    working.hidden = false;
  }
  return { form, heading, parts, working, reveal };
}
