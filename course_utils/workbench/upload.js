// Jupyter drops its connection on a message over 10 MB, so a file goes in pieces, and one too large not at all.
const PIECE = 1_000_000;

async function send(model, file) {
  const { name, size } = file;
  if (size > model.get("limit")) {
    model.send({ name, size, start: 0 }); // the kernel says that it is too large
    return;
  }
  const bytes = await file.arrayBuffer();
  let start = 0;
  do {
    model.send({ name, size, start }, undefined, [bytes.slice(start, start + PIECE)]);
    start += PIECE;
  } while (start < size); // an empty file still sends one piece
}

function render({ model, el }) {
  const input = document.createElement("input");
  input.type = "file";
  input.hidden = true;
  input.onchange = async () => {
    if (input.files.length === 0) return;
    await send(model, input.files[0]);
    input.value = ""; // so that the same file can be picked again, once it is corrected
  };

  const button = document.createElement("button");
  button.className = "jupyter-button";
  button.textContent = "Upload a CSV or .xlsx file";
  button.onclick = () => input.click();
  el.append(button, input);
}

export default { render };
