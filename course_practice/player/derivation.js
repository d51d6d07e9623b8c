// A derivation, which the student builds by choosing each next line.
//
// In practice a wrong line says why it is wrong, and only a right one is added. In a mock exam any line is added,
// with no word about it. The next options follow on from the right line, and so hint at it. That is why they are
// not on the page until the line before them is final, and why each line earns its marks by itself.

import { sum } from "./choosing.js";
import { fromHtml, mainButton, make, plural, row } from "./elements.js";
import { makeFrame, makeOptions, promptNodes, withSign } from "./fields.js";

const IN_PRACTICE = "Build it by choosing each next line.";
const IN_AN_EXAM =
  "Choose each next line. Once added, it is final. The next options carry on from the right line, so a slip costs only its own marks.";

function rightOption(line) {
  return line.options.find((option) => option.right);
}

function lineText(option) {
  return make("div", { className: "practice-line" }, fromHtml(option.text));
}

function rightLine(line) {
  return [lineText(rightOption(line)), make("small", {}, fromHtml(line.reason))];
}

// The right line, and under it what became of the student's own, if there is one.
function markedLine(line, option) {
  const item = make("li", {}, ...rightLine(line));
  const worth = plural(line.marks, "mark");
  let verdict = { state: "blank", message: "Not answered." };
  if (option?.right) verdict = { state: "right", message: `Right: ${worth}.` };
  else if (option) verdict = { state: "wrong", message: `You chose: ${option.text}<br>${option.why}` };
  item.dataset.state = verdict.state;
  item.append(make("div", { className: "practice-feedback" }, withSign(verdict)));
  return item;
}

export function makeDerivation(part, { isExam, onStep }) {
  const { lines } = part;
  let added = []; // for each line that is final, the place of its option
  let inputs = []; // the options for the next line
  const slippedAt = new Set(); // in practice, the lines that took more than one try

  const linesSoFar = make("ol", { className: "practice-lines", tabIndex: -1 });
  const legend = make("legend", { tabIndex: -1 });
  const optionsHolder = make("div");
  const addButton = mainButton(isExam ? "Add this line" : "Check this line", addLine);
  const chooser = make("fieldset", {}, legend, optionsHolder, row(addButton));
  const prompt = make("legend", {}, ...promptNodes(part, isExam ? IN_AN_EXAM : IN_PRACTICE));
  const { node, say, sayText, announceInput } = makeFrame(prompt, linesSoFar, chooser);

  // The place of the option that is selected for the next line, or -1.
  function selected() {
    return inputs.findIndex((input) => input.checked);
  }

  // The student's option for each line, as far as there is one. An examinee's last selection counts too.
  function taken() {
    const places = isExam ? [...added, selected()] : added;
    return lines.map((line, i) => line.options[places[i]]);
  }

  function addedLine(place, i) {
    if (isExam) return make("li", {}, lineText(lines[i].options[place]));
    return make("li", {}, ...rightLine(lines[i]));
  }

  function draw() {
    linesSoFar.replaceChildren(...added.map(addedLine));
    const next = lines[added.length];
    const texts = next?.options.map((option) => option.text) ?? [];
    const options = makeOptions(texts, "radio", `part${part.label}`);
    inputs = options.inputs;
    optionsHolder.replaceChildren(options.node);
    legend.textContent = `Line ${added.length + 1} of ${lines.length}`;
    chooser.hidden = !next;
  }

  function addLine() {
    const option = lines[added.length].options[selected()];
    if (!option) {
      sayText("Choose a line first.");
      return;
    }
    if (!isExam && !option.right) {
      slippedAt.add(added.length);
      say({ state: "wrong", message: option.why });
      onStep("wrong");
      return;
    }
    added.push(selected());
    draw();
    announceInput();
    if (isExam) sayText(`Line ${added.length} is added.`);
    else say({ state: "right", message: `Line ${added.length} is right.` });
    (chooser.hidden ? linesSoFar : legend).focus();
    onStep("added");
  }

  // In practice, Enter checks a line as it does a number. In a mock exam it must not make one final by accident.
  if (!isExam) node.addEventListener("enter", addLine);

  function restore(answer) {
    added = [...answer.added];
    draw();
    if (inputs[answer.selected]) inputs[answer.selected].checked = true;
  }

  function earned() {
    const options = taken();
    return sum(lines.filter((line, i) => options[i]?.right).map((line) => line.marks));
  }

  function mark() {
    if (!taken().some(Boolean)) return { state: "blank" };
    return { state: earned() === part.marks ? "right" : "wrong" };
  }

  function completion() {
    if (slippedAt.size === 0) return "That completes it.";
    return `That completes it. But ${plural(slippedAt.size, "line")} took more than one try, so it counts as missed.`;
  }

  function reveal() {
    const options = taken();
    const items = lines.map((line, i) => (isExam ? markedLine(line, options[i]) : make("li", {}, ...rightLine(line))));
    linesSoFar.replaceChildren(...items);
    chooser.hidden = true;
    if (isExam) sayText(`${earned()} of ${plural(part.marks, "mark")}.`);
    else if (mark().state === "right") say({ state: "right", message: completion() });
    else sayText("");
  }

  draw();
  const read = () => ({ added, selected: selected() });
  const hasLinesLeft = () => !taken().every(Boolean);
  return { ...part, hasOwnButtons: true, hasLinesLeft, node, read, restore, mark, earned, say, sayText, reveal };
}
