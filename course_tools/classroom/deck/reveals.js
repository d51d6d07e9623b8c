// What Page Down adds to a slide before it turns: the lines of a derivation, or the reply to a question.

const linesOf = (slide) => [...slide.querySelectorAll(".line")];
const optionsOf = (slide) => [...slide.querySelectorAll(".words > details")];

function isRight(option) {
  const reply = [...option.childNodes].filter((node) => node.nodeName !== "SUMMARY");
  const words = reply.map((node) => node.textContent).join("");
  return /^\s*Yes\b/.test(words);
}

// The right options. If no reply says which those are, all are opened, one after another.
function repliesOf(slide) {
  if (!slide.dataset.reply || slide.dataset.reply === "withheld") return [];
  const right = optionsOf(slide).filter(isRight);
  return right.length > 0 ? right : optionsOf(slide);
}

// A question that comes back with its reply never shows less than that.
const leastOf = (slide) => (slide.dataset.reply === "shown" ? 1 : 0);

export function countRevealed(slide) {
  const lines = linesOf(slide).filter((line) => line.matches(".revealed"));
  return lines.length + repliesOf(slide).findIndex((option) => option.open) + 1;
}

export function reveal(slide, count) {
  linesOf(slide).forEach((line, i) => line.classList.toggle("revealed", i < count));
  if (!slide.dataset.reply) return;
  const reply = repliesOf(slide)[Math.max(count, leastOf(slide)) - 1];
  for (const option of optionsOf(slide)) option.open = option === reply;
}

export function revealAllLines(slide) {
  for (const line of linesOf(slide)) line.classList.add("revealed");
}

// The element that the next Page Down reveals, if there is one.
export function nextReveal(slide) {
  return [...linesOf(slide), ...repliesOf(slide)][countRevealed(slide)];
}

export function canHideOne(slide) {
  return countRevealed(slide) > leastOf(slide);
}

export function prepareOptions(slide, number) {
  if (!slide.dataset.reply) return;
  for (const option of optionsOf(slide)) {
    option.name = `options-${number}`; // of the folds with one name, only one is open at a time
    option.classList.toggle("right", isRight(option));
  }
}
