// Shows the frames that matplotlib drew, and reports what a hand does on them. It knows nothing of widgets or kernels,
// so that any page can use it, together with demo.css.

import { download } from "./saving.js";

export const LAYERS = ["back", "panel0", "panel1", "panel2", "panel3", "legend"];
const SMALLEST = 62; // pixels to the inch, below which a whole figure's labels are hard to read
const LEAST = 10.1; // pixels: a label that would be smaller is enlarged about its middle
const LEGEND = 11.5; // points, as course.mplstyle sets it
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const PLACES = { 2: ["Left", "Right"], 3: ["Left", "Middle", "Right"], 4: ["First", "Second", "Third", "Fourth"] };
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

// matplotlib draws a label's letters at 100 points, and scales them.
function legible(svg, pixelsPerPoint) {
  return svg.replace(/(<g id="text_\d+")((?:(?!<g id="text_)[^])*?scale\(([\d.]+) -)/g, (whole, opening, rest, scale) => {
    const factor = LEAST / (100 * scale * pixelsPerPoint);
    return factor > 1 && factor < 3 ? `${opening} style="scale: ${factor}; transform-box: fill-box; transform-origin: center"${rest}` : whole;
  });
}

// A transparent sheet over one panel, which takes the pointer and the keyboard. Returns its update function.
function makeSurface(parent, send) {
  const sheet = add(parent, "div", "course-demo-surface");
  sheet.tabIndex = 0;
  sheet.setAttribute("role", "application");
  let state, previous, tap;

  function locate(event) {
    const box = sheet.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width;
    const y = (box.bottom - event.clientY) / box.height;
    const distance = ([u, v]) => Math.hypot((u - x) * box.width, (v - y) * box.height);
    const distances = state.handles.map(distance);
    const least = Math.min(...distances);
    // A hand on a point that cannot move must not catch its neighbor.
    const reach = Math.min(Math.max(event.pointerType === "touch" ? 26 : 16, box.height / 25), ...(state.fixed ?? []).map(distance));
    return { x, y, index: least <= reach ? distances.lastIndexOf(least) : null };
  }

  sheet.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    sheet.setPointerCapture(event.pointerId);
    previous = locate(event);
    // A finger that lands away from every point may be about to scroll the page, so it acts only when it lifts.
    tap = event.pointerType === "touch" && previous.index === null && state.kind !== "view" ? previous : null;
    if (!tap) send({ action: "press", ...previous });
  };
  sheet.onpointerup = (event) => {
    const { x, y } = locate(event);
    if (tap && Math.hypot(x - tap.x, y - tap.y) < 0.05) send({ action: "press", ...tap });
  };
  sheet.onmousedown = (event) => {
    event.preventDefault(); // the notebook would take the focus, and start to select text
    event.stopPropagation();
    sheet.focus({ preventScroll: true, focusVisible: false });
  };
  for (const type of ["touchstart", "touchmove"]) sheet.addEventListener(type, (event) => tap || event.preventDefault(), { passive: false });
  sheet.onpointermove = (event) => {
    const { x, y, index } = locate(event);
    if (!sheet.hasPointerCapture(event.pointerId)) {
      sheet.style.cursor = index !== null || state.kind === "view" ? "grab" : "crosshair";
    } else if (!tap && (x !== previous.x || y !== previous.y)) {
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
    sheet.hidden = Boolean(state.fixed) && !state.handles.length;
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
    const entering = (element.requestFullscreen ?? element.webkitRequestFullscreen).call(element);
    entering?.then(() => screen.orientation.lock("landscape")).catch(() => {}); // only a phone or a tablet turns
  }
}

// The layers that `names` lists, with the surfaces that `isOwn` accepts. Returns its update function.
function makeStage(room, { alt, size, onGesture, onSmall, names = LAYERS, isOwn = () => true }) {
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
  const updaters = {};
  let [drawn, pixelsPerPoint] = [{}, Infinity];
  function draw(layers, isAnew) {
    for (const [name, node] of nodes) {
      if (name === "legend") node.hidden = pixelsPerPoint * LEGEND < LEAST; // enlarged in place, its entries would collide
      if (isAnew || layers[name] !== drawn[name]) node.innerHTML = legible(withoutSheet(layers[name] ?? ""), pixelsPerPoint);
    }
    drawn = { ...layers };
  }
  new ResizeObserver(([{ contentRect }]) => {
    const scale = Math.min(contentRect.width / (72 * size[0]), 1.5); // above that, every label is large enough
    if (!scale || scale === pixelsPerPoint) return;
    pixelsPerPoint = scale;
    draw(drawn, true);
    onSmall?.(scale * LEGEND < LEAST);
  }).observe(picture);

  return ({ layers, surfaces, error, notice }) => {
    draw(layers);
    picture.classList.toggle("course-demo-failed", Boolean(error));
    setText(alert, notice);
    for (const [control, state] of Object.entries(surfaces).filter(([, { box }]) => isOwn(box))) {
      updaters[control] ??= makeSurface(stage, (gesture) => onGesture({ control, ...gesture }));
      updaters[control](state);
    }
  };
}

// For a narrow screen: each panel is cut out and shown by itself. Returns the update function.
function makeStack(parent, { alt, size, crops, onGesture }) {
  const row = add(parent, "div", "course-demo-panels");
  const stages = crops.map(([left, bottom, width, height], i) => {
    const room = add(row, "div", "course-demo-room");
    for (const [name, value] of Object.entries({ left, bottom, width, height })) room.style.setProperty(`--${name}`, value);
    const place = PLACES[crops.length]?.[i]; // the text still calls it by that
    if (place) room.dataset.place = `${place} panel`;
    const part = place ? `${place} panel: ` : "";
    const isOwn = ([x, , across]) => left < x + across / 2 && x + across / 2 < left + width;
    return makeStage(room, { alt: part + alt, size, onGesture, names: ["back", `panel${i}`], isOwn });
  });
  return (frame) => stages.forEach((update) => update(frame));
}

// The legend of a small picture, at full size and in as many rows as it needs.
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
    entry.style.cssText = `width: ${1.02 * (width + 4)}px; height: ${1.02 * (height + 4)}px; max-width: 100%; stroke-linejoin: round`;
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
  const legend = add(el, "div", "course-demo-legend", { ariaHidden: "true", hidden: true });
  legend.attachShadow({ mode: "open" });
  const readout = add(el, "div", "course-demo-readout");
  const remark = add(el, "div", "course-demo-remark");
  for (const words of [readout, remark]) words.setAttribute("role", "status");
  const actions = makeActions(el, (format) => download(LAYERS.map((layer) => frame.layers[layer]), size, name, format));
  let update, isNarrow, isTiny, wrapped;

  function showLegend() {
    const isHidden = !(isNarrow || isTiny) || !frame.layers.legend?.includes('id="text');
    if (legend.hidden !== isHidden) legend.hidden = isHidden;
    if (!isHidden && frame.layers.legend !== wrapped && el.clientWidth) wrapLegend(legend.shadowRoot, (wrapped = frame.layers.legend));
  }
  function onSmall(is) {
    isTiny = is;
    requestAnimationFrame(showLegend);
  }

  function lay() {
    const isSmall = el.clientWidth < Math.min(SMALLEST * size[0], 600) && (innerHeight > 480 || el.clientWidth < 450);
    const narrow = el.clientWidth ? isSmall : Boolean(isNarrow); // a low window has no room for a stack
    if (narrow !== isNarrow) {
      isNarrow = narrow;
      el.closest(".course-demo")?.classList.toggle("course-demo-narrow", narrow);
      holder.replaceChildren();
      holder.className = narrow ? "course-demo-stack" : "course-demo-room";
      update = (narrow ? makeStack : makeStage)(holder, { alt, size, crops, onGesture, onSmall });
    }
    update(frame);
    showLegend();
  }
  lay();
  new ResizeObserver(() => requestAnimationFrame(lay)).observe(el);

  function show({ layers, ...rest }) {
    Object.assign(frame, rest);
    Object.assign(frame.layers, layers);
    update(frame);
    showLegend();
    setText(readout, frame.error || frame.readout);
    setText(remark, frame.remark);
    readout.classList.toggle("course-demo-error", Boolean(frame.error));
    actions.firstChild.disabled = Boolean(frame.error); // the picture is then an earlier frame's
    el.classList.toggle("course-demo-stale", Boolean(frame.notice));
  }

  return { show, notify: (notice) => notice === frame.notice || show({ notice }), actions };
}
