// What is kept of an exercise, and how two versions of it are joined. An answer has:
//
//   code           what is in the editor
//   status, text   the verdict on that very code, if it was checked
//   done           whether the latest verdict on any code was "correct", so that trying things out keeps the mark
//   others         other answers to the exercise, which came from a file

import { readAnswer } from "./storage.js";

// Null if there is none, or if it cannot be read.
export function keptAnswer(name) {
  try {
    return readAnswer(name);
  } catch {
    return null;
  }
}

export function isDone(answer) {
  return answer?.done ?? answer?.status === "correct"; // earlier books kept no `done`
}

export function othersOf(answer) {
  return answer?.others ?? [];
}

export function withoutOthers({ code, status, text }) {
  return { code, status, text };
}

// The answer that is here stays in the editor, and any other code joins its others.
export function mergeAnswers(here, loaded) {
  if (!here) return loaded;
  const merged = { ...here, done: isDone(here) || isDone(loaded), others: [...othersOf(here)] };
  for (const version of [withoutOthers(loaded), ...othersOf(loaded)]) {
    const same = [merged, ...merged.others].find(({ code }) => code === version.code);
    if (!same) merged.others.push(version);
    else if (!same.text) Object.assign(same, withoutOthers(version)); // it was checked on the other device
  }
  return merged;
}
