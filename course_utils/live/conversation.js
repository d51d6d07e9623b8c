// The page's half of the conversation with the kernel; _conversation.py is the other half.
//
// A widget normally sends one change at a time and waits for the kernel's "idle": a frame for each round trip, and
// none ever again if that "idle" is lost. So the picture speaks for its controls. What the reader does becomes a
// numbered event, and every request carries all events that the kernel has not confirmed. Requests can then overlap,
// and any of them can be lost or skipped. Every frame says which values it shows.

const MAX_IN_FLIGHT = 8;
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
    model[method] = Object.assign(() => listeners.forEach((call) => call()), { listeners });
  }
  model[method].listeners.add(listener);
  return () => {
    model[method].listeners.delete(listener);
    if (!model[method].listeners.size) delete model[method];
  };
}

// Two moves in a row become one, so that a fast drag builds no backlog.
function merge(last, event) {
  if (last.request) return false;
  if (event.control && event.control === last.control) return Object.assign(last, event);
  const [a, b] = [last.gesture, event.gesture];
  if (!a || !b || a.control !== b.control || a.action !== b.action || !["drag", "nudge"].includes(a.action)) return false;
  return Object.assign(a, b, { dx: a.dx + b.dx, dy: a.dy + b.dy });
}

// `picture`, `controls` and `buttons` are widget models. `notify` gets the notice to show, or "".
export function converse(picture, controls, buttons, notify) {
  const page = Math.random().toString(36).slice(2); // one kernel can serve several pages
  const manager = picture.widget_manager;
  const kernelId = manager.kernel?.id;
  const keyOf = (control) => (control.has("_options_labels") ? "index" : "value");
  const valueOf = (control) => control.get(keyOf(control));
  const drawnValueOf = (control) => picture.get("values")[control.model_id];
  const differs = (control) => JSON.stringify(valueOf(control)) !== JSON.stringify(drawnValueOf(control));

  let events = [];
  let [numbered, sent, answered, sentAt] = [0, 0, 0, 0];
  let serial = picture.get("serial");
  let wholeFrom = 0; // after a lost frame: the first request that asked for all layers
  let wasSkipped = false; // the kernel is behind, so requests stop overlapping until it has answered them all
  let [behindSince, timer, hasFailed] = [null, null, false];

  function record(event) {
    if (!events.length || !merge(events.at(-1), event)) events.push({ ...event, number: ++numbered, at: performance.now() });
    proceed();
  }

  function send(now) {
    const isAlone = sent === answered;
    if (isAlone) wasSkipped = false;
    [sent, sentAt] = [sent + 1, now];
    for (const event of events) event.request ??= sent;
    try {
      picture.send(structuredClone({ page, number: sent, time: now / 1000, alone: isAlone, whole: wholeFrom > 0, events }));
    } catch {
      hasFailed = true; // the channel went with its kernel
    }
  }

  function proceed() {
    clearTimeout(timer);
    if (hasFailed || !picture.comm_live || manager.kernel?.id !== kernelId) return notify(NOTICES.gone);
    const needsAnswer = events.length > 0 || wholeFrom > 0;
    if (!needsAnswer && !controls.some(differs)) {
      behindSince = null;
      return notify("");
    }
    const now = performance.now();
    behindSince ??= now;
    const waited = now - Math.min(behindSince, events[0]?.at ?? now);
    // Requests overlap only as fast as the kernel draws, so they wait in the network and not in its queue.
    const turn = sentAt + 20 + 1100 * picture.get("seconds");
    const mayOverlap = () => events.length > 0 && !events.at(-1).request && !wasSkipped && sent - answered < MAX_IN_FLIGHT;
    if (sent === answered) {
      if (needsAnswer || now - behindSince > PATIENCE) send(now); // a control that Python moved has its frame coming
    } else if ((mayOverlap() && now >= turn) || now - sentAt > Math.max(RETRY, waited / 4)) {
      send(now);
    }
    const isOffline = (manager.kernel?.connectionStatus ?? "connected") !== "connected";
    notify(waited < PATIENCE ? "" : isOffline ? NOTICES.offline : NOTICES.waiting);
    timer = setTimeout(proceed, mayOverlap() ? Math.min(turn - now, 200) : 200);
  }

  function receive() {
    const answer = picture.get("answer");
    if (answer.page === page) {
      answered = Math.max(answered, answer.request);
      events = events.filter((event) => event.number > answer.event);
      wasSkipped = events[0]?.request <= answered;
      if (answered >= wholeFrom) wholeFrom = 0;
    }
    // A frame holds only the layers that changed, so after a lost one the others cannot be trusted.
    if (picture.get("serial") !== serial + 1) wholeFrom = sent + 1;
    serial = picture.get("serial");
    if (!wholeFrom) behindSince = null;
    if (!events.length) {
      for (const control of controls.filter(differs)) control.set_state({ [keyOf(control)]: drawnValueOf(control) });
    }
    proceed();
  }

  const undo = [
    ...controls.map((c) => divert(c, "save_changes", () => record({ control: c.model_id, value: valueOf(c) }))),
    ...buttons.map((button) => divert(button, "send", () => record({ button: button.model_id }))),
  ];
  const listening = {};
  picture.on("change:serial", receive, listening);
  picture.on("comm_live_update", proceed, listening);
  for (const control of controls) control.on(`change:${keyOf(control)}`, () => queueMicrotask(proceed), listening);
  proceed();

  return {
    record,
    end() {
      clearTimeout(timer);
      for (const model of [picture, ...controls]) model.off(null, null, listening);
      for (const restore of undo.splice(0)) restore();
    },
  };
}
