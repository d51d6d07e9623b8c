// Loaded before the page. It notes the latest input event, when pictures were painted, and the bytes received.
// The frames of the slides share one record with their page, on its clock.
window.probe = top.probe ?? { input: 0, painted: 0, paints: [], bytes: 0, unanswered: new Set() };
const { probe } = window;
const offset = performance.timeOrigin - top.performance.timeOrigin;

function noteInput(event) {
  probe.input = event.timeStamp + offset;
}
addEventListener("keydown", noteInput, true);
addEventListener("pointermove", noteInput, true);

// A task that is queued from an animation frame runs just after that frame is painted.
let isScheduled = false;
let unpainted = 0;
probe.notePaint ??= () => {
  if (isScheduled) return; // two pictures within one refresh are seen as one
  isScheduled = true;
  unpainted++;
  requestAnimationFrame(() => {
    isScheduled = false;
    const channel = new MessageChannel();
    channel.port1.onmessage = () => {
      probe.painted = performance.now();
      probe.paints.push(probe.painted);
      unpainted--;
    };
    channel.port2.postMessage(0);
  });
};
const { notePaint } = probe;

// The three kinds of picture: a demo's SVG, the PNG of `interact`, and the canvas of ipympl.
probe.watch ??= (demo) => {
  const observer = new MutationObserver(notePaint);
  observer.observe(demo.querySelector(".course-demo-picture").shadowRoot, { childList: true, subtree: true });
  observer.observe(demo.querySelector(".course-demo-readout"), { childList: true });
};
function noteImage(event) {
  if (event.target.tagName === "IMG" && event.target.checkVisibility()) notePaint();
}
document.addEventListener("load", noteImage, true);
const drawImage = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...args) {
  drawImage.apply(this, args);
  if (this.canvas.isConnected) notePaint();
};

// A message that is still on its way has not made the kernel busy yet, so each is followed until its "idle".
const { unanswered } = probe;
const textOf = (data) => (typeof data === "string" ? data : new TextDecoder().decode(data));
window.WebSocket = class extends WebSocket {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => {
      probe.bytes += data.byteLength ?? data.length;
      const text = textOf(data.slice(0, 2000));
      if (!/"execution_state": ?"idle"/.test(text)) return;
      for (const id of unanswered) {
        if (text.includes(id)) unanswered.delete(id);
      }
    });
  }
  send(data) {
    super.send(data);
    const text = textOf(data);
    if (text.includes('"comm_msg"')) unanswered.add(text.match(/"msg_id":"(.+?)"/)[1]);
  }
};

// Resolves once nothing has arrived for `ms` and the kernel has answered everything.
probe.quiet ??= async (ms) => {
  const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext.session.kernel;
  const isBusy = () => unanswered.size > 0 || unpainted > 0 || kernel?.status === "busy";
  let seen = -1;
  while (seen !== probe.bytes || isBusy()) {
    seen = probe.bytes;
    await new Promise((resolve) => setTimeout(resolve, ms));
  }
};

// The milliseconds from the latest key until its picture was painted, or 0 if it changed nothing.
// It resolves `pace` ms after that key, or later if the picture is late. It does not wait for frames drawn ahead.
probe.timeStep ??= async (pace) => {
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const isPainted = () => probe.painted > probe.input;
  await sleep(probe.input + pace - performance.now());
  while (!isPainted() && (unanswered.size > 0 || unpainted > 0)) await sleep(10);
  return isPainted() ? probe.paints.find((time) => time > probe.input) - probe.input : 0;
};

// Moves a pressed mouse from each corner to the next in `ms`, once for each screen refresh, as a browser reports a hand.
// It follows the clock, and so does not slow down for a slow page. Playwright's own mouse waits for every move.
probe.moveThrough ??= async (corners, ms) => {
  const target = document.elementFromPoint(...corners[0]);
  const start = performance.now();
  const last = corners.length - 1;
  for (let progress = 0; progress < last; ) {
    await new Promise(requestAnimationFrame);
    progress = Math.min((performance.now() - start) / ms, last);
    const from = corners[Math.floor(progress)];
    const to = corners[Math.ceil(progress)];
    const [clientX, clientY] = from.map((place, axis) => place + (progress % 1) * (to[axis] - place));
    const move = { clientX, clientY, buttons: 1, pointerId: 1, bubbles: true };
    target.dispatchEvent(new PointerEvent("pointermove", move));
    target.dispatchEvent(new MouseEvent("mousemove", move));
    await null; // so that `notePaint` asks for its refresh before this loop does
  }
};
