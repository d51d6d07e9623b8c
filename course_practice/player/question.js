// One variant on the page: its text, its figure, its parts, and its working.

import { sum } from "./choosing.js";
import { fromHtml, make } from "./elements.js";
import { makePart } from "./part.js";

const REACH = 32; // pixels from a point, within which a press picks it

// How to type numbers. The catalog's `instruction` says how exact they must be.
export function numberHint(catalog) {
  return `${catalog.instruction} You may also type an exact value, as in -3/4 or sqrt(2)/4.`;
}

function makeFigure({ png, alt, width, height, points }, parts) {
  const image = make("img", { src: `data:image/png;base64,${png}`, alt, width, height });
  const node = make("div", { className: "practice-figure" }, image);
  const pickingParts = parts.filter((part) => part.mode === "points");
  if (pickingParts.length > 0) makePickable(node, image, points, pickingParts);
  return node;
}

// A press picks the nearest point, so that a finger need not be exact. The keyboard has the part's own boxes.
function makePickable(node, image, points, parts) {
  let activePart = parts[0]; // of several, the one that was last touched
  const places = activePart.options.map((option) => points[option.text]);
  const rings = places.map(([x, y]) => make("span", { hidden: true, style: `left: ${100 * x}%; top: ${100 * y}%` }));
  node.append(...rings);
  node.classList.add("practice-pickable");

  function activate(part) {
    activePart = part;
    for (const [i, ring] of rings.entries()) ring.hidden = !part.inputs[i].checked;
  }
  for (const part of parts) {
    for (const type of ["change", "focusin", "pointerdown"]) part.node.addEventListener(type, () => activate(part));
  }

  node.addEventListener("click", ({ clientX, clientY }) => {
    const box = image.getBoundingClientRect();
    const distances = places.map(([x, y]) => Math.hypot(box.x + x * box.width - clientX, box.y + y * box.height - clientY));
    const shortest = Math.min(...distances);
    if (shortest < REACH) activePart.inputs[distances.indexOf(shortest)].click();
  });
}

// A notebook's user ends every line with Shift+Enter, which here must not run the cell and replace the panel.
// In a text area it starts a new line. In any other field it sends "enter", for the part or the question to act on.
function keepAnyEnter(form) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.stopPropagation();
    if (!event.target.matches("input")) return;
    event.preventDefault();
    event.target.dispatchEvent(new Event("enter", { bubbles: true }));
  });
}

// The marks that these parts earn, and those that they could.
export function score(parts) {
  return { earned: sum(parts.map((part) => part.earned())), marks: sum(parts.map((part) => part.marks)) };
}

// `taughtIn` leads to where the course teaches it. For `setting`, see makePart.
export function makeQuestion(variant, title, taughtIn, setting) {
  const heading = make("p", { className: "practice-title", tabIndex: -1 }, title);
  const text = make("div", {}, fromHtml(variant.text));
  const parts = variant.parts.map((part) => makePart(part, setting));
  const figure = variant.figure ? makeFigure(variant.figure, parts) : null;
  const partList = make("div", {}, ...parts.map((part) => part.node));
  const body = make("div", { className: "practice-body" }, figure, partList);
  const working = make("div", { className: "practice-working", hidden: true }, fromHtml(variant.working), taughtIn);

  const form = make("form", {}, heading, text, body, working);
  keepAnyEnter(form);
  for (const wide of form.querySelectorAll("table, math[display=block]")) wide.tabIndex = 0; // so that keys can scroll it

  function reveal() {
    for (const part of parts) part.reveal();
    working.hidden = false;
  }

  const awaitsMarking = () => parts.some((part) => part.mark().state === "unmarked");

  // What goes in the record. It is self-marked if any part is.
  function result() {
    const right = parts.every((part) => part.mark().state === "right");
    const selfMarkedParts = parts.filter((part) => part.isSelfMarked);
    return selfMarkedParts.length > 0 ? { right, selfMarked: score(selfMarkedParts) } : { right };
  }

  return { form, heading, parts, working, reveal, result, awaitsMarking };
}
