// Puts a frame's layers on the page: as the whole figure, or on a narrow screen as one panel after another.

import { add, setText } from "./elements.js";
import { SMALLEST_LABEL, enlargeLabels, labelSize, moveLabelsInside, withoutStyleSheet } from "./labels.js";
import { makeSurface } from "./surface.js";

export const LAYERS = ["back", "panel0", "panel1", "panel2", "panel3", "legend"];
const POINTS_PER_INCH = 72;
const LARGE_ENOUGH = 1.5; // pixels to the point, above which no label needs enlarging
const LAYER_STYLE = "svg { position: absolute; width: 100%; height: 100%; stroke-linejoin: round; stroke-linecap: butt }";
const PLACES = { 2: ["Left", "Right"], 3: ["Left", "Middle", "Right"], 4: ["First", "Second", "Third", "Fourth"] };

// The whole figure. Returns the update function, which takes a frame.
// `onLegend` is told whether the figure's own legend is too small to be shown.
export function makeWholeFigure(room, { alt, size, onGesture, onLegend }) {
  function afterDrawing(name, node, svg, pixelsPerPoint) {
    if (name !== "legend") return;
    node.hidden = labelSize(svg) * pixelsPerPoint < SMALLEST_LABEL; // enlarged in place, its entries would collide
    onLegend(node.hidden);
  }
  return makeStage(room, { alt, size, onGesture, names: LAYERS, hasSurface: () => true, afterDrawing });
}

// Each panel, cut out and shown by itself. Returns the update function, which takes a frame.
export function makeStack(parent, { alt, size, crops, onGesture }) {
  const row = add(parent, "div", "course-demo-panels");
  const updates = crops.map((crop, i) => {
    const room = add(row, "div", "course-demo-room");
    const place = PLACES[crops.length]?.[i]; // the lesson's text still calls it by that
    if (place) room.dataset.place = `${place} panel`;
    const panelAlt = place ? `${place} panel: ${alt}` : alt;
    return makeCutOut(room, crop, `panel${i}`, { alt: panelAlt, size, onGesture });
  });
  return (frame) => updates.forEach((update) => update(frame));
}

function makeCutOut(room, [left, bottom, width, height], panelLayer, options) {
  for (const [name, value] of Object.entries({ left, bottom, width, height })) {
    room.style.setProperty(`--${name}`, value);
  }
  function hasSurface([boxLeft, , boxWidth]) {
    const middle = boxLeft + boxWidth / 2;
    return left < middle && middle < left + width;
  }
  function afterDrawing(name, node) {
    const cut = room.getBoundingClientRect();
    const figure = room.firstElementChild.getBoundingClientRect();
    moveLabelsInside(node, cut, name === "back" ? cut : figure); // the back layer has the other panels' labels too
  }
  return makeStage(room, { ...options, names: ["back", panelLayer], hasSurface, afterDrawing });
}

// The layers that `names` lists, under the surfaces whose box `hasSurface` accepts. Returns the update function.
function makeStage(room, { alt, size, onGesture, names, hasSurface, afterDrawing }) {
  const stage = add(room, "div", "course-demo-stage");
  const picture = add(stage, "div", "course-demo-picture");
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", alt);
  const showLayers = makeLayers(picture, size, names, afterDrawing);
  const noticeBox = add(stage, "div", "course-demo-notice");
  noticeBox.setAttribute("role", "alert");
  const surfaceUpdates = {};

  return ({ layers, surfaces, error, notice }) => {
    showLayers(layers);
    picture.classList.toggle("course-demo-failed", Boolean(error));
    setText(noticeBox, notice);
    for (const [control, surface] of Object.entries(surfaces)) {
      if (!hasSurface(surface.box)) continue;
      surfaceUpdates[control] ??= makeSurface(stage, (gesture) => onGesture({ control, ...gesture }));
      surfaceUpdates[control](surface);
    }
  };
}

// Returns a function that redraws the layers that have changed. All are redrawn when the picture's size changes.
function makeLayers(picture, size, names, afterDrawing) {
  // matplotlib's SVG has ids and a style sheet of its own. A shadow root keeps them from the rest of the page.
  const shadow = picture.attachShadow({ mode: "open" });
  add(shadow, "style").textContent = LAYER_STYLE;
  const nodes = Object.fromEntries(names.map((name) => [name, add(shadow, "div", name)]));
  const drawn = {};
  let pixelsPerPoint = Infinity;

  function draw(name, svg = "") {
    drawn[name] = svg;
    nodes[name].innerHTML = enlargeLabels(withoutStyleSheet(svg), pixelsPerPoint);
    afterDrawing(name, nodes[name], svg, pixelsPerPoint);
  }

  new ResizeObserver(([{ contentRect }]) => {
    const scale = Math.min(contentRect.width / (POINTS_PER_INCH * size[0]), LARGE_ENOUGH);
    if (!scale || scale === pixelsPerPoint) return;
    pixelsPerPoint = scale;
    for (const name of names) draw(name, drawn[name]);
  }).observe(picture);

  return (layers) => {
    for (const name of names) {
      if ((layers[name] ?? "") !== drawn[name]) draw(name, layers[name]);
    }
  };
}
