// The front page's count of the exercises that are done.

import { isDone, keptAnswer } from "./answers.js";
import { answerName, onAnswerChange } from "./storage.js";

function showCounts() {
  for (const place of document.querySelectorAll("[data-exercises]")) {
    const cellIds = JSON.parse(place.dataset.exercises);
    const answers = cellIds.map((cellId) => keptAnswer(answerName(place.dataset.lesson, cellId)));
    const done = answers.filter(isDone).length;
    place.textContent = `${done} of ${answers.length}`;
    if (done === answers.length) place.textContent += " ✓";
  }
}

addEventListener("pageshow", showCounts); // which Back fires too
onAnswerChange(showCounts);
