// The legend of a small picture: under it, at a readable size, and in as many rows as it needs.

import { add } from "./elements.js";
import { SMALLEST_LABEL, labelSize, withoutStyleSheet } from "./labels.js";

const PADDING = 2; // points around an entry

// Returns the update function, which takes the legend's layer and whether it is wanted here.
export function makeLegend(parent) {
  const legend = add(parent, "div", "course-demo-legend", { ariaHidden: "true", hidden: true });
  const root = legend.attachShadow({ mode: "open" });
  let shown;

  return (svg, isWanted) => {
    const isHidden = !isWanted || !svg.includes('id="text');
    if (legend.hidden !== isHidden) legend.hidden = isHidden;
    if (isHidden || svg === shown) return;
    if (!parent.clientWidth) return; // what is not on the page cannot be measured
    shown = svg;
    wrapEntries(root, svg);
  };
}

// Give each entry an SVG of its own, so that the browser wraps them like words.
function wrapEntries(root, svg) {
  root.innerHTML = withoutStyleSheet(svg);
  const whole = root.firstElementChild;
  const pixelsPerPoint = Math.max(1.02, SMALLEST_LABEL / labelSize(svg));
  for (const parts of entriesOf(whole)) {
    const entry = root.appendChild(whole.cloneNode(false));
    entry.append(...parts);
    const box = entry.getBBox();
    const width = box.width + 2 * PADDING;
    const height = box.height + 2 * PADDING;
    entry.setAttribute("viewBox", `${box.x - PADDING} ${box.y - PADDING} ${width} ${height}`);
    entry.style.cssText = "max-width: 100%; stroke-linejoin: round";
    entry.style.width = `${pixelsPerPoint * width}px`;
    entry.style.height = `${pixelsPerPoint * height}px`;
  }
  whole.style.cssText = "position: absolute; width: 0; height: 0"; // it may hold definitions that the entries use
}

// In matplotlib's SVG, an entry is the groups of its mark and then the group of its text.
function entriesOf(svg) {
  const entries = [];
  let parts = [];
  for (const part of svg.querySelector("[id^=legend]").children) {
    parts.push(part);
    if (part.id.startsWith("text")) {
      entries.push(parts);
      parts = [];
    }
  }
  return entries;
}
