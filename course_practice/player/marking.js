// Mark one part of a question. A verdict has a message in HTML, and one of these states:
//
//   right, wrong
//   blank     not answered
//   unread    not a number. This says nothing about the answer, so an examinee may be told.
//   rough     the answer, but with too few digits. Practice asks again, and an exam gives no marks.
//   unmarked  written, and the student has yet to mark it

import { readings } from "../../course_utils/live/numbers.js";

const RIGHT = { state: "right", message: "Right." };
const BLANK = { state: "blank", message: "Not answered." };
const UNREAD = {
  state: "unread",
  message: "That cannot be read as a number. Write it like 0.354, -3/4 or 1/(2 sqrt(2)).",
};
const ROUGH = { state: "rough", message: "Give more digits." };

const PLAIN_DECIMAL = /^\D*\d*[.,](?<decimals>\d{1,9})\s*$/;

function wrong(message) {
  return { state: "wrong", message };
}

export function withMinusSign(number) {
  return String(number).replace("-", "−");
}

// The ends of the range count, as in precision.accepted_range. A test holds the two together.
function isWithin(value, target, tolerance) {
  const size = Math.abs(target);
  const floatError = 4 * Number.EPSILON * (size + tolerance); // in floats, 20000.2 - 20000.1 is over 0.1
  const keyError = Math.min(1e-12, 1e-11 * size); // precision.without_noise has rounded the target
  return Math.abs(value - target) <= tolerance + floatError + keyError;
}

// Where the answer is 12 percent, "12%" means 12, and not 0.12.
function withoutPercentSign(part, typed) {
  const asksForPercent = /%|percent/.test(part.prompt) && part.answer > 1;
  return asksForPercent ? typed.replace("%", "") : typed;
}

// As 0.4 is for 0.354. But 0.0 is no rounding of anything.
function isRoundedAnswer(typed, value, answer) {
  const plain = typed.match(PLAIN_DECIMAL);
  if (!plain || value === 0) return false;
  return value === Number(answer.toFixed(plain.groups.decimals.length));
}

export function markNumber(part, typed) {
  if (!typed.trim()) return BLANK;
  const values = readings(withoutPercentSign(part, typed));
  if (values.length === 0) return UNREAD;

  const isNear = (target) => values.some((value) => isWithin(value, target, part.tolerance));
  if (isNear(part.answer)) return RIGHT;
  for (const [slip, message] of part.slips) {
    if (isNear(slip)) return wrong(message);
  }
  if (isRoundedAnswer(typed, values[0], part.answer)) return ROUGH;
  const asRead = Number(values[0].toPrecision(12));
  return wrong(`${withMinusSign(asRead)} is not right.`);
}

// `taken` has true or false for each option.
export function markChoice(part, taken) {
  if (!taken.includes(true)) return BLANK;
  const wronglyTaken = part.options.filter((option, i) => taken[i] && !option.right);
  const isOneMissing = part.options.some((option, i) => option.right && !taken[i]);
  if (wronglyTaken.length === 0 && !isOneMissing) return RIGHT;
  if (part.mode === "one") return wrong(wronglyTaken[0].why || "That is not right.");

  const lines = wronglyTaken.map(({ text, why }) => `Not <q>${text.replace(/\.$/, "")}</q>. ${why}`);
  if (isOneMissing) lines.push("At least one is missing.");
  return wrong(lines.join("<br>"));
}
