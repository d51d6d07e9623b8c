// A transparent sheet over one panel, which turns the pointer and the keyboard into the gestures of _handles.py.

import { add, percent } from "./elements.js";

const FINGER_REACH = 26; // pixels from a point, within which it is grabbed
const MOUSE_REACH = 16;
const TAP_SLIP = 0.05; // of the panel: a finger that moves further has not tapped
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

// `send` gets each gesture. Returns the update function, which takes one of a frame's `surfaces`.
export function makeSurface(parent, send) {
  const sheet = add(parent, "div", "course-demo-surface", { tabIndex: 0 });
  sheet.setAttribute("role", "application");
  let surface;
  followPointer(sheet, () => surface, send);
  sheet.onkeydown = (event) => {
    const gesture = gestureOfKey(event);
    if (!gesture) return;
    event.preventDefault();
    send(gesture);
  };

  return (latest) => {
    surface = latest;
    const [left, bottom, width, height] = surface.box.map(percent);
    Object.assign(sheet.style, { left, bottom, width, height });
    sheet.setAttribute("aria-label", HELP[surface.kind]);
    sheet.hidden = Boolean(surface.fixed) && surface.handles.length === 0;
    placeHandles(sheet, surface);
  };
}

function placeHandles(sheet, { handles, selected }) {
  while (sheet.children.length > handles.length) sheet.lastChild.remove();
  handles.forEach(([x, y], i) => {
    const handle = sheet.children[i] ?? add(sheet, "div", "course-demo-handle");
    handle.style.left = percent(x);
    handle.style.bottom = percent(y);
    handle.classList.toggle("selected", i === selected);
  });
}

function gestureOfKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  if (event.key in ARROWS) {
    const [dx, dy] = ARROWS[event.key];
    const steps = event.shiftKey ? 5 : 1;
    return { action: "nudge", dx: dx * steps, dy: dy * steps };
  }
  return KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
}

// Where the pointer is, in fractions of the panel, and the index of the handle within its reach, or null.
function locate(event, sheet, { handles, fixed = [] }) {
  const box = sheet.getBoundingClientRect();
  const x = (event.clientX - box.left) / box.width;
  const y = (box.bottom - event.clientY) / box.height;
  const pixelsTo = ([u, v]) => Math.hypot((u - x) * box.width, (v - y) * box.height);

  const usualReach = Math.max(event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH, box.height / 25);
  // A hand on a point that cannot move must not catch its neighbor.
  const reach = Math.min(usualReach, ...fixed.map(pixelsTo));
  const distances = handles.map(pixelsTo);
  const nearest = Math.min(...distances);
  const index = nearest <= reach ? distances.lastIndexOf(nearest) : null;
  return { x, y, index };
}

function followPointer(sheet, currentSurface, send) {
  const place = (event) => locate(event, sheet, currentSurface());
  const isView = () => currentSurface().kind === "view";
  let previous;
  // A finger that lands away from every point may be about to scroll the page, so it acts only when it lifts.
  let pendingTap = null;

  sheet.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    sheet.setPointerCapture(event.pointerId);
    previous = place(event);
    const mayScroll = event.pointerType === "touch" && previous.index === null && !isView();
    pendingTap = mayScroll ? previous : null;
    if (!mayScroll) send({ action: "press", ...previous });
  };
  sheet.onpointermove = (event) => {
    const { x, y, index } = place(event);
    if (!sheet.hasPointerCapture(event.pointerId)) {
      sheet.style.cursor = index !== null || isView() ? "grab" : "crosshair";
      return;
    }
    const hasMoved = x !== previous.x || y !== previous.y;
    if (pendingTap || !hasMoved) return;
    send({ action: "drag", x, y, dx: x - previous.x, dy: y - previous.y });
    previous = { x, y };
  };
  sheet.onpointerup = (event) => {
    if (!pendingTap) return;
    const { x, y } = place(event);
    if (Math.hypot(x - pendingTap.x, y - pendingTap.y) < TAP_SLIP) send({ action: "press", ...pendingTap });
  };
  sheet.onmousedown = (event) => {
    event.preventDefault(); // the notebook would take the focus, and start to select text
    event.stopPropagation();
    sheet.focus({ preventScroll: true, focusVisible: false });
  };

  function holdPageStill(event) {
    if (!pendingTap) event.preventDefault();
  }
  sheet.addEventListener("touchstart", holdPageStill, { passive: false });
  sheet.addEventListener("touchmove", holdPageStill, { passive: false });
}
