// The module of the Screen widget: it joins a demo's widgets to its drawing.

import { converse } from "./conversation.js";
import { makeDrawing } from "./drawing.js";
import { announceChosenTools, keepKeysInDemos, revealControls } from "./notebook.js";
import { makeRemote } from "./remote.js";
import { refineSliders } from "./sliders.js";
import { LAYERS } from "./stage.js";

keepKeysInDemos();

function traitsOf(model, names) {
  return Object.fromEntries(names.map((name) => [name, model.get(name)]));
}

function frameOf(picture, heldFrame) {
  const traits = { ...picture.attributes, ...heldFrame };
  const layers = Object.fromEntries(LAYERS.map((name) => [name, traits[name]]));
  return { layers, remark: remarkOn(traits), readout: traits.readout, error: traits.error, surfaces: traits.surfaces };
}

function remarkOn(traits) {
  const lines = [];
  const changed = traits.changed.join(", ");
  if (changed) lines.push(`Changed since this demo was made: ${changed}. If you did not mean that, choose Run ▸ Run All Cells.`);
  if (traits.warning) lines.push(traits.warning);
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
  const controls = {};
  const buttons = [];
  let picture, conversation;
  let notice = "";

  function notify(text) {
    notice = text;
    for (const drawing of drawings) drawing.notify(text);
  }

  function redraw() {
    const frame = frameOf(picture, conversation.heldFrame());
    for (const drawing of drawings) drawing.show(frame);
  }

  async function initialize({ model }) {
    const findModel = (id) => model.widget_manager.get_model(id);
    picture = await findModel(model.get("picture"));
    for (const [name, id] of Object.entries(model.get("controls"))) controls[name] = await findModel(id);
    for (const [id, positions] of Object.entries(model.get("buttons"))) buttons.push({ model: await findModel(id), positions });
    conversation = converse(picture, controls, buttons, { notify, redraw });
    picture.on("change", redraw);
    return () => {
      picture.off("change", redraw);
      conversation.end();
    };
  }

  function render({ model, el }) {
    const onGesture = (gesture) => conversation.addEvents({ gesture });
    const drawing = makeDrawing(el, { ...traitsOf(model, ["name", "size", "alt", "crops"]), onGesture });
    el.remote = makeRemote(conversation, buttons);
    drawings.add(drawing);
    redraw();
    drawing.notify(notice);

    const removal = new AbortController();
    whenPlaced(el, removal.signal, (root) => {
      root.append(drawing.actions);
      announceChosenTools(root);
      refineSliders(root, Object.values(controls), removal.signal);
      conversation.ahead.followHand(root, removal.signal);
      revealControls(root);
    });

    return () => {
      drawings.delete(drawing);
      removal.abort();
      drawing.actions.remove();
    };
  }

  return { initialize, render };
};
