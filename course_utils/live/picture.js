// The module of the Screen widget: it joins a demo's widgets to its drawing.

import { converse } from "./conversation.js";
import { LAYERS, makeDrawing } from "./drawing.js";
import { refineSliders } from "./sliders.js";

// In a notebook, plain keys pick, add and delete cells. While a control has the focus, they are its own until Escape.
// Every demo loads this file anew, so the listener is kept on the window and added once.
window.keepKeysInDemo ??= (event) => {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
  if (isShortcut || !event.target.closest(".course-demo, .course-workbench")) return;
  if (event.key !== "Escape") return event.stopPropagation();
  event.target.blur();
  event.target.closest(".jp-Cell")?.focus({ preventScroll: true });
};
document.body.addEventListener("keydown", window.keepKeysInDemo);

// Shift+Enter selects the next cell, which JupyterLab holds still while a demo appears above it. That can push the
// controls off the top of the screen.
function revealControls(root) {
  if (!root.closest(".jp-Cell")?.nextElementSibling?.matches(".jp-mod-active")) return;
  const watcher = new IntersectionObserver(
    ([seen]) => {
      if (!seen.isIntersecting || seen.intersectionRect.top <= seen.boundingClientRect.top) return;
      watcher.disconnect();
      root.scrollIntoView({ block: "start" });
    },
    { threshold: [0, 0.5, 0.7, 0.9, 0.99] },
  );
  watcher.observe(root);
  for (const sign of ["wheel", "keydown", "pointerdown"]) addEventListener(sign, () => watcher.disconnect(), { once: true, capture: true });
}

// ipywidgets marks the chosen one of several buttons only by a class.
function announceChosenTools(root) {
  function announce() {
    for (const button of root.querySelectorAll(".widget-toggle-button")) button.setAttribute("aria-pressed", button.matches(".mod-active"));
  }
  new MutationObserver(announce).observe(root, { subtree: true, childList: true, attributeFilter: ["class"] });
  announce();
}

function remarkOn(picture) {
  const names = picture.get("changed").join(", ");
  const changed = names && `Changed since this demo was made: ${names}. If you did not mean that, choose Run ▸ Run All Cells.`;
  return [changed, picture.get("warning")].filter(Boolean).join("\n");
}

export default () => {
  const drawings = new Set(); // a notebook can show one output in several places
  let picture, controls, conversation;
  let notice = "";

  async function initialize({ model }) {
    const find = (id) => model.widget_manager.get_model(id);
    picture = await find(model.get("picture"));
    controls = await Promise.all(model.get("controls").map(find));
    conversation = converse(picture, controls, await Promise.all(model.get("buttons").map(find)), (text) => {
      notice = text;
      for (const drawing of drawings) drawing.notify(text);
    });
    return conversation.end;
  }

  function render({ model, el }) {
    const pick = (from, ...keys) => Object.fromEntries(keys.map((key) => [key, from.get(key)]));
    const drawing = makeDrawing(el, { ...pick(model, "name", "size", "alt", "crops"), onGesture: (gesture) => conversation.record({ gesture }) });
    el.addEventListener("course-demo-state", ({ detail }) => conversation.record({ ...detail })); // from the slides
    function update() {
      drawing.show({ layers: pick(picture, ...LAYERS), ...pick(picture, "readout", "error", "surfaces"), remark: remarkOn(picture) });
    }
    picture.on("change", update);
    update();
    drawings.add(drawing);
    drawing.notify(notice);

    // A view is made before it is put among its controls, and nothing says when that is, but it then gets a size.
    const ended = new AbortController();
    const placed = new ResizeObserver(() => {
      const root = el.closest(".course-demo");
      if (!root) return;
      placed.disconnect();
      root.append(drawing.actions);
      announceChosenTools(root);
      refineSliders(root, controls, ended.signal);
      revealControls(root);
    });
    placed.observe(el);

    return () => {
      picture.off("change", update);
      drawings.delete(drawing);
      placed.disconnect();
      ended.abort();
      drawing.actions.remove();
    };
  }

  return { initialize, render };
};
