// The page's half of the conversation with the kernel; _conversation.py is the other half.
//
// A widget normally sends one change at a time and waits for the kernel's "idle": a frame for each round trip, and
// none ever again if that "idle" is lost. So the picture speaks for its controls. What the reader does becomes a
// numbered event, and every request carries all events that the kernel has not confirmed. Requests can then overlap,
// and any of them can be lost or skipped. Every frame says which values it shows.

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

// As `position_trait` in _controls.py.
function positionTrait(control) {
  return control.has("_options_labels") ? "index" : "value";
}

function positionOf(control) {
  return control.get(positionTrait(control));
}

// `picture`, `controls` and `buttons` are widget models. `notify` gets the notice to show, or "".
export function converse(picture, controls, buttons, notify) {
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

  const drawnPositionOf = (control) => picture.get("values")[control.model_id];
  const isAhead = (control) => JSON.stringify(positionOf(control)) !== JSON.stringify(drawnPositionOf(control));
  const isKernelGone = () => hasFailed || !picture.comm_live || manager.kernel?.id !== kernelId;
  const needsAnswer = () => events.length > 0 || wholeFrom > 0;

  function addEvent(event) {
    const isMerged = events.length > 0 && merge(events.at(-1), event);
    if (!isMerged) {
      lastEvent += 1;
      events.push({ ...event, number: lastEvent, at: performance.now() });
    }
    proceed();
  }

  function send(now) {
    const alone = lastSent === lastAnswered;
    if (alone) wasSkipped = false;
    lastSent += 1;
    sentAt = now;
    for (const event of events) event.request ??= lastSent;
    const request = { page, number: lastSent, time: now / 1000, alone, whole: wholeFrom > 0, events };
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
    if (!needsAnswer() && !controls.some(isAhead)) {
      behindSince = null;
      notify("");
      return;
    }
    const now = performance.now();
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
    if (answer.page === page) takeAnswer(answer);
    // A frame holds only the layers that changed, so after a lost one the others cannot be trusted.
    if (picture.get("serial") !== serial + 1) wholeFrom = lastSent + 1;
    serial = picture.get("serial");
    if (wholeFrom === 0) behindSince = null;
    if (events.length === 0) moveControlsToFrame();
    proceed();
  }

  function moveControlsToFrame() {
    for (const control of controls.filter(isAhead)) {
      control.set_state({ [positionTrait(control)]: drawnPositionOf(control) });
    }
  }

  const undoings = [];
  const listening = {}; // the owner of these listeners, by which they are all removed
  for (const control of controls) {
    const report = () => addEvent({ control: control.model_id, value: positionOf(control) });
    undoings.push(divert(control, "save_changes", report));
    control.on(`change:${positionTrait(control)}`, () => queueMicrotask(proceed), listening);
  }
  for (const button of buttons) {
    undoings.push(divert(button, "send", () => addEvent({ button: button.model_id })));
  }
  picture.on("change:serial", receive, listening);
  picture.on("comm_live_update", proceed, listening);
  proceed();

  function end() {
    clearTimeout(timer);
    for (const model of [picture, ...controls]) model.off(null, null, listening);
    for (const undo of undoings.splice(0)) undo();
  }

  return { addEvent, end };
}
