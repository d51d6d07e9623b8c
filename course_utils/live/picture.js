// The page side of a demo. It shows the SVG layers that matplotlib drew and reports gestures; it decides nothing.

const LAYERS = ["back", "panel0", "panel1", "panel2", "panel3", "legend"];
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
  points: "Arrows move the point · N, P: next, previous",
  editable: "Arrows move · N, P: next, previous · 1, 2: add · Delete",
};

// In a notebook, plain keys pick, add and delete cells. While a control has the focus, they are its own.
// Every demo loads this file anew, so the listener is kept on the window and added once.
window.keepKeysInDemo ??= (event) => {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
  if (!isShortcut && event.key !== "Escape" && event.target.closest(".course-demo, .course-workbench")) event.stopPropagation();
};
document.body.addEventListener("keydown", window.keepKeysInDemo);

function add(parent, tag, className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

// One gesture is in flight at a time. While it is, later moves merge, so a fast drag never builds a backlog.
function makeSender(model) {
  const queue = [];
  let giveUp = null;
  function sendNext() {
    clearTimeout(giveUp);
    giveUp = null;
    if (!queue.length) return;
    giveUp = setTimeout(sendNext, 5000); // an answer can be lost with the connection
    model.send(queue.shift());
  }
  model.on("msg:custom", sendNext);
  return (gesture) => {
    const last = queue.at(-1);
    const isMove = gesture.action === "drag" || gesture.action === "nudge";
    if (isMove && last?.action === gesture.action && last.control === gesture.control) {
      Object.assign(last, gesture, { dx: last.dx + gesture.dx, dy: last.dy + gesture.dy });
    } else {
      queue.push(gesture);
    }
    if (giveUp === null) sendNext();
  };
}

// A transparent sheet over one panel, which takes the pointer and the keyboard. Returns its update function.
function makeSurface(parent, send) {
  const sheet = add(parent, "div", "course-demo-surface");
  sheet.tabIndex = 0;
  sheet.role = "application";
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
    sheet.ariaLabel = sheet.dataset.help = HELP[state.kind];
    while (sheet.children.length > state.handles.length) sheet.lastChild.remove();
    state.handles.forEach(([x, y], i) => {
      const handle = sheet.children[i] ?? add(sheet, "div", "course-demo-handle");
      Object.assign(handle.style, { left: `${100 * x}%`, bottom: `${100 * y}%` });
      handle.classList.toggle("selected", i === state.selected);
    });
  };
}

function render({ model, el }) {
  el.classList.add("course-demo-view");
  const [width, height] = model.get("size");
  el.style.setProperty("--inches", width);
  el.style.setProperty("--shape", width / height);

  const fullScreen = add(el, "button", "course-demo-fullscreen jupyter-button");
  fullScreen.textContent = "Full screen";
  fullScreen.onclick = () =>
    document.fullscreenElement ? document.exitFullscreen() : el.closest(".course-demo").requestFullscreen();

  const stage = add(add(el, "div", "course-demo-room"), "div", "course-demo-stage");
  const picture = add(stage, "div", "course-demo-picture");
  picture.role = "img";
  picture.ariaLabel = model.get("alt");
  // matplotlib's SVG has ids and a style sheet of its own. A shadow root keeps them from the rest of the page.
  const shadow = picture.attachShadow({ mode: "open" });
  add(shadow, "style").textContent =
    "svg { position: absolute; width: 100%; height: 100%; stroke-linejoin: round; stroke-linecap: butt }";
  const layers = LAYERS.map((name) => ({ name, node: add(shadow, "div", name), shown: "" }));
  const readout = add(el, "div", "course-demo-readout");
  readout.role = "status";
  const send = makeSender(model);
  const surfaces = {};

  function update() {
    for (const layer of layers) {
      const svg = model.get(layer.name);
      if (svg === layer.shown) continue;
      layer.shown = svg;
      layer.node.innerHTML = svg.replace(/<style[^>]*>[^<]*<\/style>/g, ""); // a new sheet would restyle every layer
    }
    readout.textContent = model.get("error") || model.get("readout");
    readout.classList.toggle("course-demo-error", Boolean(model.get("error")));
    picture.style.opacity = model.get("error") ? 0.15 : "";
    for (const [control, state] of Object.entries(model.get("surfaces"))) {
      surfaces[control] ??= makeSurface(stage, (gesture) => send({ control, ...gesture }));
      surfaces[control](state);
    }
  }
  for (const name of [...LAYERS, "readout", "error", "surfaces"]) model.on(`change:${name}`, update);
  update();
}

export default { render };
