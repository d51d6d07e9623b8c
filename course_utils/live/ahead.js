// Asks for the frames that a hand can reach, and holds them until other code runs. _ahead.py is the kernel's half.
//
// No picture can be quicker than its round trip. But a slider has few stops, and a hand rests on it before it moves.

import { stopsOf } from "./positions.js";

const DWELL = 90; // ms before asking, so that a hand which passes by, or moves at once, waits for nothing
const AFTER_DROP = 500; // ms before the frames that other code wants held are asked for again
const REACH = 2; // stops on each side of a slider's handle
const FURTHEST = 8; // stops in front of a slider that has come a long way, and on each side of a menu's choice
const MOST_WANTED = 200; // frames in one wish

const newName = () => Math.random().toString(36).slice(2);
const keyOf = (positions) => JSON.stringify(Object.entries(positions).sort());

// The way that a hand has gone along one control, in numbers of stops.
function startJourney(stop) {
  return { stop, low: stop, high: stop, direction: 0, movesSinceTurn: 0 };
}

function continueJourney(journey, stop) {
  if (stop === journey.stop) return journey;
  const direction = Math.sign(stop - journey.stop);
  const hasTurned = journey.movesSinceTurn > 0 || direction === -journey.direction;
  return {
    stop,
    low: Math.min(journey.low, stop),
    high: Math.max(journey.high, stop),
    direction,
    movesSinceTurn: hasTurned ? journey.movesSinceTurn + 1 : 0,
  };
}

// Nearest first. The further a hand has come, the further it may go, and one that turns back may go over old ground.
function stopsInReach({ stop, low, high, direction, movesSinceTurn }, count, leastReach) {
  const reach = Math.min(leastReach + Math.floor((high - low) / 5), FURTHEST);
  const forward = direction || 1;
  const stops = [stop];
  for (let distance = 1; distance <= MOST_WANTED; distance++) {
    for (const side of [forward, -forward]) {
      const other = stop + side * distance;
      const isInFront = side !== -direction && distance <= reach;
      const isOldGround = low <= other && other <= high && distance <= FURTHEST * movesSinceTurn;
      if (isInFront || isOldGround) stops.push(other);
    }
  }
  return stops.filter((number) => 0 <= number && number < count);
}

/**
 * picture: the widget model that holds the latest frame.
 * controls: widget models, by name. buttons: for each, its `model` and the `positions` that it sets.
 * destination(): the positions of all controls once the kernel has caught up, or null if only the kernel can tell.
 * onFrame(): called when a frame has arrived. beforeCell(): called just before the page runs a cell.
 */
export function holdFrames(picture, controls, buttons, { destination, onFrame, beforeCell }) {
  const { kernel, context } = picture.widget_manager;
  const frames = new Map(); // by key
  const asked = new Set(); // the keys of the latest wish
  let holder = newName(); // frames that were drawn for an earlier name are too old
  let lastFrame = {};
  let near = null; // what the hand is on: a button, or a control's { name, journey }
  let planned = []; // changes of position, one after another, that other code wants held
  let timer;

  const frameAt = (positions) => frames.get(keyOf(positions));
  const isPlanHeld = () => plannedFrom(destination()).every(frameAt);

  function changesNearHand() {
    if (!near) return [];
    if (near.positions) return [near.positions];
    const control = controls[near.name];
    const { count, nearest, at } = stopsOf(control);
    const isSlider = control.has("readout");
    near.journey = continueJourney(near.journey, nearest);
    return stopsInReach(near.journey, count, isSlider ? REACH : FURTHEST).map((stop) => ({ [near.name]: at(stop) }));
  }

  function plannedFrom(start) {
    const path = [];
    for (const changes of planned) path.push({ ...(path.at(-1) ?? start), ...changes });
    return path;
  }

  // Undefined if there is nothing new to ask for.
  function nextWish() {
    const start = destination();
    if (!start || !picture.get("draws_ahead") || kernel?.connectionStatus !== "connected") return undefined;
    const nearHand = changesNearHand().map((changes) => ({ ...start, ...changes }));
    const wanted = [...nearHand, ...plannedFrom(start)].filter((each) => !frameAt(each)).slice(0, MOST_WANTED);
    if (wanted.every((each) => asked.has(keyOf(each)))) return undefined;
    asked.clear();
    for (const each of wanted) asked.add(keyOf(each));
    return { holder, wanted };
  }

  function ask() {
    timer = undefined;
    const wish = nextWish();
    if (wish) picture.send({ wish });
  }

  function askSoon() {
    if (near || planned.length > 0) timer ??= setTimeout(ask, DWELL);
  }

  // Nothing is asked for again until the hand stirs, so a slider that was left with the focus costs nothing.
  function forget() {
    frames.clear();
    asked.clear();
    lastFrame = {};
    if (planned.length === 0) return;
    clearTimeout(timer);
    timer = setTimeout(ask, AFTER_DROP);
  }

  function drop() {
    holder = newName();
    forget();
  }

  function receive(message) {
    if (message.drop) {
      forget();
    } else if (message.holder !== holder) {
      return;
    } else if (message.number !== frames.size) {
      drop(); // one was lost, or the kernel has served another page meanwhile
    } else {
      lastFrame = { ...lastFrame, ...message.changes };
      frames.set(keyOf(message.positions), lastFrame);
      onFrame();
    }
  }

  // As `_drop_frames` in _ahead.py, but with no wait for the kernel to say so.
  function watchMessage(_, { msg, direction }) {
    if (direction !== "send") return;
    const isForOtherWidget = msg.header.msg_type === "comm_msg" && msg.content.comm_id !== picture.model_id;
    const isWish = Object.keys(msg.content.data?.content ?? {}).join() === "wish";
    if (msg.header.msg_type === "execute_request" || (isForOtherWidget && !isWish)) drop();
  }

  function targetAt(node) {
    const isAround = (model) => node.closest(`.course-demo-control-${model.model_id}`);
    const name = Object.keys(controls).find((each) => isAround(controls[each]));
    if (!name) return buttons.find((button) => isAround(button.model)) ?? null;
    return name === near?.name ? near : { name, journey: startJourney(stopsOf(controls[name]).nearest) };
  }

  // `root` is the element around one view of the controls and the buttons. `signal` ends the listening.
  function followHand(root, signal) {
    const listen = (type, listener) => root.addEventListener(type, listener, { capture: true, signal });
    function approach({ target }) {
      near = targetAt(target);
      askSoon();
    }
    function act(event) {
      const isFirstMove = asked.size === 0 && !event.repeat; // its frame is then drawn with nothing in its way
      if (isFirstMove) timer = clearTimeout(timer);
      approach(event);
    }
    listen("focusin", approach);
    listen("pointerdown", act);
    listen("keydown", act);
    listen("pointermove", (event) => {
      if (!event.buttons) approach(event); // a drag stays with its slider
    });
    listen("pointerout", ({ target, buttons: pressed, relatedTarget }) => {
      const hasFocus = targetAt(root.ownerDocument.activeElement) === targetAt(target);
      if (!pressed && !hasFocus && !root.contains(relatedTarget)) near = null;
    });
    listen("focusout", ({ target }) => {
      if (targetAt(target) === near && !target.matches(":hover")) near = null;
    });
  }

  function plan(changes) {
    planned = changes;
    askSoon();
  }

  // A notebook marks a cell as running before it sends the code.
  const connections = [
    [kernel?.anyMessage, watchMessage],
    [kernel?.connectionStatusChanged, drop],
    [context?.model.contentChanged, beforeCell],
  ];
  for (const [signal, listener] of connections) signal?.connect(listener);
  picture.on("msg:custom", receive);

  function end() {
    clearTimeout(timer);
    for (const [signal, listener] of connections) signal?.disconnect(listener);
    picture.off("msg:custom", receive);
    frames.clear();
  }

  return { frameAt, nextWish, askSoon, drop, followHand, plan, isPlanHeld, end };
}
