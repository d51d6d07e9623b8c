// The page's side of pressing.py. It evaluates to an object that knows what has been pressed inside `root`.
(root, skip) => {
  const TEXT_BOX = `textarea, [contenteditable]:not([contenteditable="false"]),
    input:not([type]), input:is([type="text"], [type="search"], [type="number"])`;
  const PRESSABLE = `a[href], button, summary, select, input, [role="button"], [role="slider"], ${TEXT_BOX}`;
  const tried = new Set();
  const worked = [];
  const seen = new Set();
  const openers = new Map(); // for what a press revealed, what was pressed
  const reopened = new Set();
  let last = null;
  let event = "";

  // A link that would leave the page is noted and stopped, so that the rest can be pressed.
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const stay = (navigate) => {
    if (navigate.destination.sameDocument || navigate.downloadRequest !== null) return;
    event = `navigation ${navigate.destination.url}`;
    navigate.preventDefault();
  };
  navigation.addEventListener("navigate", stay, options);
  addEventListener("beforeprint", () => (event = "print"), options);

  function canBePressed(node) {
    if (node.matches(":disabled") || (skip && node.closest(skip))) return false;
    return node.checkVisibility({ visibilityProperty: true });
  }

  // What a press revealed comes first. If the press after hid it again, as in a menu, it is opened once more.
  function choose() {
    const showing = [...root.querySelectorAll(PRESSABLE)].filter(canBePressed);
    for (const node of showing) {
      if (last && !seen.has(node)) openers.set(node, last);
      seen.add(node);
    }
    const left = showing.filter((node) => !tried.has(node));
    const revealed = left.find((node) => openers.has(node) || reopened.has(node));
    if (revealed) return revealed;
    for (const [node, opener] of openers) {
      if (tried.has(node) || !node.isConnected || !showing.includes(opener)) continue;
      openers.delete(node);
      reopened.add(node);
      return opener;
    }
    return left[0];
  }

  // scrollIntoView also scrolls what hides its overflow, which a user cannot do.
  function scrollAsAUser(node) {
    const fixed = [];
    for (let parent = node.parentElement; parent; parent = parent.parentElement) {
      const boxes = parent === document.documentElement ? [parent, document.body] : [parent];
      const hides = (side) => boxes.some((box) => getComputedStyle(box)[side] === "hidden");
      if (hides("overflowX")) fixed.push([parent, "scrollLeft", parent.scrollLeft]);
      if (hides("overflowY")) fixed.push([parent, "scrollTop", parent.scrollTop]);
    }
    node.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    for (const [parent, side, place] of fixed) parent[side] = place;
  }

  return {
    next() {
      last = choose() ?? null;
      tried.add(last);
      return last;
    },
    describe(node) {
      const words = node.textContent.trim() || node.ariaLabel || node.title || node.className || node.localName;
      let kind = "button";
      if (node.matches("select")) kind = "menu";
      if (node.matches('[role="slider"], [type="range"]')) kind = "slider";
      if (node.matches(TEXT_BOX)) kind = "text box";
      return { label: words.replace(/\s+/g, " ").slice(0, 60), kind };
    },
    // Its middle on the screen, or null if the pointer would meet something else there.
    point(node) {
      scrollAsAUser(node);
      const box = node.getClientRects()[0];
      if (!box) return null;
      let x = box.left + box.width / 2;
      let y = box.top + box.height / 2;
      for (let target = node; target; target = target.ownerDocument.defaultView.frameElement) {
        if (target !== node) {
          x += target.getBoundingClientRect().left + target.clientLeft;
          y += target.getBoundingClientRect().top + target.clientTop;
        }
        const hit = target.ownerDocument.elementFromPoint(x, y);
        if (!target.contains(hit) && hit?.closest("label")?.control !== target) return null;
      }
      return [x, y];
    },
    state() {
      const all = [...root.querySelectorAll("*")];
      const inner = all.map((node) => [node.shadowRoot?.innerHTML, node.checked, node.value]);
      return JSON.stringify([root.outerHTML, inner, location.href, scrollY, Boolean(document.fullscreenElement)]);
    },
    start() {
      event = "";
      this.before = this.state();
    },
    effect(node) {
      if (event) return event;
      if (node.matches(TEXT_BOX)) return node.contains(document.activeElement) ? "focus" : "";
      return this.state() === this.before ? "" : "change";
    },
    noteWorked: (node) => worked.push(node),
    neighbor: (node) => worked.findLast((other) => other.parentElement === node.parentElement) ?? null,
    stop: () => listening.abort(),
  };
}
