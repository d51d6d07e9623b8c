// A recorded demo's picture. On a narrow screen each panel is cut out and shown by itself, and the legend wraps.

import { add } from "./controls.js";
import { makeDrawing } from "./drawing.js";

const SMALLEST = 62; // pixels to the inch, below which a whole figure's labels are hard to read

export function makePicture(parent, recording, onGesture) {
  const holder = add(parent, "div", { className: "book-views" });
  let view, isNarrow, latest;
  let notice = "";

  function lay() {
    const narrow = holder.clientWidth < Math.min(SMALLEST * recording.size[0], 600);
    if (view && (narrow === isNarrow || !holder.clientWidth)) return;
    isNarrow = narrow;
    holder.replaceChildren();
    parent.classList.toggle("book-narrow", narrow);
    view = narrow ? makeCutOut(holder, recording, onGesture) : makeDrawing(add(holder, "div"), { ...recording, onGesture });
    if (latest) view.show(latest);
    view.notify(notice);
  }
  lay();
  new ResizeObserver(() => requestAnimationFrame(lay)).observe(holder);
  return { show: (frame) => view.show((latest = frame)), notify: (text) => view.notify((notice = text)) };
}

function makeCutOut(holder, { size, alt, crops, controls }, onGesture) {
  const row = add(holder, "div", { className: "book-panels" });
  const panels = crops.map(([left, bottom, width, height], i) => {
    const el = add(row, "div");
    const part = crops.length > 1 ? `Panel ${i + 1} of ${crops.length}: ` : "";
    const drawing = makeDrawing(el, { size, alt: part + alt, onGesture });
    for (const [name, value] of Object.entries({ left, bottom, width, height })) el.style.setProperty(`--${name}`, value);
    for (const spare of el.querySelectorAll(".course-demo-readout, .course-demo-fullscreen")) spare.remove();
    return drawing;
  });
  const legend = add(holder, "div", { className: "book-legend", ariaHidden: "true" }).attachShadow({ mode: "open" });
  const below = add(holder, "div");
  const words = makeDrawing(below, { size, alt });
  below.querySelector(".course-demo-room").remove();

  let drawnLegend;
  return {
    show({ layers, surfaces, readout, error }) {
      panels.forEach((panel, i) => {
        const own = controls.filter((control) => control.panel === i).map(({ name }) => [name, surfaces[name]]);
        const name = `panel${i}`;
        panel.show({ layers: { back: layers.back, [name]: layers[name] }, surfaces: Object.fromEntries(own), error });
      });
      if (layers.legend !== drawnLegend) wrapLegend(legend, (drawnLegend = layers.legend));
      words.show({ readout, error });
    },
    notify: (text) => [...panels, words].forEach((drawing) => drawing.notify(text)),
  };
}

// In matplotlib's SVG, a legend's entry is the groups of its mark and then the group of its text.
function wrapLegend(root, svg) {
  root.innerHTML = svg.replace(/<style[^>]*>[^<]*<\/style>/g, "");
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
