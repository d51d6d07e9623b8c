// Mark one part of a question. A verdict is "right", "wrong", "blank" or "unread", with a message in HTML.

import { readings } from "../../course_utils/live/numbers.js";

export const figures = (value) => String(Number.isInteger(value) ? value : Number(value.toPrecision(4))).replace("-", "−");

export function markNumber(part, typed) {
  if (!typed.trim()) return { state: "blank", message: "Not answered." };
  const values = readings(/%|percent/.test(part.prompt) && part.answer > 1 ? typed.replace("%", "") : typed);
  if (!values.length) return { state: "unread", message: "That cannot be read as a number. Write it like 0.354, -3/4 or 1/(2 sqrt(2))." };
  const isNear = (target) => values.some((value) => Math.abs(value - target) <= part.tolerance + 1e-12);
  if (isNear(part.answer)) return { state: "right", message: "Right." };
  const slip = part.slips.find(([value]) => isNear(value));
  if (slip) return { state: "wrong", message: slip[1] };
  const decimals = typed.match(/^\D*\d*[.,](\d{1,9})\s*$/)?.[1].length;
  if (decimals && values[0] && values[0] === Number(part.answer.toFixed(decimals))) return { state: "unread", message: "Give more digits." };
  return { state: "wrong", message: `${figures(values[0])} is not right.` };
}

// `taken` has true or false for each option.
export function markChoice(part, taken) {
  if (!taken.includes(true)) return { state: "blank", message: "Not answered." };
  const extra = part.options.filter((option, i) => taken[i] && !option.right);
  const isShort = part.options.some((option, i) => option.right && !taken[i]);
  if (!extra.length && !isShort) return { state: "right", message: "Right." };
  if (part.mode === "one") return { state: "wrong", message: extra[0].why || "That is not right." };
  const lines = extra.map((option) => `Not <q>${option.text.replace(/\.$/, "")}</q>. ${option.why}`);
  return { state: "wrong", message: [...lines, ...(isShort ? ["At least one is missing."] : [])].join("<br>") };
}
