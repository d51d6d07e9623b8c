// Shows the frames that matplotlib drew, and reports what a hand does on them. It knows nothing of widgets or kernels,
// so that any page can use it, together with demo.css.

import { makeActions } from "./actions.js";
import { add, setText } from "./elements.js";
import { makeLegend } from "./legend.js";
import { download } from "./saving.js";
import { LAYERS, makeStack, makeWholeFigure } from "./stage.js";

const READABLE = 62; // pixels to the inch, below which a whole figure's labels are hard to read
const ALWAYS_WHOLE = 600; // pixels of width
const ALWAYS_STACKED = 450;
const LOW_WINDOW = 480; // pixels of height

function needsStack(pixels, inches) {
  if (pixels >= Math.min(READABLE * inches, ALWAYS_WHOLE)) return false;
  const hasRoomForStack = innerHeight > LOW_WINDOW;
  return hasRoomForStack || pixels < ALWAYS_STACKED;
}

function addStatus(parent, className) {
  const status = add(parent, "div", className);
  status.setAttribute("role", "status");
  return status;
}

/**
 * Fill `view`, a child of an element of class "course-demo", with a picture and its readout.
 *
 * name, size, alt, crops: the attributes of `Demo`.
 * onGesture({control, action, ...}): called for each gesture on a surface; _handles.py lists them.
 *
 * Returns three things.
 * show({layers, readout, error, surfaces, remark}) takes what `Demo.frame()` gives, and a line to put under the readout.
 * Whatever is left out stays as it is, and so does a layer that `layers` does not name.
 * notify(text) dims the picture under a notice, until it is called with "".
 * actions is the element with Save and Full screen, for the caller to put after its own buttons.
 */
export function makeDrawing(view, { name = "demo", size, alt, crops, onGesture = () => {} }) {
  view.classList.add("course-demo-view");
  view.style.setProperty("--inches", size[0]);
  view.style.setProperty("--shape", size[0] / size[1]);
  const frame = { layers: {}, surfaces: {}, readout: "", error: "", remark: "", notice: "" };
  const holder = add(view, "div");
  const updateLegend = makeLegend(view);
  const readout = addStatus(view, "course-demo-readout");
  const remark = addStatus(view, "course-demo-remark");
  const { actions, saveButton } = makeActions(view, save);
  let updatePicture;
  let isStacked = false;
  let isLegendTooSmall = false;

  function save(format) {
    const layers = LAYERS.map((layer) => frame.layers[layer] ?? "");
    download(layers, size, name, format);
  }

  function showLegend() {
    updateLegend(frame.layers.legend ?? "", isStacked || isLegendTooSmall);
  }

  function onLegend(isTooSmall) {
    isLegendTooSmall = isTooSmall;
    requestAnimationFrame(showLegend); // a ResizeObserver may be calling, and must not change a size
  }

  function rebuild() {
    view.closest(".course-demo")?.classList.toggle("course-demo-narrow", isStacked);
    holder.replaceChildren();
    holder.className = isStacked ? "course-demo-stack" : "course-demo-room";
    const make = isStacked ? makeStack : makeWholeFigure;
    updatePicture = make(holder, { alt, size, crops, onGesture, onLegend });
  }

  function layOut() {
    const wasStacked = isStacked;
    if (view.clientWidth) isStacked = needsStack(view.clientWidth, size[0]); // a hidden view stays as it was
    if (!updatePicture || isStacked !== wasStacked) rebuild();
    updatePicture(frame);
    showLegend();
  }

  function show({ layers, ...rest }) {
    Object.assign(frame, rest);
    Object.assign(frame.layers, layers);
    updatePicture(frame);
    showLegend();
    setText(readout, frame.error || frame.readout);
    setText(remark, frame.remark);
    readout.classList.toggle("course-demo-error", Boolean(frame.error));
    saveButton.disabled = Boolean(frame.error); // the picture is then an earlier frame's
    view.classList.toggle("course-demo-stale", Boolean(frame.notice));
  }

  function notify(notice) {
    if (notice !== frame.notice) show({ notice });
  }

  layOut();
  new ResizeObserver(() => requestAnimationFrame(layOut)).observe(view);
  return { show, notify, actions };
}
