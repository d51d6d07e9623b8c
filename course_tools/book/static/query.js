// A demo's state as the query of a URL, such as ?degree=3&noise=0.2.

import { least } from "./least.js";

const CHECKBOX_KEYS = { true: "on", yes: "on", 1: "on", false: "off", no: "off", 0: "off" };

// It names only the controls that have left their start.
export function toQuery(controls, state) {
  const query = new URLSearchParams();
  controls.forEach(({ name, stops, start }, i) => {
    if (state[i] !== start) query.set(name, stops[state[i]].key);
  });
  return query.toString();
}

// Gives the state, and `missed`: the labels of the controls that do not have the value that was asked for.
export function fromQuery(controls, text) {
  const query = new URLSearchParams(text);
  const state = [];
  const missed = [];
  for (const control of controls) {
    let found = { stop: control.start, isExact: true };
    if (query.has(control.name)) found = findStop(control, query.get(control.name));
    state.push(found.stop);
    if (!found.isExact) missed.push(control.label);
  }
  return { state, missed };
}

function findStop(control, asked) {
  let loose = asked.trim().toLowerCase();
  if (control.kind === "checkbox") loose = CHECKBOX_KEYS[loose] ?? loose;
  let stop = control.stops.findIndex(({ key }) => key === asked);
  if (stop < 0) stop = control.stops.findIndex(({ key }) => key.toLowerCase() === loose);
  if (stop >= 0) return { stop, isExact: true };
  return findNearest(control, loose);
}

// Number("") would be 0.
function toNumber(text) {
  return text ? Number(text) : NaN;
}

function findNearest({ stops, start }, asked) {
  const wanted = asked.split(",").map(toNumber);
  function distance(n) {
    const numbers = stops[n].key.split(",").map(toNumber);
    return Math.hypot(...numbers.map((number, i) => number - wanted[i]));
  }
  const stop = least(stops.keys(), distance);
  if (stop === undefined) return { stop: start, isExact: false };
  const isEqual = distance(stop) <= 1e-6 * Math.hypot(...wanted);
  const isShownAsAsked = toNumber(stops[stop].text) === Number(asked); // a readout is rounded
  return { stop, isExact: isEqual || isShownAsAsked };
}
