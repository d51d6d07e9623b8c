// The player's host in a notebook. The kernel draws the variants, and keeps the record and the exam in files.

import { mount } from "./player.js";

// Talks to panel.py's Channel.
function connect(channel) {
  const unanswered = new Map(); // by the request's id

  function hear({ id, result, error }) {
    const promise = unanswered.get(id);
    if (!promise) return; // the request of another view of this panel
    unanswered.delete(id);
    if (error) promise.reject(new Error(error));
    else promise.resolve(result);
  }

  function request(action, ...values) {
    return new Promise((resolve, reject) => {
      if (!channel.comm_live) throw new Error("The kernel has stopped. Run this cell again.");
      const id = Math.random();
      unanswered.set(id, { resolve, reject });
      channel.send({ id, action, arguments: values });
    });
  }

  channel.on("msg:custom", hear);
  return { request, close: () => channel.off("msg:custom", hear) };
}

async function linkToSection(anchor, kind, rendermime) {
  const file = `${encodeURIComponent(kind.lesson)}.ipynb`;
  const heading = `#${kind.section.replaceAll(" ", "-")}`;
  anchor.href = file + heading;
  if (!rendermime?.resolver) return;
  // JupyterLab's own handler opens the lesson in a tab.
  const path = await rendermime.resolver.resolveUrl(file);
  rendermime.linkHandler.handleLink(anchor, decodeURIComponent(path), heading);
}

// In a notebook, plain keys pick, add and delete cells.
function keepPlainKeys(event) {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const runsCell = event.shiftKey && event.key === "Enter";
  const isForNotebook = hasModifier || runsCell || event.key === "Escape";
  if (!isForNotebook) event.stopPropagation();
}

async function render({ model, el }) {
  const channel = await model.widget_manager.get_model(model.get("channel"));
  const { request, close } = connect(channel);
  const root = mount(el, model.get("catalog"), {
    variant: (kind) => request("draw_variant", kind.name),
    link: (anchor, kind) => linkToSection(anchor, kind, model.widget_manager.rendermime),
    recordStore: {
      read: () => request("read_record"),
      append: (line) => request("append_to_record", line),
    },
    examStore: {
      read: () => request("read_exam"),
      start: (paper) => request("start_exam", paper),
      set: (name, value) => request("set_exam_entry", name, value),
    },
    settings: {
      read: (name) => localStorage.getItem(`course-panel:${name}`),
      write: (name, text) => localStorage.setItem(`course-panel:${name}`, text),
    },
    whereKept: `Your results are kept in ${model.get("record_file")}, beside this notebook.`,
    waiting: "Waiting for the kernel. If no cell is running, run this cell again.",
  });
  root.addEventListener("keydown", keepPlainKeys);
  return close;
}

export default { render };
