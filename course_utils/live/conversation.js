// The page's half of the conversation with the kernel; _conversation.py is the other half.
//
// A widget normally sends one change at a time and waits for the kernel's "idle": a frame for each round trip, and
// none ever again if that "idle" is lost. So the picture speaks for its controls. What the reader does becomes a
// numbered event, and every request carries all events that the kernel has not confirmed. Requests can then overlap,
// and any of them can be lost or skipped. Every frame says which values it shows.
//
// If the page holds the frame that an event leads to, it shows it at once, and tells the kernel when the hand pauses.

import { holdFrames } from "./ahead.js";
import { positionOf, positionTrait, standsAt } from "./positions.js";

const PAUSE = 80; // ms after a held frame, since each request makes JupyterLab redraw its busy marks
const MAX_IN_FLIGHT = 8;
const TICK = 200; // ms between looks at a picture that is behind its controls
const PATIENCE = 1000; // ms before a picture that is behind its controls says so
const RETRY = 2000; // ms before an unanswered request is repeated
const NOTICES = {
  waiting: "Waiting for the kernel, which may be running a cell. To stop that, choose Kernel ▸ Interrupt Kernel.",
  offline: "The connection is lost, and the picture will catch up when it is back. If it stays lost, reload the page.",
  gone: "This demo’s kernel has stopped or restarted. Choose Run ▸ Run All Cells, or with no such menu reload the page.",
};

// Have `listener` called in place of a model's method. Several demos can share a control. Returns the undoing.
function divert(model, method, listener) {
  if (!Object.hasOwn(model, method)) {
    const listeners = new Set();
    model[method] = () => listeners.forEach((call) => call());
    model[method].listeners = listeners;
  }
  const { listeners } = model[method];
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) delete model[method];
  };
}

// Two moves in a row become one, so that a fast drag builds no backlog. Returns whether `last` took in `event`.
function merge(last, event) {
  if (last.request) return false; // it has been sent
  if (event.control && event.control === last.control) {
    last.value = event.value;
    return true;
  }
  if (!continues(last.gesture, event.gesture)) return false;
  const dx = last.gesture.dx + event.gesture.dx;
  const dy = last.gesture.dy + event.gesture.dy;
  last.gesture = { ...event.gesture, dx, dy };
  return true;
}

function continues(first, second) {
  if (!first || !second) return false;
  const isMove = first.action === "drag" || first.action === "nudge";
  return isMove && first.action === second.action && first.control === second.control;
}

// `picture`, `controls` and `buttons` are as for `holdFrames`. `notify` gets the notice to show, or "".
// `redraw` is called when `heldFrame()` has a new frame to show in place of the picture's.
export function converse(picture, controls, buttons, { notify, redraw }) {
  const page = Math.random().toString(36).slice(2); // one kernel can serve several pages
  const manager = picture.widget_manager;
  const kernelId = manager.kernel?.id;

  let events = []; // those that the kernel has not confirmed
  let lastEvent = 0; // this and the next two are numbers that count from 1
  let lastSent = 0;
  let lastAnswered = 0;
  let sentAt = 0;
  let serial = picture.get("serial");
  let wholeFrom = 0; // after a lost frame: the first request that asks for all layers
  let wasSkipped = false; // the kernel is behind, so requests stop overlapping until it has answered them all
  let hasFailed = false;
  let behindSince = null;
  let timer = null;
  let held = null; // the `frame` on screen, until the kernel has confirmed the `event` of this number
  let quietUntil = 0;

  const ahead = holdFrames(picture, controls, buttons, { destination, onFrame: showHeldFrame, beforeCell: report });
  const isAway = (name, position) => name in controls && !standsAt(controls[name], position);
  const controlsAwayFrom = (positions) => Object.keys(positions).filter((name) => isAway(name, positions[name]));
  const isKernelGone = () => hasFailed || !picture.comm_live || manager.kernel?.id !== kernelId;
  const needsAnswer = () => events.length > 0 || wholeFrom > 0;

  function addEvents(...added) {
    for (const event of added) {
      if (event.gesture) ahead.drop();
      if (events.length > 0 && merge(events.at(-1), event)) continue;
      lastEvent += 1;
      events.push({ ...event, number: lastEvent });
    }
    quietUntil = showHeldFrame() ? performance.now() + PAUSE : 0;
    ahead.askSoon();
    proceed();
  }

  function moveControls(changes) {
    addEvents(...Object.entries(changes).map(([control, value]) => ({ control, value })));
    showPositions(changes);
  }

  function destination() {
    if (wholeFrom > 0 || isKernelGone()) return null;
    const positions = { ...picture.get("values") };
    for (const event of events) {
      if (event.gesture || "recall" in event) return null;
      if (event.control) positions[event.control] = event.value;
      Object.assign(positions, event.positions); // a button's
    }
    return positions;
  }

  // Returns whether there is one to show.
  function showHeldFrame() {
    const positions = events.length > 0 && destination();
    const frame = positions && ahead.frameAt(positions);
    if (!frame) return false;
    held = { frame, event: lastEvent };
    showPositions(positions);
    redraw();
    return true;
  }

  // The kernel must know what is on screen before it runs a cell, so this request may not be put off or skipped.
  function report() {
    if (!held || held.isReported || isKernelGone()) return;
    held.isReported = true;
    send(performance.now(), true);
  }

  function send(now, alone = lastSent === lastAnswered) {
    if (alone) wasSkipped = false;
    lastSent += 1;
    sentAt = now;
    for (const event of events) {
      event.request ??= lastSent;
      event.at ??= now;
    }
    const request = { page, number: lastSent, time: now / 1000, alone, whole: wholeFrom > 0, events };
    if (held) request.wish = ahead.nextWish(); // which saves a message
    try {
      picture.send(structuredClone(request));
    } catch {
      hasFailed = true; // the channel went with its kernel
    }
  }

  function mayOverlap() {
    const hasUnsentEvent = events.length > 0 && !events.at(-1).request;
    return hasUnsentEvent && !wasSkipped && lastSent - lastAnswered < MAX_IN_FLIGHT;
  }

  // Requests overlap only as fast as the kernel draws, so that they wait in the network and not in its queue.
  function nextTurn() {
    const drawingTime = 1000 * picture.get("seconds");
    return sentAt + 1.1 * drawingTime + 20;
  }

  function isTimeToSend(now, waited) {
    if (lastSent === lastAnswered) {
      return needsAnswer() || now - behindSince > PATIENCE; // a control that Python moved has its frame coming
    }
    if (mayOverlap() && now >= nextTurn()) return true;
    return now - sentAt > Math.max(RETRY, waited / 4);
  }

  function noticeAfter(waited) {
    if (waited < PATIENCE) return "";
    const status = manager.kernel?.connectionStatus ?? "connected";
    return status === "connected" ? NOTICES.waiting : NOTICES.offline;
  }

  // Send a request if one is due, show the right notice, and look again later if the picture is still behind.
  function proceed() {
    clearTimeout(timer);
    if (isKernelGone()) {
      notify(NOTICES.gone);
      return;
    }
    if (!needsAnswer() && controlsAwayFrom(picture.get("values")).length === 0) {
      behindSince = null;
      notify("");
      return;
    }
    const now = performance.now();
    if (now < quietUntil) {
      timer = setTimeout(proceed, quietUntil - now);
      return;
    }
    behindSince ??= now;
    const waited = now - Math.min(behindSince, events[0]?.at ?? now);
    if (isTimeToSend(now, waited)) send(now);
    notify(noticeAfter(waited));
    const delay = mayOverlap() ? Math.min(nextTurn() - now, TICK) : TICK;
    timer = setTimeout(proceed, delay);
  }

  function takeAnswer(answer) {
    lastAnswered = Math.max(lastAnswered, answer.request);
    events = events.filter((event) => event.number > answer.event);
    wasSkipped = events[0]?.request <= lastAnswered;
    if (lastAnswered >= wholeFrom) wholeFrom = 0;
  }

  function receive() {
    const answer = picture.get("answer");
    const wasUnsure = !destination();
    if (answer.page === page) takeAnswer(answer);
    // A frame holds only the layers that changed, so after a lost one the others cannot be trusted.
    if (picture.get("serial") !== serial + 1) wholeFrom = lastSent + 1;
    serial = picture.get("serial");
    if (wholeFrom === 0) behindSince = null;
    if (!events.some((event) => event.number <= held?.event)) held = null;
    if (events.length === 0) showPositions(picture.get("values"));
    if (wasUnsure) ahead.askSoon();
    proceed();
  }

  // Move the controls on the page that `positions` names.
  function showPositions(positions) {
    for (const name of controlsAwayFrom(positions)) {
      controls[name].set_state({ [positionTrait(controls[name])]: positions[name] });
    }
  }

  const undoings = [];
  const listening = {}; // the owner of these listeners, by which they are all removed
  for (const [name, control] of Object.entries(controls)) {
    undoings.push(divert(control, "save_changes", () => addEvents({ control: name, value: positionOf(control) })));
    control.on(`change:${positionTrait(control)}`, () => queueMicrotask(proceed), listening);
  }
  for (const { model, positions } of buttons) {
    undoings.push(divert(model, "send", () => addEvents({ button: model.model_id, positions })));
  }
  picture.on("change:serial", receive, listening);
  picture.on("comm_live_update", proceed, listening);
  proceed();

  function end() {
    clearTimeout(timer);
    ahead.end();
    for (const model of [picture, ...Object.values(controls)]) model.off(null, null, listening);
    for (const undo of undoings.splice(0)) undo();
  }

  return { addEvents, moveControls, heldFrame: () => held?.frame, ahead, end };
}
