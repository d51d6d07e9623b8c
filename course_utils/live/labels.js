// Keeps the labels in matplotlib's SVG readable when a picture is small.

export const SMALLEST_LABEL = 10.1; // pixels
const MOST_ENLARGED = 3; // times
const STYLE_SHEET = /<style[^>]*>[^<]*<\/style>/g;
// A label's opening tag, and then all up to the scale of its letters, which matplotlib draws at 100 points.
const LABEL = /(<g id="text_\d+")((?:(?!<g id="text_)[^])*?scale\(([\d.]+) -)/g;

// A new sheet would restyle every layer.
export function withoutStyleSheet(svg) {
  return svg.replace(STYLE_SHEET, "");
}

// The size of the first label, in points. Infinity if there is none.
export function labelSize(svg) {
  const [label] = svg.matchAll(LABEL);
  return label ? 100 * label[3] : Infinity;
}

// A label that would be too small is enlarged about its middle.
export function enlargeLabels(svg, pixelsPerPoint) {
  return svg.replace(LABEL, (label, opening, rest, scale) => {
    const factor = SMALLEST_LABEL / (100 * scale * pixelsPerPoint);
    if (factor <= 1 || factor >= MOST_ENLARGED) return label;
    return `${opening} style="scale: ${factor}; transform-box: fill-box; transform-origin: center"${rest}`;
  });
}

// When one panel is cut out of the figure, move each of its labels that the cut would shorten until it is whole.
// `cut` and `home` are rectangles on the screen. A label is the panel's if its middle lies in `home`.
export function moveLabelsInside(layer, cut, home) {
  const moves = []; // all are measured before any moves, so that the page is laid out once
  for (const label of layer.querySelectorAll("[id^=text_]")) {
    if (label.querySelector("[clip-path]")) continue; // its author asked for it to end at the axes
    const box = label.getBoundingClientRect();
    if (!box.width || !hasMiddleIn(box, home)) continue;
    const right = shiftInto(box.left, box.right, cut.left, cut.right);
    const down = shiftInto(box.top, box.bottom, cut.top, cut.bottom);
    if (right || down) moves.push({ label, right, down });
  }
  for (const { label, right, down } of moves) {
    const svg = label.ownerSVGElement;
    const pointsPerPixel = svg.viewBox.baseVal.width / svg.getBoundingClientRect().width;
    label.style.translate = `${right * pointsPerPixel}px ${down * pointsPerPixel}px`;
  }
}

function hasMiddleIn(box, area) {
  const x = box.left + box.width / 2;
  const y = box.top + box.height / 2;
  return area.left <= x && x <= area.right && area.top <= y && y <= area.bottom;
}

// How far to move the stretch from `start` to `end`, so that it lies a pixel inside `low` and `high`.
function shiftInto(start, end, low, high) {
  if (start < low) return low - start + 1;
  if (end > high) return high - end - 1;
  return 0;
}
