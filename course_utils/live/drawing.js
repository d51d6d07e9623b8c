// Shows the frames that matplotlib drew, and reports what a hand does on them. It knows nothing of widgets or kernels,
// so that any page can use it, together with demo.css.

import { download } from "./saving.js";

export const LAYERS = ["back", "panel0", "panel1", "panel2", "panel3", "legend"];
const SMALLEST = 62; // pixels to the inch, below which a whole figure's labels are hard to read
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEYS = {
  n: { action: "next", dx: 1 },
  p: { action: "next", dx: -1 },
  1: { action: "add", kind: 0 },
  2: { action: "add", kind: 1 },
  Delete: { action: "delete" },
  Backspace: { action: "delete" },
};
const HELP = {
  view: "Arrow keys turn the view",
  point: "Arrow keys move the point",
  points: "Arrows move the point · N, P: next, previous",
  editable: "Arrows move · N, P: next, previous · 1, 2: add · Delete",
};

function add(parent, tag, className = "", properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, ...properties }));
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const withoutSheet = (svg) => svg.replace(/<style[^>]*>[^<]*<\/style>/g, ""); // a new sheet would restyle every layer

// A transparent sheet over one panel, which takes the pointer and the keyboard. Returns its update function.
function makeSurface(parent, send) {
  const sheet = add(parent, "div", "course-demo-surface");
  sheet.tabIndex = 0;
  sheet.setAttribute("role", "application");
  let state, previous;

  function locate(event) {
    const box = sheet.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width;
    const y = (box.bottom - event.clientY) / box.height;
    const distances = state.handles.map(([u, v]) => Math.hypot((u - x) * box.width, (v - y) * box.height));
    const least = Math.min(...distances);
    const reach = Math.max(event.pointerType === "touch" ? 26 : 16, box.height / 25);
    return { x, y, index: least <= reach ? distances.lastIndexOf(least) : null };
  }

  sheet.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    sheet.setPointerCapture(event.pointerId);
    previous = locate(event);
    send({ action: "press", ...previous });
  };
  sheet.onmousedown = (event) => {
    event.preventDefault(); // the notebook would take the focus, and start to select text
    event.stopPropagation();
    sheet.focus({ preventScroll: true, focusVisible: false });
  };
  sheet.ontouchmove = (event) => event.preventDefault(); // or Chromium takes a quick drag for a fling, and eats the next tap
  sheet.onpointermove = (event) => {
    const { x, y, index } = locate(event);
    if (!sheet.hasPointerCapture(event.pointerId)) {
      sheet.style.cursor = index !== null || state.kind === "view" ? "grab" : "crosshair";
    } else if (x !== previous.x || y !== previous.y) {
      send({ action: "drag", x, y, dx: x - previous.x, dy: y - previous.y });
      previous = { x, y };
    }
  };
  sheet.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [dx, dy] = (ARROWS[event.key] ?? []).map((step) => step * (event.shiftKey ? 5 : 1));
    const gesture = dx === undefined ? (KEYS[event.key] ?? KEYS[event.key.toLowerCase()]) : { action: "nudge", dx, dy };
    if (!gesture) return;
    event.preventDefault();
    send(gesture);
  };

  return (latest) => {
    state = latest;
    const [left, bottom, width, height] = state.box.map((fraction) => `${100 * fraction}%`);
    Object.assign(sheet.style, { left, bottom, width, height });
    sheet.setAttribute("aria-label", HELP[state.kind]);
    while (sheet.children.length > state.handles.length) sheet.lastChild.remove();
    state.handles.forEach(([x, y], i) => {
      const handle = sheet.children[i] ?? add(sheet, "div", "course-demo-handle");
      Object.assign(handle.style, { left: `${100 * x}%`, bottom: `${100 * y}%` });
      handle.classList.toggle("selected", i === state.selected);
    });
  };
}

// Safari has had these without a prefix only since 16.4.
function toggleFullScreen(element) {
  if (document.fullscreenElement ?? document.webkitFullscreenElement) {
    (document.exitFullscreen ?? document.webkitExitFullscreen).call(document);
  } else {
    (element.requestFullscreen ?? element.webkitRequestFullscreen).call(element);
  }
}

// The layers that `names` lists, with the surfaces that `isOwn` accepts. Returns its update function.
function makeStage(room, { alt, onGesture, names = LAYERS, isOwn = () => true }) {
  const stage = add(room, "div", "course-demo-stage");
  const picture = add(stage, "div", "course-demo-picture");
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", alt);
  // matplotlib's SVG has ids and a style sheet of its own. A shadow root keeps them from the rest of the page.
  const shadow = picture.attachShadow({ mode: "open" });
  add(shadow, "style").textContent =
    "svg { position: absolute; width: 100%; height: 100%; stroke-linejoin: round; stroke-linecap: butt }";
  const nodes = names.map((name) => [name, add(shadow, "div", name)]);
  const alert = add(stage, "div", "course-demo-notice");
  alert.setAttribute("role", "alert");
  const [drawn, updaters] = [{}, {}];

  return ({ layers, surfaces, error, notice }) => {
    for (const [name, node] of nodes) {
      if (layers[name] !== drawn[name]) node.innerHTML = withoutSheet((drawn[name] = layers[name]));
    }
    picture.classList.toggle("course-demo-failed", Boolean(error));
    setText(alert, notice);
    for (const [control, state] of Object.entries(surfaces).filter(([, { box }]) => isOwn(box))) {
      updaters[control] ??= makeSurface(stage, (gesture) => onGesture({ control, ...gesture }));
      updaters[control](state);
    }
  };
}

// For a narrow screen: each panel is cut out and shown by itself, and the legend wraps. Returns the update function.
function makeStack(parent, { alt, crops, onGesture }) {
  const row = add(parent, "div", "course-demo-panels");
  const stages = crops.map(([left, bottom, width, height], i) => {
    const room = add(row, "div", "course-demo-room");
    for (const [name, value] of Object.entries({ left, bottom, width, height })) room.style.setProperty(`--${name}`, value);
    const part = crops.length > 1 ? `Panel ${i + 1} of ${crops.length}: ` : "";
    const isOwn = ([x, , across]) => left < x + across / 2 && x + across / 2 < left + width;
    return makeStage(room, { alt: part + alt, onGesture, names: ["back", `panel${i}`], isOwn });
  });
  const legend = add(parent, "div", "course-demo-legend", { ariaHidden: "true" }).attachShadow({ mode: "open" });
  let wrapped;
  return (frame) => {
    for (const update of stages) update(frame);
    if (frame.layers.legend !== wrapped && parent.clientWidth) wrapLegend(legend, (wrapped = frame.layers.legend));
  };
}

// In matplotlib's SVG, a legend's entry is the groups of its mark and then the group of its text.
function wrapLegend(root, svg = "") {
  root.innerHTML = withoutSheet(svg);
  const whole = root.firstElementChild;
  if (!whole) return;
  const entries = [[]];
  for (const part of whole.querySelector("[id^=legend]")?.children ?? []) {
    entries.at(-1).push(part);
    if (part.id.startsWith("text")) entries.push([]);
  }
  for (const parts of entries.slice(0, -1)) {
    const entry = root.appendChild(whole.cloneNode(false));
    entry.append(...parts);
    const { x, y, width, height } = entry.getBBox();
    entry.setAttribute("viewBox", `${x - 2} ${y - 2} ${width + 4} ${height + 4}`);
    entry.style.cssText = `width: ${width + 4}px; height: ${height + 4}px; max-width: 100%; stroke-linejoin: round`;
  }
  whole.style.cssText = "position: absolute; width: 0; height: 0"; // it may hold definitions that the entries use
}

// Save, which unfolds into its two formats, and Full screen.
function makeActions(el, save) {
  const actions = add(el, "div", "course-demo-actions");
  const button = (parent, name, textContent, onclick) => add(parent, "button", `course-demo-${name} jupyter-button`, { textContent, onclick });
  const opener = button(actions, "save", "Save", () => unfold(formats.hidden));
  const formats = add(actions, "div", "course-demo-formats");
  function unfold(isOpen) {
    formats.hidden = !isOpen;
    opener.setAttribute("aria-expanded", isOpen);
  }
  for (const format of ["svg", "png"]) {
    button(formats, "format", format.toUpperCase(), () => {
      save(format);
      opener.focus();
      unfold(false);
    });
  }
  unfold(false);
  actions.addEventListener("focusout", ({ relatedTarget }) => relatedTarget && !actions.contains(relatedTarget) && unfold(false));
  button(actions, "fullscreen", "Full screen", () => toggleFullScreen(el.closest(".course-demo")));
  return actions;
}

/**
 * Fill `el`, a child of an element of class "course-demo", with a picture and its readout.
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
export function makeDrawing(el, { name = "demo", size, alt, crops, onGesture = () => {} }) {
  el.classList.add("course-demo-view");
  el.style.setProperty("--inches", size[0]);
  el.style.setProperty("--shape", size[0] / size[1]);
  const frame = { layers: {}, surfaces: {}, readout: "", error: "", remark: "", notice: "" };
  const holder = add(el, "div");
  const readout = add(el, "div", "course-demo-readout");
  const remark = add(el, "div", "course-demo-remark");
  for (const words of [readout, remark]) words.setAttribute("role", "status");
  const actions = makeActions(el, (format) => download(LAYERS.map((layer) => frame.layers[layer]), size, name, format));
  let update, isNarrow;

  function lay() {
    const narrow = el.clientWidth ? el.clientWidth < Math.min(SMALLEST * size[0], 600) : Boolean(isNarrow);
    if (narrow !== isNarrow) {
      isNarrow = narrow;
      el.closest(".course-demo")?.classList.toggle("course-demo-narrow", narrow);
      holder.replaceChildren();
      holder.className = narrow ? "course-demo-stack" : "course-demo-room";
      update = (narrow ? makeStack : makeStage)(holder, { alt, crops, onGesture });
    }
    update(frame);
  }
  lay();
  new ResizeObserver(() => requestAnimationFrame(lay)).observe(el);

  function show({ layers, ...rest }) {
    Object.assign(frame, rest);
    Object.assign(frame.layers, layers);
    update(frame);
    setText(readout, frame.error || frame.readout);
    setText(remark, frame.remark);
    readout.classList.toggle("course-demo-error", Boolean(frame.error));
    actions.firstChild.disabled = Boolean(frame.error); // the picture is then an earlier frame's
    el.classList.toggle("course-demo-stale", Boolean(frame.notice));
  }

  return { show, notify: (notice) => notice === frame.notice || show({ notice }), actions };
}
