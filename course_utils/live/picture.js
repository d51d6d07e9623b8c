// The module of the Screen widget: it joins a demo's widgets to its drawing.

import { converse } from "./conversation.js";
import { makeDrawing } from "./drawing.js";
import { announceChosenTools, keepKeysInDemos, revealControls } from "./notebook.js";
import { refineSliders } from "./sliders.js";
import { LAYERS } from "./stage.js";

keepKeysInDemos();

function traitsOf(model, names) {
  return Object.fromEntries(names.map((name) => [name, model.get(name)]));
}

function frameOf(picture) {
  const layers = traitsOf(picture, LAYERS);
  return { layers, remark: remarkOn(picture), ...traitsOf(picture, ["readout", "error", "surfaces"]) };
}

function remarkOn(picture) {
  const lines = [];
  const changed = picture.get("changed").join(", ");
  if (changed) lines.push(`Changed since this demo was made: ${changed}. If you did not mean that, choose Run ▸ Run All Cells.`);
  if (picture.get("warning")) lines.push(picture.get("warning"));
  return lines.join("\n");
}

// A view is made before it is put among its controls, and nothing says when that is, but it then gets a size.
function whenPlaced(view, signal, callback) {
  const observer = new ResizeObserver(() => {
    const root = view.closest(".course-demo");
    if (!root) return;
    observer.disconnect();
    callback(root);
  });
  observer.observe(view);
  signal.addEventListener("abort", () => observer.disconnect());
}

export default () => {
  const drawings = new Set(); // a notebook can show one output in several places
  let picture, controls, conversation;
  let notice = "";

  function notify(text) {
    notice = text;
    for (const drawing of drawings) drawing.notify(text);
  }

  async function initialize({ model }) {
    const findModel = (id) => model.widget_manager.get_model(id);
    picture = await findModel(model.get("picture"));
    controls = await Promise.all(model.get("controls").map(findModel));
    const buttons = await Promise.all(model.get("buttons").map(findModel));
    conversation = converse(picture, controls, buttons, notify);
    return conversation.end;
  }

  function render({ model, el }) {
    const onGesture = (gesture) => conversation.addEvent({ gesture });
    const drawing = makeDrawing(el, { ...traitsOf(model, ["name", "size", "alt", "crops"]), onGesture });
    el.addEventListener("course-demo-state", ({ detail }) => conversation.addEvent({ ...detail })); // from the slides
    const update = () => drawing.show(frameOf(picture));
    picture.on("change", update);
    update();
    drawings.add(drawing);
    drawing.notify(notice);

    const removal = new AbortController();
    whenPlaced(el, removal.signal, (root) => {
      root.append(drawing.actions);
      announceChosenTools(root);
      refineSliders(root, controls, removal.signal);
      revealControls(root);
    });

    return () => {
      picture.off("change", update);
      drawings.delete(drawing);
      removal.abort();
      drawing.actions.remove();
    };
  }

  return { initialize, render };
};
