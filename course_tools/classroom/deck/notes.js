// The speaker's notes, in a window of their own.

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
function announcement(slide) {
  if (!slide) return "This is the last slide.";
  const preset = slide.querySelector("header small");
  const firstWords = slide.querySelector(".words :is(h1, h2, h3, h4, p, li, summary, .display-formula)");
  const words = preset ?? firstWords ?? slide.querySelector(".words");
  return `Next: ${words?.innerHTML ?? "a picture"}`;
}

export function showNotes(slides, current) {
  if (!hasNotesWindow()) return;
  const slide = slides[current];
  notesWindow.document.body.innerHTML = `
    ${document.getElementById("notes-style").innerHTML}
    <h3>${current + 1} / ${slides.length} ${slide.querySelector("h2")?.innerHTML ?? ""}</h3>
    ${slide.querySelector(":scope > template").innerHTML}
    <hr>
    <div>${announcement(slides[current + 1])}</div>`;
}
