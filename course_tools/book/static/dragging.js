// Takes the points of a panel, or its 3-D view, to the recorded stop that is nearest to the reader's hand.
// A place is [x, y] as fractions of the panel, or for a view [elevation, azimuth] in degrees.

import { least } from "./least.js";

const DEGREES_ACROSS = 180; // a drag across the whole panel turns a view this far, as in the notebook

// The drag, in fractions of the panel, that leads from one place to another.
function dragBetween(kind, from, to) {
  if (kind !== "view") return [to[0] - from[0], to[1] - from[1]];
  const turn = ((from[1] - to[1] + 540) % 360) - 180; // the short way round
  const tilt = from[0] - to[0];
  return [turn / DEGREES_ACROSS, tilt / DEGREES_ACROSS];
}

function turned([elevation, azimuth], dx, dy) {
  const tilted = elevation - DEGREES_ACROSS * dy;
  return [Math.max(-90, Math.min(90, tilted)), (azimuth - DEGREES_ACROSS * dx) % 360];
}

// The number of the one point in which two arrangements differ, or -1 if it is not exactly one.
function onlyDifference(here, there) {
  if (here.length !== there.length) return -1;
  const differs = ([x, y], i) => x !== here[i][0] || y !== here[i][1];
  const first = there.findIndex(differs);
  return first === there.findLastIndex(differs) ? first : -1;
}

// `currentStop()` is the number of the control's present stop, and `goTo(n)` takes it to another.
export function makeDragger({ kind, stops, box }, currentStop, goTo) {
  let selected = 0; // the number of a point; a view counts as one point
  let target = null; // where the hand has taken it, which is seldom a stop

  const placesAt = (n) => (kind === "view" ? [stops[n].at] : stops[n].at);
  const selectedPlace = () => placesAt(currentStop())[selected];
  const dragTo = (from, n) => dragBetween(kind, from, placesAt(n)[selected]);
  const distanceTo = (from, n) => Math.hypot(...dragTo(from, n));

  // For each point, the stops that differ from the present one in that point alone.
  function stopsByPoint() {
    const here = placesAt(currentStop());
    const found = here.map(() => []);
    for (const n of stops.keys()) {
      const point = onlyDifference(here, placesAt(n));
      if (point >= 0) found[point].push(n);
    }
    return found;
  }

  function stopsOfSelected() {
    return stopsByPoint()[selected] ?? [];
  }

  function movablePoints() {
    const found = stopsByPoint();
    return [...found.keys()].filter((point) => found[point].length > 0);
  }

  function approachTarget() {
    const choices = [currentStop(), ...stopsOfSelected()];
    goTo(least(choices, (n) => distanceTo(target, n)));
  }

  // `index` is the handle that was pressed, or null.
  function press(movable, { index, x, y }) {
    const isAlone = placesAt(currentStop()).length === 1;
    selected = movable[index] ?? selected;
    if (kind === "view" || index !== null) target = selectedPlace();
    else if (isAlone) target = [x, y]; // as in the notebook, it comes to a click
    else target = null;
    if (target) approachTarget();
  }

  function drag({ x, y, dx, dy }) {
    if (!target) return;
    target = kind === "view" ? turned(target, dx, dy) : [x, y];
    approachTarget();
  }

  // An arrow key goes to the nearest stop in its direction, and prefers one that lies straight ahead.
  function nudge({ dx, dy }) {
    function cost(n) {
      const [across, up] = dragTo(selectedPlace(), n);
      const forward = across * Math.sign(dx) + up * Math.sign(dy);
      const aside = Math.abs(dx ? up : across);
      return forward > 1e-6 ? forward + 3 * aside : Infinity;
    }
    goTo(least(stopsOfSelected(), cost) ?? currentStop());
  }

  function selectNext(movable, { dx }) {
    selected = movable.at((movable.indexOf(selected) + dx) % movable.length);
    goTo(currentStop());
  }

  return {
    // The stops that the selected point can go to, the nearest first.
    nearbyStops() {
      const from = selectedPlace();
      return stopsOfSelected().sort((a, b) => distanceTo(from, a) - distanceTo(from, b));
    },
    // What drawing.js needs in order to show what can be grabbed.
    surface() {
      if (kind === "view") return { kind, box, handles: [], selected: 0 };
      const movable = movablePoints();
      const places = placesAt(currentStop());
      if (!movable.includes(selected)) selected = movable[0] ?? 0;
      return {
        kind: movable.length > 1 ? "points" : "point",
        box,
        handles: movable.map((point) => places[point]),
        fixed: places.filter((_, point) => !movable.includes(point)),
        selected: movable.indexOf(selected),
      };
    },
    onGesture(gesture) {
      const movable = movablePoints();
      if (!movable.length) return;
      if (gesture.action === "press") press(movable, gesture);
      else if (gesture.action === "drag") drag(gesture);
      else if (gesture.action === "nudge") nudge(gesture);
      else if (gesture.action === "next") selectNext(movable, gesture);
    },
  };
}
