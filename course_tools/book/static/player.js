// Replaces each demo's still with its recorded frames, when it comes near the screen.

import { makeDemo } from "./demo.js";
import { add } from "./elements.js";
import { openRecording } from "./frames.js";
import { fromQuery, toQuery } from "./query.js";
import { readDemoQuery, writeDemoQuery } from "./storage.js";

const isOwnPage = document.body.classList.contains("book-alone");
const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate"; // by Back, or a reload

// A demo on its own page keeps its state in the address. One in a lesson keeps it in its link, and for the tab.

function startingQuery(root) {
  if (isOwnPage) return location.search;
  try {
    return isReturn ? readDemoQuery(root.dataset.frames) : "";
  } catch {
    return ""; // the browser forbids storage
  }
}

let addressTimer;
function keepQuery(root, query) {
  if (isOwnPage) {
    const address = new URL(location.href);
    address.search = query;
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", address), 150); // Safari refuses frequent changes
    return;
  }
  root.parentElement.querySelector(".book-own-page").search = query;
  try {
    writeDemoQuery(root.dataset.frames, query);
  } catch {
    // Then Back finds the demo at its start.
  }
}

async function play(root, onFailure) {
  const recording = await openRecording(root.dataset.frames);
  const { controls } = recording;
  const { state, missed } = fromQuery(controls, startingQuery(root));
  await recording.fetch(state);

  const onChange = (shown) => keepQuery(root, toQuery(controls, shown));
  const demo = makeDemo(root, recording, { onChange, onFailure });
  if (isOwnPage && missed.length) {
    demo.show({ state, remark: `This page does not have the value that the address gives for ${missed.join(", ")}.` });
  } else {
    demo.show({ state });
  }
  return recording;
}

function playWhenNear(root) {
  const still = root.firstElementChild;
  let playing = null; // a promise of the recording

  function showStill() {
    root.replaceChildren(still);
    const note = add(root, "p", { className: "book-note" });
    note.setAttribute("role", "alert");
    note.append("The demo could not be loaded, so this is a still picture. ");
    add(note, "button", { textContent: "Try again", className: "jupyter-button", onclick: start });
  }
  function start() {
    playing = play(root, showStill).catch((error) => {
      console.warn(error);
      showStill();
    });
  }
  function startOnce() {
    if (!playing) start();
  }
  function onNearOrFar(entries) {
    if (entries.at(-1).isIntersecting) startOnce();
    else playing?.then((recording) => recording?.release());
  }
  new IntersectionObserver(onNearOrFar, { rootMargin: "800px 0px" }).observe(root);
  still.addEventListener("focus", startOnce);
}

const hasFullScreen = document.fullscreenEnabled ?? document.webkitFullscreenEnabled;
document.documentElement.classList.toggle("book-no-fullscreen", !hasFullScreen);
document.querySelectorAll(".course-demo[data-frames]").forEach(playWhenNear);
