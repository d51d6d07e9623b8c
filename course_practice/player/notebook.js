// The player's host in a notebook: the kernel draws the variants and keeps the record.

import { mount } from "./player.js";

async function render({ model, el }) {
  const channel = await model.widget_manager.get_model(model.get("channel"));
  const waiting = new Map();
  function hear({ id, result, error }) {
    waiting.get(id)?.[error ? "reject" : "resolve"](error ? new Error(error) : result);
    waiting.delete(id);
  }
  channel.on("msg:custom", hear);
  const request = (content) =>
    new Promise((resolve, reject) => {
      if (!channel.comm_live) throw new Error("The kernel has stopped. Run this cell again.");
      const id = Math.random();
      waiting.set(id, { resolve, reject });
      channel.send({ id, ...content });
    });

  const root = mount(el, model.get("catalog"), {
    variant: (kind) => request({ variant: kind.name }),
    store: { read: () => request({ read: true }), append: (line) => request({ append: line }) },
    kept: `Your results are kept in ${model.get("record")}, beside this notebook.`,
    waiting: "Waiting for the kernel. If no cell is running, run this cell again.",
    link(anchor, kind) {
      const [file, heading] = [`${kind.lesson}.ipynb`, `#${kind.section.replaceAll(" ", "-")}`];
      anchor.href = file + heading;
      const { resolver, linkHandler } = model.widget_manager.rendermime ?? {}; // JupyterLab's, to open it in a tab
      resolver?.resolveUrl(file).then((path) => linkHandler.handleLink(anchor, decodeURIComponent(path), heading));
    },
  });
  // In a notebook, plain keys pick, add and delete cells.
  root.addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
    if (!isShortcut && event.key !== "Escape") event.stopPropagation();
  });
  return () => channel.off("msg:custom", hear);
}

export default { render };
