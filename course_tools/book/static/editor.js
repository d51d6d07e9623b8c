// Makes a <textarea> an editor for Python: Tab and Enter indent, and Shift+Enter runs. After Escape, Tab leaves it.

const INDENT = "    ";
const ONE_INDENT = /^ {1,4}/gm;
const START_OF_TEXT = /^(?=.)/gm; // of each line that is not empty

export function editAsPython(editor, onRun) {
  let tabLeaves = false;
  editor.onkeydown = (event) => {
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      onRun();
    } else if (event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      startLine(editor);
    } else if (event.key === "Tab" && !tabLeaves) {
      event.preventDefault();
      indent(editor, event.shiftKey);
    }
    if (event.key !== "Shift") tabLeaves = event.key === "Escape"; // Shift may be the start of Shift+Tab
  };
}

// Replaces the selection, in a way that Undo knows of.
function type(text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}

function startOfLine(editor) {
  return editor.value.slice(0, editor.selectionStart).lastIndexOf("\n") + 1;
}

function startLine(editor) {
  const line = editor.value.slice(startOfLine(editor), editor.selectionStart);
  let spaces = line.match(/^ */)[0];
  if (line.trimEnd().endsWith(":")) spaces += INDENT;
  type(`\n${spaces}`);
}

function indent(editor, isBackward) {
  const hasSelection = editor.selectionStart !== editor.selectionEnd;
  if (!hasSelection && !isBackward) {
    type(INDENT);
    return;
  }
  const start = startOfLine(editor);
  const lines = editor.value.slice(start, editor.selectionEnd);
  const shifted = isBackward ? lines.replace(ONE_INDENT, "") : lines.replace(START_OF_TEXT, INDENT);
  if (shifted === lines) return;
  editor.setSelectionRange(start, editor.selectionEnd);
  type(shifted);
  if (hasSelection) editor.setSelectionRange(start, start + shifted.length);
}
