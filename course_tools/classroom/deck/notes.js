// The speaker's notes, in a window of their own.

import { nextReveal } from "./reveals.js";

// That window outlives a reload of the slides, so it keeps introducing itself to them.
const NOTES_PAGE = `<!DOCTYPE html><title>Notes</title>
<script>setInterval(() => opener?.adoptNotes?.(window), 300)<\/script><body>`;

let notesWindow;

function hasNotesWindow() {
  return Boolean(notesWindow) && !notesWindow.closed;
}

export function openNotes() {
  if (hasNotesWindow()) {
    notesWindow.focus();
    return;
  }
  const opened = open("", "", "popup,width=640,height=480");
  opened.document.write(NOTES_PAGE);
  opened.document.close();
}

// Calls `onFound(window)` when a window of notes first introduces itself.
export function awaitNotesWindow(onFound) {
  window.adoptNotes = (found) => {
    if (notesWindow === found) return;
    notesWindow = found;
    onFound(found);
  };
}

// Words are copied as HTML: as plain text, the formula ½‖w‖² would read 12‖w‖2.
function announcement(slide, next) {
  const reveal = nextReveal(slide);
  if (reveal?.matches(".line")) return `Next: ${reveal.innerHTML}`;
  if (reveal) return `Next: the reply to ${reveal.querySelector("summary")?.innerHTML ?? "the question"}`;
  if (!next) return "This is the last slide.";
  if (next.dataset.reply === "shown") return "Next: the question again, with its reply";
  if (next.dataset.move) return `Next: ${asHtml(next.dataset.move)}`;
  const firstWords = next.querySelector(".words :is(h1, h2, h3, h4, p, li, summary, .display-formula)");
  const words = firstWords ?? next.querySelector(".words");
  return `Next: ${words?.innerHTML ?? "a picture"}`;
}

function asHtml(text) {
  return Object.assign(document.createElement("span"), { textContent: text }).innerHTML;
}

export function showNotes(slides, current) {
  if (!hasNotesWindow()) return;
  const slide = slides[current];
  notesWindow.document.body.innerHTML = `
    ${document.getElementById("notes-style").innerHTML}
    <h3>${current + 1} / ${slides.length} ${slide.querySelector("header h2")?.innerHTML ?? ""}</h3>
    ${slide.querySelector(":scope > .notes").innerHTML}
    <aside>${slide.querySelector(":scope > .instructions").innerHTML}</aside>
    <hr>
    <div>${announcement(slide, slides[current + 1])}</div>`;
}
