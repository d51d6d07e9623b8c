// Loaded before the page. It notes the latest input event, when pictures were painted, and the bytes received.
// The frames of the slides share one record with their page, on its clock.
const probe = (window.probe = top.probe ?? { input: 0, painted: 0, paints: [], bytes: 0 });
const offset = performance.timeOrigin - top.performance.timeOrigin;

for (const type of ["keydown", "pointermove"]) addEventListener(type, (event) => (probe.input = event.timeStamp + offset), true);

// A task that is queued from an animation frame runs just after that frame is painted.
let [isScheduled, unpainted] = [false, 0];
probe.notePaint ??= () => {
  if (isScheduled) return; // two pictures within one refresh are seen as one
  isScheduled = true;
  unpainted++;
  requestAnimationFrame(() => {
    isScheduled = false;
    const channel = new MessageChannel();
    channel.port1.onmessage = () => {
      probe.paints.push((probe.painted = performance.now()));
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
document.addEventListener("load", (event) => event.target.tagName === "IMG" && notePaint(), true);
const drawImage = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...args) {
  drawImage.apply(this, args);
  if (this.canvas.isConnected) notePaint();
};

// A message that is still on its way has not made the kernel busy yet, so each is followed until its "idle".
const unanswered = (probe.unanswered ??= new Set());
const textOf = (data) => (typeof data === "string" ? data : new TextDecoder().decode(data));
window.WebSocket = class extends WebSocket {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => {
      probe.bytes += data.byteLength ?? data.length;
      const text = textOf(data.slice(0, 2000));
      if (/"execution_state": ?"idle"/.test(text)) for (const id of unanswered) if (text.includes(id)) unanswered.delete(id);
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
  for (let seen = -1; seen !== probe.bytes || isBusy(); ) {
    seen = probe.bytes;
    await new Promise((resolve) => setTimeout(resolve, ms));
  }
};
